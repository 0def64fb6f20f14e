"""An invitation's code: 80 random bits, in four groups of four signs that are hard to mistake for each other."""

import re
import secrets
from hashlib import sha256

from encounter_tui.engine.base.refusal import Refusal

_SIGNS = "0123456789abcdefghjkmnpqrstvwxyz"
_LENGTH, _GROUP = 16, 4
_MISREAD = str.maketrans("oil", "011", "-_. ")


def new() -> str:
    groups = ("".join(secrets.choice(_SIGNS) for _ in range(_GROUP)) for _ in range(_LENGTH // _GROUP))
    return "-".join(groups)


def _bare(typed: str) -> str:
    return typed.lower().translate(_MISREAD)


def resembles(typed: str) -> bool:
    """Whether this was meant for a code, though it may be a little short or long, and not for someone's name."""
    length = len(_bare(typed))
    return length == _LENGTH or (length >= _LENGTH - _GROUP and bool(re.search("[0-9]|-.+-", typed)))


def beginning(typed: str) -> str:
    return _bare(typed)[:_GROUP]


def hashed(typed: str) -> str:
    """A code is random, so salt or a slow hash would add nothing."""
    return f"sha256:{sha256(_bare(typed).encode(errors='replace')).hexdigest()}"


def checked_hash(text: str) -> str:
    if not re.fullmatch("sha256:[0-9a-f]{64}", text):
        raise Refusal("bad-key", "This is not the hash of a code. Take it out, and give `encounter seat invite NAME`.")
    return text
