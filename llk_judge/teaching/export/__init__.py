"""The problem statement, and packages for online judges."""
