"""The map of zones."""

from itertools import pairwise

import pytest

from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.names import fold
from encounter_tui.engine.showing.board import board
from encounter_tui.engine.step import Step
from encounter_tui.engine.views.pieces import MapZone, Token
from encounter_tui.engine.zones import engage
from encounter_tui.ui.look.text import width_of
from encounter_tui.ui.panes.chart import chart
from encounter_tui.ui.panes.grid import placed, touching
from encounter_tui.ui.panes.tokens import listing
from encounter_tui.ui.panes.zones import ZonesPanel
from tests.playing import Game
from tests.ui.tables import YARD


def zones_of(*paths, **people):
    """`"AB"` joins zones A and B. `A=["x+y", "z"]` puts three there, two of them in Reach."""
    links = {link for path in paths for one, other in pairwise(path) for link in ((one, other), (other, one))}
    return tuple(
        MapZone(
            name=name,
            adjacent=tuple(sorted(other for one, other in links if one == name)),
            marks=(),
            groups=tuple(
                tuple(
                    Token(who=who, name=who, tone="hero", current=who == "Amra", facing=at == 1)
                    for at, who in enumerate(group.split("+"))
                )
                for group in people.get(name, ())
            ),
        )
        for name in dict.fromkeys(name for path in paths for name in path)
    )


def text_of(lines):
    return ["".join(text for text, _ in line).rstrip() for line in lines]


def mapped(zones, width, boxed):
    drawing = chart(zones, width, boxed)
    return drawing.lines(drawing.heights((), drawing.height(packed=False)))


def test_a_chain_is_a_row_of_joined_boxes():
    assert text_of(mapped(zones_of("AB", A=["Amra+Orc", "Imp"]), 39, True)) == [
        "╭ A ─────────────╮   ╭ B ─────────────╮",
        "│ ▶ Amra ↔ Orc   ├───┤                │",
        "│ Imp            │   │                │",
        "╰────────────────╯   ╰────────────────╯",
    ]


@pytest.mark.parametrize(
    "paths", [["ABCDEFGH"], ["ABCA"], ["ABCDEFA"], ["AB", "BC", "BD", "BE", "EF"], ["ABCDA", "AC", "BD"]]
)
@pytest.mark.parametrize("columns", [2, 3, 5])
def test_chains_branches_and_loops_have_every_link_drawn(paths, columns):
    zones = zones_of(*paths)
    names = [zone.name for zone in zones]
    links = tuple(tuple(map(names.index, zone.adjacent)) for zone in zones)
    spots = placed(links, columns)
    assert len(set(spots)) == len(zones)
    assert max(x for x, _ in spots) < columns
    assert all(touching(spots[one], spots[other]) for one in range(len(zones)) for other in links[one])


def test_a_link_that_cannot_be_drawn_is_written():
    hub = zones_of(*(f"A{other}" for other in "BCDEFGHIJK"))
    for drawn in (mapped(hub, 80, boxed) for boxed in (True, False)):
        assert "─ to A" in "\n".join(text_of(drawn))
        assert max(map(width_of, drawn)) <= 80


def test_where_no_map_fits_a_list_keeps_the_one_acting_in_view():
    panel = ZonesPanel()
    panel.update(zones_of([f"Z{number}" for number in range(40)], Z30=["Amra+Orc"]))
    assert text_of(panel.draw(40, 2, False)) == ["Z29 ─ to Z28, Z30", "Z30: ▶ Amra ↔ Orc ─ to Z29, Z31"]
    assert panel.note == "↑29 ↓9"


@pytest.mark.parametrize(
    ("pairs", "drawn"),
    [
        ("amra guard1, amra guard2", "Amra ↔ Guard 1 + Guard 2; Bran"),
        ("amra guard1, bran guard1", "Amra + Bran ↔ Guard 1; Guard 2"),
        ("amra guard1, bran guard1, bran guard2", "Amra ↔ Guard 1; Bran ↔ Guard 1 + Guard 2"),
        ("amra bran", "Amra ↔ Bran; Guard 1, 2"),
        ("amra guard1, amra bran", "Amra ↔ Guard 1; Bran ↔ Amra; Guard 2"),
    ],
)
def test_only_those_who_are_in_each_others_reach_are_joined(pairs, drawn):
    table = Game(YARD).table
    step = Step(table.system, table.state, SeededDice())
    ids = {fold(who.name): who.id for who in step.state.present()}
    for pair in pairs.split(", "):
        engage(step, *(step.state.combatants[ids[name]] for name in pair.split()))
    yard = board(table.system, step.state, gm=True).zones[0]
    assert text_of(listing(yard, 80, True)) == [f"Yard: {drawn} ─ to Gate"]


@pytest.mark.parametrize(("width", "ways"), [(27, " ─ to Gate, Stables"), (26, " ─ to Gate…"), (18, "")])
def test_a_list_cuts_the_ways_out_between_names(width, ways):
    yard = MapZone(name="Old yard", adjacent=("Gate", "Stables"), marks=(), groups=())
    assert text_of(listing(yard, width, False)) == [f"Old yard{ways}"]
