"""The transcript for an export, with what no rule writes, since it is read off the states."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import find
from encounter_tui.engine.secrets import veiled, worded
from encounter_tui.engine.showing import board
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.system import System
from encounter_tui.engine.text import for_gm, for_players_transcript, listed, plural
from encounter_tui.store.save import Entry, Save
from encounter_tui.table import first_round

_BEGINS = ("scene", "round", "turn", "action", "ruling", "standing")


def told(save: Save, system: System, *, gm: bool, brief: bool = False) -> list[Entry]:
    """The entries that stand. In full, a line on where things stand ends each round.

    Each entry is put with the action that it came of, whichever command brought it about.
    """
    entries = save.entries(gm=gm)
    steps = {step: list(run) for step, run in groupby(entries, key=lambda entry: entry.step)}
    turning = {step for step, run in steps.items() if any(entry.kind in ("round", "scene") for entry in run)}
    wanted = {save.head, *turning, *(step - 1 for step in turning)}
    states, unfinished = {}, set()
    try:
        for step, plain in save.plains(save.plain_at(1), 1, save.head):
            if step in wanted:
                states[step] = save.state_of(plain)
            if plain.get("stack"):
                unfinished.add(step)
        _regroup(steps, save, system, unfinished, brief=brief)
    except Refusal:  # the words of a damaged save are still worth having
        return entries
    groups = {who.name for state in states.values() for who in state.combatants.values() if who.several}
    found: list[Entry] = []
    for step, run in steps.items():
        for at, entry in enumerate(run):
            if entry.kind == "round" and not brief and step > 1 and states[step - 1].scene == states[step].scene:
                # What a step did before the round ended is only in the state after it.
                line = _tally(system, states[step if at else step - 1], states[step - 1], gm=gm)
                found.append(replace(entry, kind="standing", text=line))
            own_words = entry.kind in ("scene", "note", "secret")
            found.append(entry if own_words else replace(entry, text=_agreeing(entry.text, groups)))
    return first_round.placed(found)


def ending(system: System, state: State, *, gm: bool) -> list[Entry]:
    """How the scene that is still open stands."""
    rows = map(for_gm if gm else for_players_transcript, board.standing(state))
    return [Entry(0, 0, "standing", row) for row in (*rows, _meters(system, state, gm=gm)) if row]


def _regroup(steps: dict[int, list[Entry]], save: Save, system: System, unfinished: set[int], *, brief: bool) -> None:
    """What `next` finishes unasked is part of the action. A ruling made in mid-action is not, in a recap."""
    action = 0
    for saved in save.standing():
        step, run = saved.number, steps.get(saved.number, [])
        if step - 1 in unfinished and find(system, saved.move.command)[0].aside:
            if brief:
                run[:] = [entry if entry.kind == "cancelled" else replace(entry, action=step) for entry in run]
            continue
        if step - 1 in unfinished:
            late = next((at for at, entry in enumerate(run) if entry.kind in _BEGINS), len(run))
            run[:late] = [replace(entry, action=action) for entry in run[:late]]
        action = saved.action


def _agreeing(text: str, groups: set[str]) -> str:
    """An older save has a singular verb for a group."""
    if not (named := sorted((name for name in groups if name in text), key=len, reverse=True)):
        return text
    return for_gm(re.sub("|".join(map(re.escape, named)), lambda found: plural(found[0]), text))


def _meters(system: System, state: State, *, gm: bool) -> str:
    seen = state if gm else veiled(state)
    meters = (meter for chapter in system.chapters for view in chapter.meters for meter in view(seen))
    said = worded(", ".join(f"{meter.label} {meter.value}" for meter in meters), gm=gm)
    return said and f"{said}."


def _tally(system: System, state: State, before: State, *, gm: bool) -> str:
    """Who is the worse for wear, who is down, and the pools. Those who come with the next round are left out."""
    people = [who for who in (state if gm else veiled(state)).present() if who.id in before.combatants]
    down = [who.name for who in people if who.out]
    gone = [who.name for who in people if who.away and not who.out]
    said = (
        *_wear([who for who in people if who.able], gm=gm),
        f"Down: {listed(down)}." if down else "",
        f"Away: {listed(gone)}." if gone else "",
    )
    state_of_all = " ".join(filter(None, said)) or ("Nobody is hurt." if gm else "No hero is hurt.")
    return worded(f"End of round {before.round}. {state_of_all} {_meters(system, state, gm=gm)}".strip(), gm=gm)


def _wear(people: Sequence[Combatant], *, gm: bool) -> Iterator[str]:
    for who in people:
        gauges = (gauge for gauge in who.gauges() if (gm or who.hero) and gauge.value not in (None, gauge.maximum))
        of = who.headcount()[1]
        counted = (badge for badge in worded(who.badges(), gm=gm) if re.match("[0-9]+ ", badge))
        marks = (
            *(f"{gauge.label} {gauge.value}/{gauge.maximum}" for gauge in gauges),
            *(badge for badge in counted if badge != f"{of} of {of}"),
            *map(str, who.conditions),
        )
        if marks:
            yield f"{who.name}: {', '.join(marks)}."
