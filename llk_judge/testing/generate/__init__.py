"""Generated inputs. Start reading at `families.py`.

Glossary:
    draft   A board and its queries, in memory. 0 is empty in it, whatever the user's options.
    sketch  A small draft that is drawn in characters.
    trait   What makes a pair hard to judge, such as having only one route.
    maker   A function that yields drafts of a given size.
    family  Cases that are aimed at one kind of mistake.
    suite   The cases of every family, made from one seed.
"""
