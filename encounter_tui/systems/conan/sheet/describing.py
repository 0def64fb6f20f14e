"""An ability in words, made from its keys."""

import re
from collections.abc import Callable, Container
from functools import lru_cache
from typing import Any

import msgspec

from encounter_tui.engine.text import count, listed, titled
from encounter_tui.systems.conan.sheet import costs
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.modifiers import AGAINST_A_BLOW, EFFECTS, Modifier, Rows
from encounter_tui.systems.conan.sheet.qualities import QUALITIES

_PHRASES: dict[str, Callable[[Any], str]] = {
    "instead": lambda skill: f"use {titled(skill)}",
    "difficulty": "{:+} difficulty".format,
    "at_least": "never below D{}".format,
    "range_penalty": "{:+} to the range penalty".format,
    "reach": "Reach {:+}".format,
    "dice": "{:+}d20".format,
    "bought_dice": "each Momentum or Doom buys {}d20".format,
    "successes": lambda number: f"{number:+} success{'es' * (abs(number) != 1)}",
    "momentum": "{} bonus Momentum".format,
    "reroll": lambda number: "reroll failed d20s" if number == "failed" else f"reroll {count(number, 'd20')}",
    "together": lambda _: "whoever on that side rolled them",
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
    "harm_at": "a Wound needs {} damage".format,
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
    "unarmed": "bare hands",
    **{kind: f"a {kind}" for kind in ("beast", "horror", "hero", "minion", "nemesis")},
    **{name: f"{'an' if name[0] in 'AEIOU' else 'a'} {name} weapon" for name in QUALITIES},
}
_CLAUSES = frozenset(("bought_dice", "spend_costs", "full_secondary", "both_stresses", "reaction_cost", "qualities"))
"""Effects that would run into the occasion if it followed them."""
_MENDING = frozenset(("healing", "counsel", "craft"))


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
    whom = "on" if row.skills and _MENDING.issuperset(row.skills) else "against"
    parts = (
        either(tuple(filter(None, moments))),
        skills and f"{'in place of' if row.instead else 'on' if 'test' in row.on else 'with'} {skills}",
        row.except_ and f"other than {either(tuple(map(titled, row.except_)))}",
        _any_of(row.with_, met, f"except {met}"),
        _any_of(row.against, whom, f"except {whom}"),
        _any_of(row.while_, "while", "while not"),
    )
    return " ".join(part for part in parts if part)


def terms(row: Modifier) -> str:
    """What the GM must judge, and the bearer pay."""
    parts = (row.if_ and f"if {row.if_}", costs.worded(row.cost), row.uses and f"once a {row.uses}")
    return ", ".join(part for part in parts if part)


def _deed(row: Modifier) -> str:
    """What it does and when. An effect that is short comes first, since a narrow list shows only the start."""
    does, when = effects(row), occasion(row)
    if row.instead and row.skills:
        swap = f" in place of {listed(map(titled, row.skills), 'or')}"
        does = does.replace(titled(row.instead), titled(row.instead) + swap, 1)
        when = " ".join(f" {when}".replace(swap, "").split())
    if row.qualities:
        does = does.replace(", ".join(row.qualities), f"the blow gains {listed(row.qualities)}")
    leads = "test" not in row.on if row.instead else row.given & _CLAUSES or len(row.given & EFFECTS) > 1
    return f"{when}: {does}" if when and leads else f"{does} {when}".strip().replace(" except ", ", except ")


def _sentence(*parts: str | None) -> str:
    said = ", ".join(filter(None, parts))
    return said and f"{said[0].upper()}{said[1:]}."


def _part(row: Modifier) -> str:
    deed = _deed(row) if row.given & EFFECTS else ""
    deed += f" for each point of {titled(row.per_focus)} Focus" if row.per_focus else ""
    deed += f" for allies within {row.allies.title()} range" if row.allies else ""
    price = re.sub(r"\b(Free|Minor|Standard)\b", r"a \1 action", costs.worded(row.cost))
    often = "" if not row.repeatable else "repeatable" if row.repeatable is True else f"up to {row.repeatable} times"
    sentences = (
        _sentence(deed.strip(), row.if_ and f"if {row.if_}"),
        _sentence(price and f"costs {price}", row.uses and f"once a {row.uses}", often),
        row.text,
    )
    return " ".join(filter(None, sentences))


def _untwinned(rows: Rows) -> Rows:
    """A part for when the app knows a thing, and its twin for when the GM must judge the same, are told as one."""
    for known in (row for row in rows if len(row.while_) == 1):
        state = known.while_[0]
        for judged in (row for row in rows if row.if_.startswith(_WORDS.get(state, state))):
            barring = all(word.startswith("not ") for word in judged.while_)
            if barring and _part(judged.but(if_="", while_=())) == _part(known.but(while_=())):
                return tuple(row.but(while_=()) if row is judged else row for row in rows if row is not known)
    return rows


def describe(ability: Ability) -> str:
    # A sheet in view asks at every key. An ability holds dicts, so its JSON is what can be looked up.
    return _described(msgspec.json.encode(ability))


@lru_cache(maxsize=256)
def _described(encoded: bytes) -> str:
    ability = msgspec.json.decode(encoded, type=Ability)
    rows = ability.rows[:-1] if ability.attack else ability.rows
    parts = [
        *map(_part, _untwinned(rows)),
        f"An attack: {ability.attack.build().describe()}." if ability.attack else "",
        f"It causes Fear {ability.fear * ability.factor}." if ability.fear else "",
        *(
            f"{count(rating * ability.factor, 'automatic success', 'automatic successes')} with {titled(name)}."
            for name, rating in ability.inhuman.items()
        ),
    ]
    return (" Or: " if ability.either else " ").join(dict.fromkeys(filter(None, parts)))
