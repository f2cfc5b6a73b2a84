"""The rules once more, compiled, for search and simulation. Tests hold them equal to the readable rules."""
