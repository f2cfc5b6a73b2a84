"""The bots and the coach: `easy` in plain Python, and the engine with its network, search and training."""
