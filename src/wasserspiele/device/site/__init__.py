"""Building the app as static files. This runs on a computer, and none of it goes into the app."""
