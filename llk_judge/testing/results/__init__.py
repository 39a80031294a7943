"""What comes of one case, and how the terminal and JUnit show it."""
