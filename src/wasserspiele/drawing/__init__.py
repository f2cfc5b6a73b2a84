"""What the pictures and the presentation of both games share."""
