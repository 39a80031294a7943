"""From a program's sources to a command that runs it.

Imports point up this list only:

    sources       reads source files
    arguments     finds the paths in the words of a command
    programs      a program (a command that is ready to run), a recipe (the user's own commands in
                  place of a toolchain), and the errors of a build
    complaints    shortens what a compiler says, and adds `hints`; `explaining` reads a crash
    workbench     one new folder, with copies of the sources, where a compiler runs
    toolchain     what we must know of a language; each one is a file of `languages`
    projects      the files of one program, all by one author
    builder       builds a project or follows a recipe, and says who is to blame for a failure

A remedy is a flag or a change that helps a source written for another compiler.
"""
