"""People, ships and objects as stat blocks again, for a party file."""

from encounter_tui.engine.specs import StatBlock, mirrored
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.systems.conan.figures import decks
from encounter_tui.systems.conan.figures.people import Followers, Person
from encounter_tui.systems.conan.figures.things import Ship, Thing
from encounter_tui.systems.conan.files import ability_lists, spell_lists
from encounter_tui.systems.conan.files.blocks import (
    FollowersBlock,
    PersonBlock,
    PersonNow,
    PowerBlock,
    Training,
)
from encounter_tui.systems.conan.files.ship_blocks import ObjectBlock, ShipBlock, ShipNow, StationBlock, ThingNow
from encounter_tui.systems.conan.sheet.skills import Skill, written_rating
from encounter_tui.systems.conan.sheet.weapons import RANGES, AttackBlock, Weapon


def written(state: State, who: Combatant) -> StatBlock:
    if isinstance(who, Ship):
        return _ship(state, who)
    if isinstance(who, Thing):
        now = ThingNow(
            structure=_short(who.structure, who.max_structure), breaks=who.lethal, non_lethal_breaks=who.non_lethal
        )
        return mirrored(who, ObjectBlock, structure=who.max_structure, now=now)
    # Heroes whose ship waits for them go aboard again at sea.
    moored = (each for each in state.present() if isinstance(each, Ship) and each.moored and not each.sunk)
    ship = decks.ship_of(state, who) or next(moored, None)
    aboard = ship.name if ship and ship.hero and who.id not in ship.voices() else None
    return _person(ability_lists.ungifted(as_kind(who, Person))).but(aboard=aboard)


def _short(now: int | None, most: int | None) -> int | None:
    return None if now == most else now


def _person(who: Person) -> PersonBlock:
    body, mind, band = who.body, who.mind, who.followers
    skills: dict[str, str | Training] = {**_ratings(who.skills)}
    return mirrored(
        who,
        PersonBlock,
        tier=None if who.hero and who.tier == "hero" else who.tier,
        skills=skills,
        vigor=body.full or None,
        resolve=mind.full or None,
        armor=who.armor_at or who.armor,
        fortune=who.starting_fortune,
        attacks=() if _unlisted(who) else tuple(attack_block(weapon) for weapon in who.attacks if weapon.listed),
        mob=band.of + 1 if band and band.mob else None,
        followers=_followers(band) if band and not band.mob else None,
        powers=tuple(mirrored(each, PowerBlock) for each in who.powers),
        abilities=who.own_abilities,
        now=PersonNow(
            vigor=_short(body.stress, body.maximum),
            resolve=_short(mind.stress, mind.maximum),
            wounds=body.harms,
            trauma=mind.harms,
            treated_wounds=body.treated,
            treated_trauma=mind.treated,
            fatigue=body.worn,
            despair=mind.worn,
            fortune=_short(who.fortune, who.full_fortune),
            members=band.count + 1 if band and band.count < band.of else None,
            used=tuple(name for name, period in who.used.items() if period == "day"),
            under=spell_lists.outlasting(who),
        ),
    )


def _followers(band: Followers) -> FollowersBlock:
    return FollowersBlock(
        count=band.of,
        vigor=band.body.full,
        resolve=band.mind.full,
        skills=_ratings(band.skills),
        attacks=tuple(map(attack_block, band.attacks)),
        armor=band.armor or None,
        courage=band.courage or None,
    )


def _unlisted(who: Person) -> bool:
    """Whether these are only the plain weapons of a hero whose player keeps the sheet."""
    listed = [(weapon.name, weapon.damage) for weapon in who.attacks if weapon.listed]
    return listed == [("Weapon", None), ("Missile", None)]


def attack_block(weapon: Weapon) -> AttackBlock:
    melee = weapon.kind == "melee"
    return mirrored(
        weapon,
        AttackBlock,
        reach=weapon.reach if melee else None,
        range=None if melee or weapon.range is None else RANGES[weapon.range].lower(),
        qualities=weapon.quality_names(),
        size=weapon.size or None,
    )


def _ratings(skills: dict[str, Skill]) -> dict[str, str]:
    return {name: written_rating(skill) for name, skill in skills.items()}


def _ship(state: State, ship: Ship) -> ShipBlock:
    heroes = {who.id: who.name for who in state.present() if who.hero}
    stations = (
        StationBlock(
            role=station.role,
            name=None if station.name == station.role.title() else station.name,
            leader=heroes.get(station.leader or ""),
            support=station.support,
            skills=_ratings(station.skills),
        )
        for station in ship.stations
    )
    return mirrored(
        ship,
        ShipBlock,
        structure=ship.max_structure,
        crew=ship.max_crew,
        skills=_ratings(ship.skills),
        stations=tuple(stations),
        engines=tuple(map(attack_block, ship.engines)),
        ship_class=ship.particulars.get("Class", ""),
        range=ship.particulars.get("Range", ""),
        stowage=ship.particulars.get("Stowage", ""),
        now=ShipNow(
            structure=_short(ship.structure, ship.max_structure),
            breaks=ship.lethal,
            non_lethal_breaks=ship.non_lethal,
            crew=_short(ship.crew, ship.max_crew),
        ),
    )
