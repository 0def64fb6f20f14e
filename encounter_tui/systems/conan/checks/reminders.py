"""What a roll should call to mind: the abilities that are counted in it, and those that are only words."""

import re
from collections.abc import Iterator

from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.text import for_gm, gm_only, titled
from encounter_tui.systems.conan.checks.standing import Standing
from encounter_tui.systems.conan.damage import wording
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice import telling
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.dice.terms import own_rows, targets_rows, terms_of
from encounter_tui.systems.conan.figures.people import Person

_ROOM = 150
"""For all that one roll calls to mind, which is two lines of a small screen."""
_LEAST = 24
Note = tuple[Combatant, str, str]
"""Whose it is, its name and its words."""


def _of_effort(state: State, effort: Effort) -> Iterator[Note]:
    who, skill = state.combatants[effort.leader.who], effort.leader.skill
    yield from ((who, row.name, row.text) for row in own_rows(state, effort) if row.text)
    if effort.other:
        target = state.combatants[effort.other]
        yield from ((target, row.name, row.text) for row in targets_rows(state, effort) if row.text)
    if not isinstance(who, Person):
        return
    for ability in who.every_ability:
        # Whatever its moment, one that is only words is shown at any roll of its skills.
        yield from (
            (who, row.name, row.text) for row in ability.rows if row.text and skill in row.skills and row.automatic
        )
    named = re.compile(rf"\b{titled(skill)}\b", re.IGNORECASE)
    for line in filter(named.search, who.talents):
        name, _, words = line.partition(": ")
        yield who, name, words


def _notes(frame: Standing, state: State) -> list[Note]:
    found = [] if frame.blow else [note for effort in frame.efforts for note in _of_effort(state, effort)]
    if frame.blow:
        hit = hit_of(state, frame.blow)
        found += [(hit.target, row.name, row.text) for row in hit.wards if row.text and "hit" in row.on]
        attacker = state.combatants[frame.blow.attacker or frame.blow.target]
        # Words about bonus Momentum are needed while it is being spent.
        spent = [row for effort in frame.efforts[:1] for row in own_rows(state, effort) if row.momentum]
        found += [(attacker, row.name, row.text) for row in (*frame.blow.rows, *spent) if row.text]
    return list({(who.id, name, words): (who, name, words) for who, name, words in found}.values())


def _cut(words: str, room: int) -> str:
    return words if len(words) <= room else words[: room - 1].rstrip() + "…"


def lines(frame: Standing, state: State) -> list[str]:
    """For the dialogue. Where the words are many, they are cut short, and `why` has them whole."""
    counted = [
        state.combatants[effort.leader.who].private(f"{each}. ")
        for effort in (() if frame.judged else frame.efforts)
        for each in telling.counted(effort, terms_of(state, effort))
    ]
    if frame.blow and not frame.blow.rolled:
        hit = hit_of(state, frame.blow)
        every, known = ("".join(f"{each}. " for each in wording.counted(hit, gm=gm)) for gm in (True, False))
        counted += [gm_only(every, known)] if every else []
    notes = _notes(frame, state)
    room = (_ROOM - len(for_gm("".join(counted)))) // max(1, len(notes))
    for who, name, words in notes:
        said = _cut(f"{name}: {words}" if words and room >= _LEAST else name, max(room, _LEAST))
        counted.append(who.private(f"{said}{'' if said[-1] in '.…!?' else '.'} "))
    return ["".join(counted).strip()] if counted else []


def in_full(frame: Standing, state: State) -> list[str]:
    return [who.private(f"{name}: {words}" if words else name) for who, name, words in _notes(frame, state)]
