"""The games as other tools expect them. The modules here need the extra `rl`."""
