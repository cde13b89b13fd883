"""Changes that keep most of an input's shape. Flipping bytes alone seldom gets past a JSON or TOML parser."""

import re

ODD_VALUES = [
    *b"null true false 0 -1 1.5 1e999 NaN nan -Infinity 18446744073709551616 1979-05-27T07:32:00Z".split(),
    *b'[] {} [[]] [{}] {"a":{}} {a=1} "" "http://["'.split(),
    *rb'"\ud800" "\u0000" "\u001b[2J" "\u202e" "\n" "%s{0}" "*" "connect" "disconnect" "__class__" "Honest"'.split(),
    *'"İß" "²①" "ＦＬ１２３４" "👩\u200d👧"'.encode().split(),
    b'" "',
    b"9" * 5000,
    b"0x" + b"f" * 1900,
    b'"%b"' % (b"x" * 600),
    b"[" * 200 + b"]" * 200,
    b"[" * 990 + b"]" * 990,
    b"[" * 3000,
]
_VALUE = re.compile(rb'"[^"\n]*"|\w+|\{[^{}\n]*\}|\[[^][\n]*\]')
_SMALL_VALUE = re.compile(rb'"[^"\n]*"|\w+')


def mutate(data, rng):
    lines = data.split(b"\n")
    spans = [found.span() for found in rng.choice([_VALUE, _SMALL_VALUE]).finditer(data)] or [(0, 0)]
    start, end = rng.choice(spans)
    match rng.randrange(8):
        case 0:
            lines.insert(rng.randrange(len(lines) + 1), rng.choice(lines))
            return b"\n".join(lines)
        case 1:
            lines.pop(rng.randrange(len(lines)))
            return b"\n".join(lines)
        case 2:
            at = rng.randrange(len(data) + 1)
            return data[:at] + rng.randbytes(rng.randrange(3)) + data[at + rng.randrange(3) :]
        case 3:
            return data[:start] + data[slice(*rng.choice(spans))] + data[end:]
    return data[:start] + rng.choice(ODD_VALUES) + data[end:]


def sweep(data):
    """Every odd value in every place, one at a time. Chance takes long to hit on the one bad pair."""
    spans = {found.span() for pattern in (_VALUE, _SMALL_VALUE) for found in pattern.finditer(data)}
    return [data[:start] + value + data[end:] for start, end in sorted(spans) for value in ODD_VALUES]
