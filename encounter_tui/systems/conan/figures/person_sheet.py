"""A person's sheet, as the screen shows it."""

from encounter_tui.engine.state import State
from encounter_tui.engine.text import count, titled
from encounter_tui.engine.views.pieces import Section
from encounter_tui.systems.conan.figures.people import BODY, MIND, OUT_AT, Followers, Person, Track, Words, skills_line
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.condition_names import READY
from encounter_tui.systems.conan.sheet.describing import describe
from encounter_tui.systems.conan.sheet.spells import Lasting
from encounter_tui.systems.conan.sheet.weapons import LOCATIONS


def sections(who: Person, state: State) -> tuple[Section, ...]:
    by_location = [f"{titled(where).lower()} {soak}" for where, soak in who.armor_at.items()]
    elsewhere = [str(who.armor)] * (len(by_location) < len(LOCATIONS))
    stats = (
        ("Tier", f"{titled(who.tier)}, out at {count(OUT_AT[who.tier], 'Harm')} of a kind"),
        *((words.stress, _track_line(who.front(words), words)) for words in (BODY, MIND)),
        ("Soak", f"Armor {', '.join((*elsewhere, *by_location))}; Courage {who.courage}"),
        ("Guard", "yes" if who.has_guard else "no"),
        ("Fortune", str(who.fortune) if who.hero or who.fortune else ""),
        ("Loads", "" if who.loads is None else str(who.loads)),
        ("Inhuman", ", ".join(f"{titled(name)} {rating}" for name, rating in who.inhuman.items())),
        ("Fear", str(who.fear or "")),
        ("Quick", "acts before the heroes for no Doom" if who.quick else ""),
        ("Ready", who.readied if who.condition(READY) else ""),
        ("Followers", _followers_line(who.followers)),
        ("Attributes", ", ".join(f"{titled(name)} {score}" for name, score in who.attributes.items())),
        ("Skills", skills_line(who.skills)),
    )
    return (
        Section(title="Stats", lines=tuple(line for line in stats if line[1])),
        Section(title="Attacks", lines=tuple((weapon.name, weapon.describe()) for weapon in who.attacks)),
        Section(title="Abilities", lines=tuple(_ability_line(who, each) for each in who.own_abilities + who.recalled)),
        Section(title="Spells", lines=tuple((form.name, form.describe()) for form in who.forms)),
        Section(title="Under spells", lines=tuple(_lasting_line(who, state, each) for each in who.under)),
        Section(title="Powers", lines=tuple((each.name, f"{each.cost} Doom. {each.text}") for each in who.powers)),
        Section(title="Talents", lines=tuple(("", talent) for talent in who.talents)),
    )


def _ability_line(who: Person, ability: Ability) -> tuple[str, str]:
    used = f" Used this {who.used[ability.name]}." if ability.name in who.used else ""
    return ability.known_as, describe(ability) + used


def _lasting_line(who: Person, state: State, lasting: Lasting) -> tuple[str, str]:
    grants = (describe(each) for each in who.abilities if each.name == lasting.ability)
    text = state.combatants[lasting.caster or who.id].private(f" {lasting.text}") if lasting.text else ""
    return lasting.name, " ".join((f"{lasting.until.capitalize()}.", *grants)) + text


def _track_line(track: Track, words: Words) -> str:
    parts = (
        "not known" if track.stress is None else f"{track.stress} of {track.maximum}",
        words.harmed(track.harms) if track.harms else "",
        f"{track.treated} treated" if track.treated else "",
        f"{words.worn} {track.worn}" if track.worn else "",
    )
    return ", ".join(filter(None, parts))


def _followers_line(followers: Followers | None) -> str:
    if followers is None or followers.mob:
        return ""
    vigor = f"the foremost has Vigor {_track_line(followers.body, BODY)}"
    return "; ".join(filter(None, (f"{followers.count} of {followers.of}", vigor, skills_line(followers.skills))))
