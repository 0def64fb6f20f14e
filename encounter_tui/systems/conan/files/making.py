"""The pick lists from which an ability or a weapon is made up, and the library's as a list to pick from."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.text import titled
from encounter_tui.engine.views.queries import NONE, Answer, Answers, Listed, Maker, Query
from encounter_tui.systems.conan.files import ability_lists, spell_lists
from encounter_tui.systems.conan.sheet.condition_names import LISTED
from encounter_tui.systems.conan.sheet.describing import describe
from encounter_tui.systems.conan.sheet.qualities import QUALITY_CHOICES
from encounter_tui.systems.conan.sheet.skills import FIELDS, SKILLS

RANKS = 5
_TEST = ("difficulty", "dice", "reroll", "successes", "momentum")
_BLOW = ("damage_dice", "damage", "qualities", "reroll_damage")
_BACK = ("recover_vigor", "recover_resolve", "doom")
_MOMENTS: dict[str, tuple[str, tuple[str, ...]]] = {
    "melee": ("On a melee attack", (*_BLOW, *_TEST[:4])),
    "ranged": ("On a ranged attack", (*_BLOW, *_TEST[:4])),
    "threaten": ("On a threat", (*_BLOW, *_TEST[:4])),
    "test": ("On a test of a skill", (*_TEST, "instead")),
    "defend": ("On defending", (*_TEST, "reaction_cost")),
    "attacked": ("When attacked", ("difficulty",)),
    "hit": ("When hit", ("armor", "courage", "cover", "morale", "harm", "immune")),
    "turn": ("As an action", (*_BACK, "do")),
    "turn-start": ("As its turn starts", (*_BACK, "do")),
    "attack": ("On any attack", (*_BLOW, *_TEST[:4])),
    "parried": ("After a parry that wins", ("then", *_BACK[:2], "do")),
    "cast": ("On casting a spell", _TEST),
    "enter": ("On entering a scene", ("doom", "do")),
}
_OPPOSED = ("melee", "ranged", "threaten", "attack", "defend", "attacked", "hit")
_EFFECTS = {
    "difficulty": "Changes the difficulty",
    "dice": "More d20s",
    "reroll": "Rerolls d20s",
    "successes": "More successes",
    "momentum": "Bonus Momentum",
    "instead": "Another skill may be used",
    "reaction_cost": "Reacting costs less Doom",
    "damage_dice": "More damage dice",
    "damage": "More flat damage",
    "qualities": "Adds a quality",
    "reroll_damage": "Rerolls damage dice",
    "armor": "More Armor",
    "courage": "More Courage",
    "cover": "Dice of Cover",
    "morale": "Dice of Morale",
    "harm": "Fewer Harms",
    "immune": "An immunity",
    "then": "A free attack",
    "recover_vigor": "Vigor comes back",
    "recover_resolve": "Resolve comes back",
    "doom": "Adds Doom",
    "do": "Runs a command",
    "text": "Only a reminder",
}
_AGAINST = {
    NONE: "Anyone",
    "prone": "Someone prone",
    "no-guard": "Someone with no Guard",
    "wounded": "Someone wounded",
    "mob": "A mob or a squad",
    "minion": "A Minion",
    "nemesis": "A Nemesis",
}
_COSTS = ("1 Momentum", "2 Momentum", "1 Doom", "2 Doom", "1 Fortune", "1 Resolve")
_USES = {NONE: "Every time", "round": "Once a round", "scene": "Once a scene", "day": "Once a day"}


def _query(title: str, key: str, values: dict[str, str], *, typed: bool = False) -> Query:
    answers = tuple(Answer(label=label, gives={key: value}) for value, label in values.items())
    return Query(title=title, answers=answers, typed=key * typed)


def _words(names: Iterable[str]) -> dict[str, str]:
    return {name: titled(name) for name in names}


def _figures(sign: str = "", most: int = 6) -> dict[str, str]:
    return {f"{sign}{number}": str(number) for number in range(1, most + 1)}


def _how_much(key: str, moment: str) -> Query:
    match key:
        case "difficulty":
            easier = {"-1": "One step easier", "-2": "Two steps easier"}
            harder = {"1": "One step harder", "2": "Two steps harder"}
            return _query("by how much?", key, harder | easier if moment == "attacked" else easier | harder)
        case "reroll":
            return _query("how many?", key, _figures(most=3) | {"failed": "All that failed"})
        case "reaction_cost" | "harm":
            return _query("by how many?", key, _figures("-", 3))
        case "instead":
            return _query("which skill?", key, _words(SKILLS))
        case "qualities":
            return _query("which? Or type one", key, _words(QUALITY_CHOICES), typed=True)
        case "immune":
            return _query("to what?", key, _words(("fear", "mental", "knockdown", "stun", *LISTED)), typed=True)
        case "do":
            return Query(title="the command, like hurt {target} 2", typed=key)
        case "text":
            return Query(title="the reminder", typed=key)
    return _query("how many?", key, _figures(most=3 if key == "dice" else 9))


def ask_ability(answers: Answers) -> Query | None:
    """When it holds, what it does and how much, what it costs, and how often."""
    moment = answers.get("on", "")
    if not moment:
        return _query("when?", "on", {name: label for name, (label, _) in _MOMENTS.items()})
    if moment == "test" and "skills" not in answers:
        return _query("which skill?", "skills", {NONE: "Any", **_words(SKILLS), **_words(FIELDS)})
    if moment in _OPPOSED and "against" not in answers:
        return _query("against whom? Or type a tag", "against", _AGAINST, typed=True)
    effect = next((key for key in answers if key in _EFFECTS), None)
    if effect is None:
        keys = (*_MOMENTS.get(moment, ("", ()))[1], "text")
        usable = (key for key in keys if key != "instead" or answers.get("skills") != NONE)
        effects = (Answer(label=_EFFECTS[key], gives={key: "attack" * (key == "then")}) for key in usable)
        return Query(title="what does it do?", answers=tuple(effects))
    if not answers[effect]:
        return _how_much(effect, moment)
    if effect == "text":
        return None
    if "cost" not in answers:
        actions = {"minor": "A Minor action"} | ({"standard": "A Standard action"} if moment == "turn" else {})
        return _query("what does it cost?", "cost", {NONE: "Nothing", **{c.lower(): c for c in _COSTS}, **actions})
    return None if "uses" in answers else _query("how often?", "uses", _USES)


def ask_weapon(answers: Answers) -> Query | None:
    if not answers.keys() & {"reach", "range"}:
        melee = (Answer(label=f"Melee, Reach {reach}", gives={"reach": str(reach)}) for reach in (1, 2, 3))
        ranged = (Answer(label=f"Ranged, {far.title()}", gives={"range": far}) for far in ("close", "medium", "long"))
        threat = Answer(label="A threat, Close", gives={"kind": "threaten", "range": "close"})
        return Query(title="what kind?", answers=(*melee, *ranged, threat))
    if not answers.keys() & {"damage", "base_damage"}:
        return _query("damage dice, without the bonus", "base_damage", _figures(most=9))
    if not answers.get("qualities"):
        return _query("a quality, or type several", "qualities", {NONE: "None", **_words(QUALITY_CHOICES)}, typed=True)
    return None


def abilities(shelf: Shelf) -> Iterator[Listed]:
    for name in sorted(shelf.entries(ability_lists.COLLECTION), key=str.casefold):
        # A faulty one stays on the list, and says what is wrong when it is picked.
        listed = Listed(name=name, about="This entry has a mistake.")
        with suppress(Refusal):
            ability = ability_lists.named(name, shelf)
            about = "Ranked. " * ability.has_ranks + describe(ability)
            listed = Listed(name=name, about=about, ranks=RANKS * ability.has_ranks)
        yield listed


def spells(shelf: Shelf) -> Iterator[Listed]:
    for name in sorted(shelf.entries(spell_lists.COLLECTION), key=str.casefold):
        about = "This entry has a mistake."
        with suppress(Refusal):
            spell = spell_lists.named(name, shelf)
            about = f"{spell.summary()}. {spell.effect()}".strip()
        yield Listed(name=name, about=f"Spell. {about}")


MAKERS = {
    ability_lists.COLLECTION: Maker("ability", abilities, ask_ability),
    spell_lists.COLLECTION: Maker("spell", spells),
}
