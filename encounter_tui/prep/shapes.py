"""What the loader's own types say of a file's keys, for the schema, the starters and the builder."""

import ast
import inspect
import textwrap
import types
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.conform import Check, Refers, defaults_of, fields_of
from encounter_tui.engine.files.layout import collections_of, file_records
from encounter_tui.engine.names import spelled
from encounter_tui.engine.specs import Option
from encounter_tui.engine.system import System


@dataclass(frozen=True)
class Shape:
    """One form that a value may take."""

    kind: Any
    """`str`, `int`, `float`, `bool`, `list`, `dict`, `Any`, or a kind of record."""
    item: Any = None
    """The type of a list's items or a table's values."""
    keys: Any = None
    choices: tuple[str, ...] = ()
    closed: bool = False
    refers: str = ""
    low: float | None = None
    high: float | None = None

    @property
    def record(self) -> type[Record] | None:
        return self.kind if isinstance(self.kind, type) and issubclass(self.kind, Record) else None

    @property
    def one(self) -> "Shape":
        """The shape of a list's items, or else this shape."""
        return shapes(self.item)[0] if self.kind is list else self


@dataclass(frozen=True)
class Key:
    name: str
    hint: Any
    required: bool = False
    default: Any = None
    help: str = ""
    parts: tuple["Key", ...] = ()
    """Its own keys, where its type does not tell them."""

    @property
    def has_plain_default(self) -> bool:
        """One that is worth telling."""
        return isinstance(self.default, bool | int | str) and self.default != ""


def shapes(hint: Any) -> list[Shape]:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        found = shapes(args[0])
        for note in args[1:]:
            found = [_noted(shape, note) for shape in found]
        return found
    if origin in (Union, types.UnionType):
        return [shape for member in args if member is not type(None) for shape in shapes(member)]
    if origin is Literal:
        return [Shape(str, choices=args, closed=True)]
    if origin is tuple:
        return [Shape(list, args[0])]
    return [Shape(dict, args[1], args[0]) if origin is dict else Shape(hint)]


def _noted(shape: Shape, note: object) -> Shape:
    if isinstance(note, Check) and note.choices:
        return replace(shape, choices=note.choices, closed=note.closed)
    if isinstance(note, Refers):
        return replace(shape, refers=note.to)
    if isinstance(note, msgspec.Meta):
        return replace(shape, low=note.ge, high=note.le)
    return shape


@cache
def keys_of(kind: type[Record]) -> tuple[Key, ...]:
    defaults, helps = defaults_of(kind), _helps(kind)
    return tuple(
        Key(field.key, field.hint, field.required, defaults.get(field.name), helps.get(field.name, ""))
        for field in fields_of(kind).values()
    )


def file_keys(system: System) -> list[Key]:
    """Every top-level key of one game's files."""
    lists = {"zones": system.zone_block, **system.casts, **collections_of(system)}
    keys = {key.name: key for record in file_records(system) for key in keys_of(record)}
    for name, kind in lists.items():
        keys.setdefault(name, Key(name, types.GenericAlias(tuple, (kind, ...)), default=(), help=about(kind)))
    keys["options"] = replace(keys["options"], parts=tuple(map(option_key, system.options.values())))
    return list(keys.values())


def option_key(option: Option) -> Key:
    hint: Any = bool
    if isinstance(option.default, str):
        hint = Annotated[str, Check(option.read, option.values, closed=True)]
    elif not isinstance(option.default, bool):
        hint = Annotated[int, msgspec.Meta(ge=option.low, le=option.high)]
    return Key(spelled(option.name), hint, default=option.default, help=option.help)


def about(kind: type[Record]) -> str:
    """The first paragraph of a record's own docstring."""
    return " ".join((kind.__doc__ or "").split("\n\n")[0].split())


@cache
def _helps(kind: type) -> dict[str, str]:
    """The docstring under each field, which Python keeps nowhere but in the source."""
    if not issubclass(kind, Record) or kind is Record:
        return {}
    helps = {name: text for base in reversed(kind.__bases__) for name, text in _helps(base).items()}
    try:
        declared = ast.parse(textwrap.dedent(inspect.getsource(kind))).body[0]
    except (OSError, TypeError):
        return helps
    for field, after in pairwise(getattr(declared, "body", ())):
        match field, after:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                helps[name] = " ".join(text.split())
    return helps
