"""What the teacher and the students get: a folder of pages and tables, and lines on the terminal.

Start reading at `report.py`. All that one run must know of the last lies in the folder's marker,
so every other file is output alone, except for the two that the teacher fills in.
"""
