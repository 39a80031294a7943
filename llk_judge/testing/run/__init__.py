"""Running a program: processes, limits and the sandbox."""
