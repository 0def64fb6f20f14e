"""What a file may ask about the game: `all heroes in Tomb`, `not alarm`, `doom >= 5`."""

import operator
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Vocabulary
from encounter_tui.engine.conform import Check
from encounter_tui.engine.names import fold, fold_key
from encounter_tui.engine.showing.projection import project
from encounter_tui.engine.state import Combatant, State
from encounter_tui.procedures.flags import Flags

SIDES = ("heroes", "foes", "neutral", "everyone")
_RELATIONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_FIGURE = re.compile(r"(.+?)\s*(<=|>=|!=|<|>|=)\s*(-?[0-9]{1,9})")
_PEOPLE = re.compile(
    r'(?:(all|any|no) )?("[^"]+"|.+?) (?:(?:is |are )?(in) |(has|have) |(?:is|are) )(.+)', re.IGNORECASE
)


class Fact(Record):
    denied: bool = False
    flag: str = ""
    figure: str = ""
    """A key of the `state` answer, or `WHO.key`."""
    relation: str = ""
    number: int = 0
    every: bool = False
    group: str = ""
    zone: str = ""
    thing: str = ""
    standing: str = ""
    """A condition, a fate, or one of `standing`, `out`, `away`, `hidden` and `here`."""


@lru_cache(maxsize=1024)
def read_fact(text: str) -> Fact:
    words = text.split()
    denied = len(words) > 1 and words[0].casefold() == "not"
    rest = " ".join(words[denied:])
    if found := _FIGURE.fullmatch(rest):
        return Fact(denied=denied, figure=found[1].replace('"', ""), relation=found[2], number=int(found[3]))
    if found := _PEOPLE.fullmatch(rest):
        how, group, within, has, what = (part.strip('"') for part in found.groups(""))
        fact = Fact(denied=denied != (how.casefold() == "no"), every=how.casefold() == "all", group=group)
        if what.casefold().startswith("not "):
            raise Refusal("bad-fact", f'"{text}" cannot be read. Put "not" first, or begin with "no".')
        return fact.but(zone=what) if within else fact.but(thing=what) if has else fact.but(standing=what)
    if re.fullmatch(r"[\w-]+", rest):
        return Fact(denied=denied, flag=rest)
    raise Refusal(
        "bad-fact",
        f'"{text}" is no fact. Write a flag such as "alarm", or "all heroes in Yard", "no foes are standing", '
        '"Amra has Key" or "round >= 3". "not" may stand before any.',
    )


def _readable(text: str) -> str:
    read_fact(text)
    return text


FactText = Annotated[str, Check(_readable)]


def labels(who: Combatant) -> tuple[str, ...]:
    """Every word by which a file may pick someone out."""
    return (who.name, who.stock, who.side, "everyone", *who.tags, *[condition.name for condition in who.conditions])


def goes_by(who: Combatant, group: str) -> bool:
    return who.side == group or fold(group) in map(fold, labels(who))


def members(state: State, group: str) -> list[Combatant]:
    return [who for who in state.present() if goes_by(who, group)]


def all_hold(system: Vocabulary, state: State, facts: Iterable[str]) -> bool:
    return not facts or all(_true(system, state, fact) != fact.denied for fact in map(read_fact, facts))


def _true(system: Vocabulary, state: State, fact: Fact) -> bool:
    if fact.flag:
        return state.part(Flags).up(fact.flag)
    if fact.figure:
        value = _figure(system, state, fact.figure)
        return value is not None and _RELATIONS[fact.relation](value, fact.number)
    if fact.group in SIDES[:3] and fact.standing == "standing" and not fact.every:
        # The usual end of a fight, which is asked about at every event.
        for who in state.combatants.values():
            if who.side == fact.group and who.able:
                return True
    people = (who for who in state.present() if goes_by(who, fact.group))
    if fact.zone:
        # The fallen do not keep the rest from getting away.
        tests = (fold(who.zone or "") == fold(fact.zone) for who in people if who.able)
    elif fact.thing:
        # What lies with its dead is lost to a side.
        living = (who for who in people if not (fact.group in SIDES and who.out and who.fate() == "dead"))
        tests = (fold(fact.thing) in map(fold, _things(who)) for who in living)
    else:
        tests = (_stands(who, fold(fact.standing)) for who in people)
    return next(tests, False) and all(tests) if fact.every else any(tests)


def _figure(system: Vocabulary, state: State, name: str) -> int | None:
    whose, _, key = name.rpartition(".")
    # A trigger asks at every event, so the whole answer is made only if no chapter gives the key as it is spelt.
    for view in () if whose else reversed(system.projections):
        if isinstance(value := view(state).get(key), int):
            return value
    return {fold_key(each): value for each, value in figures(system, state, whose).items()}.get(fold_key(key))


def figures(system: Vocabulary, state: State, whose: str = "") -> dict[str, int | None]:
    """The numbers in the `state` answer: the game's, or one combatant's or trial's."""
    table = project(system, state, None, gm=True)
    if whose:
        named = {**table["trials"], **table["combatants"]}
        table = next((each for name, each in named.items() if fold(name) == fold(whose)), {})
    return {key: value for key, value in table.items() if isinstance(value, int | None)}


def _things(who: Combatant) -> Iterable[str]:
    yield from who.tags
    yield from (condition.name for condition in who.conditions)
    yield from (str(thing) for value in who.numbers().values() if isinstance(value, list) for thing in value)


def _stands(who: Combatant, word: str) -> bool:
    plain = {"here": True, "standing": who.able, "out": who.out, "away": who.away, "hidden": who.hidden}
    return plain.get(word) or goes_by(who, word) or (who.out and fold(who.fate()) == word)
