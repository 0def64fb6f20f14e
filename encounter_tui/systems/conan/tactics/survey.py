"""What in a scene the tactics cannot play, and what they leave unused."""

from collections.abc import Iterable, Iterator

from encounter_tui.engine import zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.preparing.tactics import Attacks, Used
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.text import count, listed, titled
from encounter_tui.procedures.campaigns import Campaign
from encounter_tui.procedures.strangers import Strangers
from encounter_tui.procedures.timers import Timers
from encounter_tui.systems.conan.figures import decks
from encounter_tui.systems.conan.figures.people import FOLLOWERS, Person
from encounter_tui.systems.conan.figures.terrain import ground
from encounter_tui.systems.conan.figures.things import ROLE_SKILLS, Ship
from encounter_tui.systems.conan.scenes import tasks
from encounter_tui.systems.conan.scenes.clues import Investigation
from encounter_tui.systems.conan.scenes.pursuit import Chases
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.modifiers import EFFECTS
from encounter_tui.systems.conan.sheet.weapons import DEFENCE_AGAINST
from encounter_tui.systems.conan.ships import stations
from encounter_tui.systems.conan.tactics import arms, goals, targets
from encounter_tui.systems.conan.tactics.ploys import exploiting, sheltering

_IDLE_QUALITIES = ("Cavalry", "Hidden", "Subtle", "Thrown")
"""Each needs an action that the tactics never take."""
_SHIPS_QUALITIES = ("agile", "deep draft", "ram", "ship")
"""Those that have a rule, and the one that only says what it is."""


def posted(scene: State) -> State:
    """A station's leader needs only that station's skill. With no more, they keep out of any fight on deck."""
    leaders = (who for who in scene.present() if isinstance(who, Person) and decks.post_of(scene, who))
    kept = {who.id: who.but(tags=(*who.tags, targets.AT_POST_ONLY)) for who in leaders if _lacks(scene, who)}
    return scene.but(combatants={**scene.combatants, **kept}) if kept else scene


def check(scene: State) -> None:
    """Refuses a scene whose result would mean nothing. Unknown figures are never guessed."""
    fighting = [who for who in scene.present() if targets.fights(who)]
    unopposed = any(goal.outlasts for goal in goals.of(scene))
    for side in ("heroes",) if unopposed else ("heroes", "foes"):
        if not any(who.side == side for who in fighting):
            raise Refusal("one-sided", f"{scene.title} has no {side} standing, so there is no fight to simulate.")
    if lacking := [f"{who.name} has no {listed(lacks, 'or')}" for who in fighting if (lacks := _lacks(scene, who))]:
        rest = f"; and {len(lacking) - 4} more" if len(lacking) > 4 else ""
        mend = "A simulation rolls for everyone, so give these in the file"
        raise Refusal("unknown-stat", f"{'; '.join(lacking[:4])}{rest}. {mend}.")


def _lacks(scene: State, who: Combatant) -> list[str]:
    if isinstance(who, Ship):
        return [
            f"{titled(skill)} at {post.name}"
            for post in who.stations
            for skill in ROLE_SKILLS[post.role][:1]
            if any(hand.skill_in(scene) is None for hand in stations.effort_at(scene, who, post, skill).hands)
        ]
    assert isinstance(who, Person)
    first = who.attacks[0]
    armed = any(arms.known(who, weapon) for weapon in who.attacks if weapon.listed == first.listed)
    skill = first.tested
    followers = who.followers if who.behind else None
    return [
        *(["Vigor for its followers"] if followers and followers.body.stress is None and not followers.mob else []),
        *(
            [f"{titled(skill)} for its followers"]
            if followers and who.rating(skill, FOLLOWERS) is None and armed
            else []
        ),
        *(["Vigor"] if who.body.stress is None else []),
        *([titled(skill)] if not armed and who.rating(skill) is None else []),
        *(["damage for an attack"] if not armed and first.damage is None else []),
    ]


def unused(scene: State, attacks: Attacks, used: Used) -> list[str]:
    """`attacks` and `used` are those of all the fights."""
    kinds: dict[str, list[Combatant]] = {}
    for who in scene.present():
        kinds.setdefault(who.stock if who.number else who.name, []).append(who)
    found = [line for name, alike in kinds.items() for line in _of_kind(scene, name, alike, attacks, used)]
    return [*found, *_of_scene(scene, {name for _, name in used})]


def _of_kind(scene: State, name: str, alike: list[Combatant], attacks: Attacks, gifts: Used) -> Iterator[str]:
    who, used = alike[0], {weapon for each in alike for weapon in attacks.get(each.id, ())}
    if who.side == "neutral" or not isinstance(who, Person | Ship):
        yield f"{name}, {'who is neutral' if isinstance(who, Person | Ship) else 'an object'}"
        return
    if all(each.away for each in alike) and not used:
        yield f"{name}, who is away"
        return
    weapons = [each for each in (who.engines if isinstance(who, Ship) else who.attacks) if each.listed]
    # A shield is used without ever being swung.
    idle = [each.name for each in weapons if each.name not in used and not each.shield]
    parts = [_named("attack", idle)]
    unmet = _IDLE_QUALITIES + ("Unforgiving",) * all(name != exploiting.USED for _, name in gifts)
    parts += [
        f"{listed(qualities)} on {each.name}"
        for each in weapons
        if each.name in used and (qualities := [quality for quality in unmet if each.has(quality)])
    ]
    if isinstance(who, Ship):
        ruleless = [each for each in who.qualities if each.casefold() not in _SHIPS_QUALITIES]
        parts += [listed(ruleless), f"{count(who.spare, 'hand')} in reserve" if who.spare > 0 else ""]
    elif used or not decks.post_of(scene, who):
        ids = {each.id for each in alike}
        taken = {name for id, name in gifts if id in ids}
        parts += [_named("power", (each.name for each in who.powers if each.name not in taken))]
        taken |= {each.name for each in who.abilities if each.attack and each.attack.name in used}
        left = (each.name for each in who.abilities if each.name not in taken and not _acts_unasked(each))
        parts += [_named("ability", left, "abilities")]
        parts += [_named("spell", (each.name for each in who.forms if each.name not in taken))]
        parts += [_named("talent", (each.partition(":")[0] for each in who.talents))]
        unknown = [titled(skill) for skill in DEFENCE_AGAINST.values() if who.rating(skill) is None]
        parts += [f"Defend with {listed(unknown, 'or')} (not given)" if unknown and who.tier != "minion" else ""]
        parts += ["Resolve (not given)" if who.mind.stress is None else ""]
    if any(parts):
        yield f"{name}: {'; '.join(filter(None, parts))}"


def _acts_unasked(ability: Ability) -> bool:
    by_itself = any(row.given & EFFECTS for row in ability.automatic_rows)
    return by_itself or bool(ability.fear or ability.inhuman)


def _named(kind: str, names: Iterable[str], plural: str = "") -> str:
    every = list(names)
    return f"the {(plural or f'{kind}s') if len(every) > 1 else kind} {listed(every)}" if every else ""


def _out_of_the_way(scene: State) -> str:
    """The usual cause of a fight that never ends."""
    fighting = [who for who in scene.present() if targets.fights(who)]
    start = next((who.zone for who in fighting if who.hero), None)
    ways = zones.ways_from(scene, start) if start else {}
    cut_off = dict.fromkeys(who.zone for who in fighting if start and who.zone and who.zone not in ways)
    return f"{listed(cut_off)}, to which no way leads from {start}: join the zones" if cut_off else ""


def _of_scene(scene: State, used: set[str]) -> Iterator[str]:
    sheltered = [name for name in scene.zones if ground(scene, name).cover or ground(scene, name).morale]
    sheltered = [name for name in sheltered if sheltering.used(name) not in used]
    campaign = scene.part(Campaign)
    chases = scene.part(Chases).chases
    played = {*chases, *(goal.task for goal in goals.of(scene))}
    lines = (
        _out_of_the_way(scene),
        f"the shelter of {listed(sheltered)}, which counts but was never sought" if sheltered else "",
        _named("trial", (name for name, task in tasks.every(scene).items() if task.live and name not in played)),
        _named("hidden chase", (name for name, chase in chases.items() if chase.live and chase.hidden)),
        _named("clue", scene.part(Investigation).clues),
        _named("stranger", scene.part(Strangers).strangers),
        _named("waiting timer", (each.name for each in scene.part(Timers).timers.values() if each.waits)),
        "the campaign's later scenes" if len(campaign.scenes) > campaign.at + 1 else "",
    )
    yield from filter(None, lines)
