"""Running a program: processes, limits and the sandbox.

launch     a command, with the folder and the variables to start it with
run        what one process wrote, and how it ended
overrun    the limit that a run went beyond
trial      a run on one task, with its verdict
view       the files that one isolated program can read
enclosure  the sandbox, made ready for one view
"""
