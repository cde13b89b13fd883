"""Ids that are as short as they can be, since a STATE is full of them."""

from collections.abc import Iterator
from itertools import count, product
from string import ascii_letters, digits

PlayerId = str


def short_ids() -> Iterator[str]:
    """aa, ab, ... 99, aaa, aab, ..."""
    return ("".join(signs) for length in count(2) for signs in product(ascii_letters + digits, repeat=length))
