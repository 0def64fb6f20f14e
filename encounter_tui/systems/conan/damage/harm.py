"""What damage does once it is past soak: stress, Wounds, Trauma and Breaks."""

from bisect import bisect

from encounter_tui.engine import conditions, turns
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.edges.events import Hurt, MemberFell, Personal
from encounter_tui.engine.state import Condition
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, lowered, titled
from encounter_tui.systems.conan.figures import bearing
from encounter_tui.systems.conan.figures.people import BODY, DEAD_AT, OUT_AT, Fighter, Followers, Person, Track, Words
from encounter_tui.systems.conan.figures.things import Ship, Thing
from encounter_tui.systems.conan.sheet.condition_names import BLIND, DAZED, PRONE
from encounter_tui.systems.conan.sheet.modifiers import HARM_AT, Rows

RULES = Chapter()
CREW_LOSSES = RULES.option("crew_losses", False, "Non-lethal Breaks cost a ship a share of its crew.")


class Manner(Value, gc=False):
    """How an attack bends the rule for Harm."""

    intense: bool = False
    non_lethal: bool = False
    blinding: bool = False
    spared: bool = False
    """Armor or a shield was given up to cancel a Wound."""
    leader: bool = False
    """It is aimed past a squad's members."""
    harm_at: int = HARM_AT
    more: int = 0
    """Harms added, or taken off, if it causes any."""
    wards: Rows = ()
    """Which may keep a condition off."""


PLAIN = Manner()


class Fatigued(Personal):
    amount: int
    vigor: int
    """What that took off the present Vigor."""


def _thresholds(stress: int | None, manner: Manner) -> list[int]:
    """One Harm for 5 or more, and one for reaching 0 stress or taking any damage there. The less comes first."""
    if stress is None:
        return [manner.harm_at]
    last = stress if stress > 0 else 1
    return [last, manner.harm_at] if last < manner.harm_at else [manner.harm_at, last]


def _to_fell(members: Followers, stress: int | None, manner: Manner) -> int:
    """A squad's members are no harder to Wound for their leader's abilities."""
    return _thresholds(stress, manner if members.mob else PLAIN)[0]


def harms_from(damage: int, stress: int | None, manner: Manner = PLAIN) -> int:
    harms = bisect(_thresholds(stress, manner), damage)
    return max(0, harms + manner.intense + manner.more) if harms and (manner.intense or manner.more) else harms


def _telling(stress: int | None, manner: Manner) -> list[int]:
    thresholds = _thresholds(stress, manner)
    return [least for least in thresholds if harms_from(least, stress, manner)] if manner.more < 0 else thresholds


def marks(who: Fighter, words: Words, manner: Manner) -> list[int]:
    """The amounts of damage past soak that do one more Harm, or fell one more member, as far as any can matter."""
    if not isinstance(who, Person):
        return _telling(who.structure if isinstance(who, Thing) else None, manner)
    if (members := who.followers) and members.count and not manner.leader:
        front = members.track(words)
        first, rest = (_to_fell(members, stress, manner) for stress in (front.stress, front.maximum))
        return [first + rest * behind for behind in range(members.count + members.mob)]
    track = who.track(words)
    telling = _telling(track.stress, manner)
    return telling if track.harms + 1 < OUT_AT[who.tier] else telling[:1]


def suffer(step: Step, who: Fighter, damage: int, words: Words = BODY, manner: Manner = PLAIN) -> None:
    who = step.fresh(who)
    if damage <= 0:
        step.tell("{} takes no {}.".format, "result", who, "damage" if words is BODY else "mental damage")
    elif isinstance(who, Person):
        if who.followers and who.behind and not manner.leader:
            damage = _fell_members(step, who, who.followers, damage, words, manner)
            who = step.fresh(who)
        if damage:
            _hurt(step, who, damage, words, manner)
    elif isinstance(who, Thing):
        _break(step, who, damage, manner)


def _hurt(step: Step, who: Person, damage: int, words: Words, manner: Manner) -> None:
    track = who.track(words)
    if track.stress is None:
        due = 0 if manner.non_lethal else harms_from(damage, None, manner)
        harm = f", enough for {words.harmed(due)}" if due else ""
        step.say(f"{who} takes {damage} off {words.stress}{harm}.")
        step.emit(Hurt(who=who, amount=damage, left=None, maximum=None))
        return
    harms = harms_from(damage, track.stress, manner)
    new = 0 if manner.non_lethal or manner.blinding or not harms else harms - manner.spared
    after = track.but(stress=track.stress - damage if track.stress > damage else 0)
    if new:
        after = after.but(harms=track.harms + track.treated + new, treated=0)
    who = step.update(who, **{words.track: after})
    step.tell(_loss, "result", who, damage, words, track, new)
    if words is BODY:
        step.emit(Hurt(who=who, amount=damage, left=after.stress, maximum=after.maximum))
    if harms and not new:
        _instead(step, who, manner)
    if new and who.out and track.harms < DEAD_AT <= after.harms:
        step.say(f"{who} is {who.fate()}.")
    if new:
        reckon_with(step, step.fresh(who))


def _loss(who: Person, damage: int, words: Words, before: Track, harms: int) -> str:
    lost = who.private(
        f"takes {damage}: {words.stress} {lowered(before.stress, who.track(words).stress)}",
        "is hurt" if words is BODY else "is shaken",
    )
    reopened = f", and {before.treated} treated come back" if harms and before.treated else ""
    return f"{who} {lost}{f', {words.harmed(harms)}' if harms else ''}{reopened}."


def afflict(step: Step, who: Fighter, condition: Condition, wards: Rows) -> None:
    """Gives the condition that a blow brings, unless its target is immune."""
    if proof := bearing.proof_in(wards, condition.name):
        step.say(f"{who} is immune to being {titled(condition.name)} ({proof}).")
    else:
        conditions.give(step, who, condition)
        if condition.name == PRONE and isinstance(who, Person):
            step.update(who, ducked=False)


def _instead(step: Step, who: Person, manner: Manner) -> None:
    if manner.blinding:
        afflict(step, who, Condition(name=BLIND, until="scene"), manner.wards)
    elif manner.non_lethal:
        afflict(step, who, Condition(name=DAZED, until="turn-end", whose=who.id), manner.wards)


def reckon_with(step: Step, who: Person) -> None:
    """Takes out someone whose Harms are too many. A squad without its leader fights on as a mob (house)."""
    if not who.beaten:
        return
    if not (followers := who.followers) or not followers.count:
        turns.set_out(step, who, True)
        return
    step.say(f"The leader of {who} is down, and the rest fight on as a mob.")
    if followers.attacks:
        attacks = (*followers.attacks, *(each for each in who.attacks if not each.listed))
        step.update(who, attacks=attacks, armor=followers.armor, armor_at={}, courage=followers.courage)
    fresh = Track.of(followers.body.full), Track.of(followers.mind.full)
    who = step.update(
        who,
        tier="minion",
        skills=who.skills if followers.mob else followers.skills,
        attributes=who.attributes if followers.mob else {},
        body=fresh[0] if followers.count > 1 else followers.body,
        mind=fresh[1] if followers.count > 1 else followers.mind,
        followers=followers.but(count=followers.count - 1, mob=True),
        powers=(),
        abilities=who.abilities if followers.mob else (),
        recalled=who.recalled if followers.mob else (),
    )
    step.emit(MemberFell(who=who, left=who.members, of=followers.of + 1))


def _fell_members(step: Step, who: Person, followers: Followers, damage: int, words: Words, manner: Manner) -> int:
    """Each member falls to its stress or 5 points, whichever is less. Returns what carries on to the leader."""
    left, before, harmless = damage, followers.count, manner.non_lethal or manner.blinding
    while left and followers.count:
        track = followers.track(words)
        needed = _to_fell(followers, track.stress, manner)
        if left < needed or harmless:
            stress = None if track.stress is None else max(0, track.stress - left)
            followers = followers.but(**{words.track: track.but(stress=stress)})
            if left >= needed:
                _instead(step, who, manner)
            left = 0
        else:
            left -= needed
            followers = followers.but(
                count=followers.count - 1, body=followers.body.rested(), mind=followers.mind.rested()
            )
    who = step.update(who, followers=followers)
    fallen = before - followers.count
    fell = f"{fallen} {'falls' if fallen == 1 else 'fall'}, {who.members} left" if fallen else "none falls"
    step.say(f"{who}{who.private(f' takes {damage - left}')}: {fell}.")
    if fallen:
        step.emit(MemberFell(who=who, left=who.members, of=followers.of + 1))
    return left


def felled(who: Fighter, damage: int, words: Words, manner: Manner, effects: int = 0) -> int:
    """How many of a mob, or of a squad's followers, fall to this damage and to that many Effects of Area."""
    if not (isinstance(who, Person) and (band := who.followers) and band.count) or manner.non_lethal or manner.blinding:
        return 0
    own = 0 if manner.leader else sum([damage >= mark for mark in marks(who, words, manner)])
    enough = damage >= _to_fell(band, band.track(words).maximum, manner)
    return min(band.count + band.mob, own + swept(who, damage, words, manner, effects) * enough) if effects else own


def swept(who: Fighter, damage: int, words: Words, manner: Manner, effects: int) -> int:
    """How many more members Area hits: one for each Effect, of those whom the blow itself has missed (house)."""
    if not (isinstance(who, Person) and who.behind):
        return 0
    return max(0, min(effects, who.members - max(1, felled(who, damage, words, manner))))


def sweep(step: Step, before: Person, damage: int, words: Words, manner: Manner, effects: int) -> None:
    """Follows the blow itself. The damage was soaked once, and none of it carries on from those further members."""
    if not (more := swept(before, damage, words, manner, effects)):
        return
    own, who = felled(before, damage, words, manner), step.fresh(before)
    fallen = felled(before, damage, words, manner, effects) - own
    step.say(f"Area hits {more} more of {who}{'.' if fallen else ', and none of them falls.'}")
    if (band := who.followers) and (behind := min(fallen, band.count)):
        band = band.but(count=band.count - behind, body=band.body.rested(), mind=band.mind.rested())
        who = step.update(who, followers=band)
        step.say(f"{who}: {behind} {'falls' if behind == 1 else 'fall'}, {who.members} left.")
        step.emit(MemberFell(who=who, left=who.members, of=band.of + 1))
        fallen -= behind
    # The leader is hit last, and unlike the rest keeps a tally of stress.
    last = before.followers and not before.followers.mob and not manner.leader and max(1, own) + more == before.members
    if fallen or last:
        suffer(step, who, damage, words, manner.but(leader=True))


def _break(step: Step, thing: Thing, damage: int, manner: Manner) -> None:
    breaks, before = harms_from(damage, thing.structure, manner), thing
    thing = step.update(thing, structure=max(0, thing.structure - damage))
    if breaks and manner.non_lethal:
        thing = step.update(thing, non_lethal=thing.non_lethal + breaks)
    elif breaks:
        thing = step.update(thing, lethal=thing.lethal + thing.treated + breaks, treated=0)
    kind = "non-lethal Break" if manner.non_lethal else "Break"
    lost = thing.private(f"takes {damage}: Structure {lowered(before.structure, thing.structure)}", "is damaged")
    step.say(f"{thing} {lost}, {count(breaks, kind) if breaks else 'no Break'}.")
    step.emit(Hurt(who=thing, amount=damage, left=thing.structure, maximum=thing.max_structure))
    if isinstance(thing, Ship) and breaks and manner.non_lethal and CREW_LOSSES.of(step.state):
        share = thing.max_crew * thing.non_lethal // thing.breaks - thing.max_crew * before.non_lethal // thing.breaks
        left = max(0, thing.crew - share)
        step.say(f"{thing} loses hands{thing.private(f': Crew {lowered(thing.crew, left)}')}.")
        set_crew(step, thing, left, supporters_first=True)
    if thing.beaten:
        turns.set_out(step, thing, True)


def set_crew(step: Step, ship: Ship, crew: int, *, supporters_first: bool = False) -> None:
    """Losses fall on the best-manned stations' supporters, and on nameless leaders last."""
    ship = step.fresh(ship)
    losses = ship.crew - crew if supporters_first else 0
    ship = ship.but(crew=crew)
    while (losses > 0 or ship.spare < 0) and any(station.support for station in ship.stations):
        fullest = max(ship.stations, key=lambda station: station.support)
        ship, losses = ship.but(stations=ship.with_station(fullest.but(support=fullest.support - 1))), losses - 1
    while ship.spare < 0:
        last = [station for station in ship.stations if station.leader is None][-1]
        ship = ship.but(stations=tuple(station for station in ship.stations if station is not last))
    step.update(ship, crew=crew, stations=ship.stations)


def wear(step: Step, who: Person, words: Words, amount: int) -> None:
    """Fatigue or Despair, which lowers the maximum point for point."""
    before = step.fresh(who).track(words)
    track = before.but(worn=max(0, before.worn + amount))
    if track.stress is not None and track.maximum is not None:
        track = track.but(stress=min(track.stress, track.maximum))
    step.update(who, **{words.track: track})
    step.say(f"{who}: {words.worn} {before.worn} → {track.worn}.")
    if words is BODY and amount > 0:
        step.emit(Fatigued(who=step.fresh(who), amount=amount, vigor=(before.stress or 0) - (track.stress or 0)))


def restore(step: Step, who: Person, words: Words, amount: int | None) -> None:
    """Gives stress back, as far as its maximum; with no amount, all of it."""
    before = step.fresh(who).track(words)
    if before.stress is None or before.missing is None:
        step.say(f"{who} gets {'all' if amount is None else amount} {words.stress} back.")
        return
    after = before.stress + (before.missing if amount is None else min(amount, before.missing))
    step.update(who, **{words.track: before.but(stress=after)})
    step.say(f"{who} recovers{who.private(f': {words.stress} {before.stress} → {after}')}.")
