"""What `set` can change."""

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import fold_key, match_name
from encounter_tui.engine.params import Change
from encounter_tui.engine.state import Combatant, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.damage import harm
from encounter_tui.systems.conan.figures.people import BODY, FOLLOWERS, MIND, OUT_AT, Followers, Person, Track, Words
from encounter_tui.systems.conan.figures.things import Ship, Thing
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTE_OF, ATTRIBUTES, SKILLS, Skill, bonus_dice, read_skill
from encounter_tui.systems.conan.sheet.weapons import BONUS_FROM, LOCATIONS

_PLAIN = ("courage", "fortune", "loads", "fear")
_THING = {
    "structure": "structure",
    "max-structure": "max_structure",
    "breaks-taken": "lethal",
    "non-lethal-breaks": "non_lethal",
    "breaks": "breaks",
    "soak": "soak",
}


def _track_fields(words: Words) -> dict[str, str]:
    stress, harms = words.stress.lower(), words.harms.lower()
    return {
        stress: "stress",
        f"max-{stress}": "full",
        harms: "harms",
        f"treated-{harms}": "treated",
        words.worn.lower(): "worn",
    }


def stats(who: Combatant) -> dict[str, object]:
    if not isinstance(who, Person):
        ship = (
            {
                "maneuver": who.maneuver,
                "crew": who.crew,
                "max-crew": who.max_crew,
                **{name: who.skills.get(name) for name in SKILLS},
            }
            if isinstance(who, Ship)
            else {}
        )
        return {**{field: getattr(who, name) for field, name in _THING.items()}, **ship}
    tracks = {
        field: getattr(who.front(words) if name == "stress" else who.track(words), name)
        for words in (BODY, MIND)
        for field, name in _track_fields(words).items()
    }
    squad = who.followers if who.followers and not who.followers.mob else None
    return {
        **tracks,
        "armor": who.armor,
        **{name: getattr(who, name) for name in _PLAIN},
        "tier": who.tier,
        "members": who.members,
        **{name: who.rating(name) for name in SKILLS},
        **{name: who.attributes.get(name) for name in ATTRIBUTES},
        **{f"armor-{where}": who.armor_on(where) for where in LOCATIONS},
        **{f"{weapon.name}-damage": weapon.damage for weapon in who.attacks},
        **{f"{weapon.name}-reach": weapon.reach for weapon in who.attacks if weapon.kind == "melee"},
        **{f"{FOLLOWERS}-{name}": squad.skills.get(name) for name in SKILLS if squad},
    }


def _skill(old: object, value: str, attribute: int | None) -> Skill:
    if value.strip()[:1] in "+-" and isinstance(old, Skill):
        value = f"{Change.read(value).of(old.tn)}/{old.focus}"
    return read_skill(value.strip('"'), attribute)


def _most(who: Combatant, field: str) -> int | None:
    """Where +N stops."""
    if isinstance(who, Person):
        return next((who.front(words).maximum for words in (BODY, MIND) if field == words.stress.lower()), None)
    if field == "crew" and isinstance(who, Ship):
        return who.max_crew
    return as_kind(who, Thing).max_structure if field == "structure" else None


def set_stat(step: Step, who: Combatant, field: str, value: str) -> None:
    known = stats(who)
    field = next((name for name in known if fold_key(name) == fold_key(field)), None) or match_name(
        field, known, "stat"
    )
    old = known[field]
    if field in SKILLS and isinstance(who, Person | Ship):
        attribute = who.attributes.get(ATTRIBUTE_OF[field]) if isinstance(who, Person) else None
        step.update(who, skills={**who.skills, field: _skill(old, value, attribute)})
    elif field.removeprefix(f"{FOLLOWERS}-") in SKILLS and isinstance(who, Person) and who.followers:
        skills = {**who.followers.skills, field.removeprefix(f"{FOLLOWERS}-"): _skill(old, value, None)}
        step.update(who, followers=who.followers.but(skills=skills))
    elif field == "tier":
        step.update(who, tier=match_name(value, OUT_AT, "tier"))
    else:
        number = max(0, Change.read(value).capped(old if isinstance(old, int) else None, _most(who, field)))
        if isinstance(who, Person):
            _set_person(step, who, field, number)
        else:
            _set_thing(step, as_kind(who, Thing), field, number)
    if isinstance(who, Person) and (now := step.fresh(who)).beaten != who.beaten:
        if now.beaten:
            harm.reckon_with(step, now)
        else:
            turns.set_out(step, now, False)


def _set_track(track: Track, name: str, number: int) -> Track:
    track = track.but(**{name: number})
    if track.full is None and track.stress is not None:
        track = track.but(full=track.stress + track.worn)
    if name == "stress" and number > (track.maximum or 0):
        return track.but(full=number + track.worn)
    return (
        track
        if track.maximum is None
        else track.but(stress=track.maximum if track.stress is None else min(track.stress, track.maximum))
    )


def _set_person(step: Step, who: Person, field: str, number: int) -> None:
    for words in (BODY, MIND):
        if name := _track_fields(words).get(field):
            mob = who.followers if who.followers and who.followers.mob and who.followers.count else None
            if mob and name == "stress" and (most := who.front(words).maximum) is not None and number > most:
                step.say(who.private(f"That raises each member's maximum from {most} to {number}."), "ruling")
            if mob and name in ("stress", "full"):
                step.update(who, followers=mob.but(**{words.track: _set_track(who.front(words), name, number)}))
            if not (mob and name == "stress" and who.track(words).stress is not None):
                step.update(who, **{words.track: _set_track(who.track(words), name, number)})
            return
    weapon, _, part = field.rpartition("-")
    if field in _PLAIN:
        step.update(who, **{field: number})
    elif field in ATTRIBUTES:
        _set_attribute(step, who, field, max(1, number))
    elif field == "armor":
        step.update(who, armor=number, armor_at={})
    elif field == "members":
        _set_members(step, who, number)
    elif part in ("damage", "reach"):
        changed = next(each for each in who.attacks if each.name == weapon).but(**{part: min(number, 100)})
        step.update(who, attacks=who.with_weapon(changed))
    else:
        step.update(who, armor_at={**who.armor_at, field.removeprefix("armor-"): number})


def _set_attribute(step: Step, who: Person, name: str, score: int) -> None:
    """Target numbers, stress and bonus damage move with it. The first time it is given, nothing does."""
    old = who.attributes.get(name, score)
    dice = bonus_dice(score) - bonus_dice(old)
    who = step.update(
        who,
        attributes={**who.attributes, name: score},
        skills={
            skill: rating.but(tn=max(1, rating.tn + score - old)) if ATTRIBUTE_OF[skill] == name else rating
            for skill, rating in who.skills.items()
        },
        attacks=tuple(
            each.but(damage=max(0, each.damage + dice))
            if each.damage is not None and BONUS_FROM[each.kind] == name
            else each
            for each in who.attacks
        ),
    )
    words = {"brawn": BODY, "willpower": MIND}.get(name)
    if words and (track := who.track(words)).full is not None and track.stress is not None:
        by = (score + 1) // 2 - (old + 1) // 2 if who.tier == "minion" else score - old
        step.update(
            who,
            **{words.track: _set_track(track.but(stress=max(0, track.stress + by)), "full", max(1, track.full + by))},
        )


def _set_members(step: Step, who: Person, members: int) -> None:
    if members > 5:
        raise Refusal("out-of-range", "A mob or a squad has up to 5 members. `add` brings in another.")
    followers = who.followers or Followers(
        count=0, of=0, body=who.body.rested(), mind=who.mind.rested(), mob=who.tier == "minion"
    )
    behind = max(0, members - 1)
    step.update(
        who, followers=followers.but(count=behind, of=max(behind, followers.of)) if behind or who.followers else None
    )
    turns.set_out(step, who, not members or who.beaten)


def _set_thing(step: Step, thing: Thing, field: str, number: int) -> None:
    if field == "crew" and isinstance(thing, Ship):
        step.update(thing, max_crew=max(number, thing.max_crew))
        harm.set_crew(step, thing, number)
        return
    if field == "max-crew" and isinstance(thing, Ship):
        harm.set_crew(step, step.update(thing, max_crew=number), min(thing.crew, number))
        return
    before = thing.beaten
    thing = step.update(thing, **{_THING.get(field, field): max(1, number) if field == "breaks" else number})
    if thing.structure > thing.max_structure:
        step.update(thing, structure=number, max_structure=number)
    if thing.beaten != before:
        turns.set_out(step, thing, not before)
