"""An ability: a talent, a creature's gift or a GM's invention, as a file writes it and a person holds it."""

import re
from functools import cached_property
from typing import Annotated, ClassVar

from msgspec import Meta, field

from encounter_tui.engine.conform import Problem, Problems
from encounter_tui.engine.names import fold, nearest
from encounter_tui.engine.specs import Count, Label, Positive
from encounter_tui.systems.conan.sheet.costs import prices
from encounter_tui.systems.conan.sheet.modifiers import (
    AGAINST_A_BLOW,
    DEEDS,
    EFFECTS,
    MOMENTS,
    ON_A_BLOW,
    ON_A_TEST,
    TESTING,
    Modifier,
    Moment,
    Rows,
)
from encounter_tui.systems.conan.sheet.skills import FIELDS, AttributeName
from encounter_tui.systems.conan.sheet.weapons import AttackBlock

MOST_RANKS = 20
_KEYS = Modifier.__struct_fields__
_BLANK = Modifier()
_STAND_INS = ("self", "target", "rank")
_WHEN = tuple(key for key in _KEYS if key not in (*EFFECTS, "name", "text"))
_STRIKING = frozenset(("test", "attack", "melee", "ranged", "threaten", "retaliate", "cast"))
_WHERE_THEY_ACT = (
    (ON_A_TEST, TESTING | {"attacked"}, 'on a test. Add a moment such as "test", "melee" or "attacked"'),
    (ON_A_BLOW, _STRIKING | {"attacked", "hit"}, 'on a blow. Add a moment such as "attack" or "hit"'),
    (AGAINST_A_BLOW, frozenset(("attacked", "hit")), 'when a blow lands on the bearer. Write on = "hit"'),
    (frozenset(("then",)), TESTING | {"attacked", "hit", "parried", "turn"}, 'on another party. Write on = "parried"'),
    (DEEDS - {"then"}, frozenset(MOMENTS) - {"sheet"}, 'at a moment of play. Write one such as on = "turn"'),
)


class Ability(Modifier):
    """A talent or a creature's special ability."""

    all_or_nothing: ClassVar[bool] = True
    """Without a key that was mistaken, it could pass for a bare name, and be looked up in vain."""
    name: Label = ""
    """The ability's name."""
    source: str | None = field(default=None, name="from")
    """The library's ability that gives whatever is not given here."""
    rank: Annotated[int, Meta(ge=1, le=MOST_RANKS)] = 1
    """Its rank, which multiplies its figures if it is `ranked`."""
    parts: tuple[Modifier, ...] = ()
    """Further parts, each with its own moment and effects."""
    either: bool = False
    """Only one of its parts may be used on a test or a blow."""
    attack: AttackBlock | None = None
    """An attack that it gives its bearer."""
    fear: Count = 0
    """The Fear rating that it gives its bearer."""
    inhuman: dict[AttributeName, Positive] = {}
    """The Inhuman attributes that it gives its bearer, such as { brawn = 1 }."""

    @property
    def known_as(self) -> str:
        """As a stat block lists it."""
        return f"{self.name} {self.rank}" if self.has_ranks else self.name

    @property
    def has_ranks(self) -> bool:
        return self.ranked or any(part.ranked for part in self.parts)

    @property
    def factor(self) -> int:
        return self.rank if self.ranked else 1

    @cached_property
    def written(self) -> tuple[tuple[tuple[str | int, ...], Modifier], ...]:
        """Each part, with its place in the ability's table. Keys above the parts that do nothing there pass down."""
        own = Modifier(**{key: getattr(self, key) for key in _KEYS if key != "name"})
        acts = bool(own.given & EFFECTS or own.text)
        shared = [key for key in (("ranked",) if acts else _WHEN) if key in own.given]
        parts = (part.but(**{key: getattr(own, key) for key in shared if key not in part.given}) for part in self.parts)
        return (*([((), own)] if acts else []), *((("parts", at), part) for at, part in enumerate(parts)))

    @cached_property
    def labelled(self) -> tuple[tuple[str, Modifier], ...]:
        """Its rows as the folds take them, each with its part's own name."""
        rows = [(part.name, self._ready(row)) for _, part in self.written for row in _placed(part)]
        if self.attack:
            rows.append(("", Modifier(name=self.name, on=("turn",), with_=(self.attack.name,), optional=True)))
        return tuple(rows)

    @cached_property
    def rows(self) -> Rows:
        return tuple(row for _, row in self.labelled)

    @cached_property
    def automatic_rows(self) -> Rows:
        return tuple(row for row in self.rows if row.automatic)

    @cached_property
    def applies_at(self) -> frozenset[str]:
        """The moments of its rows that apply by themselves."""
        return frozenset(moment for row in self.automatic_rows for moment in row.on)

    @cached_property
    def offered_at(self) -> frozenset[str]:
        """The moments of its rows that must be taken."""
        return frozenset(moment for row in self.rows if not row.automatic for moment in row.on)

    @cached_property
    def serves_allies(self) -> bool:
        return any(row.allies for row in self.rows)

    def _ready(self, row: Modifier) -> Modifier:
        rank = str(self.rank)
        return row.times(self.rank if row.ranked else 1).but(
            name=self.name,
            skills=_expanded(row.skills),
            except_=_expanded(row.except_),
            do=tuple(line.replace("{rank}", rank) for line in row.do),
            text=row.text.replace("{rank}", rank),
        )

    def _is_idle(self) -> bool:
        """It says when, and not what. A name alone is looked up, and one that is for the sheet needs no more."""
        acts = self.source or self.rows or self.fear or self.inhuman or self.on == ("sheet",)
        return not acts and bool(self.parts or self.given - {"name"})

    def check_keys(self) -> None:
        """Refuses keys that could never act, and an ability that sets itself off for ever."""
        problems = [
            Problem((*path, key), message) for path, part in self.written for key, message in _faults(self.name, part)
        ]
        if not (self.name or self.source):
            problems.append(Problem((), 'An ability needs a name. Add name = "..."'))
        elif self._is_idle():
            mend = f'Add an effect such as dice = 1, or text; or from = "{self.name}" to build on a known ability'
            problems.append(Problem((), f"{self.name} does nothing. {mend}."))
        if problems:
            raise Problems(problems)


def _expanded(skills: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(skill for name in skills for skill in FIELDS.get(name, (name,)))


def _without(row: Modifier, keys: frozenset[str]) -> Modifier:
    return row.but(**{key: getattr(_BLANK, key) for key in keys})


def _placed(part: Modifier) -> Rows:
    """A part that names no moment gets the one that its keys imply, and is split if they imply two."""
    if part.on:
        return (part,)
    warding = part.given & AGAINST_A_BLOW | ({"harm"} if part.harm < 0 else set())
    acting = part.given & (ON_A_TEST | ON_A_BLOW) - warding
    if warding:
        ward = _without(part, acting).but(on=("hit",))
        return (ward, *_placed(_without(part, warding | DEEDS | {"text"}))) if acting else (ward,)
    on: tuple[Moment, ...] = ("test",)
    if acting == {"reaction_cost"}:
        on = ("defend", "retaliate")
    elif not acting and not part.skills and part.given & DEEDS:
        on = ("parried",) if part.then else ("turn",)
    return (part.but(on=on),)


def _faults(name: str, part: Modifier) -> list[tuple[str, str]]:
    faults = [
        (key, f"{key} acts {mend}.")
        for keys, moments, mend in _WHERE_THEY_ACT
        for key in sorted(part.given & keys)
        if part.on and not moments.intersection(part.on)
    ]
    if part.together and not part.reroll:
        faults.append(("together", 'together says whose dice are rerolled. Add reroll = 1 or reroll = "failed".'))
    if part.at_least and part.difficulty >= 0:
        faults.append(("at_least", "at_least is a floor for a lowered difficulty. Add difficulty = -1."))
    for word in re.findall(r"\{(\w+)\}", " ".join(part.do)):
        if word not in _STAND_INS:
            faults.append(("do", f"{{{word}}} stands for nothing. {nearest(word, _STAND_INS)}"))
    if part.uses or any(number for _, number in prices(part.cost)):
        return faults
    endless = f"{name} would set itself off for ever. Give it a cost or uses"
    if part.then and any(_STRIKING.intersection(row.on) for row in _placed(part)):
        faults.append(("then", f"{endless}, since each free attack would earn another."))
    if part.fatigue > 0 and "fatigued" in part.on and part.automatic:
        faults.append(("fatigue", f"{endless}, since each Fatigue would bring more."))
    for line in map(fold, part.do):
        hurts_itself = line.startswith("hurt{self}") and any(row.automatic and "hit" in row.on for row in _placed(part))
        if hurts_itself or (name and line.startswith(f"ability{fold(name)}")):
            faults.append(("do", f"{endless}, or take that command out."))
    return faults
