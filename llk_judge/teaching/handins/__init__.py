"""Who handed in what. We decide only what is sure, and the teacher answers for the rest.

The work goes one way, and `reading.py` leads it:

    1. Open      opening.py lists each class, whose archive archives.py unpacks.
    2. Label     layouts/ reads the names of the entries, by the rules in layouts/choosing.py.
    3. Assign    assigning.py gives each entry an owner, a question or a reason to be passed over.
                 It asks owners.csv (owners.py) first, and then the roster.
    4. Stage     staging.py copies the attempt that counts, and finds the programs in it.

Glossary:
    entry       a file or a folder at the top of a class, or one that the teacher names
    layout      how the names of entries say whose they are: a site's way, or the plain one
    student     one person or group, with all their attempts
    attempt     entries that were handed in together
    question    an entry whose owner is not sure; it is open until owners.csv has an answer
    loose code  an entry with code and no `main`, which is nobody's by its name
    submission  one program that was found in a staged attempt, and so one row of the table
"""
