"""Wi-Fi power saving, which can add a tenth of a second to a press. Only Linux lets us ask."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import ifaddr

from pentapad.errors import Problem

from ..finding import Finding


def check() -> list[Finding]:
    in_use = [adapter.name for adapter in ifaddr.get_adapters() if any(ip.is_IPv4 for ip in adapter.ips)]
    return [Finding(name, _power_saving(name)) for name in in_use if Path("/sys/class/net", name, "phy80211").exists()]


def _power_saving(adapter: str) -> Problem | str:
    iw = shutil.which("iw", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin", "/sbin"]))
    if iw is None:
        return "To have its power saving checked, install iw: sudo apt install iw"
    answer = subprocess.run([iw, "dev", adapter, "get", "power_save"], capture_output=True, check=False).stdout
    if answer.strip().endswith(b": on"):
        return Problem(
            f"Wi-Fi power saving is on for {adapter}, which delays presses.",
            f"Run: sudo iw dev {shlex.quote(adapter)} set power_save off    To keep it off after a restart: "
            "sudo nmcli connection modify YOUR_WIFI wifi.powersave 2",
        )
    return "Wi-Fi power saving is off." if answer else "Its driver does not say whether power saving is on."
