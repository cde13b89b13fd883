"""Input devices that the real kernel takes for plugged-in ones. They need root and /dev/uinput: see in-guest."""

import json
import select
import subprocess
import threading
from pathlib import Path

from evdev import AbsInfo, UInput, ecodes

LAYOUTS = json.loads((Path(__file__).parent / "pads.json").read_text())["pads"]
EFFECT_SLOTS = 16  # as many as the kernel's drivers give a real pad


def made_up(name, keys, axes=(), product="0001"):
    """A layout in the form of those in pads.json. Its axes run from 0 to 255."""
    node = {"role": "pad", "name": name, "keys": list(keys), "ff": [], "msc": [], "props": []}
    node["abs"] = {axis: {"value": 127, "min": 0, "max": 255, "fuzz": 0, "flat": 0, "resolution": 0} for axis in axes}
    return {"bus": "0003", "vendor": "1209", "product": product, "version": "0001", "nodes": [node]}


def _number(code):
    return code if isinstance(code, int) else ecodes.ecodes[code]


class VirtualPad:
    """Every node of one layout. Twins need different sockets."""

    def __init__(self, layout, socket):
        self.layout = layout
        self.socket = socket
        self.rumbles = []  # how many times over each was to be played
        self.uploads = []  # each effect's strength and length
        self.plug()

    def plug(self):
        self._nodes = {node["role"]: self._create(node) for node in self.layout["nodes"]}
        self.path = self._nodes["pad"].device.path
        self._unplugged = threading.Event()
        self._motors = threading.Thread(target=self._answer_effects, daemon=True)
        self._motors.start()
        subprocess.run(["udevadm", "settle"], check=True)

    def unplug(self):
        self._unplugged.set()
        self._motors.join()
        while self._nodes:
            self._nodes.popitem()[1].close()

    def send(self, levels, role="pad"):
        """One report. A code is a name from linux/input-event-codes.h, or a key's number."""
        for code, value in levels.items():
            kind = ecodes.EV_ABS if str(code).startswith("ABS_") else ecodes.EV_KEY
            self._nodes[role].write(kind, _number(code), value)
        self._nodes[role].syn()

    def tap(self, code, value=1):
        self.send({code: value})
        self.release(code)

    def release(self, code):
        (axes,) = (node["abs"] for node in self.layout["nodes"] if node["role"] == "pad")
        self.send({code: axes[code]["value"] if code in axes else 0})

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.unplug()

    def _create(self, node):
        events = {
            ecodes.EV_KEY: list(map(_number, node["keys"])),
            ecodes.EV_ABS: [(_number(code), AbsInfo(**axis)) for code, axis in node["abs"].items()],
            ecodes.EV_FF: list(map(_number, node["ff"])),
            ecodes.EV_MSC: list(map(_number, node["msc"])),
        }
        return UInput(
            {kind: codes for kind, codes in events.items() if codes},
            name=node["name"],
            bustype=int(self.layout["bus"], 16),
            **{key: int(self.layout[key], 16) for key in ("vendor", "product", "version")},
            phys=self.socket,
            input_props=list(map(_number, node["props"])),
            max_effects=EFFECT_SLOTS if node["ff"] else 0,
        )

    def _answer_effects(self):
        """Whoever uploads or erases an effect waits until the device's owner answers."""
        node = self._nodes["pad"]
        while not self._unplugged.is_set():
            if not select.select([node.fd], [], [], 0.2)[0] or not (event := node.read_one()):
                continue
            if event.type == ecodes.EV_FF and event.value:
                self.rumbles.append(event.value)
            elif (event.type, event.code) == (ecodes.EV_UINPUT, ecodes.UI_FF_UPLOAD):
                upload = node.begin_upload(event.value)
                effect = upload.effect
                self.uploads.append((effect.u.ff_rumble_effect.strong_magnitude, effect.ff_replay.length))
                node.end_upload(upload)
            elif (event.type, event.code) == (ecodes.EV_UINPUT, ecodes.UI_FF_ERASE):
                node.end_erase(node.begin_erase(event.value))
