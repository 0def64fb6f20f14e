"""Conan's spells by keys, at 80x24."""

from tests.systems.conan.sorcery.barrow import begun, lying, spell
from tests.ui.sitting import presses

SPELLS = '"Hide of Bronze", "Grave Chill"'
SURE = "set ilvane sorcery 20/20; set wight armor 0"
"""Every die scores two."""


def test_a_damaging_spell_takes_six_keys_with_focus_unasked(sit):
    game = begun(SPELLS)
    game(SURE)
    app, keys = sit(game), "c21<enter><enter><enter>"
    assert "c Cast" in app.screen
    app(keys)
    assert len(presses(keys)) == 6
    assert app.commands[-4] == 'focus-cast "Grave Chill" on Wight'
    assert game["Wight.vigor"] < 20 and (game["Ilvane.resolve"], game["pending"]) == (11, None)


def test_an_alternative_is_in_the_list_and_a_spend_on_a_key(sit):
    game = begun(SPELLS)
    game(SURE)
    app = sit(game)
    assert "3 Grave Chill: Rime" in app("c")
    assert "Z Thicker, 2" in app("12<enter>")
    app("Z<enter>")
    assert lying(game) == [("Hide of Bronze", "Bran")] and game["momentum"] == 1
    assert "Spells" in app.screen and "round 4" in app.screen


def test_a_counter_is_one_key(sit):
    app = sit(begun(SPELLS, wight='spells = ["Black Whisper"]'))
    assert "d Wight Counters (1 Doom)" in app("c21")
    assert "Wight: Sorcery 12/2 at D1" in app("d")


def test_casting_for_consequences_by_keys(sit):
    app = sit(begun(SPELLS))
    assert "Sorcery 14/3 at D3" in app("c21cZZ")


def test_one_who_knows_no_spell_has_no_key(sit):
    game = begun(SPELLS)
    game("turn bran")
    assert "Cast" not in sit(game).screen


def test_a_spend_never_shares_a_key_with_an_answer_to_the_blow(sit):
    spends = ", ".join(f'{{ name = "{name}", damage = 1 }}' for name in ("Hard", "Harder", "Hardest"))
    game = begun(spell(f'damage = 3, qualities = ["Knockdown"], spends = [{spends}]'))
    game("focus-cast hex on wight; roll 1 1; damage 6 6 2")
    keys = {choice.label: choice.key for choice in game.table.guide().question().choices if choice.key}
    assert {"Avoid Knockdown", "Hard, 1", "Harder, 1", "Hardest, 1"} <= set(keys)
    assert len(set(keys.values())) == len(keys)
