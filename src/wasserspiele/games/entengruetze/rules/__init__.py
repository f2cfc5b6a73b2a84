"""The rules, in plain Python. They import no other part of the game."""
