"""The rulebook and the tutorial."""
