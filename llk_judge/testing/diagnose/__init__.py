"""Finding the bug in somebody's program, which is a black box."""
