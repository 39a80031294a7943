"""Finding an input on which a program fails, and why. Start reading at `experiments.py`.

Glossary:
    subject     What is tested: a program, or a function in any language.
    assignment  The options and limits that it is tested under.
    lab         A subject with its assignment. It runs the subject on drafts.
    failure     An input on which the subject is wrong, with the trial that shows it.
    shrinking   Dropping queries and tiles for as long as the subject still fails.
    experiment  A change to the input and another run. If the answer turns right, that mattered.
    pattern     The few cells that matter to a failure. Experiments move it about the board.
    evidence    What an experiment showed, as a sentence.
    diagnosis   A cause, with its evidence.
    clue        A line of source that fails, or a warning about it. It never decides the cause.
    hint        An option that may suit a game better than those that it was tested with.
    finding     A diagnosis, with the small failure that it is about.
"""
