"""Undo, redo, and mending an old mistake."""

from encounter_tui.store.save import Save
from encounter_tui.table.table import Table
from tests.playing import Game
from tests.systems.conan.arena import arena, arena_text, lost

BLOW = "attack foe; roll 5 15; damage 2 2 3 3; done"


def number_of(game, command):
    return next(line.split(":")[0] for line in game("history 99").splitlines() if line.endswith(f": {command}"))


def test_undo_takes_back_one_command_or_a_whole_action():
    game = arena()
    game("turn hero", BLOW, "undo")
    assert game.question.default.label == "Apply"
    game("undo action")
    assert (game["pending"], game["turn"]) == (None, "Hero")
    game("redo action")
    assert lost(game, "Foe") == 4


def test_a_command_that_only_looks_is_no_step():
    game = arena()
    game("doom +1; state; why; history; undo")
    assert (game["doom"], game.refused("undo").code) == (10, "nothing-to-undo")


def test_what_was_undone_is_never_exported_and_a_new_command_ends_redo():
    game = arena()
    game("note first thoughts; undo; note second thoughts")
    assert "first" not in game.table.markdown()
    assert game.refused("redo").code == "nothing-to-redo"


def test_undo_is_no_reroll_whatever_others_roll_meanwhile():
    game = arena()
    first = game("test hero lore; buy 3 doom; roll").splitlines()[-1]
    game("undo action; test foe lore; done; roll 3d6")
    assert game("test hero lore; buy 3 doom; roll").splitlines()[-1] == first


def test_a_game_resumes_mid_roll_with_its_undo_and_redo(tmp_path):
    game = Game(arena_text(), path=tmp_path / "game.save")
    game("turn hero; attack foe; defend; roll 5 5 for hero; roll 15 15; undo")
    again = Game(table=Table(Save.open(tmp_path / "game.save")))
    assert again.state == game.state
    assert "Foe: Parry" in again("redo; undo; roll 15 15")
    again("cancel")
    assert again["doom"] == 10


def test_a_long_history_reads_back_at_every_point(tmp_path):
    game = Game(arena_text(), path=tmp_path / "game.save")
    game(*["doom +1"] * 70, *["undo"] * 45, "doom +100")
    assert Game(table=Table(Save.open(tmp_path / "game.save")))["doom"] == 135


def test_a_correction_runs_the_later_commands_again_with_the_dice_they_had():
    game = arena()
    game("turn hero", BLOW, "turn ally; attack other; buy 3 doom")
    dice = game("roll")
    game("done")
    other = lost(game, "Other")
    game(f"correct {number_of(game, 'damage 2 2 3 3')} damage 2 2 2 1")
    assert (lost(game, "Foe"), game["Foe.wounds"], lost(game, "Other")) == (7, 1, other)
    story = game.table.markdown()
    assert story.count(dice) == 1 and "Damage 2 2 3 3" not in story


def test_a_correction_stops_where_play_no_longer_fits_and_one_undo_takes_it_all_back():
    game = arena()
    game("turn hero", BLOW, "note later")
    before = game.state, game.table.markdown()
    said = game(f"correct {number_of(game, 'roll 5 15')} roll 15 15")
    assert "stops at `damage 2 2 3 3`" in said and "3 commands dropped" in said
    assert lost(game, "Foe") == 0
    game("undo")
    assert (game.state, game.table.markdown()) == before
    game("redo")
    assert lost(game, "Foe") == 0


def test_a_correction_that_is_itself_refused_changes_nothing():
    game = arena()
    game("turn hero", BLOW)
    assert game.refused(f"correct {number_of(game, 'roll 5 15')} roll 5").code == "dice-count"
    assert game.refused("correct 99 next").code == "no-such-step"


def test_a_command_can_be_dropped_and_corrections_can_be_corrected():
    game = arena()
    game("doom +1; doom +2; doom +4")
    game(f"correct {number_of(game, 'doom +2')} nothing")
    game(f"correct {number_of(game, 'doom +1')} doom +8")
    assert game["doom"] == 22


def test_a_player_cannot_undo_a_result_that_was_called_out():
    game = arena(
        trials=[{"name": "Cliff", "rating": "5-D1", "skills": ["athletics"], "failure": "fatigue"}],
        foe={"tier": "minion"},
    )
    player = game.seat("ana", "Hero")
    for script in (
        "trial cliff by hero; roll 0s",
        "continue; damage 2d",
        "turn hero; attack foe; roll 3s",
        "damage 3d",
        "reroll to 4d",
    ):
        player(script)
        assert player.refused("undo").message == "Only the GM can undo a roll.", script
