"""From a program's sources to a command that runs it.

toolchain   all that we know of one language; each is a file of `languages`
project     the files of one program, all by one author
builder     copies a project into a new folder, and runs a compiler there
workshop    what the builders of one runner share
program     what comes of that: a command, ready to run
recipe      the user's own commands, in place of a toolchain
remedy      a flag or a change that helps a source written for another compiler
"""
