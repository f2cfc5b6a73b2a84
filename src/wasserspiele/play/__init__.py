"""The authority over play: seats, dice, takebacks and bots' turns. It knows nothing of HTTP. Start at `service`."""
