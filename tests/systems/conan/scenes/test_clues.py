import pytest

from tests.playing import Game, problems_in

SCENE = """
momentum = 1
account = "The miller did it."
zones = [{ name = "Road", adjacent = "Yard" }, "Yard"]
places = ["Well", { name = "Mill", text = "The wheel is still." }]
[[combatants]]
name = "Scout"
side = "heroes"
skills = { observation = "12/2", survival = "11/1" }
[[combatants]]
name = "Sage"
side = "heroes"
skills = { observation = "9/1" }
[[combatants]]
name = "Ghost"
hidden = true
fear = 2
[[timers]]
name = "Dusk"
rounds = 5
[[clues]]
name = "Tracks"
kind = "key"
text = "Small feet."
places = ["Well D2", "Mill D1"]
understand = ["Survival D1", "Observation D3"]
missed = { text = "They lose a day.", timers = { dusk = -2 } }
puzzling = "Goblins, perhaps."
understood = { text = "A child ran.", secret = "She lives.", reveals = ["Doll", "ghost"], strips_fear = "Ghost" }
more = ["She limped.", { cost = 2, text = "She was carried." }]
[[clues]]
name = "Doll"
kind = "costly"
missed = "The ghost stays angry."
[[clues]]
name = "Axe"
kind = "red-herring"
places = "Yard"
understand = "Warfare D1"
puzzling = "Raiders!"
"""


def status(game, name="Tracks"):
    return game["clues"][name]["status"]


def board(game):
    (pane,) = (pane for pane in game.table.board().panes if pane.title == "Clues")
    return "\n".join(" ".join(cell.text for cell in row.cells) for row in pane.rows)


def found():
    game = Game(SCENE)
    game("search mill; roll 12 15; done")
    return game


@pytest.mark.parametrize(
    ("place", "dice", "result"),
    [
        ("mill", "12 15", "found"),
        ("mill", "13 15", "unfound"),
        ("well", "12 12", "found"),
        ("well", "12 13", "unfound"),
    ],
)
def test_each_place_has_its_own_difficulty(place, dice, result):
    game = Game(SCENE)
    assert "Scout: Observation" in game(f"search {place}; roll {dice}; done")
    assert status(game) == result


@pytest.mark.parametrize("visit", ["search yard", "place sage yard", "turn sage; move yard"])
def test_plain_sight_needs_only_a_visit(visit):
    game = Game(SCENE)
    game(visit)
    assert (status(game, "Axe"), game.question) == ("found", None)


def test_it_is_missed_once_every_place_has_failed():
    game = Game(SCENE)
    assert "The wheel is still." in game("search mill; roll 15 15; done")
    assert game("search mill").endswith("Scout finds nothing.")
    assert "They lose a day." in game("search well; roll 15 15; done")
    assert (status(game), game["timers"]["Dusk"]["left"]) == ("missed", 3)
    game("search well for tracks; roll 5 5; done")
    assert status(game) == "found"


@pytest.mark.parametrize(
    ("who", "dice", "test", "result"),
    [
        ("", "11 15", "Scout: Survival 11/1 at D1", "understood"),
        ("", "12 15", "Scout: Survival 11/1 at D1", "puzzling"),
        ("by sage", "1 9", "Sage: Observation 9/1 at D3", "understood"),
        ("by sage", "2 9", "Sage: Observation 9/1 at D3", "puzzling"),
    ],
)
def test_the_best_skill_or_a_harder_fall_back(who, dice, test, result):
    game = found()
    said = game(f"study tracks {who}; roll {dice}; done")
    assert test in said
    assert (status(game), "Goblins" in said, "A child" in said) == (result, result == "puzzling", result != "puzzling")


def test_each_hero_may_try_once():
    game = found()
    game("study tracks; roll 15 15; done")
    assert game.refused("study tracks by scout").code == "tried"
    assert "Goblins" not in game("study tracks; roll 15 15; done")


def test_understanding_reveals_and_strips_fear():
    game = found()
    game("study tracks; roll 5 15; done; turn scout")
    assert (status(game, "Doll"), game["Ghost.hidden"]) == ("understood", False)
    assert game.refused("fear scout of ghost").code == "no-fear"


def test_momentum_buys_more_from_the_test_and_then_the_pool():
    game = found()
    said = game("study tracks; roll 5 5; learn-more; done")
    assert ("She limped." in said, "carried" in said, game["momentum"]) == (True, False, 1)
    assert game.refused("learn-more tracks").code == "momentum-short"
    assert "She was carried." in game("momentum 2; learn-more tracks")
    assert game["momentum"] == 0


def test_the_board_tells_the_gm_which_key_clues_are_missing():
    game = Game(SCENE)
    assert board(game).startswith("Key clues missing: 1 of 1\nTracks: Well D2, Mill D1\n")
    game("clue tracks found")
    assert board(game).startswith("Every key clue is found.\nNot understood: 1\nTracks (key): Survival D1")
    assert "The miller did it." in game("account")


def test_players_see_only_what_they_found():
    game = Game(SCENE)
    scout = game.seat("p", "Scout")
    scout("search mill")
    seen = str(scout.question)
    scout("roll 15 15")
    game("done")
    scout("search yard; roll 15 15")
    game("done")
    seen += scout.table.markdown() + board(scout) + str(scout.state) + str(scout.table.guide().prompt("search"))
    seen += str(scout.table.guide().complete("search well for ")) + scout.refused("search well for x").message
    assert "Axe" in seen
    assert not any(secret in seen for secret in ("Tracks", "Doll", "herring", "miller", "Raiders", "1 clue"))
    game("clue tracks understood")
    assert "A child ran." in board(scout)
    assert "She lives." not in scout.table.markdown()


def test_ending_it_brings_on_all_that_was_left():
    game = Game(SCENE)
    said = game("search yard; investigation-end")
    assert all(text in said for text in ("They lose a day.", "The ghost stays angry.", "Raiders!"))
    assert game.refused("search well").code == "not-now"


def test_in_a_fight_searching_is_a_standard_action_where_one_stands():
    game = Game(SCENE)
    game("turn sage")
    assert game.refused("search yard").code == "out-of-range"
    game("search road")
    assert game.refused("search well").code == "no-action"


def test_one_made_up_on_the_spot():
    game = Game(SCENE)
    game('clue-new Torn cloak key at wel D1, Loft says "Red wool" means a guard was here needs lore D2, craft D3')
    assert "Red wool" in game("search loft")
    assert "a guard was here" in game("study cloak by sage with lore; roll 2s; done")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Well D2"', '"Wel D2"', ':25: There is no place "Wel". Did you mean "Well"?'),
        ('"costly"', '"vital"', 'There is no kind "vital"'),
        ("Survival D1", "Tracking D1", 'There is no skill "Tracking"'),
        ('["Doll",', '["Dol",', 'Did you mean "Doll"'),
        ("dusk = -2", "dawn = -2", 'There is no timer "dawn"'),
        ('strips_fear = "Ghost"', 'strips_fear = "Gost"', 'Did you mean "Ghost"'),
    ],
)
def test_check(old, new, said):
    (problem,) = problems_in(SCENE.replace(old, new))
    assert said in problem


def test_a_visit_finds_what_is_in_plain_sight_and_risks_nothing():
    game = Game("empty-village")
    game("visit longhouse")
    status = [game["clues"][name]["status"] for name in ("Cold feast", "Bronze horn")]
    assert (status, game["pending"]) == (["found", "unfound"], None)
