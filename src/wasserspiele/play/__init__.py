"""Tables as plain values, and the functions that change them. Nothing here knows SQL, sockets, threads or a clock."""
