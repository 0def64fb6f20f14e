"""What reaction and morale need to know of a creature: its traits, its wits and its group."""

import re
from collections.abc import Iterable
from typing import Annotated

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.conform import Refers
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import exactly, fold
from encounter_tui.engine.params import Context, Pick, Who
from encounter_tui.engine.specs import Label
from encounter_tui.engine.state import Combatant, Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter

RULES = Chapter()
LEAST_THINKING_IQ = 6


class Creature(Combatant):
    """A combatant with the GURPS stats that these procedures read. Those of other games have only their tags."""

    iq: int | None = None
    will: int | None = None
    skills: dict[str, int] = {}
    traits: tuple[str, ...] = ()


def read_trait(text: str) -> tuple[str, int]:
    """`Fearlessness 2` as a name and a level."""
    found = re.fullmatch(r"(.+?)\s+([+-]?[0-9]{1,2})", text.strip())
    return (found[1], int(found[2])) if found else (text.strip(), 1)


def level(who: Combatant, trait: str) -> int:
    """The level of a trait or a tag: 1 if it has none, and 0 if they lack it."""
    every = map(read_trait, (*(who.traits if isinstance(who, Creature) else ()), *who.tags))
    return next((number for name, number in every if fold(name) == fold(trait)), 0)


def mindless(who: Combatant) -> bool:
    return bool(level(who, "mindless")) or (isinstance(who, Creature) and who.iq == 0)


def savage(who: Combatant) -> bool:
    """Whether it is a beast, and no thinking creature. Below IQ 6 it is, unless its traits say otherwise (house)."""
    dull = isinstance(who, Creature) and who.iq is not None and who.iq < LEAST_THINKING_IQ
    return bool(level(who, "savage")) or ((dull or mindless(who)) and not level(who, "thinking"))


class GroupBlock(Record):
    name: Label
    """The group's name."""
    members: tuple[Annotated[str, Refers("combatant")], ...]
    """The names of its members. Copies of one stat block are a group without being listed."""


class GroupKeys(Record):
    groups: tuple[GroupBlock, ...] = ()
    """Groups of combatants who react and check morale as one."""


class Groups(Part, tag="groups"):
    by_id: dict[str, str] = {}
    by_stock: dict[str, str] = {}

    def of(self, who: Combatant) -> str:
        return self.by_id.get(who.id) or self.by_stock.get(who.stock) or who.stock or who.name


def group_of(state: State, who: Combatant) -> str:
    return state.part(Groups).of(who)


def fellows(state: State, who: Combatant) -> list[Combatant]:
    """The whole group, with its fallen even where they have been cleared away."""
    # A ruling on a crowd asks this again for each of them, with nobody changed in between.
    global _last_asked
    groups, everyone = state.part(Groups), state.combatants
    if _last_asked[0] is not everyone or _last_asked[1] is not groups:
        found: dict[tuple[str, str], list[Combatant]] = {}
        for other in everyone.values():
            if other.out or not other.removed:
                found.setdefault((other.side, groups.of(other)), []).append(other)
        _last_asked = everyone, groups, found
    return list(_last_asked[2].get((who.side, groups.of(who)), ()))


_last_asked: tuple[object, object, dict[tuple[str, str], list[Combatant]]] = (None, None, {})


def called(state: State, who: Combatant) -> str:
    """The group's name, or a lone creature's own. It is for the GM, since it may be a hidden one's."""
    size = len(fellows(state, who))
    name = group_of(state, who)
    return who.name if size < 2 else f"{name} ×{size}" if name == who.stock else name


def one_of_each(state: State) -> list[Combatant]:
    """The first able member of each group that is not the heroes'."""
    firsts: dict[tuple[str, str], Combatant] = {}
    for who in state.able():
        if not who.hero:
            firsts.setdefault((who.side, group_of(state, who)), who)
    return list(firsts.values())


class Group(Who):
    """A combatant, standing for its group. A group's own name will do too."""

    def known(self, context: Context) -> list[tuple[str, Combatant]]:
        state = context.state
        groups = {fold(name := group_of(state, who)): (name, who) for who in one_of_each(state)}
        return list((groups | {fold(name): (name, who) for name, who in super().known(context)}).values())

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        return [(who.name, called(context.state, who).removeprefix(who.name)) for who in one_of_each(context.state)]


@RULES.reads(GroupKeys)
def _read(layout: Layout, keys: GroupKeys) -> None:
    by_id, by_stock = {}, {}
    ids = {who.name: who.id for who in layout.state.present()}
    for at, group in enumerate(keys.groups):
        for place, member in enumerate(group.members):
            with layout.at("groups", at, "members", place):
                name = exactly(member, (*layout.state.roster, *ids), "combatant")
                if name in layout.state.roster:
                    by_stock[name] = group.name
                else:
                    by_id[ids[name]] = group.name
    if keys.groups:
        layout.put(Groups(by_id=by_id, by_stock=by_stock))


def _groups(context: Context) -> Iterable[str]:
    return dict.fromkeys(group_of(context.state, who) for who in one_of_each(context.state))


@RULES.command(
    "group",
    Each("who", among=lambda context: (who for who in context.state.present() if not who.hero)),
    Pick("name", open=True, offers=_groups),
    group="Rulings",
    aside=True,
)
def group(step: Step, who: Combatant, name: str) -> None:
    """Put someone in a group that reacts and checks morale as one. A new name makes a new group."""
    groups = step.state.part(Groups)
    step.put(groups.but(by_id={**groups.by_id, who.id: name}))
    step.say(f"{who} now belongs with {name}.", "secret")
