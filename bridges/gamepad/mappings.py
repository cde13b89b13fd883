"""Learned mappings in the settings file (see docs/guides/gamepads.md). Every later release must read them."""

import difflib
import re
from dataclasses import dataclass

from pentapad.buttons import Buttons
from pentapad.errors import Problem
from pentapad.settings import Settings, Table, folded, player_name

from .layout import Layout
from .pad import LEARN, Pad, tidy

MAX_PLAYERS = 8  # on one device
CONTROL = re.compile(r"(KEY|BTN|BUTTON|HAT)_[A-Z0-9_]+|(ABS|AXIS)_[A-Z0-9_]+[-+]")


@dataclass(frozen=True)
class Mapping:
    players: tuple[Layout, ...]
    exclusive: bool = False

    @property
    def controls(self) -> set[str]:
        return {control for player in self.players for control in player.controls}


class Mappings:
    """Every `[[gamepad.mapping]]`. Making this raises Problem for a mistake in any of them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._by_model: dict[str, Mapping] = {}
        settings.gamepad.allow("mapping")
        for table in settings.gamepad.tables("mapping"):
            table.allow("model", "exclusive", "player")
            model = _model(table)
            if model in self._by_model:
                raise table.mistake("model", "already has a mapping", "Delete one of the two.")
            self._by_model[model] = Mapping(_players(table), bool(table.flag("exclusive")))

    @property
    def leave_keys_typing(self) -> bool:
        """Whether some keyboard will play and type at once."""
        shared = (mapping for mapping in self._by_model.values() if not mapping.exclusive)
        return any(control.startswith("KEY_") for mapping in shared for control in mapping.controls)

    def learned(self, pad: Pad) -> Mapping | None:
        """A mapping that has none of the pad's controls is for another part of the device, or another system."""
        mapping = self._by_model.get(folded(pad.model))
        return mapping if mapping and mapping.controls & pad.controls else None

    def plays(self, pad: Pad) -> bool:
        """What is no gamepad is never so much as opened unless the user has taught us its model."""
        return pad.is_gamepad or self.learned(pad) is not None

    def layouts(self, pad: Pad) -> tuple[Layout, ...]:
        """One for each player on this device. Raises Problem if it cannot be played."""
        if mapping := self.learned(pad):
            for layout in mapping.players:
                _check_fit(layout, pad)
            return mapping.players
        if not pad.usual_layouts:
            raise Problem(f"{pad.label} has no usual d-pad, stick or fire button.", f"Run: {LEARN}")
        return pad.usual_layouts

    def caveat(self, pad: Pad) -> str:
        """What to say of a usual mapping that plays, but perhaps not as its owner would like. Most often nothing."""
        return f"{pad.oddity} To choose other buttons, run: {LEARN}" if pad.oddity and not self.learned(pad) else ""

    def save(self, pad: Pad, players: list[list[str]], exclusive: bool | None, name: str | None = None) -> None:
        """File each player's five controls under the pad's model. Names and comments that were there stay."""
        models = [*self._by_model, folded(pad.model)]
        naming = {"name": name} if name else {}
        tables = [naming | dict(zip(Buttons._fields, controls, strict=True)) for controls in players]
        choices = {} if exclusive is None else {"exclusive": exclusive}
        place = ("gamepad", "mapping", models.index(folded(pad.model)))
        self._settings.save(place, {"model": pad.model, **choices, "player": tables})


def _model(table: Table) -> str:
    model = folded(tidy(table.text("model") or ""))
    if not re.fullmatch(r"[0-9a-f]{4}:[0-9a-f]{4}( .+)?", model):
        advice = 'It is two ids and a name, like "0079:0011 USB Gamepad". `pentapad doctor` shows each pad\'s.'
        raise table.mistake("model", "is not a model" if model else "is missing", advice)
    return model


def _players(mapping: Table) -> tuple[Layout, ...]:
    tables = mapping.tables("player")
    if not 1 <= len(tables) <= MAX_PLAYERS:
        advice = "Start each with the line [[gamepad.mapping.player]]."
        raise mapping.mistake("player", f"must be there 1 to {MAX_PLAYERS} times", advice)
    used: set[str] = set()
    players = []
    for table in tables:
        table.allow(*Buttons._fields, "name")
        up, down, left, right, fire = (_control(table, button, used) for button in Buttons._fields)
        players.append(Layout(((up, down, left, right),), (fire,), player_name(table, "name")))
    return tuple(players)


def _control(table: Table, button: str, used: set[str]) -> str:
    control = (table.text(button) or "").upper()
    if not CONTROL.fullmatch(control):
        advice = f'Name a button or one end of an axis, like "KEY_W" or "ABS_Y-", or run: {LEARN}'
        raise table.mistake(button, "is not a control" if control else "is missing", advice)
    if control in used:
        raise table.mistake(button, f"uses {control} a second time", "Give each button a control of its own.")
    used.add(control)
    return control


def _check_fit(layout: Layout, pad: Pad) -> None:
    for control in layout.controls:
        if control not in pad.controls:
            near = difflib.get_close_matches(control, sorted(pad.controls), n=1)
            guess = f"Did you mean {near[0]}? " if near else ""
            again = f"{LEARN} --keyboard" if pad.types_or_points else LEARN
            raise Problem(
                f"The mapping for {pad.label} uses {control}, which it does not have.",
                f"{guess}Mend the settings file, or run: {again}",
            )
