"""A ruling that is meant for people is refused for a ship, alone or in a list, and does not crash."""

from contextlib import suppress

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Who
from encounter_tui.engine.play import perform
from tests.playing import CASES, Game

ENDINGS = ("", "1", "Dodge", "prone", "1 xp", "vigor 3")


def test_no_ruling_crashes_on_a_ship():
    game = Game(CASES / "sea-fight.toml")
    table = game.table
    endings = (*ENDINGS, f'"{next(iter(table.shelf.entries("spells")))}"')
    ruled = (each for each in table.system.commands.values() if each.rule and each.params)
    for name in (each.name for each in ruled if isinstance(each.params[0], Who)):
        for line in (f"{name} {who} {ending}" for who in ("fury", "everyone") for ending in endings):
            with suppress(Refusal):
                perform(table.system, table.state, line, shelf=table.shelf)
    assert game.refused(f"learn fury {endings[-1]}").code == "wrong-kind"
