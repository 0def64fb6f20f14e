"""A meeting of two sides: what the surprise rolls have settled so far."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from msgspec import Meta

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, listed
from encounter_tui.engine.views.pieces import Pane, row
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.gurps.characters import Character

RULES = Chapter()
Party = Literal["heroes", "foes"]
PARTIES: tuple[Party, Party] = ("heroes", "foes")
DIRECTIONS = ("ahead", "ahead on the right", "behind on the right", "behind", "behind on the left", "ahead on the left")


class SurpriseBlock(Record):
    direction: Annotated[int, Meta(ge=1, le=6)] | Literal["obvious"] | None = None
    """Where the foes come from, as a hex side counted clockwise from straight ahead, or "obvious". If it is left out,
    it is rolled."""
    sneaking: tuple[Party, ...] = ()
    """The sides that are sneaking."""


class SurpriseKeys(Record):
    surprise: SurpriseBlock | None = None
    """With this, the scene opens by offering the surprise rolls."""


class Meeting(Part, tag="gurps.meeting"):
    planned: SurpriseBlock | None = None
    heroes: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    sneaking: dict[Party, str | None] = {}
    """Each side that sneaks, and who rolls its Stealth if the GM has said."""
    direction: int | None = None
    yards: int | None = None
    surprised: tuple[Party, ...] = ()
    met: bool = False
    round: int = 0

    def veiled(self) -> Self | None:
        return self.but(planned=None, heroes=(), foes=(), sneaking={}) if self.met else None

    def members(self, state: State, party: Party) -> list[Character]:
        return [state.get(id, Character) for id in (self.heroes if party == "heroes" else self.foes)]

    def largest(self, state: State, party: Party) -> int:
        return max(who.sm for who in self.members(state, party))

    @property
    def where(self) -> str:
        direction = f", {DIRECTIONS[self.direction - 1]}" if self.direction else ""
        return f"{count(self.yards or 0, 'yard')} off{direction}"

    @property
    def verdict(self) -> str:
        return f"The {listed(self.surprised, 'and the')} are surprised." if self.surprised else "Nobody is surprised."


def other(party: Party) -> Party:
    return "foes" if party == "heroes" else "heroes"


@RULES.reads(SurpriseKeys)
def _read(layout: Layout, keys: SurpriseKeys) -> None:
    if keys.surprise:
        layout.put(Meeting(planned=keys.surprise))


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    if state.part(Meeting).planned and state.round == 1 and not state.acted:
        yield Choice(label="Roll for surprise", line="surprise")


@RULES.pane
def _pane(state: State) -> Pane | None:
    meeting = state.part(Meeting)
    if meeting.yards is None or (meeting.met and state.round > meeting.round):
        return None
    return Pane(title="Meeting", rows=(row(meeting.where), *([row(meeting.verdict)] if meeting.met else [])))


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    meeting = state.part(Meeting)
    told = {"direction": meeting.direction, "yards": meeting.yards, "surprised": list(meeting.surprised)}
    return {"meeting": told if meeting.met else None}
