"""What a game supplies: one typed interface for each of its parts."""
