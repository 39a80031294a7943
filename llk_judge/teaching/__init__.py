"""A class: its hand-ins, its marks, and the problem as a package for an online judge."""
