"""What a pad's controls are called under SDL, and which of them play when nothing was learned."""

import re

from .layout import Cross, Layout, both_ends, stick

HAT_BITS = {1: "UP", 4: "DOWN", 8: "LEFT", 2: "RIGHT"}


def hat(number: int) -> Cross:
    up, down, left, right = (f"HAT_{number}_{direction}" for direction in HAT_BITS.values())
    return up, down, left, right


def controls_of(buttons: int, axes: int, hats: int) -> frozenset[str]:
    controls = {f"BUTTON_{number}" for number in range(buttons)} | both_ends(f"AXIS_{n}" for n in range(axes))
    return frozenset(controls.union(*map(hat, range(hats))))


def parse_bindings(mapping: str) -> dict[str, str]:
    """SDL's own mapping, such as `GUID,name,a:b0,leftx:a0,dpup:h0.1`, as our controls.

    Each end of an axis gets an entry: `-leftx` and `+leftx`.
    """
    bindings = {}
    for entry in mapping.split(",")[2:]:
        role, _, source = entry.partition(":")
        if found := re.fullmatch(r"b(\d+)", source):
            bindings[role] = f"BUTTON_{found[1]}"
        elif found := re.fullmatch(r"h(\d+)\.([1248])", source):
            bindings[role] = f"HAT_{found[1]}_{HAT_BITS[int(found[2])]}"
        elif found := re.fullmatch(r"([-+])a(\d+)~?", source):
            bindings[role] = f"AXIS_{found[2]}{found[1]}"
        elif found := re.fullmatch(r"a(\d+)(~?)", source):
            low, high = "+-" if found[2] else "-+"
            bindings[f"-{role}"] = f"AXIS_{found[1]}{low}"
            bindings[f"+{role}"] = bindings[role] = f"AXIS_{found[1]}{high}"
    return bindings


def usual_layouts(bindings: dict[str, str], controls: frozenset[str]) -> tuple[Layout, ...]:
    """By SDL's mapping where it has one. Otherwise the first hat and stick steer, and every button fires."""
    crosses: list[Cross] = []
    for roles in (("dpup", "dpdown", "dpleft", "dpright"), ("-lefty", "+lefty", "-leftx", "+leftx")):
        up, down, left, right = (bindings.get(role, "") for role in roles)
        crosses.append((up, down, left, right))
    # All four, because the lower button is `a` on an Xbox pad and `b` on a Nintendo one.
    fire = [bindings[role] for role in "abxy" if role in bindings]
    if not bindings:
        crosses = [hat(0), stick("AXIS_0", "AXIS_1")]
        fire = sorted(control for control in controls if control.startswith("BUTTON_"))
    crosses = [cross for cross in crosses if controls.issuperset(cross)]
    return (Layout(tuple(crosses), tuple(fire)),) if crosses and fire else ()


def resting_triggers(bindings: dict[str, str]) -> dict[str, float]:
    """SDL reads a trigger as half pulled until the pad first reports. It really rests at one end."""
    ends = [bindings[role] for role in ("-lefttrigger", "-righttrigger") if role in bindings]
    return {end[:-1]: -1 if end[-1] == "-" else 1 for end in ends}
