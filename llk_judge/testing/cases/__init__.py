"""Cases as files on disk: finding them, golden files, programs on them, and pytest's items."""
