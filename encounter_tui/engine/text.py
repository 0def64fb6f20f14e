"""Words for the table, with the GM's secrets and plural names marked inside them.

The marks are control characters, which no user's text may hold, so they cannot be forged.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from encounter_tui.engine.base.grammar import plural_verbs
from encounter_tui.engine.base.refusal import Refusal

if TYPE_CHECKING:
    from fractions import Fraction

_OPEN, _CLOSE, _ELSE, _UNSEEN = "\x01", "\x02", "\x03", "\x04"
_INNERMOST = re.compile("\x01([^\x01\x02\x03]*)\x03([^\x01\x02\x03]*)\x02")
_MANY, _END = "\x05", "\x06"
_BEFORE_A_SUBJECT = r"(?:^|[.:;,!?(]|\b(?i:and|but|so|if|as|that|while|when|until|unless|since|whether|once)) *$"
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
STRANGER = "someone unseen"


def gm_only(text: object, instead: str = "") -> str:
    """Marks `text` as the GM's; players read `instead`."""
    return f"{_OPEN}{text}{_ELSE}{instead}{_CLOSE}"


def unseen(name: str) -> str:
    """Marks a hidden combatant's name. Players' transcripts drop any entry that holds one."""
    return gm_only(name, _UNSEEN + STRANGER)


def names_unseen(text: str) -> bool:
    return _UNSEEN in text


def plural(name: str) -> str:
    """Marks a name that takes a plural verb. Sentences are written for one, and agree when they are read."""
    return f"{_MANY}{name}{_END}"


def _agreed(text: str) -> str:
    told, *named = text.split(_MANY)
    for each in named:
        name, _, said = each.partition(_END)
        said = re.sub("^'s", "'", said) if name.endswith("s") else said
        told += name + (plural_verbs(said) if re.search(_BEFORE_A_SUBJECT, told[-12:]) else said)
    return told


def _choose(text: str, part: str) -> str:
    while _OPEN in text and (chosen := _INNERMOST.sub(part, text)) != text:
        text = chosen
    return _agreed(text) if _MANY in text else text


def for_gm(text: str) -> str:
    return _choose(text, r"\1")


def for_players(text: str) -> str:
    return _choose(text, r"\2").replace(_UNSEEN, "")


def for_players_transcript(text: str) -> str | None:
    """None where players must not learn that anything happened."""
    shown = _choose(text, r"\2")
    return None if _UNSEEN in shown or not shown.strip() else shown


def plain(text: str) -> str:
    """A user's text, refused if it could steer a terminal or was not readable as Unicode."""
    text = text.replace("\t", " ")
    if found := _CONTROL.search(text):
        code = ord(found.group())
        cause = "a byte that is not UTF-8" if 0xD800 <= code <= 0xDFFF else f"the control character U+{code:04X}"
        raise Refusal("bad-text", f"This text holds {cause}. Take it out.")
    return text


def printable(text: str) -> str:
    """Any text made safe to quote in a message."""
    return _CONTROL.sub("?", text)


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def lowered(before: int | None, after: int | None) -> str:
    """`9 → 4`, of a figure that stops at 0."""
    return "already 0" if before == after == 0 else f"{before} → {after}"


def possessive(who: object) -> str:
    """`Amra's`, but `Shrine wardens'`."""
    true, shown = ("s" * (not read(str(who)).endswith("s")) for read in (for_gm, for_players))
    return f"{who}'{true if true == shown else gm_only(true, shown)}"


def percent(chance: "Fraction | int") -> str:
    """Only a certainty reads 0% or 100%."""
    whole = round(100 * chance)
    return "<1%" if chance and not whole else ">99%" if whole == 100 and chance != 1 else f"{whole}%"


def listed(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def faces(rolled: Iterable[int]) -> str:
    return " ".join(map(str, rolled))


@lru_cache(maxsize=1024)
def titled(key: str) -> str:
    """`ranged_weapons` as `Ranged Weapons`."""
    return " ".join(word[:1].upper() + word[1:] for word in re.split("[_ -]", key))
