"""From bytes to rows of numbers, for input as people type or export it."""
