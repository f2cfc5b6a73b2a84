"""What `play` and `check` run, and helpers for maintainers. None of it is installed."""
