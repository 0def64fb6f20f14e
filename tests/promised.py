"""Every name that a script, a file or a save may hold, as lists that a release freezes.

To freeze a release, run `scripts/promises tests/fixtures/FORMAT/VERSION` at its commit, and commit the new folder.
tests/test_promises.py then holds every later build to it. The lists go by what is written, and never by a Python
name, so records and their attributes may be renamed or moved.
"""

import ast
import json
import sys
from pathlib import Path

import msgspec
from msgspec import inspect

import encounter_tui
from encounter_tui import cli, systems
from encounter_tui.engine.base.records import TAGGED
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Kind
from encounter_tui.prep.schema import schema
from encounter_tui.store.save import Move
from encounter_tui.ui.look.themes import ROLES
from encounter_tui.ui.pages.keys import APP

_BY_TAG = ("zones", "combatants", "roster", "parts", "stack")
_FILLED_IN = {"{}-short": ("mp-short", "pow-short")}
"""What each code that is put together can come to."""


def surface():
    """The commands, flags and options, and each tagged record's own fields."""
    games = {name: systems.load(name) for name in systems.NAMES}
    subcommands = {name: cli.encounter.get_command(None, name) for name in cli.encounter.list_commands(None)}
    return {
        "subcommands": {
            name: sorted(flag for each in it.params for flag in each.opts if flag[0] == "-")
            for name, it in subcommands.items()
        },
        "commands": {name: sorted(game.commands) for name, game in games.items()},
        "options": {name: sorted(game.options) for name, game in games.items()},
        "records": {
            tag: [each.encode_name for each in msgspec.structs.fields(kind)] for tag, kind in sorted(TAGGED.items())
        },
    }


def saved_keys():
    """Each key by its path from a tag, as `conan.zone/obstacles/to`, and each fixed word as `PATH=word`."""
    for name in systems.NAMES:
        systems.load(name)
    for root, kind in {**TAGGED, "(state)": State, "(move)": Move, "(entry)": Kind}.items():
        yield from _saved(inspect.type_info(kind), root, ())


def _saved(kind, path, within):
    yield path
    match kind:
        case inspect.StructType() if kind.cls not in within:
            if within and kind.tag:
                yield f"{path}/{kind.tag_field}={kind.tag}"
            for field in kind.fields:
                inner = inspect.AnyType() if kind.cls is State and field.encode_name in _BY_TAG else field.type
                yield from _saved(inner, f"{path}/{field.encode_name}", (*within, kind.cls))
        case inspect.LiteralType():
            yield from (f"{path}={value}" for value in kind.values)
        case inspect.DictType():
            yield from _saved(kind.key_type, f"{path}/*", within)
            yield from _saved(kind.value_type, f"{path}/*/value", within)
        case inspect.TupleType():
            for at, item in enumerate(kind.item_types):
                yield from _saved(item, f"{path}/{at}", within)
        case inspect.UnionType():
            for member in kind.types:
                yield from _saved(member, path, within)
        case inspect.CollectionType():
            yield from _saved(kind.item_type, path, within)
        case inspect.Metadata():
            yield from _saved(kind.type, path, within)


def file_keys():
    """Each key of each game's files by its path, and each word that it may be given as `PATH=word`."""
    for name in systems.NAMES:
        whole = schema([name])
        yield from _keys(whole, name, whole["definitions"], ())
    yield from (f"(keys)/app/{name}" for name in APP)
    yield from (f"(theme)/styles/{role}" for role in ROLES)


def _keys(node, path, definitions, within):
    yield path
    if (name := node.get("$ref", "").rpartition("/")[2]) and name not in within:
        yield from _keys(definitions[name], path, definitions, (*within, name))
    yield from (f"{path}={word}" for word in (*node.get("enum", ()), *node.get("examples", ())))
    for form in (
        *node.get("anyOf", ()),
        *node.get("allOf", ()),
        *filter(None, map(node.get, ("items", "then", "else"))),
    ):
        yield from _keys(form, path, definitions, within)
    each = node.get("additionalProperties")
    for key, inner in node.get("properties", {}).items():
        yield from [f"{path}/{key}"] if inner == each else _keys(inner, f"{path}/{key}", definitions, within)
    if each:
        yield from _keys(each, f"{path}/*", definitions, within)


def refusal_codes():
    """Read from the source: what is given to `Refusal`, to `refuse`, to a kind of Refusal's base, or as `code=`."""
    for path in Path(encounter_tui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(func=ast.Name(id="Refusal") | ast.Attribute(attr="refuse"), args=[code, *_]):
                    yield from _codes(code)
                case ast.keyword(arg="code", value=code):
                    yield from _codes(code)
                case ast.ClassDef(bases=[ast.Name(id="Refusal")]):
                    for call in ast.walk(node):
                        if isinstance(call, ast.Call) and ast.unparse(call.func) == "super().__init__":
                            yield from _codes(call.args[0])


def _codes(node):
    match node:
        case ast.Constant(value=str(code)):
            return [code]
        case ast.IfExp():
            return [*_codes(node.body), *_codes(node.orelse)]
        case ast.JoinedStr():
            pattern = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
            return _FILLED_IN.get(pattern, [pattern])
    return []  # one that is passed on


def schema_names():
    return schema()["definitions"]


LISTS = {"saved-keys": saved_keys, "file-keys": file_keys, "refusal-codes": refusal_codes, "schema-names": schema_names}


def freeze(folder):
    if folder.exists():
        sys.exit(f"{folder} is already there, and a release's lists are never remade. Name a new folder.")
    texts = {f"{name}.txt": "\n".join(sorted(set(listed()))) for name, listed in LISTS.items()}
    folder.mkdir(parents=True)
    for name, text in {**texts, "names.json": json.dumps(surface(), indent=1)}.items():
        (folder / name).write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
