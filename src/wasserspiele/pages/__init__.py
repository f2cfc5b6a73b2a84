"""Templates, scripts and styles, and the functions that answer them. Nothing here knows a web framework."""
