"""The doctor's findings about adapters, with the kernel's simulated Wi-Fi radio. The guest reaches no network."""

import subprocess

import pytest

from pentapad.bridges.doctor import network, wifi
from pentapad.errors import Problem
from pentapad.settings import load_settings
from tests.rigs.needs import need_program
from tests.rigs.processes import free_port


def run(command):
    subprocess.run(command.split(), check=True)


@pytest.fixture
def radio():
    need_program("iw")
    run("/sbin/modprobe mac80211_hwsim radios=1")
    run("udevadm settle")
    run("/run/busybox ip link set wlan0 up")
    yield
    run("/sbin/modprobe -r mac80211_hwsim")


def phones(port):
    return network.check(load_settings(), None, None, port)[-1].verdict


def test_power_saving_matters_once_the_radio_is_on_a_network(radio):
    run("iw dev wlan0 set power_save on")
    assert wifi.check() == []
    run("/run/busybox ip address add 192.168.7.2/24 dev wlan0")
    (finding,) = wifi.check()
    assert isinstance(finding.verdict, Problem)
    run(finding.verdict.advice.removeprefix("Run: sudo ").split("    ")[0])
    assert [finding.verdict for finding in wifi.check()] == ["Wi-Fi power saving is off."]


def test_the_address_for_phones(radio):
    port = free_port()
    assert "on no network" in phones(port)
    run("/run/busybox ip address add 192.168.7.2/24 dev wlan0")
    assert phones(port) == f"They should open http://192.168.7.2:{port}/pad"
