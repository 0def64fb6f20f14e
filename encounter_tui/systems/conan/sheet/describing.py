"""An ability in words, made from its keys."""

from collections.abc import Callable, Container
from typing import Any

from encounter_tui.engine.text import count, listed, titled
from encounter_tui.systems.conan.sheet import costs
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.modifiers import AGAINST_A_BLOW, EFFECTS, Modifier

_PHRASES: dict[str, Callable[[Any], str]] = {
    "instead": lambda skill: f"use {titled(skill)}",
    "difficulty": "{:+} difficulty".format,
    "at_least": "to D{} at least".format,
    "range_penalty": "{:+} on the penalty for range".format,
    "reach": "Reach {:+}".format,
    "dice": "{:+}d20".format,
    "bought_dice": "{}d20 for each point".format,
    "successes": lambda number: f"{number:+} success{'es' * (abs(number) != 1)}",
    "momentum": "{} bonus Momentum".format,
    "reroll": lambda number: "reroll failed d20s" if number == "failed" else f"reroll {count(number, 'd20')}",
    "together": lambda _: "for all on that side",
    "both_stresses": lambda _: "both Vigor and Resolve come back",
    "reaction_cost": "{:+} Doom to react".format,
    "damage_dice": "{:+} cd".format,
    "damage": "{:+} damage".format,
    "qualities": ", ".join,
    "ignores": lambda names: f"ignores {listed(names)}",
    "reroll_damage": lambda number: f"reroll {count(number, 'damage die', 'damage dice')}",
    "harm": "{:+} Harm".format,
    "spend_costs": lambda prices: listed(f"{titled(name)} costs {price}" for name, price in prices.items()),
    "full_secondary": lambda _: "a Secondary Target takes full damage",
    "armor": "{:+} Armor".format,
    "courage": "{:+} Courage".format,
    "soak": "{:+} soak".format,
    "cover": "{:+} cd of Cover".format,
    "morale": "{:+} cd of Morale".format,
    "harm_at": "a Wound needs {}".format,
    "immune": lambda names: f"immune to {listed(map(titled, names))}",
    "avoid_cost": "{:+} Doom to avoid Stun or Knockdown".format,
    "then": lambda _: "a free attack",
    "recover_vigor": "{} Vigor back".format,
    "recover_resolve": "{} Resolve back".format,
    "fatigue": "{:+} Fatigue".format,
    "doom": "{:+} Doom".format,
    "do": lambda lines: listed(f"`{line}`" for line in lines),
}
_MOMENTS = {
    "test": "on a test",
    "attack": "on an attack",
    "melee": "in melee",
    "ranged": "on a ranged attack",
    "threaten": "on a threat",
    "defend": "on Defend or Protect",
    "retaliate": "on Retaliate",
    "assist": "when helping",
    "cast": "on casting",
    "resist": "when resisting a spell",
    "recover": "on Recover",
    "treat": "on Treat",
    "treat-harm": "when treating Harm",
    "terrain": "on bad ground",
    "surprised": "when resisting surprise",
    "attacked": "when attacked",
    "hit": "when hit",
    "parried": "after winning a Defend with Parry",
    "turn": "in its turn",
    "turn-start": "as its turn starts",
    "enter": "on entering the scene",
    "fatigued": "on suffering Fatigue",
    "sheet": "",
}
_WORDS = {
    "no-guard": "one without Guard",
    "mob": "a mob",
    "object": "an object",
    "wounded": "Wounded",
    "moved": "on the move",
    "bad-ground": "on bad ground",
    "helmsman": "at the helm",
    "melee": "a melee attack",
    "ranged": "a missile",
    "threaten": "a threat",
    "physical": "physical damage",
    "mental": "mental damage",
    "spell": "a spell",
    "siege": "a siege engine",
}


def _any_of(words: tuple[str, ...], lead: str, barring: str) -> str:
    wanted = [_WORDS.get(word, word) for word in words if not word.startswith("not ")]
    barred = [_WORDS.get(word[4:], word[4:]) for word in words if word.startswith("not ")]
    parts = ((lead, wanted), (barring, barred))
    return " ".join(f"{first} {listed(names, 'or')}" for first, names in parts if names)


def effects(row: Modifier, keys: Container[str] = EFFECTS) -> str:
    return ", ".join(phrase(getattr(row, key)) for key, phrase in _PHRASES.items() if key in row.given and key in keys)


def occasion(row: Modifier) -> str:
    """When it holds, as far as the app can tell."""
    # Soak and immunity say their own moment.
    plain = {"test": bool(row.skills), "hit": not row.given & EFFECTS - AGAINST_A_BLOW and not row.with_}
    moments = [_MOMENTS[moment] for moment in row.on if not plain.get(moment)]
    met = "by" if {"hit", "attacked"}.issuperset(row.on) else "against" if row.on == ("defend",) else "with"
    either: Callable[[tuple[str, ...]], str] = lambda words: listed(words, "or")  # noqa: E731
    skills = either(tuple(map(titled, row.skills)))
    parts = (
        either(tuple(filter(None, moments))),
        skills and f"{'in place of' if row.instead else 'on' if 'test' in row.on else 'with'} {skills}",
        row.except_ and f"other than {either(tuple(map(titled, row.except_)))}",
        _any_of(row.with_, met, f"but not {met}"),
        _any_of(row.against, "against", "but not against"),
        _any_of(row.while_, "while", "while not"),
    )
    return " ".join(part for part in parts if part)


def terms(row: Modifier) -> str:
    """What the GM must judge, and the bearer pay."""
    parts = (row.if_ and f"if {row.if_}", costs.worded(row.cost), row.uses and f"once a {row.uses}")
    return ", ".join(part for part in parts if part)


def _part(row: Modifier) -> str:
    often = "" if not row.repeatable else "repeatable" if row.repeatable is True else f"up to {row.repeatable} times"
    parts = (
        " ".join(filter(None, (effects(row), occasion(row)))) if row.given & EFFECTS else "",
        row.per_focus and f"for each point of {titled(row.per_focus)} Focus",
        row.allies and f"for allies within {row.allies.title()} range",
        terms(row),
        often,
    )
    said = ", ".join(part for part in parts if part)
    return " ".join(filter(None, (said and f"{said[0].upper()}{said[1:]}.", row.text)))


def describe(ability: Ability) -> str:
    rows = ability.rows[:-1] if ability.attack else ability.rows
    parts = [
        *map(_part, rows),
        f"An attack: {ability.attack.build().describe()}." if ability.attack else "",
        f"Fear {ability.fear * ability.factor}." if ability.fear else "",
        *(
            f"{count(rating * ability.factor, 'automatic success', 'automatic successes')} with {titled(name)}."
            for name, rating in ability.inhuman.items()
        ),
    ]
    return (" Or: " if ability.either else " ").join(dict.fromkeys(filter(None, parts)))
