"""Attacks, from text such as `Spear (M): Reach 3, 4§, Piercing 1`."""

import re
from collections.abc import Iterator
from typing import Any

from encounter_tui.engine.files import stock
from encounter_tui.engine.names import akin, fold
from encounter_tui.engine.preparing.fitting import unique
from encounter_tui.engine.preparing.pasting import lists
from encounter_tui.engine.preparing.pasting.cleaning import BULLET, DIE, flowed, recased
from encounter_tui.engine.preparing.pasting.reading import MOST_ITEMS, TAKEN, Reading
from encounter_tui.systems.conan.files import weapon_lists, wording
from encounter_tui.systems.conan.sheet.qualities import QUALITIES
from encounter_tui.systems.conan.sheet.skills import bonus_dice
from encounter_tui.systems.conan.sheet.weapons import BONUS_FROM, SIZES, AttackBlock

_KIND = rf"[(\[]({wording.KIND})[)\]]"
_QUALITY = "|".join(name.replace("-", "[ -]?") for name in (*QUALITIES, "grapple"))
_SIZE = "|".join((*SIZES, "(?:one|two)[ -]handed"))
_WORD = r"[A-Z][\w'-]{0,30}+"
_NEXT = re.compile(
    rf"(?<=[\s,;.])(?!(?i:{_QUALITY}|{_SIZE}|[CML]|close|medium|long)(?: [0-9]| {_WORD}|,))"
    rf"{_WORD}(?: (?:{_WORD}|of|the|and|or|[a-z]{{3,12}})){{0,4}} ?(?i:{_KIND})"
)
_NAME_ENDS = re.compile(rf"(?i){_KIND}|:|,| - |\||\((?=[^()]*(?:[0-9,]|\brange\b))|\b(?:reach|range)\b| [0-9]")
_DAMAGE = r"(?:\b(?:damage|dmg)[ :]{0,2})?(\bbase )?\+?\b([0-9]{1,2})(?: ?\+ ?([0-9]))?"


class _Words:
    """What is still to be read of one attack."""

    def __init__(self, text: str) -> None:
        self.left = text

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(pattern, self.left, re.IGNORECASE):
            self.left = f"{self.left[: found.start()]}{TAKEN}{self.left[found.end() :]}"
        return found


def unheaded(reading: Reading) -> list[str]:
    """Attacks that stand under no heading."""
    kinded = rf"[^\W\d][\w' -]{{0,40}}+{_KIND}"
    reached = r"[^\W\d][\w' -]{0,40}?(?:[(:,] ?| - )(?:reach [0-9]|range [cml])"
    pattern = rf"(?:^|(?<=[.;{BULLET}] ))(?:{kinded}|{reached})(?:,\n|[^\n{BULLET}\0])*+"
    return [found[0] for found in reading.take(pattern, MOST_ITEMS)]


def read(reading: Reading, texts: list[str]) -> None:
    for one in reading.capped(each for text in texts for item in lists.items(text) for each in _several(item)):
        _attack(reading, one)
    if reading.table["side"] == "heroes":
        scores = reading.table.get("attributes", {})
        armed = (each for each in reading.table.get("attacks", ()) if "damage" in each)
        if any(bonus_dice(scores.get(BONUS_FROM[each.get("kind", "melee")])) for each in armed):
            reading.guessed.append('Damage has the attribute\'s bonus in it. Write "base 4 cd" to have it added')


def _several(item: str) -> Iterator[str]:
    """Attacks that have run together on a line."""
    item = " ".join(item.split())
    kinds = list(re.finditer(_KIND, item, re.IGNORECASE))
    starts = [0, *(found.start() for found in _NEXT.finditer(item, kinds[0].end()))] if len(kinds) > 1 else [0]
    for start, end in zip(starts, [*starts[1:], len(item)], strict=True):
        whole = item[start:end]
        bracketed, claused = lists.parts(whole), lists.parts(whole, ";")
        if not kinds and bracketed and re.search(r"[0-9][^()]*\)$", bracketed[0]) and ":" not in bracketed[0]:
            yield from bracketed
        elif len(claused) > 1 and all(DIE in part for part in claused):
            yield from claused
        elif not kinds and not re.search("[0-9:]", whole):
            yield from bracketed
        else:
            yield whole


def _attack(reading: Reading, item: str) -> None:
    end = _NAME_ENDS.search(item)
    name, words = (item[: end.start()], _Words(item[end.start() :])) if end else (item, _Words(""))
    name = recased(name.strip(lists.EDGES))
    if not fold(name) or len(name.split()) > 7:
        reading.puzzle(item)
        return
    name = unique(name, (each["name"] for each in reading.table.get("attacks", ())))
    if not end and (known := next((each for each in reading.shelf.entries("weapons") if fold(each) == fold(name)), "")):
        reading.add("attacks", dict(stock.entry({"from": known}, "weapons", AttackBlock, reading.shelf)))
        reading.guessed.append(f"{known} has the library's figures, as none are given")
        reading.show(known, weapon_lists.resolved(known, reading.shelf).build().describe(), "before any bonus")
        return
    if not end and (near := akin(name, reading.shelf.entries("weapons"))):
        reading.guessed.append(f"The library has no {name}. The nearest is {near}: write that to have its figures")
    attack: dict[str, Any] = {"name": name}
    # A sentence after the figures is about the attack, and may use any of their words.
    figures, _, prose = words.left.partition(". ")
    words.left = figures
    _how_far(reading, attack, words)
    qualities = _qualities(reading, name, words)
    _damage(reading, attack, words)
    if qualities:
        attack["qualities"] = qualities
    if once := words.take(r"\bonce (?:per|an?|each) (round|scene|day)\b"):
        attack["uses"] = once[1].lower()
    words.take(r"\bqualit(?:y|ies)\b")
    for part in (*words.left.split(TAKEN), prose):
        if re.search(r"\w", part) and fold(part := part.strip(lists.EDGES + "()")) not in ("and", "none"):
            reading.puzzle(f"{name}: {part}")
    reading.add("attacks", attack)
    how = f"Reach {attack['reach']}" if "reach" in attack else attack["range"].title()
    dice = [f"{'base ' * (key != 'damage')}{attack[key]} cd" for key in ("damage", "base_damage") if key in attack]
    reading.show(name, attack["kind"], how, *dice, *qualities, once and once[0])


def _how_far(reading: Reading, attack: dict[str, Any], words: _Words) -> None:
    marked = words.take(_KIND) or words.take(r"\b(?:type |kind )?(melee|ranged|threaten)\b")
    reach = words.take(r"\b(?:reach|reach/range|range/reach)[ :]{0,2}([1-9])\b")
    far = words.take(rf"\b(?:reach/)?range(?:/reach)?[ :]{{0,2}}({wording.RANGE})\b") or words.take(
        rf"(?<=[,:(\0]) ?(?:reach )?({wording.RANGE})(?: range)?(?= ?[,)]|$)"
    )
    mental = re.search(r"\bmental\b", words.left, re.IGNORECASE)
    likely = "threaten" if mental else "ranged" if far and not reach else "melee"
    kind = wording.KINDS[marked[1][0].lower()] if marked else likely
    attack["kind"] = kind
    words.take(r"\bmental(?: damage)?\b" if kind == "threaten" else r"\bphysical(?: damage)?\b")
    if spare := far if kind == "melee" else reach:
        reading.puzzle(f"{attack['name']}: {spare[0]}, in a {kind} attack")
    if kind == "melee":
        attack["reach"] = int(reach[1]) if reach else 2
        reading.guessed += [] if reach else [f"{attack['name']} is a melee attack of Reach 2, as none is given"]
    else:
        attack["range"] = wording.RANGES[far[1][0].lower()] if far else "close"
        reading.guessed += [] if far else [f"{attack['name']} has Close range, as none is given"]


def _qualities(reading: Reading, attack: str, words: _Words) -> list[str]:
    found = {}
    if size := words.take(rf"\b(?:size )?({_SIZE})\b"):
        found[""] = wording.QUALITIES_AND_SIZES.get(fold(size[1]), size[1])
    for _ in QUALITIES:
        if not (quality := words.take(rf"\b({_QUALITY})\b(?: ?\(?([0-9]{{1,2}})\b(?!{DIE})\)?| x\b)?")):
            break
        name, rating = wording.QUALITIES_AND_SIZES.get(fold(quality[1]), "Grappling"), int(quality[2] or 0)
        if QUALITIES[name].rated and not rating:
            reading.guessed.append(f"{attack} has {name} 1, as no rating is given")
        elif rating and not QUALITIES[name].rated:
            reading.puzzle(f"{attack}: the {rating} after {name}, which has no rating")
        found[name] = wording.quality(name, rating)
    return list(found.values())


def _damage(reading: Reading, attack: dict[str, Any], words: _Words) -> None:
    found = words.take(rf"{_DAMAGE}{DIE}(?: ?\+ ?([0-9]){DIE})?(?: damage)?")
    found = found or words.take(rf"(?<=[,:(|\0]) ?{_DAMAGE}(?: ?[^\W\d]| damage)?(?= ?(?:[,.;)|\0]|$))()")
    if found and not re.search(f"(?i){DIE}|damage|dmg", found[0]):
        reading.guessed.append(f'{attack["name"]} deals {found[2]} cd, reading "{flowed(found[0])}" as combat dice')
    if found:
        attack["base_damage" if found[1] else "damage"] = sum(int(found[n] or 0) for n in (2, 3, 4))
    else:
        reading.guessed.append(f"{attack['name']} has no damage given, so play asks for it")
