"""A condition's rating and its end, as people type them."""

import re

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.expressions import has_dice
from encounter_tui.engine.names import begins, match
from encounter_tui.engine.state import Condition
from encounter_tui.engine.step import Step

_MOST_RATING, _MOST_ROUNDS = 999, 9999
_TERMS = r"""(?ix)
    (?P<rating>[0-9]{1,3}|[0-9]*[dw][0-9%]\S*|[0-9]+c?d)?(?:^|\ |(?=for|until)|$)
    (?: (?:for\ )?(?P<rounds>an?|one|the|this|(?:[0-9(]|[dw][0-9%])[-+−–0-9a-z!*%()\ ]*?)\ ?(?:rounds?|rds?)
      | (?P<scene>(?:for\ )?(?:the\ |this\ )?scene)
      | (?:until|till?)\ (?:the\ )?(?P<edge>start|end)\ of\ (?P<whose>.+?)(?:['’]s(?:\ next)?\ turn)?
      | until\ cleared
    )?"""
_MOMENT = r"(?i)(?:(?:the|this) )?(next )?(round|scene|turn)"


def with_terms(step: Step, condition: Condition, terms: str) -> Condition:
    """Any dice among the terms are rolled."""
    bad = Refusal(
        "bad-ending",
        f'"{terms}" is no rating or end. Write 2, for 3 rounds, 1d4 rounds, for the scene, or until end of WHO. '
        "Quote a condition of several words.",
    )
    if not (found := re.fullmatch(_TERMS, " ".join(terms.split()))):
        raise bad

    def figure(text: str, least: int, most: int) -> int:
        if has_dice(text, step.system.special_dice):
            return max(least, min(step.figure(text), most))
        if not (re.fullmatch("[0-9]{1,4}", text) and least <= int(text) <= most):
            raise bad
        return int(text)

    if found["rating"]:
        condition = condition.but(rating=figure(found["rating"], 0, _MOST_RATING))
    if rounds := found["rounds"]:
        return condition.but(until="rounds", rounds=1 if rounds.isalpha() else figure(rounds, 1, _MOST_ROUNDS))
    if found["scene"]:
        return condition.but(until="scene")
    if found["edge"]:
        return _until(step, condition, found["edge"].casefold(), found["whose"], bad)
    return condition


def _until(step: Step, condition: Condition, edge: str, whose: str, bad: Refusal) -> Condition:
    people = [(each.name, each.id) for each in step.state.present()]
    moment = None if any(begins(name, whose) for name, _ in people) else re.fullmatch(_MOMENT, whose)
    if not moment:
        return condition.but(until=f"turn-{edge}", whose=match(whose, people, "combatant"))
    match edge, bool(moment[1]), moment[2].casefold():
        case ("end", False, "round") | ("start", _, "round"):
            return condition.but(until="rounds", rounds=1)
        case "end", True, "round":
            return condition.but(until="rounds", rounds=2)
        case "end", False, "scene":
            return condition.but(until="scene")
        case "end", False, "turn" if step.state.turn:
            return condition.but(until="turn-end", whose=step.state.turn, begun=True)
    raise bad
