"""Conan's abilities by keys, at 80x24."""

from tests.systems.conan.arena import arena, lost
from tests.ui.sitting import presses

TEN = [
    *("No Mercy 3", "Deft Blade", "Blood on Steel", "Killing Strike", "Deflection"),
    *("Riposte", "Adaptable Combatant", "Pugilist", "Crowd Pleaser", "Wise Veteran"),
]
OF_OTHER_ROLLS = ["Agile", "Sailor", "Captain", "Hardy", "Sage"]
"""Enough to bring the next one round to the first key again."""


def key_of(game, name):
    guide = game.table.guide()
    return next(
        each.key for each in (guide.question().choices if game["pending"] else guide.offers()) if name in each.label
    )


def test_an_offered_talent_is_one_key(sit):
    game = arena(hero={"abilities": ["Blood on Steel"]}, momentum=1)
    game("turn hero; attack foe; roll 1s; damage 5 3 3 3")
    app = sit(game)
    assert "T Blood on Steel, 1 Momentum" in app.screen
    app("T<enter>")
    assert (lost(game, "Foe"), game["momentum"]) == (2, 0)


def test_a_reroll_of_real_dice_is_one_key_and_its_dice(sit):
    game = arena(hero={"abilities": ["Agile"]})
    game("test hero acrobatics D1; roll 15 17")
    app = sit(game)
    assert "T Agile (reroll the 17)" in app.screen
    assert "1 new face, in place of 17" in app("T")
    app("2<enter><enter>")
    assert game["momentum"] == 1


def test_a_riposte_takes_no_more_keys_than_an_attack(sit):
    game = arena(hero={"abilities": ["Riposte"], "skills": {"melee": "20/20", "parry": "10/2"}})
    game("interrupt foe; attack hero; defend; roll 0s vs 1s")
    doom, keys = game["doom"], "<enter>T<enter><enter><enter>"
    sit(game)(keys)
    assert len(presses(keys)) == len(presses("a1<enter><enter><enter>"))
    assert (game["pending"], game["turn"], game["doom"]) == (None, None, doom + 1)  # the foe has nothing left to do
    assert any("Hero hits Foe" in entry.text for entry in game.table.transcript())


def test_taking_one_ability_moves_no_other_key():
    game = arena(hero={"abilities": ["No Mercy", "Blood on Steel", *OF_OTHER_ROLLS, "Pugilist"]}, momentum=1)
    game("turn hero; attack foe; roll 1s; damage 5 3 3 3")
    before = key_of(game, "Blood on Steel"), key_of(game, "Pugilist")
    game("ability no mercy 3 to 1")
    assert (key_of(game, "Blood on Steel"), key_of(game, "Pugilist")) == before == ("G", "J")


def test_ten_abilities_fit_at_every_stage(sit):
    game = arena(hero={"abilities": TEN}, foe={"attacks": [{"name": "Pike", "reach": 3, "damage": 4}]}, momentum=6)
    for line in ("turn hero; attack foe", "roll 1 15", "damage 2 2 5 3"):
        game(line)
        screen = sit(game).screen
        offered = [each for each in game.question.choices if each.line.startswith("ability")]
        assert offered and all(f"{each.key} {each.label}" in screen for each in offered), screen
        assert "Initiative" in screen and "q quit" in screen
