"""A stat block's abilities: names to look up, tables written out, and the older `talents` lines."""

import re
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Conformer, Problems, conformed
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import exactly, fold, fold_key
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.figures.people import Gifts, Person
from encounter_tui.systems.conan.sheet.abilities import MOST_RANKS, Ability
from encounter_tui.systems.conan.sheet.skills import bonus_dice
from encounter_tui.systems.conan.sheet.weapons import BONUS_FROM

RULES = Chapter()
COLLECTION = "abilities"
RULES.collections[COLLECTION] = Ability
_RANKED = re.compile(r"(.+?)(?:\s*\(?\s*(?:rank\s*|x)?\b([0-9]{1,2})\)?)?(?:\s*(\([^()]+\)))?", re.IGNORECASE)
_AFTER_NAME = re.compile(r"(?![\w'’-])(?:\s*\(?([0-9])\b)?")
_BARE = frozenset(("name", "rank"))


def _entry(name: str, shelf: Shelf) -> Ability:
    name = exactly(name, shelf.entries(COLLECTION), "ability")
    try:
        return conformed(stock.without(stock.drawn_on({"from": name}, COLLECTION, shelf), "from"), Ability)
    except Problems as problems:
        raise Refusal("bad-value", f'In the ability "{name}": {problems.message}') from None


def _at_rank(ability: Ability, rank: int) -> Ability:
    if rank != 1 and not ability.has_ranks:
        raise Refusal("bad-value", f'{ability.name} has no ranks. Write "{ability.name}" alone, or add ranked = true.')
    if not 1 <= rank <= MOST_RANKS:
        raise Refusal("bad-value", f"The rank of {ability.name} must be from 1 to {MOST_RANKS}, not {rank}.")
    return ability.but(rank=rank)


def named(text: str, shelf: Shelf) -> Ability:
    """`Deflection`, `Strong Back 2`, or `Keen Senses (smell)`."""
    found = _RANKED.fullmatch(text.strip())
    if not found or fold_key(text) in map(fold_key, shelf.entries(COLLECTION)):
        return _entry(text, shelf)
    try:
        ability = _entry(found[1], shelf)
    except Refusal as refusal:
        mend = ' One of your own is written out, like { name = "...", text = "..." }.'
        raise Refusal(refusal.code, refusal.message + mend * (refusal.code == "unknown-name")) from None
    ability = _at_rank(ability, int(found[2])) if found[2] else ability
    return ability.but(name=f"{ability.name} {found[3]}") if found[3] else ability


def written(ability: Ability) -> str:
    """As `named` reads it: the rank comes before any bracket."""
    name, bracket, detail = ability.name.partition(" (")
    return f"{name} {ability.rank}{bracket}{detail}" if ability.has_ranks else ability.name


def resolved(given: str | Ability, shelf: Shelf) -> Ability:
    if isinstance(given, str):
        return named(given, shelf)
    blank = Ability()
    own = {key: value for key, value in msgspec.structs.asdict(given).items() if value != getattr(blank, key)}
    if given.source or own.keys() <= _BARE:
        given = named(own.pop("source", given.name), shelf).but(**own)
        given.check_keys()
    return _at_rank(given, given.rank)


def built(listed: Iterable[str | Ability], shelf: Shelf) -> tuple[Ability, ...]:
    """Or Problems, each at its place in the list."""
    conformer, found = Conformer(), dict[str, Ability]()
    for at, given in enumerate(listed):
        with conformer.at(COLLECTION, at):
            ability = resolved(given, shelf)
            if found.setdefault(fold(ability.name), ability) is not ability:
                raise Refusal("name-taken", f"{ability.name} is listed twice. Keep one, with its rank if it has any.")
    if conformer.problems:
        raise Problems(conformer.problems)
    return tuple(found.values())


def from_talents(lines: Iterable[str], had: Iterable[Ability], shelf: Shelf) -> tuple[Ability, ...]:
    """The known abilities whose names begin these lines. They are only ever offered, so old files add up as before."""
    found = {fold(ability.name): ability for ability in had}
    known = len(found)
    for line in map(str.lstrip, lines):
        for name in sorted(shelf.entries(COLLECTION), key=len, reverse=True):
            # As plain text, since a pattern for each name would add over a tenth to the first paint.
            if line[: len(name)].lower() == name.lower() and (start := _AFTER_NAME.match(line, len(name))):
                # The line was only a note before, so a fault in the library must not keep its file from opening.
                with suppress(Refusal):
                    found.setdefault(fold(name), _offered(_entry(name, shelf), int(start[1] or 1)))
                break
    return tuple(found.values())[known:]


def _offered(ability: Ability, rank: int) -> Ability:
    parts = tuple(part.but(optional=True) for part in ability.parts)
    return ability.but(rank=max(1, rank) if ability.has_ranks else 1, optional=True, parts=parts, fear=0, inhuman={})


def gifted(who: Person) -> Person:
    """With the Fear, the Inhuman attributes and the attacks that its abilities give."""
    own, armed = who, dict(who.gifts.attacks)
    for ability in who.every_ability:
        inhuman = {name: max(n * ability.factor, who.inhuman.get(name, 0)) for name, n in ability.inhuman.items()}
        who = who.but(fear=max(who.fear, ability.fear * ability.factor), inhuman={**who.inhuman, **inhuman})
        if (block := ability.attack) and all(fold(each.name) != fold(block.name) for each in who.attacks):
            weapon = block.build(bonus_dice(who.attributes.get(BONUS_FROM[block.sort])))
            who = who.but(attacks=(*who.attacks, weapon.but(listed=False)))
            armed[weapon.name] = ability.name
    more = {name: gain for name, rating in who.inhuman.items() if (gain := rating - own.inhuman.get(name, 0))}
    return who.but(gifts=Gifts(fear=who.fear - own.fear, inhuman=more, attacks=armed))


def ungifted(who: Person, going: str = "") -> Person:
    """With only its own Fear and Inhuman attributes, and without the attack of the ability that is `going`."""
    gifts = who.gifts
    lost = [weapon for weapon, giver in gifts.attacks.items() if fold(giver) == fold(going)]
    return who.but(
        fear=max(0, who.fear - gifts.fear),
        inhuman={name: left for name, n in who.inhuman.items() if (left := n - gifts.inhuman.get(name, 0)) > 0},
        attacks=tuple(each for each in who.attacks if each.listed or each.name not in lost),
        used={name: period for name, period in who.used.items() if name not in lost},
        gifts=Gifts(attacks={weapon: giver for weapon, giver in gifts.attacks.items() if weapon not in lost}),
    )
