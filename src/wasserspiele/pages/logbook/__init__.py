"""The logbook in the browser."""
