"""The answer to `state`. Scripts rely on these keys, so they are written by hand and only ever added to."""

from typing import Any

from encounter_tui.engine.commands import Vocabulary
from encounter_tui.engine.secrets import veiled, worded
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.views.questions import Question


def project(system: Vocabulary, state: State, question: Question | None, *, gm: bool) -> dict[str, Any]:
    state = state if gm else veiled(state)
    answer: dict[str, Any] = {
        "system": state.system,
        "title": state.title,
        "scene": state.scene,
        "round": state.round,
        "turn": state.acting.name if state.acting else None,
        "pending": _pending(state, question) if question else None,
        "combatants": {who.name: _combatant(state, who, gm) for who in state.present()},
        "zones": {name: {"adjacent": list(zone.adjacent)} for name, zone in state.zones.items()},
        "trials": {},
    }
    for view in system.projections:
        for key, value in view(state).items():
            answer[key] = {**answer.get(key, {}), **value} if isinstance(value, dict) else value
    return worded(answer, gm=gm)


def _pending(state: State, question: Question) -> dict[str, Any]:
    choices, owner = (question.default, *question.choices), question.owner or question.referred_from
    return {
        "id": question.id,
        "title": question.title,
        "lines": list(question.lines),
        "owner": state.combatants[owner].name if owner else None,
        "choices": [choice.line for choice in choices if choice],
        "default": question.default.line if question.default else None,
    }


def _combatant(state: State, who: Combatant, gm: bool) -> dict[str, Any]:
    numbers = {**who.numbers(), "xp": who.xp, "gold": who.gold, "renown": who.renown, "gear": list(who.gear)}
    return {
        "id": who.id,
        "side": who.side,
        "zone": who.zone,
        "aboard": carrier.name if (carrier := state.carrier_of(who)) else None,
        "out": who.out,
        "away": who.away,
        "hidden": who.hidden,
        "alias": who.alias or None,
        "conditions": [condition.name for condition in who.conditions],
        "reach": [other.name for id in who.reach if (other := state.combatants[id]).able],
        **(numbers if gm or who.hero else dict.fromkeys(numbers)),
    }
