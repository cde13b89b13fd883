"""One daemon loop for every kind of device, and a folder for each kind."""
