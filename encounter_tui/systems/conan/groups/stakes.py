"""What befalls those who fail a group's test: `3cd mental and dazed for 1 round`."""

import re

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import begins, nearest
from encounter_tui.engine.params import split
from encounter_tui.engine.text import listed, titled
from encounter_tui.systems.conan.sheet.condition_names import LISTED
from encounter_tui.systems.conan.sheet.qualities import named, read_quality

MOST = 100
USUAL = (
    *(f"{dice}cd{kind}" for kind in ("", " mental") for dice in (2, 3, 4)),
    *("1 fatigue", "1 despair", "prone", "dazed for 1 round", "staggered for 1 round", "hindered", "poisoned"),
)
"""For the pick list."""
_JOINS = re.compile(r'(?:,|\band\b)(?=(?:[^"]*"[^"]*")*[^"]*$)', re.IGNORECASE)
_FIGURE = re.compile(r"([0-9]{1,9}) ?(cd\b)?((?:(?<=[ d])|$).*)", re.IGNORECASE)
_QUALITY = re.compile(r"[^\s0-9]+(?: ?[0-9]+)?|\S+")
_KINDS, _WEAR = ("physical", "mental", "fear"), ("fatigue", "despair")
_SHAPES = "Write 3cd, 4 mental, 1 fatigue or dazed for 1 round, with `and` between them."


class Stakes(Record):
    dice: int = 0
    flat: int = 0
    kind: str = "physical"
    """`fear` is mental damage, and those who are immune to Fear take no part."""
    qualities: dict[str, int] = {}
    fatigue: int = 0
    despair: int = 0
    conditions: tuple[tuple[str, str], ...] = ()
    """Each a name, and its rating and end as `condition` takes them."""

    @property
    def hurts(self) -> bool:
        return bool(self.dice or self.flat)

    def __str__(self) -> str:
        amount = " + ".join(filter(None, (f"{self.dice} cd" if self.dice else "", str(self.flat or ""))))
        qualities = f" ({', '.join(named(self.qualities))})" if self.qualities else ""
        parts = (
            f"{amount} {'' if self.kind == 'physical' else 'mental '}damage{qualities}" if self.hurts else "",
            *(f"{number} {titled(name)}" for name in _WEAR if (number := getattr(self, name))),
            *(f"{titled(name)} {terms}".strip() for name, terms in self.conditions),
        )
        return listed(filter(None, parts))


def _with_figure(stakes: Stakes, number: int, rolled: bool, rest: str) -> Stakes:
    if not 1 <= number <= MOST:
        raise Refusal("bad-value", f"The amount must be from 1 to {MOST}, not {number}.")
    words = [word for word in _QUALITY.findall(rest.casefold()) if word != "damage"]
    if words and words[0] in _WEAR:
        if rolled or words[1:]:
            raise Refusal("bad-value", f"{titled(words[0])} is a plain number, like `1 {words[0]}`.")
        return stakes.but(**{words[0]: getattr(stakes, words[0]) + number})
    kind = words.pop(0) if words and words[0] in _KINDS else stakes.kind
    if stakes.hurts and kind != stakes.kind:
        raise Refusal("bad-value", "One test deals one kind of damage. Name it once, after the first amount.")
    try:
        qualities = dict(map(read_quality, words))
    except Refusal as refusal:
        kinds = listed((*_KINDS, *_WEAR), "or")
        raise Refusal("bad-value", f"An amount may be {kinds}, and have qualities. {refusal.message}") from None
    added = {"dice": stakes.dice + number} if rolled else {"flat": stakes.flat + number}
    return stakes.but(kind=kind, qualities={**stakes.qualities, **qualities}, **added)


def _condition(text: str) -> tuple[str, str]:
    words = split(text)
    taken = 2 if " ".join(word.text for word in words[:2]).casefold() in LISTED else 1
    name, terms = " ".join(word.text for word in words[:taken]), "".join(word.raw for word in words[taken:]).strip()
    meant = [known for known in LISTED if known == name.casefold() or (len(name) > 3 and begins(known, name))]
    if len(meant) != 1 and words[0].bare:
        hint = nearest(name, LISTED)
        mend = hint if hint.startswith("Did") else _SHAPES
        raise Refusal("bad-value", f'"{name}" is no damage or condition. {mend} Quote a condition of your own.')
    return meant[0] if len(meant) == 1 else name.casefold(), terms


def read_stakes(text: str) -> Stakes:
    stakes = Stakes()
    for part in filter(None, map(str.strip, _JOINS.split(text))):
        if found := _FIGURE.fullmatch(part):
            stakes = _with_figure(stakes, int(found[1]), bool(found[2]), found[3])
        else:
            stakes = stakes.but(conditions=(*stakes.conditions, _condition(part)))
    return stakes
