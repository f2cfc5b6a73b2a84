"""Puzzles for any game: proving, mining and judging them, and choosing the next."""
