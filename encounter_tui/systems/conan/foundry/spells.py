"""Spells of the main `conan2d20` system. Their figures are read, and what they do stays in words."""

import re
from collections.abc import Iterable
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import read_value
from encounter_tui.engine.names import fold
from encounter_tui.engine.preparing.fitting import Names
from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.engine.text import listed
from encounter_tui.systems.conan.files import spell_lists
from encounter_tui.systems.conan.foundry import prose
from encounter_tui.systems.conan.foundry.sheet import Sheet, known_as
from encounter_tui.systems.conan.sheet.spells import Span

_DIFFICULTIES = ("simple", "average", "challenging", "daunting", "dire", "epic")
_PLAIN = re.compile(r"(?:[a-z]+ \(d|d)?([0-9]{1,2})(?:\.0|\)| ?resolve| ?momentum| ?m)?\.?")
_AT_ONCE = ("", "instant", "instantaneous", "immediate", "none")
_KEYS = (("name", "label", "type"), ("effect", "description", "text"), ("cost", "momentum", "difficulty"))
"""Where an effect may keep its name, its words and its figure."""
_MOST_EFFECTS = 20


def take(sheet: Sheet, items: Iterable[Node]) -> None:
    names, words = Names(), []
    for item in items:
        name, data = names.new(item["name"].text if fold(item["name"].text) else "Spell"), item.payload
        known = known_as(name, sheet.shelf.entries(spell_lists.COLLECTION))
        spell: dict[str, Any] = {"name": name} | ({"from": known} if known else {})
        said = [prose.words(data["description"])]
        for key, most in (("difficulty", 20), ("cost", 100)):
            if data[key].value or not known:
                spell[key] = _figure(sheet, f"{name}: {key}", data[key], most, said)
        spell |= _duration(data["duration"].value.text, said)
        spell |= {"text": text} if (text := " ".join(filter(None, said))) else {}
        spell |= {"spends": spends} if (spends := _effects(sheet, name, data["effects.momentum"], "cost")) else {}
        if others := _effects(sheet, name, data["effects.alternative"], "difficulty"):
            spell["alternatives"] = others
        sheet.add("spells", spell)
        sheet.guessed += [f"the library's rules for {known}, going by the name"] if known else []
        words += [] if known else [name]
    if words:
        sheet.left_out.append(f"any range, damage and effects of {listed(words, most=40)}, kept as words to remind you")


def _figure(sheet: Sheet, what: str, node: Node, most: int, said: list[str]) -> int:
    """A number, or words such as `Average (D1)`. Words that say more than the number are added to `said`."""
    given = node.value
    if given.word in _DIFFICULTIES:
        return _DIFFICULTIES.index(given.word)
    if (plain := _PLAIN.fullmatch(given.word)) and int(plain[1]) <= most:
        return int(plain[1])
    first = re.search("[0-9]{1,3}", given.word)
    guess = min(int(first[0]), most) if first else 1
    why = f'for "{given.text[:40]}"' if given.text else "since none is given"
    sheet.guessed.append(f"{what} {guess}, {why}")
    said += [f"{what.rpartition(': ')[2].title()}: {given.text.removesuffix('.')}."] if given.text else []
    return guess


def _duration(given: str, said: list[str]) -> dict[str, str]:
    given = given.removesuffix(".")
    if fold(given) in _AT_ONCE:
        return {}
    try:
        return {"lasts": read_value(re.sub("^1 (?=scene|day)", "", given.casefold()), Span, "lasts")}
    except Refusal:
        said.append(f"Duration: {given}.")
        return {}


def _effects(sheet: Sheet, spell: str, given: Node, figure: str) -> list[dict[str, Any]]:
    """Momentum spends, each with a cost; or alternatives, each with a difficulty."""
    entries = [each for each in (given.parts().values() or given.each()) if each.text or any(each.parts().values())]
    if len(entries) > _MOST_EFFECTS:
        sheet.left_out.append(f"{spell}: all but the first {_MOST_EFFECTS} of {given.path}")
    names, found = Names(), []
    for entry in entries[:_MOST_EFFECTS]:
        title, text, price = (next(filter(None, (entry[key] for key in keys)), Node(None)) for keys in _KEYS)
        name = names.new(title.text if fold(title.text) else "Spend" if figure == "cost" else "Other use")
        said = [prose.words(entry if entry.text else text)]
        effect: dict[str, Any] = {"name": name}
        # An alternative with no difficulty of its own has the spell's.
        if price or figure == "cost":
            effect[figure] = _figure(sheet, f"{spell}, {name}: {figure}", price, 20, said)
        if figure == "cost" and re.search(r"repeatable|[0-9] ?(?:r\b|\+)", price.value.word):
            effect["repeatable"] = True
        found.append(effect | ({"text": words} if (words := " ".join(filter(None, said))) else {}))
        read = (title.path, text.path, price.path)
        if spare := [key for key, node in entry.parts().items() if node and node.path not in read]:
            sheet.left_out.append(f"{spell}, {name}: its {listed(Node(key).text[:40] for key in spare)}")
    return found
