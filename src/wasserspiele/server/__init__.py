"""The server: the public API, the pages, and the guards around both."""
