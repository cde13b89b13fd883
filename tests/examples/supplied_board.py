"""Runs under MicroPython's unix port: gives a Wi-Fi board's script its pins and its network.

A switch is closed while a file with its pin's number exists in the working folder.
"""

import os
import select
import socket
import sys

PASSWORD = os.getenv("PASSWORD")  # without one, any will do


class Pin:
    IN, OUT, PULL_UP = "in", "out", "pull up"

    def __init__(self, number, mode, pull=None):
        self.number, self.pull = number, pull

    def value(self, level=None):
        if level:
            print("the LED is lit")
        return int(self.pull == Pin.PULL_UP and str(self.number) not in os.listdir())  # noqa: PTH208 (no pathlib here)


class WLAN:
    PM_NONE = 0

    def __init__(self, interface):
        self.is_active = self.has_joined = False

    def active(self, is_active):
        self.is_active = is_active

    def config(self, pm):
        pass

    def connect(self, name, password):
        self.has_joined = self.is_active and PASSWORD in (None, password)

    def isconnected(self):
        return self.has_joined

    def status(self):
        return 0


class Socket:
    def __init__(self):
        self.real = socket.socket()

    def __getattr__(self, name):
        return getattr(self.real, name)

    def setsockopt(self, level, option, value):
        self.real.setsockopt(level, option, value)
        if (level, option, value) == (6, 1, 1):
            print("TCP_NODELAY is set")


class Poll:
    def __init__(self):
        self.real = select.poll()
        self.poll = self.real.poll

    def register(self, stream, events):
        self.real.register(getattr(stream, "real", stream), events)


sys.modules["select"] = type("select", (), {"poll": Poll, "POLLIN": select.POLLIN})
sys.modules["socket"] = type("socket", (), {"socket": Socket, "getaddrinfo": socket.getaddrinfo, "AF_INET": 2})
sys.modules["machine"] = type("machine", (), {"Pin": Pin})
sys.modules["network"] = type("network", (), {"WLAN": WLAN, "STA_IF": 0, "STAT_CONNECTING": 1})
if __name__ == "__main__":
    sys.path.insert(0, "")
    __import__("wifi_board")
