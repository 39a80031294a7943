"""Who handed in what. Files are never put together on a guess, and no mark beats a wrong one.

The work goes one way, and `reading.py` leads it:

    1. Unpack    archives.py turns a class's archive into a folder like any other.
    2. Own       layouts/ gives each entry an owner; students.py gathers each owner's entries;
                 loose_files.py gives what is nobody's a user, or a reason to be passed over.
    3. Stage     staging.py copies the attempt that counts, and finds the programs in it.

Glossary:
    entry       a file or a folder at the top of a class, or one that the teacher names
    layout      how the names of entries say whose they are: a site's way, or the plain one
    student     one person or group, with all their attempts
    attempt     entries that were handed in together
    submission  one program that was found in a staged attempt, and so one row of the table
"""
