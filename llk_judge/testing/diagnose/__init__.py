"""Finding an input on which a program fails, and why. Start reading at `experiments.py`.

Glossary:
    subject     What is tested: a program, or a Python function.
    lab         A subject with its assignment. It runs the subject on drafts.
    failure     An input on which the subject is wrong, with the trial that shows it.
    shrinking   Dropping queries and tiles for as long as the subject still fails.
    symptom     What kind of failure it is, such as refusing a legal move.
    experiment  A change to the input and another run. If the answer turns right, that mattered.
    evidence    What an experiment showed, as a sentence.
    diagnosis   A cause, with its evidence.
    finding     A diagnosis, with the small failure that it is about.
"""
