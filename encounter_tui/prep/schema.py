"""A JSON Schema of every kind of file, made from the types that the loader reads them into."""

import re
from collections.abc import Sequence
from typing import Any

from encounter_tui import systems
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.files.layout import collections_of
from encounter_tui.engine.names import spelled
from encounter_tui.engine.system import System
from encounter_tui.prep.shapes import Key, Shape, about, file_keys, keys_of, shapes
from encounter_tui.store.campaigns import MOST_SCENES, CampaignKeys, SceneBlock
from encounter_tui.store.library import ANY

Schema = dict[str, Any]
_TYPES = {str: ["string", "integer"], int: "integer", float: "number", bool: "boolean"}
_FIRST_NAMES = {
    "engine.specs": "ZoneBlock",
    "procedures.minds": "GroupBlock",
    "procedures.strangers": "StrangerBlock",
    "procedures.tables": "RowBlock TableBlock",
    "procedures.timers": "TimerBlock",
    "procedures.triggers": "Trigger",
    "store.campaigns": "CarryBlock SceneBlock",
    "systems.basic.blocks": "CharacterBlock Now WeaponBlock",
    "systems.basic.gear": "Armor Avoidance Bonds Effect Shield Ward Weapon",
    "systems.basic.origins": "People Profession WeaponBonus",
    "systems.basic.spells": "Revival Spell Summons",
    "systems.conan.blocks": "FollowersBlock PersonBlock PersonNow PowerBlock Training",
    "systems.conan.scenes.clues": "ClueBlock More PlaceBlock Sequel",
    "systems.conan.scenes.pursuit": "Bands ChaseBlock",
    "systems.conan.scenes.trials": "TrialBlock",
    "systems.conan.ships.blocks": "ObjectBlock ShipBlock ShipNow StationBlock ThingNow",
    "systems.conan.terrain": "GroundBlock Obstacle Terrain",
    "systems.conan.weapons": "AttackBlock",
    "systems.crom.blocks": "FighterBlock Now",
    "systems.crom.gear": "Item Power",
    "systems.crom.ground": "GroundBlock",
    "systems.crom.hazards": "Scenery",
    "systems.crom.markers": "MarkerBlock",
    "systems.crom.summoning": "Rite",
    "systems.gurps.characters": "CharacterBlock Now",
    "systems.gurps.meeting": "SurpriseBlock",
}
"""The first release named a definition by the module that its record was in. Those names stay, wherever it is now."""


def schema(names: Sequence[str] = systems.NAMES) -> Schema:
    """For these games. With several, a file's `system` picks among them."""
    maker = _Maker()
    games = {system.name: maker.file(system) for system in map(systems.load, names)}
    body = next(iter(games.values())) if len(games) == 1 else _by_system(games)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An encounter file",
        **body,
        "definitions": maker.definitions,
    }


def _by_system(games: dict[str, Schema]) -> Schema:
    def naming(name: str) -> Schema:
        needed = {} if name == systems.NAMES[0] else {"required": ["system"]}
        return {"properties": {"system": {"pattern": _pattern([name])}}, **needed}

    return {
        "type": "object",
        "properties": {"system": _one_of([*games, ANY])},
        "allOf": [{"if": naming(name), "then": game} for name, game in games.items()],
    }


class _Maker:
    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}
        self._entries: set[type[Record]] = set()
        self._named: dict[str, type[Record]] = {}

    def file(self, system: System) -> Schema:
        self._entries |= {*system.casts.values(), *collections_of(system).values()}
        made = self._table([*file_keys(system), *keys_of(CampaignKeys)])
        keys = made["properties"]
        keys["system"] = _one_of([system.name, ANY])
        named: dict[str, type[Record]] = {"zones": system.zone_block, **system.casts, "scenes": SceneBlock}
        for name, kind in named.items():
            most = {"zones": limits.ZONES, "scenes": MOST_SCENES}.get(name, limits.COMBATANTS)
            keys[name] = {
                "type": "array",
                "items": _either([{"type": "string"}, self._record(kind)]),
                "maxItems": most,
            }
        return made

    def _table(self, keys: Sequence[Key]) -> Schema:
        properties = {key.name: self._key(key) for key in keys}
        loose = {f"^{name.replace('_', '[ -]')}$": made for name, made in properties.items() if "_" in name}
        return {"type": "object", "properties": properties, "patternProperties": loose, "additionalProperties": False}

    def _key(self, key: Key) -> Schema:
        made = self._table(key.parts) if key.parts else self._value(key.hint)
        # Beside a $ref, draft 7 ignores every other word.
        made = {"allOf": [made]} if "$ref" in made else dict(made)
        if key.help:
            made["description"] = key.help
        if key.has_plain_default:
            made["default"] = key.default
        return made

    def _value(self, hint: Any) -> Schema:
        forms = [form for shape in shapes(hint) for form in self._forms(shape)]
        return _either(forms)

    def _forms(self, shape: Shape) -> list[Schema]:
        if shape.record:
            return [self._record(shape.record)]
        if shape.kind is list:
            item = self._value(shape.item)
            lone = [form for each in shapes(shape.item) for form in self._forms(each)]
            return [{"type": "array", "items": item}, *lone]
        if shape.kind is dict:
            names, item = shapes(shape.keys)[0], self._value(shape.item)
            offered = {"properties": {spelled(name): item for name in names.choices}} if names.choices else {}
            only = {"propertyNames": {"pattern": _pattern(names.choices)}} if names.closed else {}
            return [{"type": "object", **offered, **only, "additionalProperties": item}]
        if shape.closed:
            return [_one_of(shape.choices)]
        extras = {"minimum": shape.low, "maximum": shape.high, "examples": list(shape.choices) or None}
        known = {"type": _TYPES.get(shape.kind), **extras}
        return [{word: value for word, value in known.items() if value is not None}]

    def _record(self, kind: type[Record]) -> Schema:
        name = _name_of(kind)
        if self._named.setdefault(name, kind) is not kind:
            raise TypeError(f"{self._named[name]} and {kind} would both be {name} in the schema. Rename one.")
        if name not in self.definitions:
            made: Schema = {"description": about(kind)} if about(kind) else {}
            self.definitions[name] = made  # before its keys, which may hold more of its kind
            made |= self._table(keys_of(kind))
            needed = [key.name for key in keys_of(kind) if key.required]
            if kind in self._entries:
                # The rest may come from the library's entry, or from a namesake in the party.
                made["properties"].setdefault("from", {"type": "string"})
                made |= {"if": {"required": ["from"]}, "else": {"required": ["name"]}}
            elif needed:
                made["required"] = needed
        return {"$ref": f"#/definitions/{name}"}


def _name_of(kind: type[Record]) -> str:
    """Its game or package and its own name, such as `systems.crom.Relic`, so that moving it renames nothing."""
    package, *rooms = kind.__module__.split(".")[1:]
    owner = f"{package}.{rooms[0]}" if package == "systems" else package
    first = (
        module
        for module, names in _FIRST_NAMES.items()
        if module.startswith(f"{owner}.") and kind.__name__ in names.split()
    )
    return f"{next(first, owner)}.{kind.__name__}"


def _either(forms: Sequence[Schema]) -> Schema:
    """The value's type picks its form, as in the loader. With `anyOf`, an editor could not name the key at fault."""
    # A number may stand for text, so a form that wants the number comes first.
    first, *rest = sorted(forms, key=lambda form: form.get("type") == _TYPES[str])
    if not rest:
        return first
    return {"if": {"type": first.get("type", "object")}, "then": first, "else": _either(rest)}


def _one_of(names: Sequence[str]) -> Schema:
    """The names for an editor to offer, and a pattern for the other spellings that the loader takes."""
    return {
        "type": "string",
        "examples": list(names),
        "if": {"pattern": _pattern(names)},
        "else": {"enum": list(names)},
    }


def _pattern(names: Sequence[str]) -> str:
    def loose(sign: str) -> str:
        if sign.isalpha():
            return f"[{sign.upper()}{sign.lower()}]"
        return "[ _-]?" if sign in " _-" else re.escape(sign)

    return f"^({'|'.join(''.join(map(loose, name)) for name in names)})$"
