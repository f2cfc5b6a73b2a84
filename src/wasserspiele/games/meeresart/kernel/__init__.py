"""The rules once more, compiled, for search and simulation. The readable rules decide every real move."""
