"""USB and Bluetooth gamepads."""
