"""Shared links: making one, and the page that opens one."""
