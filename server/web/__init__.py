"""Socket.IO namespaces and HTTP routes."""
