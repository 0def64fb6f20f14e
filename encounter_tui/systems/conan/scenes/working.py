"""Who works at a trial, a clue or a stranger, with which skill, and what it costs them in a fight."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.names import match_name
from encounter_tui.engine.params import Context, Pick, Who
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import listed, titled
from encounter_tui.systems.conan.actions.skill_tests import skills_of
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.skills import SKILLS

Ways = Mapping[str, int]
"""The skills that will do, the best first, each with its difficulty. Empty where any will."""
WaysIn = Callable[[Context], Ways]
HARDEST = 20


def read_difficulty(text: str) -> int:
    found = re.fullmatch("D?([0-9]{1,2})", text.strip(), re.IGNORECASE)
    if not found or int(found[1]) > HARDEST:
        raise Refusal("bad-difficulty", f'"{text}" is not a difficulty. Write it like "D2".')
    return int(found[1])


def read_skills(text: str) -> tuple[str, ...]:
    """`survival or stealth`, `animal handling, lore`."""
    joined = re.sub(r"\b(animal|ranged) (?=[hw])", r"\1-", text.replace('"', ""), flags=re.IGNORECASE)
    words = (word for word in re.split(r"[\s,]+", joined) if word and word.casefold() != "or")
    return tuple(dict.fromkeys(match_name(word, SKILLS, "skill") for word in words))


def either(skills: Iterable[str]) -> str:
    return listed(map(titled, skills), "or")


def _promise(who: Person, skill: str, difficulty: int) -> tuple[bool, float]:
    """The successes to expect beyond the difficulty. A skill that is not known comes last."""
    rating = who.rating(skill)
    return (True, (rating.tn + rating.focus) / 10 - difficulty) if rating else (False, -difficulty)


def best_skill(who: Person, ways: Ways) -> str:
    return max(ways, key=lambda skill: _promise(who, skill, ways[skill]))


def ablest(people: Iterable[Combatant], ways: Ways) -> list[Person]:
    """The best at it first."""

    def promise(who: Person) -> tuple[bool, float]:
        return max((_promise(who, *way) for way in ways.items()), default=(False, 0))

    return sorted((who for who in people if isinstance(who, Person)), key=promise, reverse=True)


def heroes(state: State) -> list[Combatant]:
    return [who for who in state.able() if who.hero]


def worker(step: Step, named: Combatant | None, ways: Ways, *, passing_over: Sequence[str] = ()) -> Person:
    """The one named; else whoever has the turn; else the hero who is best at it."""
    state, acting = step.state, step.state.acting
    ranked = sorted(ablest(heroes(state), ways), key=lambda who: who.id in passing_over)
    mine = (who for who in ranked if step.seat.speaks_for(state, who))
    found = named or (acting if isinstance(acting, Person) else next(mine, None))
    if found is None:
        raise Refusal("not-yours" if heroes(state) else "unable", "There is no hero to do it. Name someone with `by`.")
    who = as_kind(found, Person)
    step.on_behalf(who)
    if not step.system.may_act(state, who):
        step.refuse("unable", f"{who} is out of the fight, and cannot do it.")
    if acting and who.id not in acting.voices():
        step.refuse("out-of-turn", f"It is {acting}'s turn. `turn {who.ref}` starts {who}'s.")
    return who


def takes_action(step: Step, who: Person) -> Reasons:
    """In a fight it takes a Standard action; while it is nobody's turn, none."""
    return budget.standard(step, who) if step.state.turn else ()


def declare(step: Step, who: Person, frame: Contest) -> None:
    """Opens the test, which on a turn is an action."""
    contest.declare(step, frame.but(action=True, provoker=who.id) if step.state.turn else frame)


def chosen_skill(step: Step, who: Person, skill: str | None, ways: Ways, what: str) -> str:
    if skill is None and not ways:
        raise Refusal("missing-argument", f"{what} names no skill, so say which: add `with SKILL`.")
    if skill and ways and skill not in ways:
        step.refuse("wrong-skill", f"{what} calls for {either(ways)}, not {titled(skill)}.")
    return skill or best_skill(who, ways)


@dataclass(frozen=True, eq=False, repr=False)
class By(Who):
    """Pick lists ask who only while it is nobody's turn."""

    name: str = "who"
    ways: WaysIn = lambda _: {}

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        ways = self.ways(context)
        people = [] if isinstance(context.state.acting, Person) else ablest(heroes(context.state), ways)
        skills = [best_skill(who, ways) if ways else "" for who in people]
        return [
            (who.name, f"{titled(skill)} {who.rating(skill) or ''}".strip() if skill else "")
            for who, skill in zip(people, skills, strict=True)
        ] * (len(people) > 1)


@dataclass(frozen=True, eq=False, repr=False)
class With(Pick):
    """Any skill may be typed. Pick lists ask wherever more than one will do."""

    name: str = "skill"
    ways: WaysIn = lambda _: {}

    def known(self, context: Context) -> list[tuple[str, Any]]:
        return [(skill, skill) for skill in SKILLS]

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        ways, who = self.ways(context), context.args.get("who") or context.state.acting
        if not ways:
            return skills_of(who)
        rated = dict(skills_of(who))
        return [(skill, f"D{ways[skill]} {rated[skill]}".strip()) for skill in ways] if len(ways) > 1 else []


def by(ways: WaysIn) -> Pick:
    return By(after="by", optional=True, ask=True, unsaid="Whoever is best at it", ways=ways)


def by_and_with(ways: WaysIn) -> Sequence[Pick]:
    return by(ways), With(after="with", optional=True, ask=True, unsaid="The best skill", ways=ways)


def at_leisure(state: State) -> bool:
    """No fight is going on, so Enter is free to carry the scene along."""
    return state.turn is None and not any(who.side == "foes" and not who.hidden for who in state.able())
