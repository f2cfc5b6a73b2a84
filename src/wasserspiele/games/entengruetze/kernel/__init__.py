"""The rules on flat arrays, for search and simulation. Tests hold them equal to the readable rules."""
