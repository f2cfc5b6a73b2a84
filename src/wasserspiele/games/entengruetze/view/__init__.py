"""The game as a page shows it: scenes, beats, choices and words."""
