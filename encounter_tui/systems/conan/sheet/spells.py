"""A spell, as a file writes it and a person holds it, and as it lies on someone while it lasts."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check, Path, Problem, Problems
from encounter_tui.engine.names import fold
from encounter_tui.engine.specs import DiceCount, Label
from encounter_tui.engine.text import count, titled
from encounter_tui.systems.conan.sheet import costs, describing
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.costs import Cost
from encounter_tui.systems.conan.sheet.modifiers import DEEDS, EFFECTS, ON_A_BLOW, Modifier, Rows, Some
from encounter_tui.systems.conan.sheet.qualities import Quality, read_qualities
from encounter_tui.systems.conan.sheet.skills import SkillName
from encounter_tui.systems.conan.sheet.weapons import Weapon

Range = Literal["self", "touch", "close", "medium", "long", "extreme"]
Difficulty = Annotated[int, Meta(ge=0, le=20)]
SPANS = {"scene": "for the scene", "day": "for the day", "until ended": "until it is ended"}
"""How long a spell may last, other than for some rounds."""
_CONDITIONAL = ("on", "skills", "except_", "against", "while_", "with_", "allies", "ranked", "per_focus", "optional")


def _span(text: str) -> str:
    found = re.fullmatch(r"(?:for)?(?:an?|the|one)?(?:([1-9][0-9]?)?rounds?|([1-9][0-9]?)|(.*))", fold(text))
    assert found
    if found[3] is None:
        return count(int(found[1] or found[2] or 1), "round")
    if known := next((span for span in SPANS if fold(span) == found[3]), None):
        return known
    raise Refusal("bad-value", f'A spell cannot last "{text}". Write "3 rounds", "scene", "day" or "until ended".')


Span = Annotated[str, Check(_span, choices=("1 round", "3 rounds", *SPANS))]


def rounds_in(span: str) -> int:
    return 0 if span in SPANS else int(span.split()[0])


def span_worded(span: str) -> str:
    return SPANS.get(span, f"for {span}")


class SpellSpend(Modifier):
    """What a spell's Momentum may buy."""

    name: Label = ""
    """The spend's name."""
    cost: tuple[Cost, ...] | Some = 1  # type: ignore[assignment]
    """Its price. A bare number is Momentum, and a list such as ["3 momentum", "2 resolve"] may name other costs."""
    lasts: Span | None = None
    """How long the spell lasts if this is bought, in place of its own duration."""
    grants: Rows = ()
    """What the spell also grants if this is bought."""

    @cached_property
    def row(self) -> Modifier:
        """As the folds take it."""
        price = self.cost if isinstance(self.cost, tuple) else (f"{self.cost} momentum",) * bool(self.cost)
        row = Modifier(**{key: getattr(self, key) for key in Modifier.__struct_fields__})
        lasting = (_granted(self.grants), f"Lasts {span_worded(self.lasts)}." if self.lasts else "")
        return row.but(on=("cast",), cost=price, text=" ".join(filter(None, (*lasting, self.text))))

    def faults(self, form: "Form") -> Iterator[tuple[Path, str]]:
        if not self.name:
            yield (), 'A spend needs a name. Add name = "..."'
        for key in sorted(self.given & EFFECTS - ON_A_BLOW - (DEEDS - {"then"})):
            yield (key,), f"{key} cannot act on a spell that is cast already. To give it for a time, put it in grants."
        for key in (key for key in _CONDITIONAL if key in self.given):
            yield (key.rstrip("_"),), f'{key.rstrip("_")} means nothing in a spend. Say it in words, with if = "..."'
        for key in sorted(self.given & ON_A_BLOW if form.damage is None else ()):
            yield (key,), f"{key} needs a spell that deals damage. Give the spell damage, or take this out."
        if self.grants and not (self.lasts or form.lasts):
            yield ("grants",), 'grants needs a spell that lasts. Add lasts = "scene" to the spell.'
        yield from _faults_of(self.grants)


class Form(Record, omit_defaults=True, dict=True, gc=True):
    """One use of a spell: its usual one, or an alternative."""

    name: Label = ""
    """Its name."""
    difficulty: Difficulty | None = None
    """The difficulty of the Sorcery test, which a spell must give. An alternative with none has the spell's."""
    cost: Some | None = None
    """Its cost in Resolve, which a spell must give, even if it is 0. An alternative with none has the spell's."""
    range: Range | None = None
    """The farthest that it reaches. A spell with none reaches any distance, and an alternative has the spell's."""
    resist: SkillName | None = None
    """The skill with which its target struggles against it, at D1."""
    damage: DiceCount | None = None
    """Its combat dice of damage, with any bonus counted in."""
    mental: bool = False
    """Its damage is mental."""
    qualities: tuple[Quality, ...] = ()
    """The qualities of its damage, as for a weapon."""
    do: tuple[str, ...] = ()
    """Commands that run if it works, in which {self} and {target} stand for the caster and the target."""
    lasts: Span | None = None
    """How long it lasts: some rounds, "scene", "day" or "until ended"."""
    grants: Rows = ()
    """What its target has while it lasts, in the keys of an ability, such as [{ armor = 2 }]. It needs `lasts`."""
    text: str = ""
    """A reminder, which is shown to the GM when the spell works."""
    spends: tuple[SpellSpend, ...] = ()
    """What the casting's Momentum may buy. A spend may add to the damage, `do` commands, give a `text`, change the
    caster's stress or Fatigue, or change what the spell grants and how long it lasts."""

    @cached_property
    def weapon(self) -> Weapon:
        """As the fold for a blow takes it."""
        kind: Literal["threaten", "ranged"] = "threaten" if self.mental else "ranged"
        return Weapon(name=self.name, kind=kind, damage=self.damage, qualities=read_qualities(self.qualities))

    @property
    def hostile(self) -> bool:
        return self.damage is not None or self.resist is not None

    @property
    def aimed(self) -> bool:
        """It does something to someone, who need not be its caster."""
        lines = (*self.do, *(line for spend in self.spends for line in spend.do))
        acts = self.hostile or self.grants or any("{target}" in line for line in lines)
        return self.range != "self" and bool(acts)

    def summary(self) -> str:
        """`D1, 1 Resolve, Medium, 3 cd`."""
        parts = (
            f"D{self.difficulty}",
            f"{self.cost} Resolve",
            titled(self.range or ""),
            "" if self.damage is None else f"{self.damage} cd{' mental' * self.mental}",
            *self.weapon.quality_names(),
            f"against {titled(self.resist)}" if self.resist else "",
            span_worded(self.lasts) if self.lasts else "",
        )
        return ", ".join(filter(None, parts))

    def effect(self) -> str:
        """What it does beyond damage."""
        commands = describing.effects(Modifier(do=self.do))
        return " ".join(filter(None, (_granted(self.grants), self.text or (commands and f"{commands}."))))

    def describe(self) -> str:
        spends = (f"{row.name} ({costs.worded(row.cost) or 'free'}): {buys(row)}." for row in self.spend_rows)
        return " ".join(filter(None, (f"{self.summary()}.", self.effect(), *spends)))

    @property
    def spend_rows(self) -> Rows:
        return tuple(spend.row for spend in self.spends)

    def faults(self) -> Iterator[tuple[Path, str]]:
        if self.damage is None and self.qualities:
            yield ("qualities",), "qualities needs a spell that deals damage. Add damage = 3, or take this out."
        if self.grants and not self.lasts:
            yield ("grants",), 'grants needs a spell that lasts. Add lasts = "scene", or lasts = "3 rounds".'
        if self.range == "self" and self.hostile:
            yield ("range",), 'A spell with damage or resist is cast on another. Write range = "touch" or "close".'
        yield from _faults_of(self.grants)
        yield from _twice("spends", [spend.name for spend in self.spends])
        for at, spend in enumerate(self.spends):
            yield from ((("spends", at, *path), message) for path, message in spend.faults(self))


class Spell(Form):
    """A sorcerer's spell."""

    source: str | None = field(default=None, name="from")
    """The library's spell that gives whatever is not given here."""
    alternatives: tuple[Form, ...] = ()
    """Other uses of the spell. Each has its own name and effects, and takes none of the spell's."""

    @cached_property
    def forms(self) -> tuple[Form, ...]:
        """Each way to cast it, the usual one first, named as `cast` names it."""
        own = Form(**{key: getattr(self, key) for key in Form.__struct_fields__})
        return own, *(self._whole(each).but(name=f"{self.name}: {each.name}") for each in self.alternatives)

    def _whole(self, form: Form) -> Form:
        return form.but(
            **{key: getattr(self, key) for key in ("difficulty", "cost", "range") if getattr(form, key) is None}
        )

    @property
    def bare(self) -> bool:
        """It is only a name, to be looked up."""
        return self == Spell(name=self.name)

    def check_keys(self) -> None:
        """One that draws on the library is checked once the two are put together."""
        if not (self.name or self.source):
            raise Problems([Problem((), 'A spell needs a name. Add name = "..."')])
        if not (self.source or self.bare):
            self.check_whole()

    def check_whole(self) -> None:
        if problems := [Problem(path, message) for path, message in self.faults()]:
            raise Problems(problems)

    def faults(self) -> Iterator[tuple[Path, str]]:
        if self.difficulty is None:
            yield (), f"{self.name} needs a difficulty. Add difficulty = 1"
        if self.cost is None:
            yield (), f"{self.name} needs a cost in Resolve. Add cost = 1"
        yield from Form.faults(self)
        yield from _twice("alternatives", [each.name for each in self.alternatives])
        for at, each in enumerate(self.alternatives):
            if not each.name:
                yield ("alternatives", at), 'An alternative needs a name. Add name = "..."'
            yield from ((("alternatives", at, *path), message) for path, message in self._whole(each).faults())


class Lasting(Record, omit_defaults=True):
    """A spell that lies on someone."""

    name: str
    lasts: str
    caster: str | None = None
    ends: int = 0
    """If it lasts for rounds, the one in which it ends."""
    text: str = ""
    ability: str = ""
    """The name, among its bearer's abilities, of what it grants."""
    conditions: tuple[str, ...] = ()
    """Those that it gave, which end with it."""

    @property
    def until(self) -> str:
        return f"until round {self.ends}" if self.ends else span_worded(self.lasts)


def buys(row: Modifier) -> str:
    """What a spend does, in words."""
    does = describing.effects(row.but(do=()) if row.text else row)
    return ", ".join(filter(None, (row.if_ and f"if {row.if_}", does, row.text.rstrip(".")))) or "as the GM rules"


def _granted(grants: Rows) -> str:
    return describing.describe(Ability(parts=grants)) if grants else ""


def _faults_of(grants: Rows) -> Iterator[tuple[Path, str]]:
    try:
        Ability(name="This spell", parts=grants).check_keys()
    except Problems as found:
        yield from ((("grants", *problem.path[1:]), problem.message) for problem in found.problems)


def _twice(key: str, names: list[str]) -> Iterator[tuple[Path, str]]:
    for at, name in enumerate(names):
        if name and fold(name) in map(fold, names[:at]):
            yield (key, at), f"Two {key} are called {name}. Rename one."
