"""The server under load, on loopback: `python -m benchmarks.server [live | growth | beside]`."""
