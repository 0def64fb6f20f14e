"""The one place where the game is cut down to what players may see."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.names import quoted
from encounter_tui.engine.state import Combatant, Part, State, part_key
from encounter_tui.engine.text import STRANGER, for_gm, for_players, for_players_transcript, gm_only

T = TypeVar("T")
WAITS = "That waits for the GM just now."


class Screen(Part, tag="screen"):
    """What is going on behind the GM's screen."""

    up: bool = False
    """A secret command is at work. This never outlasts its step."""
    depth: int = 0
    """If not 0, the open action at this depth is secret, with all that it opens."""
    lingering: str | None = None
    """The one whose turn players go on seeing, while someone hidden takes the next, or alone is left to."""
    met: tuple[str, ...] = ()
    """Ids in the order in which players first saw them, once that is not the order of arrival."""


def with_screen(state: State, **fields: Any) -> State:
    if (screen := state.part(Screen).but(**fields)) != Screen():
        return state.with_part(screen)
    return state.but(parts={key: part for key, part in state.parts.items() if key != part_key(Screen)})


def behind_screen(state: State) -> bool:
    screen = state.part(Screen)
    return screen.up or 0 < screen.depth <= len(state.stack)


def public_ids(state: State) -> dict[str, str]:
    """The ids that players are given, by the true ones. They last, and leave no gap where someone is hidden."""
    met = dict.fromkeys((*state.part(Screen).met, *(id for id, who in state.combatants.items() if not who.hidden)))
    return {id: f"c{number}" for number, id in enumerate(met, 1)}


def after_meetings(before: State, state: State) -> State:
    """Keeps the players' ids as they were, when someone is hidden or revealed."""
    if before.scene != state.scene or (known := public_ids(before)).items() <= public_ids(state).items():
        return state
    return with_screen(state, met=tuple(known))


def after_turns(before: State, state: State, up: Sequence[Combatant]) -> State:
    """Notes whose turn lingers. A hero's cannot, since their player knows that it is over.

    `up` is whoever is acting, or else all who have yet to.
    """
    lingering = before.part(Screen).lingering
    if not (up and all(who.hidden for who in up)) or (before.scene, before.round) != (state.scene, state.round):
        lingering = None
    elif before.acting and not before.acting.hidden:
        lingering = None if before.acting.hero else before.turn
    return state if lingering == state.part(Screen).lingering else with_screen(state, lingering=lingering)


_latest: tuple[State, State] | None = None


def veiled(state: State) -> State:
    """The state without the seed, the hidden and the secret. A hidden combatant is as one removed."""
    global _latest
    # Each choice that each seat tries asks for it again, of the very same state.
    if not (latest := _latest) or latest[0] is not state:
        latest = _latest = state, _veiled(state)
    return latest[1]


def _veiled(state: State) -> State:
    hidden = {id for id, who in state.combatants.items() if who.hidden}

    def seen(who: Combatant) -> Combatant:
        if who.id in hidden:
            nobody = who.veiled().but(name=STRANGER, alias="", stock="")
            return nobody.but(removed=True, zone=None, reach=(), conditions=(), notes=())
        shown = who.veiled().but(
            reach=tuple(id for id in who.reach if id not in hidden),
            notes=who.notes if who.hero else (),
            conditions=tuple(each for each in who.conditions if not each.secret),
        )
        if not who.alias:
            return shown
        # A seat finds its hero by the name in the file.
        return shown.but(name=who.alias, alias="", stock=who.stock if who.hero else who.alias, number=0)

    screen = state.part(Screen)
    turn = screen.lingering if state.turn is None or state.turn in hidden else state.turn
    return state.but(
        seed=0,
        stack=state.stack[: screen.depth - 1] if screen.depth else state.stack,
        rolls={},
        roster={},
        ledgers=(),
        why=(),
        turn=None if turn in hidden else turn,
        acted=tuple(id for id in state.acted if id not in hidden),
        zones={name: zone.but(notes=()) for name, zone in state.zones.items()},
        combatants={id: seen(who) for id, who in state.combatants.items()},
        parts={key: shown for key, part in state.parts.items() if (shown := part.veiled()) is not None},
    )


def seen_by(seat: Seat, state: State) -> State:
    return state if seat.gm else veiled(state)


def aliased(line: str, state: State) -> str:
    """A command line as a player must type it."""
    if not (refs := {who.ref: quoted(who.alias) for who in state.combatants.values() if who.alias}):
        return line
    return re.sub(r'(?<= )(?:"[^"]*"|\S+)', lambda word: refs.get(word[0], word[0]), line)


def advice_aliased(text: str, state: State) -> str:
    """A refusal may quote a command to try, which players read with aliases."""

    def marked(found: re.Match[str]) -> str:
        line = aliased(found[1], state)
        return found[0] if line == found[1] else f"`{gm_only(found[1], line)}`"

    return re.sub("`([^`]+)`", marked, text)


def refused(message: str, *, gm: bool) -> str:
    """A refusal's words. Players get none that would tell them that someone hidden is there."""
    return for_gm(message) if gm else for_players_transcript(message) or WAITS


def worded(value: T, *, gm: bool) -> T:
    """Text, or any view made of it, with each marked secret resolved for the GM or for players."""
    return _worded(value, gm)  # type: ignore[no-any-return]


def _worded(value: Any, gm: bool) -> Any:
    if isinstance(value, str):
        return for_gm(value) if gm else for_players(value)
    if isinstance(value, tuple | list):
        return type(value)(_worded(item, gm) for item in value)
    if isinstance(value, dict):
        return {key: _worded(item, gm) for key, item in value.items()}
    # Few records hold a mark, and their JSON shows at once which do.
    if isinstance(value, Record) and b"\\u000" in msgspec.json.encode(value):
        return value.but(**{name: _worded(getattr(value, name), gm) for name in value.__struct_fields__})
    return value
