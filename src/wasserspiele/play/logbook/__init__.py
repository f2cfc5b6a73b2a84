"""The logbook: every finished game of a device, and what follows from all of them."""
