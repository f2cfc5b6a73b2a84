"""What the players of both games share."""
