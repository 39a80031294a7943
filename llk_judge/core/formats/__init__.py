"""Text in and out. Bytes become lines (`source`), and a format makes cases of them (`format`)."""
