"""Abilities, spells and Doom spends, from text."""

import re
from contextlib import suppress
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import conformed
from encounter_tui.engine.names import fold, fold_key
from encounter_tui.engine.preparing.fitting import unique
from encounter_tui.engine.preparing.pasting import lists
from encounter_tui.engine.preparing.pasting.cleaning import flowed, recased
from encounter_tui.engine.preparing.pasting.reading import Reading
from encounter_tui.systems.conan.files import ability_lists, recalling, spell_lines, wording
from encounter_tui.systems.conan.pasting import calls
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.describing import describe
from encounter_tui.systems.conan.sheet.spells import Spell

_COST = re.compile(r"\b([0-9]{1,2}|an?|one|two|three|four|five) (?:points? of )?doom\b", re.IGNORECASE)
_HARDSHIP = "cold|disease|fear|heat|pain|poison"
_INURED = re.compile(rf"(?i)inured to \(?(?:{_HARDSHIP})(?:(?:,?\s(?:and|&)\s|,\s)(?:{_HARDSHIP})\b(?! [0-9]))*+\)?")
_WHEN = {
    "turn": "on a key",
    "turn-start": "as its turn starts",
    "enter": "on entering",
    "attacked": "when attacked",
    "hit": "when hit",
    "terrain": "at bad ground",
    **dict.fromkeys(("attack", "melee", "ranged", "threaten"), "when attacking"),
}
_RANK = re.compile(r"(?i)(.{1,80}?)(?: ?\(? ?(?:rank |x)?[0-9]{1,2}\)?)?(?: ?\([^()]+\))?")


def _entries(reading: Reading, texts: list[str]) -> list[tuple[str, str]]:
    found = lists.entries([flowed(item) for text in texts for item in lists.items(text)])
    return [(recased(name), words) for name, words in reading.capped(found)]


def abilities(reading: Reading, texts: list[str]) -> None:
    """Those in the library act by themselves. The others are reminders."""
    known = set(map(fold_key, reading.shelf.entries(ability_lists.COLLECTION)))
    alive: dict[str, str] = {}
    unknown = []
    for name, words in _entries(reading, [_INURED.sub(_each_inured, text) for text in texts]):
        if not (ability := _known(reading, name, known)):
            unknown.append((name, words))
        elif alive.setdefault(fold(ability.name), written := ability_lists.written(ability)) != written:
            reading.puzzle(f"{name}, as well as {alive[fold(ability.name)]}. {words}")
        else:
            reading.note(ability.name, words)
            if words:  # they may be the GM's own, for something else of that name
                reading.show(f"{ability.name} acts as the library's", describe(ability))
    reading.put("abilities", list(alive.values()))
    reading.show("Abilities", *alive.values())
    taken = {*known, *map(fold_key, alive)}
    for name, words in unknown:
        _reminder(reading, name, words, taken)


def _reminder(reading: Reading, name: str, words: str, taken: set[str]) -> None:
    """It comes up at the moment that its words suggest. With no such moment, it is a line on the sheet."""
    attacks = [each["name"] for each in reading.table.get("attacks", ()) if isinstance(each, dict)]
    when = recalling.moment(words, attacks, hero=reading.table["side"] == "heroes")
    line = f"{name}: {words}" if words else name
    if when.get("on") == "sheet" or not fold_key(name) or fold_key(name) in taken or len(name) > limits.NAME:
        reading.add("talents", line)
        reading.show("Reminder", line)
        return
    taken.add(fold_key(name))
    reading.add("abilities", {"name": name, **when, "text": words})
    reading.show(f"Reminder, {_WHEN.get(when.get('on', ''), 'at its rolls')}", line)


def _each_inured(found: re.Match[str]) -> str:
    """`Inured to Cold, Fear and Pain` is three."""
    return ", ".join(f"Inured to {what}" for what in re.findall(_HARDSHIP, found[0], re.IGNORECASE))


def _known(reading: Reading, name: str, known: set[str]) -> Ability | None:
    bare = _RANK.fullmatch(name)
    if fold_key(name) not in known and not (bare and fold_key(bare[1]) in known):
        return None
    try:
        ability = ability_lists.named(name, reading.shelf)
    except Refusal as refusal:
        reading.guessed.append(f'"{name}" is only a reminder. {refusal.message.removesuffix(".")}')
        return None
    if ability.has_ranks and not re.search("[0-9]", name):
        reading.guessed.append(f"{ability.name} has rank 1, as none is given")
    return ability


def spells(reading: Reading, texts: list[str]) -> None:
    known = {fold_key(name): name for name in reading.shelf.entries("spells")}
    alive: dict[str, Any] = {}
    for name, words in _entries(reading, texts):
        if spell := known.get(fold_key(name)):
            alive[spell] = spell
            reading.note(spell, words)
        elif own := _castable(f"{name}: {words}"):
            alive[own["name"]] = own
        else:
            reading.add("talents", line := f"{name} (a Sorcery spell){': ' * bool(words)}{words}")
            reading.show("Reminder", line)
            reading.guessed.append(f"{name} is only a reminder. To cast it, write it like {name}: D1, 2 Resolve, 3 cd")
    reading.put("spells", list(alive.values()))
    reading.show("Spells", *alive)


def _castable(line: str) -> dict[str, Any] | None:
    if spell := spell_lines.read_spell(line):
        with suppress(Refusal):
            conformed(spell, Spell)
            return spell
    return None


def powers(reading: Reading, texts: list[str]) -> None:
    for typed, words in _entries(reading, texts):
        cost = _COST.search(typed) or re.search(r"\(([0-9]{1,2})\)", typed) or _COST.search(words)
        name = re.sub(r"(?i) ?\((?:[0-9]{1,2}|\w+ doom)\)", "", typed)
        if not fold(name) or len(name.split()) > 8:
            reading.puzzle(f"{typed} {words}")
            continue
        name = unique(name, (each["name"] for each in reading.table.get("powers", ())))
        power: dict[str, Any] = {"name": name, "cost": 1}
        if not cost:
            reading.guessed.append(f"{name} costs 1 Doom, as no cost is given")
        else:
            power["cost"] = wording.amount(cost[1])
            if len({each.casefold() for each in _COST.findall(words)}) > 1:
                reading.guessed.append(f"{name} costs {power['cost']} Doom, the first of the costs given")
        if call := calls.called_for(words):
            power["do"] = [call]
            reading.guessed.append(f"{name} calls for `{call.replace('{self}', 'it')}`, going by its words")
        reading.add("powers", power | ({"text": words} if words else {}))
        reading.show("Doom spend", f"{name} for {power['cost']}{': ' * bool(words)}{words}")
