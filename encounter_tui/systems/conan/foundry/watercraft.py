"""Ships of the main `conan2d20` system."""

from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.engine.text import count
from encounter_tui.systems.conan.files.ship_blocks import QUALITIES
from encounter_tui.systems.conan.foundry import abbreviated, prose
from encounter_tui.systems.conan.foundry.sheet import Sheet, known_as

_USED = ("health", "armor", "tags", "crew", "maneuver", "maneuever")
_ROLES = ("commander", "helmsman", "lookout", "marines")
_MOST_DICE = 100


def ship(sheet: Sheet) -> None:
    data, hull = sheet.actor.payload, sheet.actor.payload["health.physical"]
    sheet.cast = "ships"
    sheet.table["side"] = "foes"
    structure = _figure(sheet, "structure", hull["max"] or hull, 6)
    _figure(sheet, "breaks", hull["wounds.max"], 3 if structure < 10 else 4)
    _figure(sheet, "maneuver", data["maneuver"] or data["maneuever"], 0)
    _stations(sheet, _figure(sheet, "crew", data["crew.max"] or data["crew"], 10))
    sheet.put("soak", sheet.number(data["armor"]))
    if sheet.number(hull["wounds"]) or sheet.number(hull["value"]) not in (None, structure):
        sheet.left_out.append("present Structure and Breaks: every ship arrives whole")
    for tag in map(abbreviated.named, data["tags"].value.each()):
        if quality := known_as(tag, QUALITIES):
            sheet.add("qualities", quality)
        else:
            sheet.left_out.append(f'the quality "{tag[:60]}"')
    cargo = [item for item in sheet.actor["items"].each() if not (_engine(sheet, item) or _note(sheet, item))]
    sheet.put("engines", sheet.table.pop("attacks", None))
    sheet.pass_over(cargo, _USED)


def _figure(sheet: Sheet, key: str, node: Node, guess: int) -> int:
    """Only Maneuver may be 0."""
    number = sheet.number(node)
    if number is None or number < min(guess, 1):
        why = f"in place of {number}" if number else "since none is given"
        sheet.guessed.append(f"{key.title()} {guess}, {why}")
        number = guess
    sheet.put(key, number)
    return number


def _stations(sheet: Sheet, crew: int) -> None:
    """Each takes a hand to lead it, and one to help if the crew runs to it. A lone sailor steers."""
    roles = _ROLES[:crew] if crew > 1 else ("helmsman",)
    helped = roles[: crew - len(roles)]
    sheet.table["stations"] = [{"role": role} | ({"support": 1} if role in helped else {}) for role in roles]
    sheet.guessed.append(f"a foe, with {count(len(roles), 'station')} whose skills are asked for in play")


def _engine(sheet: Sheet, item: Node) -> bool:
    """A ship's ranged weapon is an engine, if its damage is given."""
    name, data = item["name"].text, item.payload
    if "ranged" not in (data["weaponType"].word, data["attackType"].word) or data["broken"].true:
        return False
    if (dice := sheet.number(data["damage.dice"], f"{name}: ")) is None or not 0 <= dice <= _MOST_DICE:
        return False
    sheet.attack(item, "ranged", dice, abbreviated.typed(item))
    return True


def _note(sheet: Sheet, item: Node) -> bool:
    if item["type"].word != "npcaction":
        return False
    sheet.add("notes", ": ".join(filter(None, (item["name"].text, prose.words(item.payload["description"])))))
    sheet.left_out.append(f"the rules of {item['name'].text}, kept as a note")
    return True
