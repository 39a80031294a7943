"""What a game needs beyond judging: a hint, a shuffle, a deal and a solver."""
