"""What a scene's figures are after. Only the tactics read this."""

from typing import Annotated, Literal

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.conform import Refers
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import exactly
from encounter_tui.engine.specs import Label
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.system import Chapter
from encounter_tui.procedures import facts, triggers
from encounter_tui.systems.crom.figures.fighters import CAPTIVE, Fighter, fighters, standing
from encounter_tui.systems.crom.scenario.markers import Marker, Markers
from encounter_tui.systems.crom.terrain import ground

RULES = Chapter()
_NEEDS = {"slay": "who", "free": "who", "fetch": "item", "reach": "zone", "hold": "zone"}


class Aim(Record):
    to: Literal["slay", "free", "fetch", "search", "reach", "hold"]
    """They slay or free `who`, or turn markers and loot the dead to fetch `item`, or search the markers. To reach
    `zone` is to go there and stay, so list it last. To hold `zone` is to stay there and fight whoever comes."""
    who: Annotated[Label, Refers("combatant")] | None = None
    """The name, side or tag of those to slay or free. If all who are to be freed die, the heroes lose."""
    item: Annotated[Label, Refers("items")] | None = None
    """The item to fetch."""
    zone: Annotated[str, Refers("zone")] | None = None
    """The zone to reach or hold. For a search, only the markers in this zone are turned."""
    by: Annotated[Label, Refers("combatant")] = "heroes"
    """The name, side or tag of those whose aim it is."""

    def people(self, state: State) -> list[Fighter]:
        """Those who are still to be slain or freed."""
        left = (who for who in fighters(state) if (who.able if self.to == "slay" else _held(who)))
        return [who for who in left if self.who and facts.goes_by(who, self.who)]

    def markers(self, state: State) -> list[Marker]:
        """Those worth turning. What lies under one that is face down is not looked at."""
        lying = [marker for marker in state.part(Markers).lying if self.zone in (None, marker.zone)]
        if self.item is None:
            return lying
        seen = [each for each in lying if each.face_up and each.find.item and each.find.item.name == self.item]
        return seen or [marker for marker in lying if not marker.face_up]

    def met(self, state: State) -> bool:
        if self.to == "search":
            return not self.markers(state)
        if self.to == "fetch":
            return any(who.holding(self.item or "") and facts.goes_by(who, self.by) for who in standing(state))
        if self.to == "reach":
            return all(who.zone == self.zone for who in facts.members(state, self.by) if who.able)
        return self.to != "hold" and not self.people(state)

    def failed(self, state: State) -> bool:
        """Whether all who were to be freed are dead."""
        held = facts.members(state, self.who) if self.to == "free" and self.who else []
        return bool(held) and all(who.out and who.fate() == "dead" for who in held)


def _held(who: Fighter) -> bool:
    return bool(who.condition(CAPTIVE)) and not who.away


class AimKeys(Record):
    aims: tuple[Aim, ...] = ()
    """What the tactics have the figures strive for, the most pressing first. With no aims, each side attacks the
    other."""


class Aims(Part, tag="crom.aims"):
    aims: tuple[Aim, ...] = ()


@RULES.reads(AimKeys)
def _read(layout: Layout, keys: AimKeys) -> None:
    aims = []
    for at, aim in enumerate(keys.aims):
        if (key := _NEEDS.get(aim.to)) and not getattr(aim, key):
            layout.problem(("aims", at), f'An aim to {aim.to} needs {key} = "...".')
        for key in ("who", "by"):
            with layout.at("aims", at, key):
                if name := getattr(aim, key):
                    exactly(name, triggers.group_names(layout), "combatant, side or tag")
        item = None
        with layout.at("aims", at, "item"):
            item = aim.item and exactly(aim.item, ground.item_names(layout), "item")
        with layout.at("aims", at, "zone"):
            aims.append(aim.but(item=item, zone=aim.zone and layout.zone(aim.zone)))
    if aims:
        layout.put(Aims(aims=tuple(aims)))
