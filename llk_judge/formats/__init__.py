"""Text in and out: bytes become lines, lines become numbers, and numbers become cases."""
