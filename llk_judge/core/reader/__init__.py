"""From bytes to numbers, in one direction: `decoding`, `source`, `lines`, `numbers`.

Glossary:
    source   An input, as lines of bytes.
    plain    A line that is blank, or holds whole numbers between single spaces. Any other line
             goes to the folder `tolerant`, which an input of plain lines never imports.
    strict   Plain, and exactly as we would write it.
"""
