"""The one file that holds all of a device: its unfinished tables, its progress, and what its browser keeps."""
