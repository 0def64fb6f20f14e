"""Actors of the main `conan2d20` system, known by three-letter keys such as `attributes.agi`."""

from math import ceil

from encounter_tui.engine.names import spelled
from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.systems.conan.files.ship_blocks import QUALITIES
from encounter_tui.systems.conan.foundry.sheet import TIERS, Sheet, known_as
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTES, SKILLS, bonus_dice
from encounter_tui.systems.conan.sheet.weapons import BONUS_FROM, SKILL_FOR

_SKILLS = {name[:3]: name for name in SKILLS}
_FIELDS = {"cmb": "combat", "mov": "movement", "frt": "fortitude", "knw": "knowledge", "scl": "social", "sns": "senses"}
_LOCATIONS = {
    **{"head": "head", "torso": "torso"},
    **{"rarm": "right_arm", "larm": "left_arm", "rleg": "right_leg", "lleg": "left_leg"},
}
_TRACKS = (("vigor", "physical", "brawn", "res", "fatigue"), ("resolve", "mental", "willpower", "dis", "despair"))
_ATTACKS = ("weapon", "npcattack", "display")
_NOTES = ("npcaction", "talent")
_USED = ("attributes", "skills", "health", "type", "categories", "armor", "isMob", "mobCount", "isMinion", "resources")
_LARGEST_BAND = 4
_MOST_DICE = 100


def person(actor: Node) -> Sheet:
    sheet, data, items = Sheet(actor), actor.payload, actor["items"].each()
    skills = data["skills"].parts()
    hero = not skills.keys() & _FIELDS and (bool(skills) or actor["type"].word != "npc")
    sheet.attributes({name: data["attributes"][name[:3]] for name in ATTRIBUTES})
    for key, node in skills.items():
        if hero:
            sheet.skill(_SKILLS.get(key), node)
        else:
            sheet.field(_FIELDS.get(key), node)
    if hero:
        sheet.table |= {"side": "heroes", "fortune": sheet.number(data["resources.fortune"])}
    else:
        _foe(sheet, data)
    _health(sheet, data, hero)
    if not sheet.table.get("armor"):
        _armor(sheet, [item for item in items if item["type"].word == "armor"])
    _attacks(sheet, [item for item in items if item["type"].word in _ATTACKS])
    if "followers" in sheet.table:
        _follow_the_leader(sheet)
    for item in items:
        if item["type"].word in _NOTES:
            sheet.note(item)
    sheet.pass_over([item for item in items if item["type"].word not in ("armor", *_ATTACKS, *_NOTES)], _USED)
    return sheet


def _foe(sheet: Sheet, data: Node) -> None:
    categories = [(each["value"] or each["label"] or each).word for each in data["categories"].value.each()]
    sheet.tier([data["type"].word, *categories])
    sheet.put("tags", [word[:40] for word in categories if word.isalpha() and word not in TIERS])
    sheet.put("armor", sheet.number(data["armor"]))
    followers = max(0, sheet.number(data["mobCount"]) or 0) if data["isMob"].true else 0
    if followers > _LARGEST_BAND:
        sheet.left_out.append(f"{followers - _LARGEST_BAND} of its {followers + 1} members: a mob or squad has up to 5")
    if followers and sheet.table["tier"] == "minion":
        sheet.put("mob", min(followers, _LARGEST_BAND) + 1)
    elif followers:
        sheet.put("count", min(followers, _LARGEST_BAND), "followers")


def _follow_the_leader(sheet: Sheet) -> None:
    """An export holds nothing of a squad's members but their number."""
    followers = sheet.table["followers"]
    for key, _, attribute, *_ in _TRACKS:
        followers |= {key: ceil(score / 2)} if (score := sheet.score(attribute)) else {}
    kinds = dict.fromkeys(("melee", *(attack["kind"] for attack in sheet.table.get("attacks", ()))))
    skills = {spelled(SKILL_FOR[kind]): rating for kind in kinds if (rating := sheet.rating(SKILL_FOR[kind]))}
    followers |= {"skills": skills} if skills else {}
    sheet.guessed.append("a squad, since its leader is no Minion; its followers are Minions with its skill at arms")


def _health(sheet: Sheet, data: Node, hero: bool) -> None:
    for key, track, attribute, skill, worn in _TRACKS:
        node, score = data["health"][track], sheet.score(attribute)
        if hero and score:
            parts = (data["skills"][skill]["expertise"], node["bonus"])
            sheet.put(key, score + sum(sheet.number(part) or 0 for part in parts))
        else:
            sheet.stress(key, node["max"])
        sheet.put(worn, sheet.number(node[worn]), "now")
        harmed = any(node[name].value.text.strip("0.") for name in ("wounds", "traumas"))
        if harmed or sheet.number(node["value"]) not in (None, sheet.number(node["max"])):
            sheet.left_out.append(f"present {key.title()} and Harm: everyone arrives unhurt")
    sheet.put("courage", sheet.number(data["health.courage"]))


def _in_use(item: Node) -> bool:
    return not item.payload["broken"].true and (not item.payload["equipped"] or item.payload["equipped"].true)


def _set_aside(sheet: Sheet, item: Node) -> None:
    sheet.left_out.append(f"{item['name'].text}: {'broken' if item.payload['broken'].true else 'not equipped'}")


def _armor(sheet: Sheet, pieces: list[Node]) -> None:
    best = dict.fromkeys(_LOCATIONS.values(), 0)
    for piece in pieces:
        if not _in_use(piece):
            _set_aside(sheet, piece)
            continue
        name = piece["name"].text
        soak, covers = sheet.number(piece.payload["soak"], f"{name}: ") or 0, piece.payload["coverage"].value.each()
        for where in covers:
            if location := _LOCATIONS.get(where.word):
                best[location] = max(best[location], soak)
        if not covers or any(where.word not in _LOCATIONS for where in covers):
            sheet.left_out.append(f"{name}: its soak, wherever it does not name a known location")
        if piece.payload["qualities"].value.each():
            sheet.left_out.append(f"{name}: its qualities")
    even = len(set(best.values())) == 1
    sheet.put("armor", best["torso"] if even else {where: soak for where, soak in best.items() if soak})


def _attacks(sheet: Sheet, items: list[Node]) -> None:
    """Every listed weapon counts as in hand, and so bears on Guard and Cover. Stowed ones become notes."""
    weapons = [item for item in items if item["type"].word == "weapon" and not item.payload["broken"].true]
    if none_in_hand := bool(weapons) and not any(map(_in_use, weapons)):
        sheet.guessed.append("every weapon is in hand, since none is equipped")
    for item in sorted(items, key=lambda item: item["type"].word == "display"):
        if item["type"].word != "weapon" or _in_use(item) or (none_in_hand and item in weapons):
            _attack(sheet, item)
        else:
            _set_aside(sheet, item)
            sheet.add("notes", f"Carries {sheet.left_out[-1]}")


def _attack(sheet: Sheet, item: Node) -> None:
    name, data, sort = item["name"].text, item.payload, item["type"].word
    kind = "threaten" if sort == "display" else data["weaponType" if sort == "weapon" else "attackType"].word
    if kind not in BONUS_FROM:
        kind = "ranged" if data["range"].word.isalpha() else "melee"
        sheet.guessed.append(f"{name}: a {kind} attack, going by its range")
    if sort == "display" and (skill := data["skill"].word) not in ("", "per", "persuade"):
        sheet.left_out.append(f"{name}: its skill, {_SKILLS.get(skill, skill)}; a threat is made with persuade")
    dice = None if data["damage.dice"].word == "x" else sheet.number(data["damage.dice"], f"{name}: ")
    if dice is not None and sort != "npcattack":
        dice += bonus_dice(sheet.score(BONUS_FROM[kind]))
    sheet.attack(name, kind, data["range"], dice, _qualities(data))


def _qualities(attack: Node) -> list[str]:
    return [f"{_named(each)} {each['value'].text}" for each in attack["qualities"].value.each()]


def _named(quality: Node) -> str:
    return (quality["type"] or quality["label"] or quality).text


def ship(actor: Node) -> Sheet:
    sheet, data = Sheet(actor), actor.payload
    hull = data["health.physical"]
    structure = max(0, sheet.number(hull["max"] or hull) or 0)
    breaks = 3 if structure < 10 else 4
    sheet.cast = "ships"
    sheet.table |= {"side": "foes", "structure": structure or 6, "breaks": breaks, "crew": 10}
    sheet.table["stations"] = [{"role": role, "support": 1} for role in ("commander", "helmsman", "lookout", "marines")]
    sheet.guessed += [] if structure else ["Structure 6, since none is given"]
    sheet.guessed.append(
        f"a foe, with {breaks} Breaks, Maneuver 0, and a crew of 10 whose skills are asked for in play"
    )
    sheet.put("soak", sheet.number(data["armor"]))
    for tag in map(_named, data["tags"].value.each()):
        if quality := known_as(tag, QUALITIES):
            sheet.add("qualities", quality)
        else:
            sheet.left_out.append(f'the quality "{tag[:60]}"')
    cargo = [item for item in actor["items"].each() if not _engine(sheet, item)]
    sheet.put("engines", sheet.table.pop("attacks", None))
    sheet.pass_over(cargo, ("health", "armor", "tags"))
    return sheet


def _engine(sheet: Sheet, item: Node) -> bool:
    """A ship's ranged weapon is an engine, if its damage is given."""
    name, data = item["name"].text, item.payload
    if "ranged" not in (data["weaponType"].word, data["attackType"].word) or data["broken"].true:
        return False
    if (dice := sheet.number(data["damage.dice"], f"{name}: ")) is None or not 0 <= dice <= _MOST_DICE:
        return False
    sheet.attack(name, "ranged", data["range"], dice, _qualities(data))
    return True
