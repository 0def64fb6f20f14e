"""Reads Conan's stat blocks and heroes' sheets from text.

Three attributes, or Vigor and Resolve, tell the game. `Melee 4/3` is Expertise and Focus, but a figure above 5 is a
target number, and `Brawn 12 (1)` is Inhuman Brawn 1. With no tier, someone who has skills or Fortune and no Fields is a
hero, and anyone else a Toughened foe.
"""

import re
from collections.abc import Set

from encounter_tui.engine.preparing.pasting.cleaning import BULLET
from encounter_tui.engine.preparing.pasting.reading import MOST_ITEMS, Headings, Reader, Reading, side_given
from encounter_tui.systems.conan.pasting import attacks, figures, gifts

_TIERS = "minion|toughened|nemesis"
_TAGS = "horror|undead|beast|animal|demon|human"
_CAPTIONS = "attributes?|fields? of expertise|fields|stress (?:&|and) soak|stress|soak|skills?"
_WORDS = {
    "gear": "gear|equipment|belongings|possessions|inventory",
    "languages": "languages?",
    "background": "homeland|caste|archetype|nature|education|story|war story|trait|age|gender|player|appearance",
    "notes": "notes?|description|tactics",
}


class Sheets(Reader):
    signs = figures.SIGNS
    example = "Agility 9, Brawn 10, Willpower 8"
    captions = _CAPTIONS
    ranks = f"{_TIERS}|minions|hero"
    headings = Headings(
        {
            "attacks": "attacks?|weapons?|displays",
            "abilities": "special abilities|special rules|abilities|talents?",
            "powers": "doom spends?",
            "spells": "spells(?: known)?",
            "figures": f"{_CAPTIONS}|armou?r",
            **{key: _WORDS[key] for key in ("gear", "languages", "notes")},
        },
        stops="vigou?r|resolve|armou?r|courage|fortune(?: points)?|gold|xp|renown|agility|awareness",
    )

    def claims(self, labels: Set[str]) -> bool:
        """Other games have INT, Per and Will too."""
        own = labels & {"awareness", "brawn", "coordination", "vigor"}
        return (len(labels) >= 3 and bool(own)) or labels == {
            "vigor",
            "resolve",
        }

    def read(self, reading: Reading) -> None:
        lists = reading.sections(self.headings, "attacks", "abilities", "powers", "spells", "gear", "languages")
        loose = attacks.unheaded(reading)
        for line in reading.take(rf"^(?:{BULLET} )?({_WORDS['background']}) ?[:|] ?([^\n\0]+)", MOST_ITEMS):
            reading.note(line[1].capitalize(), line[2])
        figures.read(reading)
        self._standing(reading)
        attacks.read(reading, [*lists.get("attacks", ()), *loose])
        gifts.abilities(reading, lists.get("abilities", []))
        gifts.spells(reading, lists.get("spells", []))
        gifts.powers(reading, lists.get("powers", []))
        lists |= reading.sections(self.headings, "notes")
        reading.belongings(lists, "languages", "notes")
        reading.take(rf"(?:^|(?<=[\0#{BULLET}]))(?:[ .,;:{BULLET}]*+(?:{_CAPTIONS})\b)+(?=[ :{BULLET}]*+(?:\0|$))", 20)

    def _standing(self, reading: Reading) -> None:
        """A hero, or a foe of some tier."""
        side, table = side_given(reading), reading.table
        for line in reading.take(rf"^(?:(?:tier|type) ?[:|] ?)?\(?((?:{_TIERS})(?:,? (?:{_TAGS})){{0,3}})\)?$"):
            reading.aside += f" {line[1]}"
        tiers = re.findall(rf"\b({_TIERS})s?\b", reading.aside.casefold())
        tags = [word.casefold() for word in re.findall(rf"(?i)\b(?:{_TAGS})\b", reading.aside)]
        mob = re.search(r"(?i)\bmob of ([2-5])\b", reading.aside) if tiers in ([], ["minion"]) else None
        reading.aside = reading.aside.replace(mob[0], "") if mob else reading.aside
        reading.aside = re.sub(rf"(?i)\b(?:(?:{_TIERS})s?|{_TAGS})\b", "", reading.aside)
        if tiers or mob:
            reading.put("tier", tiers[0] if tiers else "minion")
            reading.guessed += [f"{tiers[0].title()}, the first of the tiers given"] if len(set(tiers)) > 1 else []
        elif not side and "fields" not in table and ("skills" in table or "fortune" in table):
            reading.put("side", "heroes")
            reading.guessed.append('A hero, having no tier or Fields. For a foe, write "(Nemesis)" after the name')
        elif side != "heroes":
            reading.put("tier", "toughened")
            reading.guessed.append('Toughened. Write "(Minion)", "(Nemesis)" or "(hero)" after the name if not')
        if mob:
            reading.put("mob", int(mob[1]))
        if tags:
            reading.put("tags", list(dict.fromkeys(tags)))
        sort = "hero" if table["side"] == "heroes" else ""
        reading.read.insert(0, ("Is", ", ".join(filter(None, (sort, table.get("tier"), mob and mob[0], *tags)))))
