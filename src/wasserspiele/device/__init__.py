"""The host inside a browser: its services, its scripts, and the builder of the static site."""
