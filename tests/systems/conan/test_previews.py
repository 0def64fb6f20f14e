"""The last question of an action shows all that Enter then says."""

import pytest

from tests.playing import Game
from tests.systems.conan.arena import SWORD, arena, lost
from tests.systems.conan.test_aboard import LASH, decks
from tests.systems.conan.test_ships import sea
from tests.wandering import Wanderer

LAST = ("Apply", "Done")
HEX = {
    "name": "Hex",
    "difficulty": 1,
    "cost": 1,
    "range": "close",
    "do": ["doom -1", "hurt {target} 3"],
}
WARD = {"name": "Ward", "difficulty": 1, "cost": 1, "range": "self", "lasts": "2 rounds", "grants": [{"armor": 2}]}
GLOAT = {"name": "Gloat", "on": "melee", "do": ["doom -1", "condition {target} prone"]}
THORNS = {"name": "Thorns", "on": "hit", "do": ["hurt {target} 2"]}
BLOW = "turn hero; attack foe; roll 3s; damage 2 2 5 6"


def check(game):
    """Presses Enter, and returns what it said."""
    question = game.question
    assert question.default.label in LAST
    shown, said = " ".join(question.lines), game.table.submit(question.default.line).log
    assert [line for line in said if line.removesuffix(".") not in shown] == [], shown
    return " ".join(said)


@pytest.mark.parametrize(
    ("scene", "script", "news"),
    [
        (sea, "ram shark; roll 1s; damage 2 2 2 1", "Gull takes 3"),
        (sea, "grapple shark; roll 2s", "Shark is Grappled"),
        (sea, "grapple shark; roll 2s; force board shark; roll 2s vs 0s; damage 1 1 1 1 1; cut", "no longer Grappled"),
        (sea, "assign 1 from piper to lookout; roll 1s", "from Piper to Lookout"),
        (sea, "coordinate; roll 3s", "banks 2"),
        (sea, "sail bar; roll 0s; damage 2 2 2", "Gull takes 5"),
        (decks, "hurt shark 20; turn gull; flaming-arrows shark; roll 1s; damage 2 2 2 2", "in the water"),
        (decks, "place gull shark; turn gull; cross hero; roll 1s", "station of Marines"),
        (decks, f"{LASH}; turn cook; close-in thug; roll 1s; damage 1 1 1 1", "Thug takes 4"),
        (arena, BLOW, "Foe takes 6"),
        (arena, "hurt hero 4; turn hero; recover; roll 1s", "Vigor 16 → 18"),
        (arena, "turn hero; exploit foe; roll 2s", "Exploiting"),
        (arena, "condition hero burning 1; turn hero; clear burning; roll 1s", "Burning"),
        (arena, "test heroes discipline or 3 mental and dazed; roll 0s 1s", "Dazed"),
        (lambda: arena(hero={"spells": [HEX]}), "turn hero; cast hex on foe; roll 3s", "Foe takes 3"),
        (lambda: arena(hero={"spells": [WARD]}), "turn hero; cast ward; roll 3s", "Ward"),
        (lambda: arena(hero={"abilities": [GLOAT]}), BLOW, "Foe is Prone"),
        (lambda: arena(foe={"abilities": [THORNS]}), BLOW, "Hero takes 2"),
        (lambda: arena(hero={"attacks": [{**SWORD, "qualities": ["Spread 1"]}]}), BLOW, "The blow spreads"),
        (lambda: arena(triggers=[{"when": "hurt", "do": ["add Spearman"]}]), BLOW, "Spearman joins"),
    ],
)
def test_each_kind_of_action(scene, script, news):
    game = scene()
    game(script)
    assert news in check(game)


@pytest.mark.parametrize("name", ["grapples-at-dawn", "witch-of-the-quarry", "door-of-runes", "night-chase"])
def test_whatever_random_play_comes_to(name):
    game, checked = Game(name), 0
    wanderer = Wanderer(game.table, 1)
    for _ in range(400):
        question = game.question
        if question and question.default and question.default.label in LAST and " more." not in question.lines[-1]:
            checked += 1
            check(game)
        else:
            wanderer.move()
        if checked == 4:
            break
    assert checked


def test_a_preview_changes_nothing_and_tells_players_of_no_trigger():
    game = arena(triggers=[{"when": "hurt", "do": ["add Spearman"]}])
    game(BLOW)
    assert "Spearman" in " ".join(game.question.lines)
    assert "Spearman" not in " ".join(game.seat("ana", "Hero").question.lines)
    assert lost(game, "Foe") == 0
