"""Actors of the main `conan2d20` system, known by three-letter keys such as `attributes.agi`.

A hero's target numbers, Vigor and Resolve are worked out afresh, and a foe's are as stored. The attribute's bonus dice
are added to weapons and Displays. A hero's armor is the best equipped, unbroken piece at each location.
"""

from math import ceil

from encounter_tui.engine.names import spelled
from encounter_tui.engine.preparing.foundry import Node
from encounter_tui.engine.text import count
from encounter_tui.systems.conan.foundry import gifts, qualities, spells
from encounter_tui.systems.conan.foundry.sheet import Sheet, is_makeshift, known_as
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
_GIFTS = ("npcaction", "talent")
_GEAR = ("kit", "miscellaneous")
_READ = ("armor", *_ATTACKS, *_GIFTS, *_GEAR, "spell", "action")
"""Every hero has the same `action` items, which are the game's own."""
_USED = (
    *("attributes", "skills", "health", "type", "categories", "tags", "armor", "resources"),
    *("isMob", "mobCount", "isMinion", "grouping", "memberName"),
)
_LARGEST_BAND = 4


def person(sheet: Sheet) -> None:
    actor = sheet.actor
    data, items = actor.payload, actor["items"].each()
    skills = data["skills"].parts()
    hero = not skills.keys() & _FIELDS and (bool(skills) or actor["type"].word != "npc")
    sheet.attributes({name: data["attributes"][name[:3]] for name in ATTRIBUTES})
    for key, node in skills.items():
        if hero:
            sheet.skill(_SKILLS.get(key), node)
        else:
            sheet.field(_FIELDS.get(key), node)
    if hero:
        sheet.hero(data["resources.fortune"])
        _purse(sheet, data)
    else:
        _foe(sheet, data)
    _health(sheet, data, hero)
    if not sheet.table.get("armor"):
        _armor(sheet, [item for item in items if item["type"].word == "armor"])
    _attacks(sheet, [item for item in items if item["type"].word in _ATTACKS])
    sheet.arm()
    if not hero:
        _band(sheet, data)
    gifts.take(sheet, (item for item in items if item["type"].word in _GIFTS))
    spells.take(sheet, (item for item in items if item["type"].word == "spell"))
    for item in items:
        if item["type"].word in _GEAR:
            _gear(sheet, item)
    sheet.pass_over([item for item in items if item["type"].word not in _READ], _USED)


def _purse(sheet: Sheet, data: Node) -> None:
    for key, place in (("xp", "resources.xp"), ("gold", "resources.gold"), ("renown", "background.renown")):
        sheet.put(key, sheet.number(data[place]))


def _gear(sheet: Sheet, item: Node) -> None:
    name, number = item["name"].text or "Unnamed", sheet.number(item.payload["quantity"]) or 1
    sheet.add("gear", f"{name} ({number})" if number > 1 else name)


def _foe(sheet: Sheet, data: Node) -> None:
    words = [_tag(each) for key in ("categories", "tags") for each in data[key].value.each()]
    sheet.tier([data["type"].word, *words])
    sheet.tags(words)
    sheet.put("armor", sheet.number(data["armor"]))


def _tag(tag: Node) -> str:
    return (tag["type"] or tag["value"] or tag["label"] or tag).word


def _band(sheet: Sheet, data: Node) -> None:
    """Neither the count nor the list of members takes in the leader."""
    members = data["grouping.members"].each()
    counted = max(0, sheet.number(data["mobCount"]) or 0) if data["isMob"].true else 0
    followers = counted or len(members)
    if members and not counted:
        sheet.guessed.append(f"a leader and {count(followers, 'follower')}, going by its list of members")
    if followers > _LARGEST_BAND:
        sheet.left_out.append(f"{followers - _LARGEST_BAND} of its {followers + 1} members: a mob or squad has up to 5")
    if followers and sheet.table["tier"] == "minion":
        sheet.put("mob", min(followers, _LARGEST_BAND) + 1)
        if any(sheet.table.get(key, 0) != number for each in members for key, number in _member(sheet, each).items()):
            sheet.left_out.append("its members' own figures, since a mob's are all alike")
    elif followers:
        sheet.put("count", min(followers, _LARGEST_BAND), "followers")
        _follow_the_leader(sheet, [_member(sheet, each) for each in members])
    if followers and (name := (data["grouping.memberName"] or data["memberName"]).text):
        sheet.add("notes", f"Followers: {name}")


def _member(sheet: Sheet, member: Node) -> dict[str, int]:
    stress = {key: sheet.number(member[key]["max"]) or None for key in ("vigor", "resolve")}
    soak = {key: sheet.number(member[key]) for key in ("armor", "courage")}
    return {key: number for key, number in (stress | soak).items() if number is not None}


def _follow_the_leader(sheet: Sheet, members: list[dict[str, int]]) -> None:
    """An old export holds nothing of a squad's members but their number, and none holds their skills."""
    followers = sheet.table["followers"]
    for key, _, attribute, *_ in _TRACKS:
        followers |= {key: ceil(score / 2)} if (score := sheet.score(attribute)) else {}
    followers |= members[0] if members else {}
    if any(each != members[0] for each in members):
        sheet.guessed.append("all its followers are like the first, although their figures differ")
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
    real = [item for item in weapons if not is_makeshift(item["name"].text, qualities.read(typed(item)).named)]
    if none_in_hand := bool(weapons) and not any(map(_in_use, real or weapons)):
        sheet.guessed.append("every weapon is in hand, since none is equipped")
    for item in sorted(items, key=lambda item: item["type"].word == "display"):
        if item["type"].word != "weapon" or _in_use(item) or (none_in_hand and not item.payload["broken"].true):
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
    given = data["skill"].word if sort == "display" else ""
    skill = _SKILLS.get(given) or known_as(given, SKILLS) or ""
    if given and not skill:
        sheet.left_out.append(f'{name}: its skill, "{given[:40]}"; a threat is made with Persuade')
    dice = None if data["damage.dice"].word == "x" else sheet.number(data["damage.dice"], f"{name}: ")
    if dice is not None and sort != "npcattack":
        dice += bonus_dice(sheet.score(BONUS_FROM[kind]))
    sheet.attack(item, kind, dice, typed(item), skill)


def typed(attack: Node) -> list[str]:
    """Its qualities, as they would be typed."""
    return [f"{named(each)} {each['value'].text}" for each in attack.payload["qualities"].value.each()]


def named(quality: Node) -> str:
    return (quality["type"] or quality["label"] or quality).text
