"""Which modifiers bear on someone just now. The folds for a test and for a blow both start from here."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from encounter_tui.engine import zones
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.state import Combatant, State
from encounter_tui.systems.conan.figures import decks
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.figures.terrain import ground
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.conditions import rule_of
from encounter_tui.systems.conan.sheet.modifiers import Modifier, Rows
from encounter_tui.systems.conan.sheet.weapons import RANGES, Weapon


class Occasion(Value, gc=False):
    """What someone is doing, or having done to them."""

    moments: tuple[str, ...]
    skill: str = ""
    other: str | None = None
    weapon: Weapon | None = None
    how: tuple[str, ...] = ()
    """The attack's kind, and whether it is a spell or a siege engine's."""
    defending: bool = False


def _on_bad_ground(state: State, who: Person) -> bool:
    zone = ground(state, who.zone)
    return bool(zone.hindrance or zone.hazard) and not who.aboard


_STATES: dict[str, Callable[[State, Person], bool]] = {
    "noguard": lambda _, who: not who.has_guard,
    "mob": lambda _, who: bool(who.behind),
    "wounded": lambda _, who: bool(who.body.harms),
    "moved": lambda _, who: who.spent.moved,
    "aboard": lambda state, who: bool(decks.ship_of(state, who)),
    "badground": _on_bad_ground,
}


def _is(state: State, id: str | None, word: str, occasion: Occasion) -> bool:
    if word == "defending" or id is None:
        return word == "defending" and occasion.defending
    who = state.combatants[id]
    if isinstance(who, Person):
        if word == who.tier or (word in _STATES and _STATES[word](state, who)):
            return True
        if who.aboard and (post := decks.post_of(state, who)) and post.role == word:
            return True
    elif word == "object":
        return True
    return word in map(fold_key, (*who.tags, *(each.name for each in who.conditions)))


def _is_with(word: str, occasion: Occasion) -> bool:
    if (weapon := occasion.weapon) is None:
        return False
    sort = "mental" if weapon.kind == "threaten" else "physical"
    return word in (sort, *occasion.how, *map(fold_key, (weapon.name, *weapon.qualities)))


def _any_of(words: tuple[str, ...], holds: Callable[[str], bool]) -> bool:
    """One of the plain words must hold, if there are any, and none of those after `not`."""
    wanted = [fold_key(word) for word in words if not word.startswith("not ")]
    barred = [fold_key(word[4:]) for word in words if word.startswith("not ")]
    return (not wanted or any(map(holds, wanted))) and not any(map(holds, barred))


def fits(state: State, row: Modifier, who: Fighter, occasion: Occasion) -> bool:
    """Whether a row holds for the one whom it serves."""
    for moment in row.on:
        if moment in occasion.moments:
            break
    else:
        return False
    if (skill := occasion.skill) and ((row.skills and skill not in row.skills) or skill in row.except_):
        return False
    return not (row.against or row.while_ or row.with_) or _suits(state, row, who, occasion)


def _suits(state: State, row: Modifier, who: Fighter, occasion: Occasion) -> bool:
    return (
        (not row.against or _any_of(row.against, lambda word: _is(state, occasion.other, word, occasion)))
        and (not row.while_ or _any_of(row.while_, lambda word: _is(state, who.id, word, occasion)))
        and (not row.with_ or _any_of(row.with_, lambda word: _is_with(word, occasion)))
    )


def serves(state: State, bearer: Person, row: Modifier, who: Fighter) -> bool:
    if row.allies is None or bearer.id == who.id:
        return row.allies is None and bearer.id == who.id
    if not (bearer.able and bearer.side == who.side and isinstance(who, Person)):
        return False
    apart = zones.distance(state, bearer, who)
    return apart is not None and min(apart, len(RANGES) - 1) <= RANGES.index(row.allies.title())


def sharing_the_turn(state: State, who: Combatant | None) -> list[Person]:
    """Those whose turn this one's is: a person, or the heroes at a ship's stations."""
    if not isinstance(who, Ship):
        return [who] if isinstance(who, Person) else []
    return [each for each in decks.company(state, who) if each.able and decks.at_their_post(state, each)]


def as_borne(row: Modifier, bearer: Person) -> Modifier:
    if row.per_focus is None:
        return row
    rating = bearer.rating(row.per_focus)
    return row.times(rating.focus if rating else 0)


class _Serving(Value, gc=False):
    """The abilities that could serve one person, each with its bearer's id."""

    applying: list[tuple[str, Ability]]
    offered: list[tuple[str, Ability]]
    offered_at: frozenset[str]


class _Survey(Value, gc=False):
    """Who has abilities, which every test and blow asks many times."""

    bearers: list[Person]
    kits: list[Any]
    serving: dict[tuple[str, str], _Serving]
    """By id and side. It is kept for as long as the bearers' `kits` are the same."""


_KIT = attrgetter("id", "side", "abilities", "recalled")
_NOBODY = _Serving([], [], frozenset())
_latest: tuple[object, _Survey | None] = None, None
"""A dict of combatants is never changed in place, so a survey holds for any state that has that very dict."""


def survey(state: State) -> _Survey | None:
    """None if nobody has abilities."""
    global _latest
    everyone, found = _latest
    if everyone is state.combatants:
        return found
    bearers = []
    for each in state.combatants.values():
        if type(each) is Person and (each.abilities or each.recalled):
            bearers.append(each)
    if bearers:
        kits = [*map(_KIT, bearers)]
        found = _Survey(bearers, kits, found.serving if found and kits == found.kits else {})
    else:
        found = None
    _latest = state.combatants, found
    return found


def _serving(state: State, who: Combatant) -> _Serving:
    if (found := survey(state)) is None:
        return _NOBODY
    return found.serving.get((who.id, who.side)) or _find_serving(found, who)


def _find_serving(found: _Survey, who: Combatant) -> _Serving:
    applying, offered = [], []
    for bearer in found.bearers:
        for at, ability in enumerate(bearer.every_ability if bearer.side == who.side else ()):
            if bearer.id == who.id or ability.serves_allies:
                if ability.applies_at and at < len(bearer.abilities):
                    applying.append((bearer.id, ability))
                if ability.offered_at:
                    offered.append((bearer.id, ability))
    moments = frozenset(moment for _, ability in offered for moment in ability.offered_at)
    return found.serving.setdefault((who.id, who.side), _Serving(applying, offered, moments))


def in_play(state: State, who: Combatant) -> bool:
    """Whether anything could apply by itself to this one: a quick way past the folds' work."""
    if who.conditions:
        for condition in who.conditions:
            if rule_of(condition.name).modifier:
                return True
    everyone, found = _latest
    if everyone is not state.combatants:
        found = survey(state)
    return found is not None and bool(_serving(state, who).applying)


def served(state: State, one: Combatant, other: Combatant) -> bool:
    """Whether any ability could apply by itself to either."""
    return survey(state) is not None and bool(_serving(state, one).applying or _serving(state, other).applying)


def applying(state: State, who: Fighter, occasion: Occasion) -> Rows:
    """The rows that apply by themselves: of conditions, of its own abilities, and of its allies'."""
    rows = []
    for condition in who.conditions:
        if (row := rule_of(condition.name).modifier) and fits(state, row, who, occasion):
            rows.append(row.times((condition.rating or 1) if row.ranked else 1))
    giving: dict[str, str] = {}
    for id, ability in _serving(state, who).applying:
        if ability.applies_at.isdisjoint(occasion.moments):
            continue
        bearer = state.get(id, Person)
        for row in ability.automatic_rows:
            holds = fits(state, row, who, occasion) and serves(state, bearer, row, who)
            # Two allies with one ability give it once (house).
            if holds and (not row.allies or giving.setdefault(f"{row.name} {row.allies}", id) == id):
                rows.append(as_borne(row, bearer))
    return tuple(rows)


def offered_at(state: State, id: str) -> frozenset[str]:
    """The moments at which anything could be offered to this one: a quick way past `on_offer`."""
    return _serving(state, state.combatants[id]).offered_at


def on_offer(state: State, who: Fighter, occasion: Occasion) -> list[tuple[Person, Ability, int]]:
    """Each row that fits but must be taken, as its bearer, its ability and its place there. Its own come first."""
    own: list[tuple[Person, Ability, int]] = []
    lent: list[tuple[Person, Ability, int]] = []
    for id, ability in _serving(state, who).offered:
        if ability.offered_at.isdisjoint(occasion.moments):
            continue
        bearer = state.get(id, Person)
        for at, row in enumerate(ability.rows):
            if not row.automatic and fits(state, row, who, occasion) and serves(state, bearer, row, who):
                (own if id == who.id else lent).append((bearer, ability, at))
    return own + lent


def proof_in(rows: Rows, word: str) -> str:
    """The name of the row that gives immunity to this, if one does."""
    return next((row.name for row in rows if fold_key(word) in row.immunities), "") if rows else ""


def immunity(state: State, who: Fighter, word: str) -> str:
    """As `proof_in`, outside any blow."""
    return proof_in(applying(state, who, Occasion(moments=("hit",))), word) if in_play(state, who) else ""
