"""Button boxes on a Raspberry Pi's pins."""
