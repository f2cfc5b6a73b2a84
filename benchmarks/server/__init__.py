"""The server under load, on loopback.

Through the pages: `python -m benchmarks.server pages [moves | loading | crowd | busy]`.
Through /api: `python -m benchmarks.server [live | growth | beside]`.
"""
