"""One actor on its way to a stat block, with an account of what was guessed and what was left out."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.conform import Conformer
from encounter_tui.engine.names import fold, fold_key, spelled
from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.text import listed, printable
from encounter_tui.systems.conan.sheet.qualities import RATED, UNRATED
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTE_OF, ATTRIBUTES, FIELDS

TIERS = ("minion", "toughened", "nemesis")
_RANGES = ("close", "medium", "long")
_QUALITIES = {fold(name): name for name in (*RATED, *UNRATED)}
_QUALITY = re.compile(
    rf"(?:{'|'.join(re.sub('[ -]', '[ -]?', name) for name in _QUALITIES.values())})(?: ?[:(]? ?[0-9]{{1,2}}\)?)?",
    re.IGNORECASE,
)
_ORDER = (
    *("name", "side", "tier", "mob", "followers", "vigor", "resolve", "armor", "courage", "fortune"),
    *("structure", "breaks", "soak", "crew", "qualities", "engines", "stations"),
    *("attributes", "inhuman", "fields", "skills", "attacks", "now", "tags", "notes"),
)


def unique(name: str, taken: Iterable[str]) -> str:
    name, folded = name[: limits.NAME - 7].strip(), set(map(fold, taken))
    return next(each for n in count(1) if fold(each := name if n == 1 else f"{name} ({n})") not in folded)


class Sheet:
    def __init__(self, actor: Node) -> None:
        self.actor = actor
        self.cast = "combatants"
        self.table: dict[str, Any] = {"name": actor["name"].text}
        self.guessed: list[str] = []
        self.left_out: list[str] = []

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

    def attack(self, name: str, kind: str, reach: Node, damage: int | None, qualities: Iterable[str]) -> None:
        name = unique(name if fold(name) else kind.title(), (each["name"] for each in self.table.get("attacks", ())))
        attack: dict[str, Any] = {"name": name, "kind": kind}
        if kind != "melee":
            attack["range"] = reach.word if reach.word in _RANGES else "close"
            self.guessed += [] if reach.word in _RANGES else [f"{name}: Close range{_instead(reach)}"]
        elif found := re.fullmatch(r"(?:reach[ -]?)?([1-9])(?:\.0)?", reach.word):
            attack["reach"] = int(found[1])
        else:
            attack["reach"] = 1 if reach.word in ("0", "reach-0") else 2
            self.guessed.append(f"{name}: Reach {attack['reach']}{_instead(reach)}")
        if damage is None:
            self.left_out.append(f"{name}: its damage, which is asked for in play")
        else:
            attack["damage"] = damage
        if known := list(self._qualities(name, qualities)):
            attack["qualities"] = known
        self.add("attacks", attack)

    def _qualities(self, attack: str, texts: Iterable[str]) -> Iterator[str]:
        for text in filter(None, map(str.strip, texts)):
            word, rating = fold(re.sub(r"[0-9():]", "", text)), re.findall("[0-9]+", text)
            name = _QUALITIES.get(word) or _QUALITIES.get(word.removesuffix("x"))
            if name is None or len(rating) > 1 or (rating and len(rating[0]) > 2):
                self.left_out.append(f'{attack}: the quality "{text[:60]}"')
            elif name not in RATED:
                yield name
            elif rating and int(rating[0]):
                yield f"{name} {int(rating[0])}"
            else:
                self.guessed.append(f"{attack}: {name} 1, since it has no rating")
                yield f"{name} 1"

    def note(self, item: Node) -> None:
        self.add("notes", ": ".join(filter(None, (item["name"].text, item.payload["description"].prose))))

    def pass_over(self, items: list[Node], used: Iterable[str]) -> None:
        """Reports the items, and the parts of the actor, that a fight has no use for."""
        if items:
            named = (f"{item['name'].text or 'unnamed'} ({item['type'].text or 'no type'})" for item in items)
            self.left_out.append(f"items: {listed(named, most=20)}")
        parts = self.actor.payload.parts()
        if spare := [printable(key) for key, node in parts.items() if key not in used and _holds_any(node.raw)]:
            self.left_out.append(f"other parts of the sheet: {listed(spare, most=20)}")

    def finish(self, kind: type[StatBlock]) -> None:
        """Takes out any value that an encounter file may not have, so that what is written always loads."""
        conformer = Conformer()
        conformer.record(self.table, kind)
        for problem in reversed(conformer.problems):
            holder: Any = self.table
            for part in problem.path[:-1]:
                holder = holder[part]
            del holder[problem.path[-1]]
            self.left_out.append(f"{holder.get('name', problem.path[0])}: {problem.message.removesuffix('.')}")
        self.table = {key: self.table[key] for key in _ORDER if self.table.get(key) not in (None, {}, [])}
        self.guessed, self.left_out = list(dict.fromkeys(self.guessed)), list(dict.fromkeys(self.left_out))


def typed_qualities(text: str) -> Iterator[str]:
    """The qualities in a string that was typed by hand, with any marks between them or none."""
    for part in re.split(r"[,;/|&+]|\.(?![0-9])|\band\b", text):
        if not _QUALITY.sub("", part).strip():
            yield from _QUALITY.findall(part)
        elif fold(part) not in ("", "none", "–", "—"):
            yield part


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
