"""Talents, special abilities and Doom spends: the library's by their names, and the rest as reminders and powers."""

import re
from collections.abc import Iterable
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import fold, fold_key
from encounter_tui.engine.preparing.fitting import Names
from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.engine.text import listed
from encounter_tui.systems.conan.files import ability_lists, recalling
from encounter_tui.systems.conan.foundry import prose
from encounter_tui.systems.conan.foundry.sheet import Sheet
from encounter_tui.systems.conan.sheet.abilities import MOST_RANKS, Ability

_DOOM_TITLE = re.compile(r"doom(?: spends?)? ?[:–—-] ?(?=\S)| ?\((?:doom(?: spend)?|\w+\+? doom)\)$", re.IGNORECASE)
_FAMILY = re.compile(r"(inured to|inured|inhuman)\b[ :(]*([^()]+?)\)?(?: \(?([0-9]{1,2})\)?)?", re.IGNORECASE)
_NAME = re.compile(r"(.+?)(?: ?\(?(?:\brank |\bx|(?<=[^\W\d])|\b)([0-9]{1,2})\)?| \(?x\)?)?(?: ?\((.+)\))?", re.I)


def take(sheet: Sheet, items: Iterable[Node]) -> None:
    """After the attacks, which a reminder may name."""
    gifts = _Gifts(sheet)
    for item in items:
        gifts.take(item)
    gifts.finish()


class _Gifts:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.hero = sheet.table["side"] == "heroes"
        self.library = {fold_key(name): name for name in sheet.shelf.entries(ability_lists.COLLECTION)}
        self.known: dict[str, Ability] = {}
        self.reminders: list[dict[str, Any]] = []
        self.powers = Names()

    def take(self, item: Node) -> None:
        title, data = item["name"].text, item.payload
        text, sort = prose.words(data["description"]), data["actionType"].word
        if len(title) > limits.NAME:
            title, text = title[: limits.NAME - 7].strip(), f"{title} {text}".strip()
        title = title.rstrip(" .:") if fold(title.rstrip(" .:")) else "Unnamed"
        rank = self.sheet.number(data["rank"], f"{title}: ") or 0
        names = _several(title)
        known = {name for name in names if self._by_name(name, rank, text)}
        if known and text:
            self.sheet.add("notes", f"{title}: {text}")
        untyped = not (sort or self.hero or item["type"].word == "talent")
        if not known and (sort == "doom" or _DOOM_TITLE.search(title) or (untyped and prose.spends_doom(text))):
            self._power(title, text, sure=sort == "doom" or bool(_DOOM_TITLE.search(title)))
        elif not known:
            self._reminder(f"{title} {rank}" if rank > 1 else title, text)
        else:
            for name in names:
                if name not in known:
                    self._reminder(name, text)
            if sort == "doom":
                self.sheet.guessed.append(f"{title}: the library's ability, although it is listed as a Doom spend")

    def _by_name(self, title: str, rank: int, text: str) -> bool:
        """Takes the library's ability of this name, if it has one."""
        found = _NAME.fullmatch(title)
        name, given, label = (title, "", "") if fold_key(title) in self.library or not found else found.groups("")
        if fold_key(name) not in self.library:
            return False
        try:
            ability = ability_lists.named(self.library[fold_key(name)], self.sheet.shelf)
        except Refusal as refusal:
            self.sheet.left_out.append(f"{title}: your library's entry. {refusal.message.removesuffix('.')}")
            return False
        recovers = re.fullmatch(r"(vigou?r|resolve) ?([0-9]{1,2})?|([0-9]{1,2}) (vigou?r|resolve)", label.casefold())
        if recovers and ability.recover_vigor:
            given, label = given or recovers[2] or recovers[3], ""
        rank = self._rank(ability, int(given or 0) or rank, text)
        if recovers and ability.recover_vigor and "resolve" in recovers[0]:
            own = {"on": "turn-start", "recover_resolve": rank}
            self.reminders.append({"name": f"{ability.name} (Resolve)", **own})
            return True
        if label and not ability.if_:
            self.sheet.guessed.append(f'{title}: as the library has {ability.name}, whatever "{label}" means')
        label = f" ({label})" if label and not re.search("[()]", label) else ""
        ability = ability.but(name=ability.name + label, rank=rank)
        if rank >= self.known.get(fold(ability.name), ability).rank:
            self.known[fold(ability.name)] = ability
        return True

    def _rank(self, ability: Ability, rank: int, text: str) -> int:
        name = ability.name
        if not ability.has_ranks:
            self.sheet.left_out += [f"{name}: its rank of {rank}, since the library's has none"] if rank > 1 else []
            return 1
        if not 1 <= rank <= MOST_RANKS:
            told = re.search(rf"(?:^|\b{re.escape(name)} )\(?([1-9])\b", text, re.IGNORECASE)
            inhuman = [self.sheet.table.get("inhuman", {}).get(each, 0) for each in ability.inhuman]
            if not rank and (stored := max(inhuman, default=0)) in range(1, MOST_RANKS + 1):
                return int(stored)
            why = f"in place of {rank}" if rank else "going by its text" if told else "since it has no rank"
            rank = min(rank, MOST_RANKS) if rank > 0 else int(told[1]) if told else 1
            self.sheet.guessed.append(f"{name} {rank}, {why}")
        return rank

    def _power(self, title: str, text: str, *, sure: bool) -> None:
        cost, doubt = prose.doom_cost(f"{title}. {text}")
        bare = _DOOM_TITLE.sub("", title).strip()
        name = self.powers.new(bare if fold(bare) else title)
        self.sheet.add("powers", {"name": name, "cost": cost} | ({"text": text} if text else {}))
        self.sheet.guessed += [] if sure else [f"{name}: a Doom spend, going by its text"]
        self.sheet.guessed += [f"{name}: {cost} Doom, since {doubt}"] if doubt else []

    def _reminder(self, name: str, text: str) -> None:
        attacks = [each["name"] for each in self.sheet.table.get("attacks", ())]
        reminder = {"name": name, **recalling.moment(text, attacks, hero=self.hero)} | ({"text": text} if text else {})
        if reminder not in self.reminders:
            self.reminders.append(reminder)

    def finish(self) -> None:
        names = Names(each.name for each in self.known.values())
        own = [each | {"name": names.new(each["name"])} for each in self.reminders]
        self.sheet.put("abilities", [*map(ability_lists.written, self.known.values()), *own])
        if self.known:
            known = listed((each.known_as for each in self.known.values()), most=40)
            self.sheet.guessed.append(f"the library's rules for {known}, going by the name")
        if words := [each["name"] for each in own if "recover_resolve" not in each]:
            self.sheet.left_out.append(f"the rules of {listed(words, most=40)}, kept as words to remind you")


def _several(title: str) -> list[str]:
    """`Inured to Cold, Fear, and Pain` is three abilities, and `Inhuman Brawn and Agility 2` is two."""
    if not (found := _FAMILY.fullmatch(title)):
        return [title]
    family = "Inhuman" if found[1].casefold() == "inhuman" else "Inured to"
    parts = [part.strip() for part in re.split(r"[,;/&]|\band\b", found[2]) if fold(part)]
    rank = f" {found[3]}" if found[3] else ""
    return [f"{family} {part}{'' if part[-1].isdecimal() else rank}" for part in parts] or [title]
