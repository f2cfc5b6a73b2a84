"""#meeresart once more, compiled, for search and simulation."""
