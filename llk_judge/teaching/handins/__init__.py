"""Who handed in what.

download    what a course site gives a teacher, zipped or unpacked
entry       a file or a folder at the top of a download, or of a plain folder of hand-ins
layout      how the names of entries say whose they are: a site's way, or the plain one
student     one person or group, with all their attempts
attempt     files that were handed in together. It is staged: copied into a folder of its own
submission  one program that was found in a staged attempt, and so one row of the table

Only a layout decides whose a file is. A toolchain sees one staged folder and nothing else.
"""
