"""The learned value, its training, and the search on top of it."""
