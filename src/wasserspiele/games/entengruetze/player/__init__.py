"""The `medium` and `strong` players: a network learned by self-play, a search on it, and reasons for its moves."""
