"""The limits of a server, all well above real use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 1_000_000
    message_bytes: int = 4096
    json_depth: int = 32
    name_length: int = 40
    actions_per_table: int = 50_000
    document_bytes: int = 900_000
    """Of one document of a device's progress. It has to fit into a request."""
    progress_bytes: int = 100_000_000
    """Of all documents of one device."""
    sockets: int = 10_000
    sockets_per_table: int = 100
    sockets_per_address: int = 200
    messages_per_minute: int = 300
    requests_per_minute: int = 3000
    tables_per_hour: int = 120
    wrong_codes_per_hour: int = 120
    all_wrong_codes_per_hour: int = 6000
    """From all addresses together."""
    silence_seconds: int = 15
    """A socket is pinged after this long, and dropped if it then fails to answer or to read for as long again."""
