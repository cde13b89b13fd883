"""The limits that every kind of connection shares. A whole classroom may be behind one address."""

MAX_CONNECTIONS = 2000
MAX_CONNECTIONS_PER_ADDRESS = 1000
MAX_MESSAGE_BYTES = 16_384
MAX_MESSAGES_PER_SECOND = 2000
MAX_UNSENT_BYTES = 1_000_000
TOO_FAST = f"Over {MAX_MESSAGES_PER_SECOND} messages a second. Send the buttons only when they change."
