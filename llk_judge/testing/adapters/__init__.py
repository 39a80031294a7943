"""Testing a function in any language, through a small program that calls it for us.

That program is the adapter. It stays running, and answers one line with one line.

    protocol.py      What the lines say
    conversation.py  Sending and waiting, whatever the process does
    adapter.py       The adapter as a `Function`, which `diagnose/` can test
    options.py       Which options of `stress` go with an adapter
    explanation.py   How to repeat a failure, and other text that only an adapter needs
    templates/       What `gen adapter` prints
"""
