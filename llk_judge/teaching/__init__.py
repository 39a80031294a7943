"""Making exercises, and finding the bug in a student's program."""
