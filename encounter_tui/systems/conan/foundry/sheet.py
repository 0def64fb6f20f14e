"""One actor on its way to a stat block, with an account of what was guessed and what was left out."""

import re
from collections.abc import Iterable
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Problem
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import fold, fold_key, spelled
from encounter_tui.engine.preparing.fitting import Names, problems_in
from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.text import count, listed, printable, titled
from encounter_tui.systems.conan.figures.people import STARTING_FORTUNE
from encounter_tui.systems.conan.foundry import qualities
from encounter_tui.systems.conan.sheet.qualities import IMPROVISED
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTE_OF, ATTRIBUTES, FIELDS
from encounter_tui.systems.conan.sheet.weapons import SKILL_FOR

TIERS = ("minion", "toughened", "nemesis")
_RANGES = ("close", "medium", "long")
_BARE_HANDED = re.compile(r"unarmed|improvis|\bfists?\b|\bpunch|\bbrawl|\bkick|mains? nues?|sans arme|waffenlos|desarm")
_ORDER = (
    *("name", "side", "tier", "mob", "followers", "vigor", "resolve", "armor", "courage", "fortune"),
    *("structure", "breaks", "soak", "crew", "qualities", "maneuver", "engines", "stations"),
    *("attributes", "inhuman", "fields", "skills", "attacks", "abilities", "powers", "spells", "now", "tags"),
    *("xp", "gold", "renown", "gear", "notes"),
)


class Sheet:
    def __init__(self, actor: Node, shelf: Shelf) -> None:
        self.actor = actor
        self.shelf = shelf
        self.cast = "combatants"
        self.table: dict[str, Any] = {"name": actor["name"].text}
        self.guessed: list[str] = []
        self.left_out: list[str] = []
        self._attack_names = Names()

    def number(self, node: Node, owner: str = "") -> int | None:
        """None for a blank. Anything else that is no whole number is reported."""
        node = node.value
        if found := re.fullmatch(r"([+-]?[0-9]{1,6})(?:\.0{1,2})?", node.text):
            return int(found[1])
        if node and (node.text or not isinstance(node.raw, str)):
            self.left_out.append(f'{owner}{node.path}: "{node.text[:40] or "..."}" is not a whole number')
        return None

    def put(self, key: str, value: object, under: str = "") -> None:
        """A blank or a 0 is every key's default."""
        if value:
            (self.table.setdefault(under, {}) if under else self.table)[spelled(key)] = value

    def add(self, key: str, value: object) -> None:
        self.table.setdefault(key, []).append(value)

    def score(self, attribute: str) -> int | None:
        score: int | None = self.table.get("attributes", {}).get(attribute)
        return score

    def rating(self, skill: str) -> str:
        """As a file writes it, whether it is listed or follows from a Field. Empty if it cannot be told."""
        if own := self.table.get("skills", {}).get(spelled(skill)):
            return str(own)
        field = next(self.table.get("fields", {}).get(name, 0) for name, skills in FIELDS.items() if skill in skills)
        return f"{score + field}/{field}" if (score := self.score(ATTRIBUTE_OF[skill])) else ""

    def attributes(self, given: dict[str, Node]) -> None:
        for name, node in given.items():
            if (score := self.number(node)) and not 1 <= score <= 30:
                self.left_out.append(f"{name} {score}: an attribute is from 1 to 30")
            else:
                self.put(name, score, "attributes")
            self.put(name, self.number(node["inhuman"]), "inhuman")
        if lacking := [name for name in ATTRIBUTES if not self.score(name)]:
            self.left_out.append(f"{listed(lacking)}: not given, so a skill that needs one is asked for in play")

    def skill(self, name: str | None, node: Node) -> None:
        """A hero's, by its Expertise and Focus. An untrained one follows from its attribute."""
        expertise, focus = (self.number(node[part]) or 0 for part in ("expertise", "focus"))
        if (expertise or focus) and name and (score := self.score(ATTRIBUTE_OF[name])):
            self.put(name, f"{score + expertise}/{focus}", "skills")
        elif expertise or focus:
            self.left_out.append(f"{node.path}: {'its attribute is not given' if name else 'not a known skill'}")

    def hero(self, fortune: Node) -> None:
        self.table |= {"side": "heroes", "fortune": self.number(fortune)}
        if self.actor["type"].word == "npc":
            self.guessed.append("a hero, since it has a hero's skills, although Foundry lists it as an NPC")
        if self.table["fortune"] is None:
            self.guessed.append(f"Fortune {STARTING_FORTUNE}, since none is given")

    def field(self, name: str | None, node: Node) -> None:
        if (rating := self.number(node)) and name in FIELDS and "attributes" in self.table:
            self.put(name, rating, "fields")
        elif rating:
            self.left_out.append(f"{node.path}: {'no attributes are given' if name in FIELDS else 'not a known Field'}")

    def tier(self, words: Iterable[str]) -> None:
        found = next((word for word in words if word in TIERS), None)
        if not found:
            self.guessed.append("Toughened, since no tier is given")
        self.table |= {"side": "foes", "tier": found or "toughened"}

    def stress(self, key: str, stored: Node) -> None:
        self.put(key, self.number(stored))
        if key not in self.table and self.score("brawn" if key == "vigor" else "willpower"):
            self.guessed.append(f"{key.title()} follows from the attributes, since none is given")

    def attack(self, item: Node, kind: str, damage: int | None, typed: Iterable[str], skill: str = "") -> None:
        name, reach = item["name"].text, item.payload["range"]
        name = self._attack_names.new(name if fold(name) else kind.title())
        found = qualities.read((item.payload["size"].value.text, *typed))
        if found.mental and kind != "threaten" and self.cast != "ships":
            skill, kind = SKILL_FOR[kind], "threaten"
            self.guessed.append(f"{name}: a threat made with {titled(skill)}, since its damage is mental")
        elif found.mental and kind != "threaten":
            self.left_out.append(f'{name}: the quality "Mental"')
        attack: dict[str, Any] = {"name": name, "kind": kind}
        if skill not in ("", SKILL_FOR[kind]):
            attack["skill"] = spelled(skill)
        if kind != "melee":
            attack["range"] = reach.word if reach.word in _RANGES else "close"
            self.guessed += [] if reach.word in _RANGES else [f"{name}: Close range{_instead(reach)}"]
        elif number := re.fullmatch(r"(?:reach[ -]?)?([1-9])(?:\.0)?", reach.word):
            attack["reach"] = int(number[1])
        else:
            attack["reach"] = 1 if reach.word in ("0", "reach-0") else 2
            self.guessed.append(f"{name}: Reach {attack['reach']}{_instead(reach)}")
        if damage is None:
            self.left_out.append(f"{name}: its damage, which is asked for in play")
        else:
            attack["damage"] = damage
        attack |= {"size": found.size} if found.size else {}
        attack |= {"qualities": list(found.named.values())} if found.named else {}
        self.guessed += [f"{name}: {each}" for each in found.guessed]
        self.left_out += [f"{name}: {each}" for each in found.left_out]
        self.add("attacks", attack)

    def arm(self) -> None:
        """The first attack is the one that a key makes, so a real weapon goes before fists, shields and threats."""
        attacks, hero = self.table.get("attacks", []), self.table["side"] == "heroes"
        real = [each for each in attacks if each["kind"] != "threaten" and not _is_makeshift(each)]
        first = attacks[0] if real else None
        if first is None or first is real[0]:
            return
        # A beast's fists, or a ghost's wail, may well be its best.
        if hero or (first["kind"] == real[0]["kind"] and first.get("damage", 0) <= real[0].get("damage", 0)):
            self.table["attacks"] = [*real, *(each for each in attacks if each not in real)]
            self.guessed.append(f"{real[0]['name']} is the usual attack, and not {first['name']}")

    def tags(self, given: Iterable[str]) -> None:
        words = [word[:40].strip() for word in given if fold(word[:40]) and word not in TIERS]
        self.put("tags", list(dict.fromkeys(words)))

    def pass_over(self, items: list[Node], used: Iterable[str]) -> None:
        """Reports the items, and the parts of the actor, that a fight has no use for."""
        if lost := sum(isinstance(item.raw, str) for item in items):
            self.left_out.append(f"{count(lost, 'item')} that it lists by id, which the file does not hold")
        if items := [item for item in items if not isinstance(item.raw, str)]:
            named = (f"{item['name'].text or 'unnamed'} ({item['type'].text or 'no type'})" for item in items)
            self.left_out.append(f"items: {listed(named, most=20)}")
        if effects := [each for each in self.actor["effects"].each() if not each["disabled"].true]:
            named = ((each["name"] or each["label"]).text or "unnamed" for each in effects)
            self.left_out.append(f"active effects: {listed(named, most=20)}")
        parts = self.actor.payload.parts()
        if spare := [printable(key) for key, node in parts.items() if key not in used and _holds_any(node.raw)]:
            self.left_out.append(f"other parts of the sheet: {listed(spare, most=20)}")

    def finish(self, kind: type[StatBlock]) -> None:
        """Takes out any value that an encounter file may not have, so that what is written always loads."""
        self.table = {key: self.table[key] for key in _ORDER if self.table.get(key) not in (None, {}, [])}
        for key, value in self.table.items():
            if isinstance(value, list) and len(value) > limits.ITEMS:
                self.left_out.append(f"{key}: all but the first {limits.ITEMS}")
                del value[limits.ITEMS :]
        while problems := problems_in(self.table, kind, self.shelf):
            for problem in reversed(problems):
                self._take_out(problem)
        self.table = {key: value for key, value in self.table.items() if value not in ({}, [])}
        self.guessed, self.left_out = list(dict.fromkeys(self.guessed)), list(dict.fromkeys(self.left_out))

    def _take_out(self, problem: Problem) -> None:
        if not problem.path:
            raise Refusal("bad-file", f"{self.table['name']} cannot be imported: {problem.message}")
        holder: Any = self.table
        for part in problem.path[:-1]:
            holder = holder[part]
        owner = holder.get("name") if isinstance(holder, dict) else None
        del holder[problem.path[-1]]
        self.left_out.append(f"{owner or problem.path[0]}: {problem.message.removesuffix('.')}")


def is_makeshift(name: str, named: Iterable[str]) -> bool:
    """Whether an attack is bare hands, whatever comes to hand, or a shield, by its name and its qualities' names."""
    return bool(_BARE_HANDED.search(name.casefold()) or {IMPROVISED, "Shield"}.intersection(named))


def _is_makeshift(attack: dict[str, Any]) -> bool:
    return is_makeshift(attack["name"], (each.split()[0] for each in attack.get("qualities", ())))


def known_as(key: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if fold_key(name) == fold_key(key)), None)


def _instead(given: Node) -> str:
    return f', in place of "{given.text[:40]}"' if given.text else ", since none is given"


def _holds_any(raw: object) -> bool:
    waiting = [raw]
    for each in waiting:
        if isinstance(each, dict | list):
            waiting += each.values() if isinstance(each, dict) else each
        elif each and each != "0":
            return True
    return False
