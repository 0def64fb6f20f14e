"""Dice as people write them, such as `2d6+1`, `4d6kh3` or `2d20<=12`, and what their faces come to."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.change import signed
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import Faces
from encounter_tui.engine.text import count, faces

Special = Mapping[str, tuple[int, Callable[[Faces], tuple[int, str]]]]
"""A game's own dice, by name: the sides, and what the faces come to, as a total and a remark."""

_RELATIONS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_TYPESET = str.maketrans({"×": "x", "*": "x", "≤": "<=", "≥": ">="})
_N = "[0-9]{1,7}"
# Compiled when first used, since the first paint may need none of them.
_TERM = rf"""(?x)\ *(?P<signs>(?:[+-]\ *){{0,2}}) (?:(?P<before>{_N})\ *x\ *)? (?P<number>{_N})?
    (?:(?: \ *[dw]\ *(?P<sides>{_N}|%) | (?P<own>\ *[a-z]d|d)(?![a-jl-wyz]) )
       (?P<explodes>\ *!)?
       (?:\ *(?P<keep>k[hl]?|d[hl])\ *(?P<kept>{_N})?)?
       (?P<explodes_too>\ *!)?
       (?:\ *(?P<relation><=|>=|<|>|=)\ *(?P<goal>{_N}))?
    )?
    (?:\ *x\ *(?P<times>{_N}))?\ *"""
_BRACKET = rf" *(?P<sign>[+-]?) *\((?P<inner>[^()]+)\) *(?:x *(?P<times>{_N}))? *"
_MORE_DICE = r"(?<![^\W_])(?:[0-9]*[dw][0-9%]|[+-] ?[0-9])"
_LONGEST = 200
"""Characters of dice before a label."""


class Term(Record):
    """One part of `2d6+1`: `number` dice of a `die` such as `d6`, or a plain number."""

    sign: int
    number: int
    die: str = ""
    explodes: bool = False
    """Each top face brings one more die."""
    keep: str = ""
    """`kh` or `kl` to keep so many of the highest or the lowest; `dh` or `dl` to drop them."""
    kept: int = 1
    relation: str = ""
    """If there is one, it counts the dice that stand so to the `goal`, and does not add them up."""
    goal: int = 0
    times: int = 1

    @property
    def sides(self) -> int:
        return int(self.die[1:]) if self.die[1:].isdigit() else 0

    @property
    def plain(self) -> bool:
        return not (self.explodes or self.keep or self.relation) and self.times == 1

    def counted(self, fallen: Faces) -> Faces:
        if not self.keep:
            return fallen
        ranked = sorted(fallen, reverse=self.keep[1] == "h")
        return tuple(ranked[: self.kept] if self.keep[0] == "k" else ranked[self.kept :])

    def ends(self) -> tuple[int, int]:
        """The least and the most that it adds, if no die explodes."""
        dice = len(self.counted((1,) * self.number)) if self.die else self.number
        ends = (0, dice) if self.relation else (dice, dice * (self.sides or 1))
        least, most = sorted(self.sign * self.times * end for end in ends)
        return least, most


def read_expression(text: str, special: Iterable[str] = ()) -> tuple[Term, ...]:
    """`1D20+4`, `d6`, `3`, `(2d6+6)x5`, or with a game's `special` dice, `4cd`."""
    return _read(text, tuple(special))


@lru_cache(maxsize=512)
def _read(text: str, special: tuple[str, ...]) -> tuple[Term, ...]:
    if not (terms := _terms(_tidy(text), special)):
        raise Refusal("bad-dice", f'"{text}" is not dice. Write them like 1d20+4, d6, 4d6kh3, 3d6! or 2d20<=12.')
    if sum(term.number for term in terms if term.die) > limits.DICE:
        raise Refusal("too-many", f"One roll may have up to {limits.DICE} dice.")
    if any(term.sides > limits.SIDES for term in terms):
        raise Refusal("too-many", f"A die may have up to {limits.SIDES} sides.")
    for term in terms:
        if term.keep and not 0 < term.kept <= term.number:
            verb = "keep" if term.keep[0] == "k" else "drop"
            raise Refusal("bad-dice", f'"{text}" would {verb} {term.kept} of {count(term.number, "die", "dice")}.')
        if term.explodes and term.sides == 1:
            raise Refusal("bad-dice", "A d1 would explode for ever.")
    return tuple(terms)


def _tidy(text: str) -> str:
    return " ".join(signed(text).lower().translate(_TYPESET).split())


def _terms(text: str, special: tuple[str, ...]) -> list[Term]:
    """Nothing, if any of it cannot be read."""
    terms, at = list[Term](), 0
    while at < len(text):
        if at and text[at] not in "+-":
            return []
        if found := re.compile(_BRACKET).match(text, at):
            sign, times = -1 if found["sign"] == "-" else 1, int(found["times"] or 1)
            inner = _terms(found["inner"].strip(), special)
            more = [term.but(sign=term.sign * sign, times=term.times * times) for term in inner]
        else:
            found = re.compile(_TERM).match(text, at)
            more = _term(found.groupdict(""), special) if found else []
        if not (found and more):
            return []
        terms, at = terms + more, found.end()
    return terms


def _term(parts: Mapping[str, str], special: tuple[str, ...]) -> list[Term]:
    sides, own = parts["sides"], parts["own"].strip()
    term = Term(
        sign=-1 if parts["signs"].count("-") % 2 else 1,
        number=int(parts["number"] or 1),
        die=own or (sides and f"d{100 if sides in ('%', '00') else int(sides)}"),
        explodes=bool(parts["explodes"] or parts["explodes_too"]),
        keep="kh" if parts["keep"] == "k" else parts["keep"],
        kept=int(parts["kept"] or 1),
        relation=parts["relation"],
        goal=int(parts["goal"] or 0),
        times=int(parts["before"] or 1) * int(parts["times"] or 1),
    )
    # A bare `d` needs its number, or any word of one letter might be taken for it.
    sound = (own in special and (own != "d" or parts["number"])) if own else term.sides if sides else parts["number"]
    return [term] if sound else []


def has_dice(text: str, special: Iterable[str] = ()) -> bool:
    """Whether this is written as dice, and not as a plain number or anything else."""
    return any(term.die for term in _terms(_tidy(text), tuple(special)))


def labelled(text: str, special: Iterable[str] = ()) -> tuple[str, str]:
    """The dice that begin the text, and the words after them. Those may hold more figures only after a `#`."""
    dice, _, remark = text.partition("#")
    words = dice.split()
    for taken in range(min(len(words), _LONGEST // 2), 0, -1):
        head, label = " ".join(words[:taken]), " ".join(words[taken:])
        if len(head) <= _LONGEST and has_dice(head, special):
            stray = re.search(_MORE_DICE, _tidy(label)) or re.match(r"""[^\w"'“(\[]|[0-9]""", label)
            return (dice.strip(), remark.strip()) if stray else (head, f"{label} {remark.strip()}".strip())
    return dice.strip() or text, remark.strip()


def reach(terms: Iterable[Term]) -> tuple[int, int]:
    """The least and the most that some dice can come to, if none explodes."""
    least, most = zip(*(term.ends() for term in terms), strict=True)
    return sum(least), sum(most)


class Fall(Record):
    """What came of an expression."""

    total: int
    faces: Faces
    working: str
    """Such as `(3 5) + 1`."""
    remarks: tuple[str, ...]


def fall(terms: Iterable[Term], draw: Callable[[int, int], Faces], special: Special | None = None) -> Fall:
    """`draw` gives the faces of so many dice of so many sides."""
    total, every, parts, remarks = 0, list[int](), list[str](), list[str]()
    for term in terms:
        value, text = term.number, str(term.number)
        if term.die:
            sides, worth = (special or {}).get(term.die, (term.sides, lambda fallen: (sum(fallen), "")))
            fallen = last = draw(term.number, sides)
            while term.explodes and (more := min(last.count(sides), limits.DICE * 2 - len(fallen))):
                fallen += (last := draw(more, sides))
            counted = term.counted(fallen)
            value, remark = worth(counted)
            text = f"({faces(fallen)}, keeping {faces(counted) or 'none'})" if term.keep else f"({faces(fallen)})"
            if term.relation:
                value = sum(_RELATIONS[term.relation](face, term.goal) for face in counted)
                text = f"{count(value, 'success', 'successes')} {text}"
            every += fallen
            remarks += [remark] if remark else []
        total += term.sign * value * term.times
        parts.append(f"{'-' if term.sign < 0 else '+'} {text}{f' × {term.times}' * (term.times != 1)}")
    return Fall(total=total, faces=tuple(every), working=" ".join(parts).removeprefix("+ "), remarks=tuple(remarks))
