"""The words of a paper sheet and a printed stat block, as keys of a file."""

import re
from collections.abc import Iterator
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files.guesses import HIT_POINTS, Guesses, reword_armor, reword_gauge
from encounter_tui.engine.files.typed import Sheet, Typed, listed, meant, parts
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.specs import COMBAT_DICE
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.text import titled
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.files import ability_lists, wording
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTE_OF, ATTRIBUTES, FIELDS, MOST_EXPERTISE, SKILLS
from encounter_tui.systems.conan.sheet.weapons import LOCATIONS, AttackBlock

_ATTRIBUTES = {name: name[:3] for name in ATTRIBUTES} | {"coordination": "coo coord", "willpower": "wil will"}
_SKILLS = dict.fromkeys(SKILLS, "") | {"ranged-weapons": "ranged", "persuade": "persuasion"}
_TIERS = {"minion": "minion minions", "toughened": "toughened tough", "nemesis": "nemesis"}
_KINDS = {"melee": "m melee", "ranged": "r ranged missile", "threaten": "t threaten threat mental display"}
_RANGES = {name: f"{letter} {name}" for letter, name in wording.RANGES.items()}
_BLOCK = {
    "armor": "soak armor_soak physical_soak",
    "courage": "courage_soak mental_soak",
    "fortune": "fortune_points",
    "fields": "expertise fields_of_expertise",
    "loads": "load reloads ammo",
}
_ATTACK = {"damage": "dmg dice cd", "qualities": "quality traits properties effects", "kind": "type"}
_SPECIALS = "special_abilities special_rules special specials traits"
_NOTED = (
    "caste caste_talents story trait nature education war_story standing social_standing upkeep encumbrance "
    "damage_bonus bonus_damage doom_spends doom_spend spells patron"
)
_ADVICE = {
    "str strength con constitution dex dexterity siz pow st dx iq ht": "Conan's attributes are "
    + ", ".join(ATTRIBUTES)
    + '. If this file is for another game, name it at the top, as in system = "basic".',
    "defense dodge": 'A defense is a skill: write skills = { parry = "9/1", acrobatics = "8/0" }.',
    "wounds trauma": "The tier says how many a foe can take. For those already suffered, write now = { wounds = 1 }.",
    "stress": "There are two kinds of stress. Give vigor and resolve.",
    "damage reach range qualities": 'This belongs to an attack, as in attacks = ["Sword: Reach 2, 4CD, Parrying"].',
}


def _block(block: Sheet) -> None:
    for key in block.strange("stress soak"):
        block.tabulate(key, "[0-9]+")
    block.spill("stress soak harms")
    for key in block.strange("type kind rank category class role"):
        if meant(block.values[key].text, _TIERS):
            block.move(key, block, "tier")
    for key in block.strange(" ".join(_TIERS)):
        if block.values[key].value is True:
            block.values[key].value = key
            block.move(key, block, "tier")
    if tier := meant(str(block.table.place[0]), _TIERS):
        block.default("tier", tier)
    block.respell("tier", _TIERS)
    block.rename(_BLOCK)
    reword_armor(block, "armor")
    reword_gauge(block, "vigor", HIT_POINTS)
    reword_gauge(block, "resolve")
    if attributes := block.inner("attributes", ATTRIBUTES):
        attributes.rename(_ATTRIBUTES)
    if (personality := block.get("personality")) and personality.text and not personality.text.isdecimal():
        block.note("personality")
    block.gather("attributes", _ATTRIBUTES)
    block.gather("fields", dict.fromkeys(FIELDS, ""))
    if armor := block.inner("armor", LOCATIONS):
        armor.rename({"torso": "body chest"})
    _skills(block)
    _attacks(block)
    # Of a foe, `wounds = 2` may be how many it can take.
    hero = side.text == "heroes" if (side := block.get("side")) else block.get("fortune")
    harms = [name for name in ("wounds", "trauma") if (found := block.get(name)) and (hero or found.value == 0)]
    block.gather("now", dict.fromkeys((*harms, "fatigue", "despair"), ""))
    block.extend("talents", f"talent {_SPECIALS}")
    block.note(_NOTED)
    block.point(_ADVICE)


def _abilities(block: Sheet, shelf: Shelf) -> None:
    """Those that the library knows come alive, with or without their text after a colon. The rest are talents."""
    lines = [item for key in block.strange(_SPECIALS) for item in block.values.pop(key).items]
    if own := block.get("abilities"):
        worded = [item for item in own.items if re.fullmatch(r"[^:]+: \S+ \S+ \S+ .+", item.text)]
        if worded:
            lines += (Typed(item.value, item.place) for item in worded)
            own.value = [item for item in own.items if item not in worded]
    for line in lines:
        name, _, text = line.text.partition(":")
        try:
            ability_lists.named(name, shelf)
        except Refusal:
            block.add("talents", [line])
        else:
            block.add("abilities", [Typed(name, line.place)])
            block.add("notes", [line] if text else [])


def _skills(block: Sheet) -> None:
    block.tabulate("skills", r"[0-9]+(?:\s*/\s*[0-9]+)?")
    block.gather("skills", _SKILLS)
    if (skills := block.inner("skills", SKILLS)) is None:
        return
    skills.rename(_SKILLS)
    for key in skills.strange(" ".join(FIELDS)):
        block.default("fields", {})
        if fields := block.inner("fields"):
            skills.move(key, fields, key)
    for rating in skills.values.values():
        if isinstance(rating.value, list) and len(rating.value) == 2:
            rating.value = "/".join(each.worded() for each in rating.value)
        # With no attribute to tell by, `3/3` stays a target number only where it has always been one.
        low = re.fullmatch(rf"([0-{MOST_EXPERTISE}]) ?/ ?([1-{MOST_EXPERTISE}])", rating.text)
        if low and fold_key(str(block.table.place[0])) != "combatants":
            rating.become({"expertise": int(low[1]), "focus": int(low[2])})
        elif rating.is_table:
            pair = Sheet(rating, ("expertise", "focus", "tn"))
            pair.rename({"expertise": "exp ex e", "focus": "foc fc f", "tn": "target target_number"})
            if (tn := pair.get("tn")) and not pair.strange():
                rating.value = f"TN {tn.worded()}/{(pair.get('focus') or Typed(0, ())).worded()}"


def _attacks(block: Sheet) -> None:
    if (attacks := block.get("attacks")) and attacks.is_table:
        attacks.value = listed(Typed(attacks.value, attacks.place))
    block.extend("attacks", "attack weapon weapons")
    # A name alone is the library's weapon, unless its figures stand beside it in the stat block.
    beside = block.strange("damage reach range qualities")
    block.read_lines("attacks", lambda line: it if (it := read_attack(line)) != {"name": line} or beside else None)
    if block.strange("damage") and block.get("attacks") is None:
        block.default("attacks", [{"name": "Weapon"}])
    tables = block.each("attacks", AttackBlock)
    for key in block.strange("damage reach range qualities") if len(tables) == 1 else ():
        block.move(key, tables[0], key)
    for attack in tables:
        attack.rename(_ATTACK)
        attack.respell("kind", _KINDS)
        attack.respell("range", _RANGES)
        if (damage := attack.get("damage")) and (
            said := re.fullmatch(rf"(?i)([0-9]+{COMBAT_DICE}),? (.+)", damage.text)
        ):
            damage.value = said[1]
            attack.add("qualities", [Typed(said[2], damage.place)])


def read_attack(line: str) -> dict[str, Any] | None:
    """`Spear (M): Reach 3, 4CD, Piercing 1`. Whatever else follows the name must be a quality."""
    marks = {
        "kind": rf"\(({wording.KIND})\)|(?:(?<=[,:] )|(?<=CD ))(melee|ranged|threaten|mental)\b",
        "reach": r"\breach:? ?([0-9]+)",
        "range": rf"\brange:? ?({wording.RANGE})\b|(?<=[,:(])\s*(close|medium|long)(?: range)?\b",
        "damage": rf"(?:\bdamage:? ?)?\b([0-9]+){COMBAT_DICE}(?!\w)(?: damage)?|\bdamage:? ?([0-9]+)\b",
    }
    found = {key: said for key, mark in marks.items() if (said := re.search(mark, line, re.IGNORECASE))}
    starts = [said.start() for said in (*found.values(), *filter(None, [re.search("[:,]", line)]))]
    cut, rest = min(starts, default=len(line)), line
    attack: dict[str, Any] = {"name": line[:cut].strip(" (-–—") or "Weapon"}
    for key, said in found.items():
        attack[key] = next(filter(None, said.groups())).lower()
        rest = rest[: said.start()] + "," * len(said[0]) + rest[said.end() :]
    if not found and re.search("[0-9]", attack["name"]):
        return None
    qualities = [word for part in parts(re.sub("[():]", " ", rest[cut:])) if (word := part.strip(" ."))]
    return attack | ({"qualities": qualities} if qualities else {})


def _doubts(who: Combatant) -> Iterator[str]:
    if not isinstance(who, Person):
        return
    for name, skill in who.skills.items():
        attribute = who.attributes.get(ATTRIBUTE_OF[name])
        if skill.tn <= MOST_EXPERTISE and (skill.tn < attribute if attribute else skill.focus or who.hero):
            mend = "write { expertise = N, focus = N }" if attribute else f"add {ATTRIBUTE_OF[name]} to attributes"
            yield f"{who.stock}'s {titled(name)} has a target number of only {skill.tn}. If that is Expertise, {mend}."


GUESSES = Guesses(
    block=_block,
    shelved=_abilities,
    top={"doom": "starting_doom doom_pool", "momentum": "starting_momentum momentum_pool", "ships": "ship"},
    doubts=_doubts,
)
