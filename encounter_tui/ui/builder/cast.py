"""Adding to the cast and the zones, and changing what is there."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import read_value
from encounter_tui.engine.core.cast import read_fields
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import fold
from encounter_tui.engine.showing import board
from encounter_tui.engine.specs import Label, StatBlock
from encounter_tui.prep.catalogue import Stocked, catalogue
from encounter_tui.prep.draft import Entry, with_key
from encounter_tui.prep.shapes import Key, file_keys, keys_of, shapes
from encounter_tui.ui.builder import forms, making
from encounter_tui.ui.builder.crew import Crew, posts_of
from encounter_tui.ui.builder.forms import Spot
from encounter_tui.ui.builder.page import BuilderPage
from encounter_tui.ui.dialogs.ask import Ask
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.reader import Reader

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LEADING = ("name", "count", "side", "zone", "hidden")


def names_in(typed: str) -> list[str]:
    return [read_value(name, Label, "name") for name in re.split("[,;]", typed) if name.strip()]


# Adding


def add(page: BuilderPage) -> None:
    found = list(catalogue(page.draft.system, page.draft.shelf))
    grouped = len({each.cast for each in found}) > 1
    items = [
        Item(
            each.name,
            partial(_whose if _first_ship(page, each) else _how_many, page, each),
            detail=each.about,
            group=each.cast.capitalize() * grouped,
            blocked=each.problem,
        )
        for each in found
    ]
    items.append(Item("Paste a stat block", page.review, detail="or paste one here at once", group="New" * grouped))
    page.open(Picker(page, "Add from the library: type part of a name, a kind or a tag", items))


def _first_ship(page: BuilderPage, stocked: Stocked) -> bool:
    """Whether the heroes are here, and still have nothing of this kind to crew."""
    heroes = [row.entry.cast for row in page.rows if row.entry and row.group == "Heroes"]
    return bool(posts_of(page.draft, stocked.cast) and heroes) and stocked.cast not in heroes


def _whose(page: BuilderPage, ship: Stocked) -> None:
    def boarded(zone: str | None) -> None:
        table = with_key({"from": ship.name, "side": "heroes"}, "zone", zone)
        page.settle(page.draft.with_blocks([(ship.cast, table)]))
        Crew(page).show()

    items = [
        Item("The heroes'", partial(_where, page, boarded, first=True), detail="and give them stations"),
        Item("The foes'", partial(_how_many, page, ship)),
    ]
    page.open(Picker(page, f"{ship.name}: whose is it?", items))


def _how_many(page: BuilderPage, creature: Stocked) -> None:
    def counted(number: int) -> None:
        def placed(zone: str | None) -> None:
            page.settle(page.draft.drawing(creature.cast, creature.name, number, zone))

        _where(page, placed, first=creature.hero)

    items = [Item(word, partial(counted, number)) for number, word in enumerate(_NUMBERS, 1)]
    page.open(Picker(page, f"{creature.name}: how many? Later, + and - change it", items))


def _where(page: BuilderPage, then: Callable[[str | None], object], *, first: bool = False) -> None:
    """Foes usually start far from the heroes, so Enter takes the last zone."""
    if len(page.draft.zones) < 2:
        then(None)
        return
    page.open(picker := Picker(page, "In which zone?", [Item(zone, partial(then, zone)) for zone in page.draft.zones]))
    picker.cursor = 0 if first else len(picker.items) - 1


def make(page: BuilderPage) -> None:
    def named(name: str) -> None:
        made = partial(described, read_value(name, Label, "name"))
        items = [Item(about, partial(made, fields), detail=fields) for fields, about in page.draft.system.examples]
        page.open(Picker(page, f"{name}: pick a kind, or type FIELD=VALUE ...", items, typed=made))

    def described(name: str, fields: str) -> None:
        cast, table = page.draft.system.improvise(read_fields(fields))
        table = {"name": name, **making.unquoted(stock.without(table, "name"))}
        _where(page, lambda zone: page.settle(page.draft.with_blocks([(cast, with_key(table, "zone", zone))])))

    page.open(Ask(page, "Make someone up: the name", named))


def add_zones(page: BuilderPage) -> None:
    def named(typed: str) -> None:
        def lay(beside: str | None) -> None:
            page.settle(page.draft.with_zones(names, beside))

        names, zones = names_in(typed), page.draft.zones
        page.draft.with_zones(names, None)  # a name that is taken is refused while it can be mended
        if len(zones) < 2:
            lay(next(iter(zones), None))
            return
        items = [*(Item(zone, partial(lay, zone)) for zone in zones), Item("None of them", partial(lay, None))]
        page.open(picker := Picker(page, "Beside which zone?", items))
        picker.cursor = len(zones) - 1 if page.zone is None else page.zone

    page.open(Ask(page, "New zones", named, lines=["One name, or several in a row with commas: Gate, Yard, Well"]))


# Changing


def join(page: BuilderPage) -> None:
    draft, here = page.draft, page.draft.zones[page.zone or 0]
    items = [
        Item(zone, partial(page.settle, draft.toggled(here, zone)), detail="part" if zone in near else "join")
        for near in [draft.neighbours(here)]
        for zone in draft.zones
        if zone != here
    ]
    page.open(Picker(page, f"Join {here} to a zone, or part them", items))


def remove(page: BuilderPage) -> None:
    name = page.row.name if page.row else ""
    page.change(page.draft.without(page.entry) if page.entry else page.draft.with_zone(page.zone or 0, None))
    page.tell(f"Took out {name}. u undoes it.")


def recount(page: BuilderPage, by: int) -> None:
    assert page.entry
    _spot(page).key("count").put(max(0, min(page.entry.count + by, limits.COMBATANTS)))


def change_key(page: BuilderPage, name: str) -> None:
    key = next(key for key in _keys(page) if key.name == name)
    forms.edit(page, key, _spot(page).key(name))


def made_keys(page: BuilderPage) -> list[Key]:
    """Those of its lists that are picked from the library or made up, such as its abilities."""
    makers = page.draft.system.makers()
    return [key for key in _keys(page) if shapes(key.hint)[0].one.refers in makers] if page.entry else []


def grant(page: BuilderPage) -> None:
    assert page.entry
    spot, makers = _spot(page), page.draft.system.makers()

    def put(name: str, new: Any) -> None:
        spot.key(name).put(making.joined(stock.as_list(spot.key(name).get()), new))

    kinds = [(makers[shapes(key.hint)[0].one.refers], partial(put, key.name)) for key in made_keys(page)]
    making.choose_among(page, page.entry.name, kinds)


def change(page: BuilderPage) -> None:
    assert page.row
    forms.record_form(page, page.entry.name if page.entry else page.row.name, _keys(page), _spot(page))


def _keys(page: BuilderPage) -> list[Key]:
    system = page.draft.system
    if not page.entry:
        return [key for key in keys_of(system.zone_block) if key.name != "adjacent"]
    common = {key.name for key in keys_of(StatBlock)}
    keys = (key for key in keys_of(system.casts[page.entry.cast]) if key.name != "from")
    return sorted(keys, key=lambda key: (key.name not in _LEADING, key.name in common))


def _spot(page: BuilderPage) -> Spot:
    """The row under the cursor, found afresh at each change."""
    assert page.row
    identity, zone = page.row.identity, page.zone

    def entry() -> Entry:
        return next(row.entry for row in page.rows if row.identity == identity and row.entry)

    if zone is not None:
        return Spot(lambda: page.draft.listed("zones")[zone], lambda new: page.change(page.draft.with_zone(zone, new)))

    def put(new: dict[str, Any]) -> None:
        name = stock.name_in(new)
        if fold(name) != fold(entry().name) and any(fold(each.name) == fold(name) for each in page.draft.entries):
            raise Refusal("name-taken", f'"{name}" is already here. Choose another name.')
        page.change(page.draft.amended(entry(), new))

    return Spot(lambda: entry().whole, put)


def scene_form(page: BuilderPage, only: str = "") -> None:
    """The file's other keys: its title and text, its pools, its options, its triggers and so on."""
    system = page.draft.system
    spot = Spot(lambda: page.draft.tables, lambda new: page.change(replace(page.draft, tables=new or {})))
    keys = [key for key in file_keys(system) if key.name not in ("system", "party", "heroes", "zones", *system.casts)]
    if only:
        forms.edit(page, next(key for key in keys if key.name == only), spot.key(only))
    else:
        forms.record_form(page, "The scene", keys, spot)


def sheet(page: BuilderPage) -> None:
    assert page.entry
    scene, name = page.draft.scene(), fold(page.entry.name)
    fresh = next(who for stocked, who in scene.roster.items() if fold(stocked) == name).but(id="reserve")
    who = next((who for who in scene.present() if fold(who.stock) == name), fresh)
    sections = board.sheet(scene.but(combatants={**scene.combatants, who.id: who}), who.id, gm=True)

    def lines(width: int) -> list[Line]:
        made: list[Line] = []
        for section in sections[1:]:
            facts = (f"{label}: {text}" if label else text for label, text in section.lines)
            made += [[(section.title, "title")], *paragraphs(facts, "plain", width, hang=2)]
        return made

    page.open(Reader(page, page.entry.name, lines))
