"""Attributes, Fields, skills, stress and soak, from text."""

import re

from encounter_tui.engine.names import spelled
from encounter_tui.engine.preparing.pasting.labels import Labels, is_none
from encounter_tui.engine.preparing.pasting.reading import MOST_ITEMS, Reading
from encounter_tui.engine.text import listed, titled
from encounter_tui.systems.conan.sheet.skills import ATTRIBUTE_OF, ATTRIBUTES, FIELDS, SKILLS

_SHORT = {"agility": "agi", "awareness": "awa", "brawn": "br[aw]n?", "coordination": "co-ordination|coor?d?"}
_SHORT |= {"intelligence": "int", "personality": "pers?", "willpower": "will?"}
_ATTRIBUTES = {name: f"{name}|{_SHORT[name]}" for name in ATTRIBUTES}
_STRESS = {"vigor": "vigou?r", "resolve": "resolve"}
_SCORE = r"[0-9]{1,3}(?: ?\(\+?[0-9]\))?\*?"
_NOTED = r"[0-9]{1,6}(?:,[0-9]{3})?(?: ?/ ?[0-9]{1,6})?(?: ?\([^()\0]{1,80}\))?"
SIGNS = Labels(_ATTRIBUTES | _STRESS, _SCORE, unless_after="inhuman ")
_SCORES = Labels(_ATTRIBUTES, _SCORE, unless_after="inhuman ")
_FIELDS = Labels({name: name for name in FIELDS}, r"\+?[0-9]{1,2}")
_PLACES = Labels(
    {
        "head": "head",
        "torso": "torso|body|chest",
        **{
            f"{side}_{limb}": rf"{side[0]}(?:{side[1:]}|\.)? ?{limb}"
            for side in ("right", "left")
            for limb in ("arm", "leg")
        },
        "arms": "arms?",
        "legs": "legs?",
    },
    _NOTED,
)
_OTHERS = Labels(
    {
        **_STRESS,
        "armor": "armou?r(?: soak)?",
        "courage": "courage(?: soak)?",
        "fortune": "fortune(?: points)?",
        "loads": "loads|reloads",
        "gold": "gold",
        "xp": "xp|experience(?: points)?",
        "renown": "renown",
    },
    _NOTED,
)
_COLUMN = r"(?:exp(?:ertise)?|foc(?:us)?|tn|target number|[ef])\.?"
_FIGURE = rf"(?:\b{_COLUMN}[ :]{{0,2}})?(?:\+?[0-9]{{1,2}}(?![0-9§%])|-(?![\w]))"
_NAMES = "|".join(skill.replace("-", r"[\s-]?") for skill in SKILLS) + "|ranged"
_SKILL = rf"\b({_NAMES})(?: \([a-z]{{3,12}}\))?[ :|(]{{1,4}}({_FIGURE}(?:[ /|,(]{{1,4}}{_FIGURE}){{0,2}})\)?"


def read(reading: Reading) -> None:
    _attributes(reading)
    _fields(reading)
    _skills(reading)
    places = {key: _number(reading, key, values) for key, values in reading.figures(_PLACES).items()}
    others = {key: _number(reading, key, values) for key, values in reading.figures(_OTHERS).items()}
    for key, number in others.items():
        if number or (number == 0 and key in ("fortune", "loads")):
            reading.put(key, number)
    shown = (f"{'XP' if key == 'xp' else key.title()} {reading.table[key]}" for key in others if key in reading.table)
    reading.show("Figures", *shown)
    if places:
        usual = reading.table.get("armor", 0)
        rest = dict.fromkeys(("head", "torso", "arms", "legs"), usual) if usual else {}
        reading.put("armor", rest | {key: number or 0 for key, number in places.items()})
        reading.show("Armor", *(f"{key.replace('_', ' ')} {n}" for key, n in reading.table["armor"].items()))
        reading.take(r"\barmou?r(?: soak)?(?=[\s:|(]{0,4}\0)")
    scores = reading.table.get("attributes", {})
    if derived := [
        k.title() for k, by in (("vigor", "brawn"), ("resolve", "willpower")) if by in scores and not others.get(k)
    ]:
        reading.guessed.append(f"{listed(derived)} worked out from the attributes, as none is given")


def _number(reading: Reading, key: str, values: list[str]) -> int | None:
    """None for a dash or for words. What stands in brackets after the figure becomes a note."""
    if not values:
        reading.guessed.append(f"{titled(key)} none, as it has no figure")
        return None
    found = re.fullmatch(r"(?s)\+?([0-9,]+)(?: ?/ ?([0-9]+))?(?: ?\((.*)\))?", values[0])
    if not found:
        if not is_none(values[0]):
            reading.puzzle(f"{titled(key)} {values[0]}")
        return None
    number = int(found[1].replace(",", ""))
    if found[2]:
        number = max(number, int(found[2]))
        reading.guessed.append(f'{titled(key)} {number}, the greater in "{found[1]}/{found[2]}"')
    if found[3]:
        reading.note(titled(key), found[3])
    return number


def _attributes(reading: Reading) -> None:
    given, shown = reading.figures(_SCORES), []
    for name in ATTRIBUTES:
        value = "".join(given.get(name, ()))
        if (found := re.match(r"([0-9]+)(?: ?\(\+?([0-9])\))?", value)) and 1 <= int(found[1]) <= 30:
            reading.put(name, int(found[1]), "attributes")
            shown.append(f"{name.title()} {found[1]}")
            if int(found[2] or 0):
                reading.put(name, int(found[2]), "inhuman")
                shown[-1] += f" (Inhuman {found[2]})"
        elif value and not is_none(value):
            reading.puzzle(f"{name.title()} {value}")
    reading.show("Attributes", *shown)
    if lacking := [name.title() for name in ATTRIBUTES if name not in reading.table.get("attributes", ())]:
        reading.guessed.append(f"No {listed(lacking, 'or') if shown else 'attributes'}: play asks for the skills")


def _fields(reading: Reading) -> None:
    given = {name: _number(reading, name, values) for name, values in reading.figures(_FIELDS).items()}
    for name, rating in given.items():
        if rating and "attributes" not in reading.table:
            reading.puzzle(f"{name.title()} {rating}, with no attributes to add it to")
        elif rating:
            reading.put(name, rating, "fields")
    reading.show("Fields", *(f"{name.title()} {n}" for name, n in reading.table.get("fields", {}).items()))


def _skills(reading: Reading) -> None:
    """On a sheet, `Melee 4/3` is Expertise and Focus."""
    headers = reading.take(rf"^(?:skills?[ |]{{1,3}})?({_COLUMN}(?:[ |/]{{1,3}}{_COLUMN}){{1,2}})$", MOST_ITEMS)
    columns = [word[0] for word in re.findall(_COLUMN, headers[0][1].casefold())] if headers else []
    shown = {}
    for found in reading.take(_SKILL, MOST_ITEMS):
        typed = re.sub(r"[\s-]", "", found[1].casefold())
        skill = next((each for each in SKILLS if each.replace("-", "").startswith(typed)), "")
        score = reading.table.get("attributes", {}).get(ATTRIBUTE_OF.get(skill))
        rating = _rating(reading, skill, found[2], columns, score) if skill and skill not in shown else None
        if rating is None:
            reading.puzzle(found[0])
        elif isinstance(rating, str) or any(rating.values()):
            reading.put(spelled(skill), rating, "skills")
            words = f"TN {rating}" if isinstance(rating, str) else "{expertise}/{focus}".format(**rating)
            shown[skill] = f"{titled(skill)} {words}"
    reading.show("Skills", *shown.values())


def _rating(
    reading: Reading, skill: str, text: str, columns: list[str], score: int | None
) -> str | dict[str, int] | None:
    pairs = re.findall(rf"(?:\b({_COLUMN})[ :]{{0,2}})?\+?([0-9]+|-)", text.casefold())
    numbers = [0 if figure == "-" else int(figure) for _, figure in pairs]
    given = {label[0]: number for (label, _), number in zip(pairs, numbers, strict=True) if label}
    bare = [number for (label, _), number in zip(pairs, numbers, strict=True) if not label]
    if not given and len(columns) == len(bare):
        given, bare = dict(zip(columns, bare, strict=True)), []
    if bare and max(bare) > 5 and "t" not in given:
        given["t"] = bare.pop(bare.index(max(bare)))
        if len(numbers) < 3:
            reading.guessed.append(f"{titled(skill)} {given['t']} is a target number, being too high for Expertise")
    free = [key for key in ("e", "f") if key not in given]
    given |= dict(zip(free[-1:] if "t" in given and len(bare) == 1 else free, bare, strict=False))
    if "f" not in given and any(given.values()):
        reading.guessed.append(f"{titled(skill)} has Focus 0, as only one figure is given")
    if "t" in given and (score is None or given["t"] != score + given.get("e", -99)):
        if "e" in given and score:
            reading.guessed.append(f"{titled(skill)} has TN {given['t']} as written, though its parts add up otherwise")
        return f"{given['t']}/{given.get('f', 0)}"
    return None if score is None else {"expertise": given.get("e", 0), "focus": given.get("f", 0)}
