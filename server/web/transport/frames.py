"""A message in each form that it may be sent in. Each form is made once, however many clients get it."""

import struct
import zlib
from functools import cached_property

from ...games.encoding import to_json

WORTH_COMPRESSING = 1000  # bytes
_TEXT, _BINARY, _COMPRESSED_TEXT = 0x81, 0x82, 0xC1  # the first byte of a WebSocket frame (RFC 6455, 5.2; RFC 7692, 6)


class Frame:
    def __init__(self, text: bytes, is_binary: bool = False) -> None:
        self.text, self.plain = text, _framed(_BINARY if is_binary else _TEXT, text)
        self.follows: bytes | None = None  # the text of a similar frame that most clients got just before

    @classmethod
    def event(cls, namespace: str, name: str, data: object) -> "Frame":
        return cls.encoded_event(namespace, name, to_json(data))

    @classmethod
    def encoded_event(cls, namespace: str, name: str, data: bytes) -> "Frame":
        return cls(b"42%b,[%b,%b]" % (namespace.encode(), to_json(name), data))

    @cached_property
    def deflated(self) -> bytes:
        """It refers to no earlier message, so it suits any client."""
        return _deflate(self.text, b"")

    @cached_property
    def deflated_as_sequel(self) -> bytes:
        """A third of the size, but only for a client whose last compressed message was `follows`."""
        return _deflate(self.text, self.follows or b"")


def _deflate(text: bytes, earlier: bytes) -> bytes:
    squeezer = zlib.compressobj(3, wbits=-15, zdict=earlier)
    return _framed(_COMPRESSED_TEXT, (squeezer.compress(text) + squeezer.flush(zlib.Z_SYNC_FLUSH))[:-4])


def _framed(first_byte: int, payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", first_byte, size) + payload
    if size < 65_536:
        return struct.pack("!BBH", first_byte, 126, size) + payload
    return struct.pack("!BBQ", first_byte, 127, size) + payload
