"""A correction plays the later commands again as they were meant, from what the save holds."""

import pytest

from encounter_tui.store import library
from encounter_tui.store.save import Save
from encounter_tui.table.opening import open_game
from encounter_tui.table.table import Table
from tests.playing import Game
from tests.systems.conan.arena import arena, arena_text, lost
from tests.table.test_history import number_of

LIBRARY = """
[[combatants]]
name = "Marsh ghoul"
tier = "toughened"
vigor = {vigor}

[[combatants]]
name = "Bog witch"
tier = "nemesis"
powers = [{{ name = "Call", cost = 1, do = ['add "Marsh ghoul"'] }}]

[[abilities]]
name = "Bog sense"
text = "Feels {vigor} paces."

[[spells]]
name = "Bog light"
cost = 1
difficulty = {difficulty}
"""


@pytest.fixture
def shelve():
    def write(vigor):
        library.own_folder().mkdir(parents=True, exist_ok=True)
        text = LIBRARY.format(vigor=vigor, difficulty=vigor % 4) if vigor else ""
        (library.own_folder() / "bog.toml").write_text(text)

    return write


def resumed(game):
    game.table.close()
    return Game(table=Table(Save.open(game.table.save.path)))


@pytest.mark.parametrize("system", ["conan", "basic", "crom", "gurps"])
@pytest.mark.parametrize("correction", ["nothing", "dice 6d20 ; dice 6d20", "note no dice"])
def test_no_roll_repeats_another_during_or_after_a_correction(system, correction):
    game = Game(f'system = "{system}"')
    game("dice 6d20")
    second = game("dice 6d20")
    game.table.submit(f"correct 2 {correction}")
    game("dice 6d20; dice 6d20")
    rolls = [entry.text for entry in game.table.transcript() if "6d20" in entry.text and entry.kind != "ruling"]
    assert second in rolls and len(set(rolls)) == len(rolls) == 3 + correction.count("6d20")


def test_dropping_a_roll_is_no_reroll():
    game = arena()
    first = game("dice 6d20")
    game("correct 2 nothing")
    assert game("dice 6d20") == first


@pytest.mark.parametrize("later", [9, 0], ids=["edited", "deleted"])
@pytest.mark.parametrize(
    "line", ["add marsh ghoul", 'create Lurker from="Marsh ghoul"', "grant hero Bog sense", "learn hero Bog light"]
)
def test_what_was_read_from_the_library_is_read_from_the_save(tmp_path, shelve, line, later):
    shelve(7)
    game = Game(arena_text(), path=tmp_path / "game.save")
    game("doom +1", line)
    before = game.table.state.combatants
    shelve(later)
    game = resumed(game)
    for old, new in (("doom +1", "doom +2"), ("doom +2", "doom +3")):
        assert "stops" not in game(f"correct {number_of(game, old)} {new}")
        assert game.table.state.combatants == before


def test_a_scene_is_replayed_without_its_file(tmp_path):
    game = Game(arena_text(), path=tmp_path / "game.save")
    (file := tmp_path / "next.toml").write_text('title = "The Ford"\n[[combatants]]\nname = "Troll"\nvigor = 12\n')
    game("doom +1", f"scene {file}", "hurt troll 2")
    file.unlink()
    assert "stops" not in game("correct 2 doom +2")
    assert (game["title"], game["Troll.vigor"]) == ("The Ford", 10)


def test_a_power_adds_what_the_library_held_when_the_game_began(tmp_path, shelve):
    shelve(7)
    (file := tmp_path / "bog.toml").write_text('doom = 5\n[[combatants]]\nfrom = "Bog witch"\nname = "Hag"\n')
    game = Game(table=Table(open_game(str(file), save=tmp_path / "game.save")))
    shelve(0)
    game = resumed(game)
    game("turn hag; power hag call")
    assert game["Marsh ghoul.vigor"] == 7


def test_a_later_command_keeps_its_target_when_another_would_now_fit_its_words():
    game = arena()
    game("doom +1; hurt oth 3")
    game("correct 2 create Oth vigor=9")
    assert (lost(game, "Other"), game["Oth.vigor"]) == (3, 9)


def test_a_later_command_follows_one_whose_number_has_changed(shelve):
    shelve(7)
    game = arena()
    game("add marsh ghoul 2; add marsh ghoul 3", 'hurt "marsh ghoul 3" 2')
    game("correct 2 nothing")
    assert [game[f"Marsh ghoul {number}.vigor"] for number in (1, 2, 3)] == [5, 7, 7]


def test_play_stops_at_a_command_about_one_who_never_came(shelve):
    shelve(7)
    game = arena()
    game("add marsh ghoul 2; add marsh ghoul 3", 'hurt "marsh ghoul 2" 2')
    assert "was about Marsh ghoul 2" in game("correct 2 nothing")
    assert [game[f"Marsh ghoul {number}.vigor"] for number in (1, 2, 3)] == [7, 7, 7]


def test_dice_stay_with_their_roller_when_someone_before_them_never_came():
    game = arena()
    dice = game("create Ghost vigor=5; add foe; rename foe2 Thug; test thug lore; buy 3 doom; roll").splitlines()[-1]
    assert "stops" not in game("correct 2 nothing") and "Thug" in dice
    assert dice in [entry.text for entry in game.table.transcript()]
