"""What the lab counts, and what learning agents observe."""
