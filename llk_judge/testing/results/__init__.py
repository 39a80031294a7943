"""The result of one case, and how the terminal and JUnit show it."""
