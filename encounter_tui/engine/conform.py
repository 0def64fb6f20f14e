"""Reads raw tables into records, forgiving how people type and reporting every problem with its place."""

import re
import types
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.records import Record, Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import exactly, fold_key, name_of, slip, spelled
from encounter_tui.engine.text import listed, plain, printable

Path = tuple[str | int, ...]
R = TypeVar("R", bound=Record)
_BAD: Any = object()
_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Check(Value):
    """In `Annotated`: a function that returns the value tidied, or raises a Refusal."""

    tidy: Callable[[Any], Any]
    choices: tuple[str, ...] = ()
    """Values for the builder and editors to offer."""
    closed: bool = False
    """Nothing but the choices will do."""


def among(names: Iterable[str], what: str) -> Check:
    """In `Annotated`: one of these names, however it is spelled."""
    known = tuple(names)
    return Check(lambda name: exactly(name, known, what), known, closed=True)


class Refers(Value):
    """In `Annotated`: this names a `zone`, a `combatant`, or an entry of a library collection such as `spells`.

    It tells the builder what to offer. Whoever reads the value still checks it.
    """

    to: str


class Unit(Value):
    """In `Annotated`: a pattern for what may follow the number, such as the sign in `"40%"`."""

    pattern: str

    def off(self, raw: object) -> object:
        found = isinstance(raw, str) and re.fullmatch(rf"([+-]?[0-9]+){self.pattern}", raw.strip(), re.IGNORECASE)
        return found[1] if found else raw


class Problem(Value):
    path: Path
    message: str


class Problems(Refusal):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("bad-table", " ".join(problem.message for problem in problems))
        self.problems = problems


class Conformer:
    """Collects problems, so that one reading finds them all."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    @property
    def full(self) -> bool:
        return len(self.problems) >= limits.PROBLEMS

    def problem(self, path: Path, message: str) -> None:
        if not self.full and (problem := Problem(path, printable(message))) not in self.problems:
            self.problems.append(problem)

    def unknown_key(self, path: Path, typed: str, known: Iterable[str]) -> None:
        if not self.full:
            near = slip(typed, keys := list(known))
            advice = f'Did you mean "{near}"?' if near else f"Choose from {listed(keys, 'or', most=50)}."
            self.problem((*path, typed), f'Unknown key "{typed}". {advice}')

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Turns a Refusal inside the block into a problem at this place in the file."""
        try:
            yield
        except Problems as inner:
            for problem in inner.problems:
                self.problem((*path, *problem.path), problem.message)
        except Refusal as refusal:
            self.problem(path, refusal.message)

    def record(self, raw: object, kind: type[R], path: Path = ()) -> R | None:
        """A value with a problem is left at its default. None if the record cannot be made even so."""
        found = self._value(raw, kind, path)
        return None if found is _BAD else found

    def _value(self, raw: Any, hint: Any, path: Path) -> Any:
        try:
            return _BAD if self.full else self._read(raw, hint, path)
        except Problems as inner:
            for problem in inner.problems:
                self.problem((*path, *problem.path), problem.message)
            return _BAD
        except Refusal as refusal:
            self.problem(path, refusal.message)
            return _BAD

    def _read(self, raw: Any, hint: Any, path: Path) -> Any:
        origin, args = get_origin(hint), get_args(hint)
        if origin is Annotated:
            raw = next((note.off(raw) for note in args if isinstance(note, Unit)), raw)
            value = self._read(raw, args[0], path)
            for note in args[1:]:
                value = value if value is _BAD else _checked(value, note, path)
            return value
        if origin in (Union, types.UnionType):
            return self._read(raw, _member(raw, args), path)
        if origin is Literal:
            return exactly(_scalar(raw, str, path), args, _key(path))
        if origin is tuple:
            items = raw if isinstance(raw, list | tuple) else _lone(raw, args[0], path)
            read = [self._value(item, args[0], (*path, at)) for at, item in enumerate(items)]
            return _BAD if any(item is _BAD for item in read) else tuple(read)
        if origin is dict:
            return self._table(_as_table(raw, path), args[0], args[1], path)
        if isinstance(hint, type) and issubclass(hint, Record):
            return self._record(_as_table(raw, path), hint, path)
        return raw if hint is Any else _scalar(raw, hint, path)

    def _table(self, raw: Mapping[str, Any], keys: Any, values: Any, path: Path) -> dict[str, Any]:
        table, seen = {}, set()
        for typed, item in raw.items():
            key, value = self._value(typed, keys, (*path, typed)), self._value(item, values, (*path, typed))
            if key is not _BAD and fold_key(key) in seen:
                self.problem((*path, typed), f'"{typed}" is given twice. Keep one.')
            elif key is not _BAD and value is not _BAD:
                table[key] = value
                seen.add(fold_key(key))
        return table

    def _record(self, raw: Mapping[str, Any], kind: type[Record], path: Path) -> Any:
        fields, values = fields_of(kind), {}
        for typed, item in raw.items():
            if (field := fields.get(fold_key(typed))) is None:
                self.unknown_key(path, typed, (field.key for field in fields.values()))
            elif field.name in values:
                self.problem((*path, typed), f'"{field.key}" is given twice. Keep one.')
            else:
                values[field.name] = self._value(item, field.hint, (*path, typed))
        for field in fields.values():
            if field.required and field.name not in values:
                self.problem(path, f'This table needs "{field.key}". Add {field.key} = ...')
        good = {name: value for name, value in values.items() if value is not _BAD}
        if not all(field.name in good for field in fields.values() if field.required):
            return _BAD
        if len(good) < len(raw) and getattr(kind, "all_or_nothing", False):
            return _BAD
        record = kind(**good)
        # Keys that only make sense together are checked by the record, once each is sound.
        if len(good) == len(raw) and hasattr(record, "check_keys"):
            record.check_keys()
        return record


def read_value(raw: object, hint: Any, key: str) -> Any:
    """One field's value, or a refusal."""
    conformer = Conformer()
    value = conformer._value(raw, hint, (key,))
    if conformer.problems:
        raise Problems(conformer.problems)
    return value


def conformed(raw: object, kind: type[R]) -> R:
    """The record, or a refusal that lists every problem."""
    conformer = Conformer()
    record = conformer.record(raw, kind)
    if conformer.problems or record is None:
        raise Problems(conformer.problems)
    return record


class Field(Value):
    name: str
    key: str
    hint: Any
    required: bool


@cache
def fields_of(kind: type[Record]) -> dict[str, Field]:
    """A record's fields, by their folded key in a file."""
    hints = get_type_hints(kind, include_extras=True)
    # `msgspec.structs.fields` would work out every hint a second time. The defaults are those of the last fields.
    names, keys = kind.__struct_fields__, kind.__struct_encode_fields__
    defaults = dict(zip(reversed(names), reversed(kind.__struct_defaults__), strict=False))
    return {
        fold_key(key): Field(name, key, hints[name], defaults.get(name, msgspec.NODEFAULT) is msgspec.NODEFAULT)
        for name, key in zip(names, keys, strict=True)
    }


def as_table(value: Any) -> Any:
    """A record as a file gives it, without whatever is at its default."""
    if isinstance(value, Record):
        defaults = defaults_of(type(value))
        given = ((field, getattr(value, field.name)) for field in fields_of(type(value)).values())
        return {field.key: as_table(item) for field, item in given if item not in (None, defaults.get(field.name))}
    if isinstance(value, dict):
        return {spelled(key): as_table(item) for key, item in value.items()}
    return [as_table(item) for item in value] if isinstance(value, tuple) else value


def defaults_of(kind: type[Record]) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(kind)
        if not field.required
    }


def _key(path: Path) -> str:
    return next((part for part in reversed(path) if isinstance(part, str)), "value")


def _shown(raw: object) -> str:
    if isinstance(raw, dict | list):
        return "a table" if isinstance(raw, dict) else "a list"
    return f'"{raw[:60]}"' if isinstance(raw, str) else str(raw).lower()[:60]


def _as_table(raw: object, path: Path) -> Mapping[str, Any]:
    if not isinstance(raw, Mapping):
        raise Refusal("bad-value", f"{_key(path)} must be a table such as {{ key = value }}, not {_shown(raw)}.")
    return raw


def _lone(raw: object, item: Any, path: Path) -> list[object]:
    """One value where a list is due. A name with a comma might be one name or two."""
    if isinstance(raw, str) and "," in raw and Check(name_of) in get_args(item):
        several = ", ".join(f'"{part.strip()}"' for part in raw[:200].split(",") if part.strip())
        raise Refusal("bad-value", f"{_key(path)} could be one name or several. Write it as a list: [{several}].")
    return [raw] if raw != "" else []


def _member(raw: object, members: tuple[Any, ...]) -> Any:
    """The member of a union that suits the raw value's shape best."""

    def shape(hint: Any) -> type:
        origin = get_origin(hint) or hint
        if origin is Annotated:
            return shape(get_args(hint)[0])
        if isinstance(origin, type) and issubclass(origin, Record):
            return dict
        return {tuple: list, Literal: str}.get(origin, origin)

    real = [hint for hint in members if hint is not type(None)]
    numeral = isinstance(raw, str) and re.fullmatch(r"\s*[+-]?[0-9]+\s*", raw)
    wanted = (int, str) if numeral else (type(raw),)
    return next((hint for kind in wanted for hint in real if shape(hint) is kind), real[0])


def _scalar(raw: object, kind: Any, path: Path) -> Any:
    word = raw.strip() if isinstance(raw, str) else None
    if kind is str and isinstance(raw, str | int) and not isinstance(raw, bool):
        return plain(re.sub(r"\s*\n\s*", " ", str(raw))).strip()
    if kind is bool and (isinstance(raw, bool) or (word and word.casefold() in _WORDS)):
        return raw if word is None else _WORDS[word.casefold()]
    if kind in (int, float) and not isinstance(raw, bool):
        number = float(word) if word and re.fullmatch(r"[+-]?[0-9]{1,12}(\.[0-9]{1,2})?", word) else raw
        if isinstance(number, int | float) and abs(number) <= limits.NUMBER and kind(number) == number:
            return kind(number)
    wanted = {
        str: "text in quotes",
        bool: "true or false",
        int: "a whole number up to a million",
        float: "a number",
    }
    raise Refusal("bad-value", f"{_key(path)} must be {wanted[kind]}, not {_shown(raw)}.")


def _checked(value: Any, note: object, path: Path) -> Any:
    if isinstance(note, Check):
        return note.tidy(value)
    if isinstance(note, msgspec.Meta) and note.min_length and len(value) < note.min_length:
        raise Refusal("bad-value", f"{_key(path)} must list at least {note.min_length}.")
    if isinstance(note, msgspec.Meta) and isinstance(value, int | float):
        if note.ge is not None and value < note.ge:
            raise Refusal("bad-value", f"{_key(path)} must be at least {note.ge}, not {value}.")
        if note.le is not None and value > note.le:
            raise Refusal("bad-value", f"{_key(path)} must be at most {note.le}, not {value}.")
    return value
