"""The judge. It needs the standard library alone, and nothing from the folders beside it."""
