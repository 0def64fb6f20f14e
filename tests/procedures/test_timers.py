import pytest

from tests.playing import Game, problems_in

SCENE = """
system = "gurps"
heroes = ["Ann"]
zones = ["Hall", "Crypt"]
[[combatants]]
name = "Ghoul"
count = 0
[[timers]]
name = "Dusk"
rounds = 2
text = "The sun is gone."
brings = "Ghoul 2 in Crypt"
[[timers]]
name = "Poison"
rounds = "1d4"
secret = true
waits = true
[[triggers]]
when = "timer-ends"
who = "Dusk"
do = ["note Bells ring."]
"""


def left(game, name="Dusk"):
    return game["timers"][name]["left"]


def test_it_ticks_as_each_round_ends_and_brings_what_it_threatens():
    game = Game(SCENE)
    game("next")
    assert left(game) == 2
    game("end")
    assert (left(game), list(game["combatants"])) == (1, ["Ann"])
    said = game("next; end")
    assert all(words in said for words in ("Time is up: Dusk.", "The sun is gone.", "Bells ring."))
    assert (game["Ghoul 2.zone"], game["round"]) == ("Crypt", 3)
    assert "Dusk" not in game("end-round")
    game("undo; undo")
    assert (left(game), list(game["combatants"])) == (1, ["Ann"])


def test_a_rolled_timer_shows_every_face():
    rolled = set()
    for seed in range(16):
        game = Game(SCENE, seed=seed)
        assert left(game, "Poison") is None
        game("end-round; timer poison start")
        rolled.add(left(game, "Poison"))
    assert rolled == {1, 2, 3, 4}


def test_one_made_up_on_the_spot_can_be_shifted_and_stopped():
    game = Game(SCENE)
    game("timer Night watch 3 then add ghoul; timer night +2; timer night -1")
    assert left(game, "Night watch") == 4
    game("timer night 1")
    assert left(game, "Night watch") == 1
    assert "Ghoul joins" in game("timer night -3")
    game("timer dusk stop; end-round; end-round")
    assert list(game["combatants"]) == ["Ann", "Ghoul"]


def test_players_know_nothing_of_a_secret_one():
    game = Game(SCENE)
    ann = game.seat("ann", "Ann")
    game("timer Trap 2 secret; timer poison start; end-round; end-round")
    assert "Trap" in game.table.markdown()
    told = ann.table.markdown() + str(ann.table.board()) + str(ann.state)
    assert "Dusk" in told and "Trap" not in told and "Poison" not in told


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("timer Flood 0", "bad-rounds"),
        ("timer Flood soon", "missing-argument"),
        ("timer Flood +1", "unknown-name"),
        ("timer dusk start", "no-change"),
        ("timer Flood 2 then add dragon", "unknown-name"),
        ("timer Flood 2 then scene other", "no-files"),
    ],
)
def test_refusals(line, code):
    assert Game(SCENE).refused(line).code == code


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("rounds = 2", 'rounds = "soon"', ':10: "soon" is no number of rounds'),
        ("Ghoul 2 in", "Ghuol 2 in", 'Did you mean "Ghoul"'),
        ('name = "Poison"', 'name = "dusk"', "here twice"),
        ("waits = true", 'fails = "Door"', "no trials"),
    ],
)
def test_check(old, new, said):
    (problem,) = problems_in(SCENE.replace(old, new))
    assert said in problem


def test_a_rolled_timer_takes_typed_dice():
    game = Game(SCENE)
    game("timer Tide 2d4+1 4 3 secret; timer poison start 2")
    assert (left(game, "Tide"), left(game, "Poison")) == (8, 2)
    assert game.refused("timer Fuse 1d4 5").code == "bad-face"
    assert game.refused("timer Fuse 2d4 3").code == "dice-count"
    assert game.refused("timer Fuse 3 3").code == "no-dice-owed"


def test_one_that_is_set_afresh_may_become_secret_and_0_sets_it_off():
    game = Game(SCENE)
    game("timer dusk 4 secret")
    assert (left(game), game.seat("p", "Ann")["timers"]) == (4, {})
    assert "The sun is gone." in game("timer dusk 0")
    assert game["Ghoul 2.zone"] == "Crypt"
