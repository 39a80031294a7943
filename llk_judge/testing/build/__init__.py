"""From a program's sources to a command that runs it."""
