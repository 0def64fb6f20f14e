"""Editing any part of a file through lists made from its declared keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import read_value
from encounter_tui.engine.files.stock import as_list, given
from encounter_tui.engine.names import fold_key, spelled
from encounter_tui.engine.text import printable
from encounter_tui.prep.draft import with_key
from encounter_tui.prep.shapes import Key, Shape, keys_of, shapes
from encounter_tui.ui.builder import making
from encounter_tui.ui.builder.page import BuilderPage
from encounter_tui.ui.dialogs.ask import Ask
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.look.text import Line, block, paragraphs
from encounter_tui.ui.pages.keys import hint

_ADD = "Add one"
_SCALARS = (str, int, float, Any)


@dataclass(frozen=True)
class Spot:
    """A place in the draft. Putting None there takes the value out."""

    get: Callable[[], Any]
    put: Callable[[Any], object]

    def table(self) -> dict[str, Any]:
        return raw if isinstance(raw := self.get(), dict) else {}

    def key(self, name: str) -> "Spot":
        return Spot(lambda: given(self.table(), name), lambda new: self.put(with_key(self.table(), name, new) or None))

    def item(self, at: int) -> "Spot":
        def put(new: Any) -> None:
            items = as_list(self.get())
            self.put([*items[:at], *([] if new is None else [new]), *items[at + 1 :]])

        return Spot(lambda: next(iter(as_list(self.get())[at:]), None), put)


@dataclass(frozen=True)
class Field:
    label: str
    key: Key
    spot: Spot
    shown: str


class Form(Picker):
    """Its rows follow the draft as that changes."""

    def __init__(
        self,
        page: BuilderPage,
        title: str,
        fields: Callable[[], list[Field]],
        typed: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(page, title, (), typed=typed)
        self._builder = page
        self._make = fields
        self._seen: object = None
        self._fields: list[Field] = []

    def _catch_up(self) -> None:
        if self._seen is not self._builder.draft:
            self._seen, self._fields, at = self._builder.draft, self._make(), self._at()
            self.items = [Item(each.label, partial(self._edit, each), detail=each.shown) for each in self._fields]
            super().press("ctrl+u")
            self.shown, self.cursor = list(self.items), max(0, min(at or 0, len(self.items) - 1))

    def _at(self) -> int | None:
        return next((at for at, item in enumerate(self.items) if item is self.current), None)

    def _edit(self, field: Field) -> None:
        edit(self._builder, field.key, field.spot)
        if (opened := self.page.dialog) and opened is not self and field.label != _ADD:
            opened.title = f"{self.title} › {field.label}"

    def hints(self) -> list[Line]:
        return [hint("↑↓ enter", "change"), hint("type", "to find"), hint("ctrl+x", "clear"), hint("esc", "done")]

    def press(self, key: str) -> None:
        self._catch_up()
        if key not in ("ctrl+x", "delete"):
            super().press(key)
        elif (at := self._at()) is not None:
            if (field := self._fields[at]).key.required:
                raise Refusal("bad-value", f"{field.label} is needed. Enter changes it.")
            field.spot.put(None)

    def draw(self, width: int, height: int) -> list[Line]:
        self._catch_up()
        if height < 5 or not any(field.key.help for field in self._fields):
            return super().draw(width, height)
        lines, at = super().draw(width, height - 1), self._at()
        about = self.page.host.settings.prose("" if at is None else self._fields[at].key.help)
        return [*lines, *block(paragraphs([about], "note", 400), width, 1)]


def record_form(page: BuilderPage, title: str, keys: Sequence[Key], spot: Spot) -> None:
    def fields() -> list[Field]:
        return [_field(key.name.replace("_", " "), key, spot.key(key.name)) for key in keys]

    page.open(Form(page, title, fields))


def _field(label: str, key: Key, spot: Spot) -> Field:
    usual = f"({worded(key.default)})" if key.has_plain_default else ""
    return Field(printable(label), key, spot, usual if (value := spot.get()) is None else worded(value))


def worded(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{printable(key).replace('_', ' ')} {worded(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(worded(next(iter(item.values()), "") if isinstance(item, dict) else item) for item in value)
    return ("yes" if value else "no") if isinstance(value, bool) else printable(str(value))[:200]


def edit(page: BuilderPage, key: Key, spot: Spot) -> None:
    now = spot.get()
    forms = shapes(key.hint)
    shape = next((each for each in forms if type(now) is (dict if each.record else each.kind)), forms[0])
    maker = next(filter(None, (page.draft.system.makers().get(each.refers) for each in forms)), None)
    if maker and not isinstance(now, dict):
        making.choose(page, maker, spot.put)
    elif key.parts:
        record_form(page, key.name, key.parts, spot)
    elif shape.kind is bool:
        spot.put(not (key.default if now is None else read_value(now, bool, key.name)))
    elif shape.kind is list:
        page.open(Form(page, key.name, partial(_items, key, shape, spot)))
    elif shape.kind is dict:
        _table_form(page, key, shape, spot)
    elif shape.record:
        keys = keys_of(shape.record)
        if maker:
            # Of its many keys, those that it has come first.
            keys = tuple(sorted(keys, key=lambda each: given(spot.table(), each.name) is None))
        _begin_record(page, key.name, keys, spot, spot.table())
    else:
        _ask(page, key, shape, now, spot.put)


def _items(key: Key, shape: Shape, spot: Spot) -> list[Field]:
    one, items, fields = Key(key.name, shape.item), as_list(spot.get()), []
    for at, item in enumerate(items):
        first, *rest = item.items() if isinstance(item, dict) and item else [("", item)]
        fields.append(Field(worded(first[1]), one, spot.item(at), worded(dict(rest))))
    return [*fields, Field(_ADD, one, spot.item(len(items)), "")]


def _table_form(page: BuilderPage, key: Key, shape: Shape, spot: Spot) -> None:
    names = shapes(shape.keys)[0]

    def fields() -> list[Field]:
        known = {fold_key(name): spelled(name) for name in (*spot.table(), *_offers(page, names))}
        return [_field(name.replace("_", " "), Key(name, shape.item), spot.key(name)) for name in known.values()]

    def another(name: str) -> None:
        read_value(name, shape.keys, key.name)
        edit(page, Key(name, shape.item), spot.key(spelled(name)))

    page.open(Form(page, key.name, fields, None if names.closed else another))


def _begin_record(page: BuilderPage, title: str, keys: Sequence[Key], spot: Spot, table: dict[str, Any]) -> None:
    """A new table is first asked for what it cannot do without."""
    for key in keys:
        shape = shapes(key.hint)[0]
        if key.required and given(table, key.name) is None and shape.one.kind in _SCALARS and not given(table, "from"):

            def answered(value: Any, name: str = key.name, many: bool = shape.kind is list) -> None:
                _begin_record(page, title, keys, spot, {**table, name: [value] if many else value})

            _ask(page, key, shape.one, None, answered)
            return
    if table:
        spot.put(table)
    record_form(page, title, keys, spot)


def _offers(page: BuilderPage, shape: Shape) -> Sequence[str]:
    if shape.refers == "zone":
        return page.draft.zones
    if shape.refers == "combatant":
        return [who.name for who in page.scene.present()]
    return [*shape.choices, *(page.draft.shelf.entries(shape.refers) if shape.refers else ())]


def _ask(page: BuilderPage, key: Key, shape: Shape, now: Any, then: Callable[[Any], object]) -> None:
    def answer(text: str) -> None:
        value = read_value(text, key.hint, key.name)
        then(value if shape.kind in (int, float) and isinstance(value, int | float) else text)
        page.dialogs.remove(dialog)

    lines, offers = [key.help] if key.help else [], _offers(page, shape)
    dialog: Picker | Ask = Ask(page, key.name, answer, text="" if now is None else str(now), lines=lines)
    if offers:
        items = [Item(name, partial(answer, name)) for name in offers]
        fixed = shape.closed or shape.refers == "zone"
        dialog = Picker(page, key.name, items, typed=None if fixed else answer, lines=lines)
    elif shape.kind in (int, float) or str(now)[:1].isdigit():
        # A new figure is typed straight in, with no old one to rub out.
        dialog = Ask(page, key.name, answer, lines=[*lines, *([] if now is None else [f"Now {worded(now)}."])])
    page.open(dialog)
