"""What all games have in common: states, events, errors, dice and records."""
