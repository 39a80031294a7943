"""Cases as files on disk: finding them, their terms, golden files, programs, and pytest."""
