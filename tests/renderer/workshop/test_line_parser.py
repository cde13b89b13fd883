"""The Web Serial page's parser must read every stream as pentapad.line does."""

import json
import random
import subprocess

from pentapad.buttons import Buttons
from pentapad.line import Hello, LineDecoder, encode_buttons
from pentapad.names import clean_name
from tests.rigs.needs import ROOT, need_node

INPUT = b'{"up":true,"down":false,"left":false,"right":false,"fire":true}'
LINES = [
    *(b"U---F", b"-----", b"UDLRF", b" -D-R-\t", b"u---f", b"U--F", b"F---U", b"U---F-", b"\xef\xbb\xbfU----"),
    *(b"00001", b"1,1,1,1,1", b"1 1 0 1 1", b"0, 1, 0, 0, 1,", b"10,0,1,1", b"1,0,0,0", b"2,0,0,0,0", b"1\t0\t0\t0\t0"),
    *(b"00000", b"11111", b"10110", b"10100", b"11000", b"01110"),
    *(b"PENTAPAD 1", b"PENTAPAD 1 Ann", "PENTAPAD 12 あん\u2028ずき".encode(), b"PENTAPAD", b"PENTAPAD 1000 x"),
    *(INPUT, INPUT.replace(b"true", b"1"), INPUT.replace(b"up", b"UP"), INPUT[:-1], b"{}", b"[1,0,0,0,1]"),
    *(b"", b" \t", b"\x0b", b"\xc2\xa0", b"\xff\xfe\x00", b" " * 251 + b"U----", b" " * 252 + b"U----", b"x" * 900),
]
DRIVER = """
import { readFileSync } from "node:fs";
import { LineDecoder } from "./renderer/build/line.js";
const read = (chunks, decoder) => chunks.flatMap((chunk) => decoder.feed(Buffer.from(chunk, "hex")));
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((chunks) => read(chunks, new LineDecoder()))));
"""


def random_stream(rng):
    stream = bytearray(b"".join(rng.choice(LINES) + rng.choice([b"\n", b"\r\n", b"\r"]) for _ in range(6)))
    for _ in range(rng.choice([0, 0, 1, 3])):
        stream[rng.randrange(len(stream))] = rng.choice(b"01,- \nU\xff")
    cuts = sorted(rng.randrange(len(stream)) for _ in range(3))
    return [bytes(stream[start:end]) for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def in_python(chunks):
    decoder = LineDecoder()
    for message in (message for chunk in chunks for message in decoder.feed(chunk)):
        if isinstance(message, Buttons):
            yield encode_buttons(message).decode().strip()
        else:
            yield ("hello", message.name) if isinstance(message, Hello) else "unreadable"


def comparable(message):
    """The page leaves it to the server to clean a name."""
    return ("hello", clean_name(message["hello"])) if "hello" in message else message.get("state", "unreadable")


def test_both_parsers_agree():
    rng = random.Random(7)
    streams = [[line + b"\n"] for line in LINES] + [random_stream(rng) for _ in range(1500)]
    output = subprocess.check_output(
        [need_node(), "--input-type=module", "--eval", DRIVER],
        input=json.dumps([[chunk.hex() for chunk in chunks] for chunks in streams]).encode(),
        cwd=ROOT,
    )
    for chunks, messages in zip(streams, json.loads(output), strict=True):
        assert [comparable(message) for message in messages] == list(in_python(chunks)), chunks
