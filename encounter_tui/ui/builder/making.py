"""Picking an entry from the library, or making one up from the few lists that its game gives."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from encounter_tui.engine.conform import read_value
from encounter_tui.engine.files.stock import name_in
from encounter_tui.engine.names import fold
from encounter_tui.engine.specs import Label
from encounter_tui.engine.views.queries import Answers, Listed, Maker, answered
from encounter_tui.ui.builder.page import BuilderPage
from encounter_tui.ui.dialogs.picker import Item, Picker

Put = Callable[[Any], object]


def choose(page: BuilderPage, maker: Maker, put: Put) -> None:
    choose_among(page, maker.noun.capitalize(), [(maker, put)])


def choose_among(page: BuilderPage, title: str, kinds: Sequence[tuple[Maker, Put]]) -> None:
    """One list for several kinds. A name that is on none of them is made up as the first kind that can be."""
    depth = len(page.dialogs)

    def done(put: Put, value: Any) -> None:
        put(value)
        del page.dialogs[depth:]
        if not depth:
            page.tell(f"{title} now has {name_in(value) if isinstance(value, dict) else value}.")

    def make_up(maker: Maker, put: Put, typed: str) -> None:
        name, listed = read_value(typed, Label, "name"), {fold(each.name) for each in maker.listing(page.draft.shelf)}
        if _bare(name) in listed:
            done(put, name)
        else:
            _ask(page, maker, name, {}, partial(done, put))

    items = [
        Item(each.name, partial(_rank, page, each, partial(done, put)), detail=each.about)
        for maker, put in kinds
        for each in maker.listing(page.draft.shelf)
    ]
    typed = next((partial(make_up, maker, put) for maker, put in kinds if maker.ask), None)
    page.open(
        Picker(page, f"{title}: pick one{', or type a new name to make one up' * bool(typed)}", items, typed=typed)
    )


def _rank(page: BuilderPage, entry: Listed, then: Put) -> None:
    if not entry.ranks:
        then(entry.name)
        return
    items = [Item(str(rank), partial(then, f"{entry.name} {rank}")) for rank in range(1, entry.ranks + 1)]
    page.open(Picker(page, f"{entry.name}: rank", items))


def _ask(page: BuilderPage, maker: Maker, name: str, answers: Answers, then: Put) -> None:
    def more(given: Answers) -> None:
        _ask(page, maker, name, {**answers, **given}, then)

    if not (query := maker.ask and maker.ask(answers)):
        then({"name": name, **unquoted(answered(answers))})
        return
    items = [Item(each.label, partial(more, each.gives)) for each in query.answers]
    typed = (lambda text: more({query.typed: text})) if query.typed else None
    page.open(picker := Picker(page, f"{name}: {query.title}", items, typed=typed))
    picker.worded = bool(items)


def _bare(name: str) -> str:
    return fold(re.sub(r" [0-9]+$", "", name))


def joined(items: list[Any], new: Any) -> list[Any]:
    """A list with one more, which takes the place of its namesake at another rank."""
    names = [_bare(name_in(item) if isinstance(item, dict) else str(item)) for item in (*items, new)]
    at = names.index(names[-1])
    return [*items[:at], new, *items[at + 1 :]]


def unquoted(value: Any) -> Any:
    """Typed values as a file would have them, with numbers as numbers."""
    if isinstance(value, dict):
        return {key: unquoted(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [unquoted(item) for item in value]
    numeral = isinstance(value, str) and re.fullmatch("-?(0|[1-9][0-9]{0,6})", value)
    return int(value) if numeral else {"true": True, "false": False}.get(value, value)
