"""An event's parts as the store's rows of JSON, and back. A row that we cannot have written raises BadRecord."""

import dataclasses
import json
from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from pentapad.errors import BadInput

from ..games.guard import MAX_SCORE
from .event import Best, Particulars, Result
from .guests import Guest
from .ranking import Line

LATEST_TIME = 2**34  # in epoch seconds; every system's calendar reaches it

T = TypeVar("T")


class BadRecord(BadInput):
    """A row is not JSON, lacks a field, or has a value of the wrong kind."""


def to_text(record: Particulars | Guest | Result | Best) -> str:
    fields = {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}
    if isinstance(record, Result):
        fields["ledger"] = [line._asdict() for line in record.ledger]
    return json.dumps(fields)


def from_text(kind: type[T], text: Any) -> T:
    try:
        return _record(kind, json.loads(text))
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise BadRecord from error


def _record(kind: type[T], fields: Any) -> T:
    if kind is Result:
        fields["ledger"] = [_record(Line, line) for line in fields["ledger"]]
    checks = _checks(kind)  # type: ignore[arg-type]  # mypy does not take a class to be hashable
    is_in_range = fields.get("team") in (None, 0, 1) and 0 <= fields.get("started_at", 0) < LATEST_TIME
    if not (is_in_range and all(checks[name](value) for name, value in fields.items())):
        raise BadRecord
    return kind(**fields)


@cache
def _checks(kind: type) -> dict[str, Callable[[Any], bool]]:
    return {name: _check_for(hint) for name, hint in get_type_hints(kind).items()}


def _check_for(hint: Any) -> Callable[[Any], bool]:
    origin = get_origin(hint)
    if origin is UnionType:  # always something or None
        is_something = _check_for(get_args(hint)[0])
        return lambda value: value is None or is_something(value)
    if origin is Literal:
        return lambda value: value in get_args(hint)
    if origin is list:
        is_item = _check_for(get_args(hint)[0])
        return lambda value: isinstance(value, list) and all(map(is_item, value))
    if hint in (int, float):
        return lambda value: isinstance(value, int | hint) and abs(value) < MAX_SCORE
    return lambda value: isinstance(value, origin or hint)
