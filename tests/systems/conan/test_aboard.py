"""People aboard ships: sailing along, crossing, fighting on deck, losing the ship, and going on to other scenes."""

from pathlib import Path

import pytest
import tomli_w

from encounter_tui.prep.party import party_of
from tests.playing import Game, problems_in, scene_of
from tests.prep.test_simulation import played
from tests.systems.conan.arena import SWORD, d20s, difficulty, lost, person
from tests.systems.conan.test_ships import ship

ZONES = [{"name": "Bay", "adjacent": ["Sound"]}, {"name": "Sound", "adjacent": ["Strait"]}, {"name": "Strait"}]
LASH = "turn gull; grapple shark; roll 2s + 15; done"
SINK = "hurt {0} 20; hurt {0} 20"


def crewed(leader):
    return [{"role": "helmsman", "support": 1}, {"role": "marines", "leader": leader, "support": 1}]


def decks_text(*, hero=None, cook=None, chief=None, thug=None, ours=None, theirs=None, **keys):
    """Hero leads the Gull's Marines, with Cook aboard. Chief leads the Shark's, with Thug aboard."""
    people = [
        person("Hero", "heroes", **(hero or {})),
        person("Cook", "heroes", **{"aboard": "Gull", **(cook or {})}),
        person("Chief", "foes", **(chief or {})),
        person("Thug", "foes", **{"aboard": "Shark", **(thug or {})}),
    ]
    ships = [
        ship("Gull", "heroes", stations=crewed("Hero"), **(ours or {})),
        ship("Shark", "foes", stations=crewed("Chief"), **(theirs or {})),
    ]
    return tomli_w.dumps({"doom": 10, **keys, "zones": ZONES, "ships": ships, "combatants": people})


def decks(**changes):
    return Game(decks_text(**changes))


def leaders(game, name="Gull"):
    state = game.table.state
    return [state.combatants[id].name for id in state.combatants[game[f"{name}.id"]].voices()[1:]]


def listed(game, line):
    return {choice.line: choice.detail for choice in game.table.guide().prompt(line).choices if not choice.blocked}


# Being aboard


def test_all_aboard_sail_along_and_a_fight_on_deck_goes_with_them():
    game = decks()
    game("place thug cook; condition cook guard-broken; turn gull; sail sound; roll 1s; done")
    game.expect("Hero.zone=Sound, Cook.zone=Sound, Thug.zone=Sound, Chief.zone=Bay, Thug.aboard=Gull")
    assert (game["Cook.reach"], game["Cook.conditions"]) == (["Thug"], ["guard broken"])


@pytest.mark.parametrize(
    ("line", "aboard", "zone"),
    [
        ("place hero shark", "Shark", "Sound"),
        ("place hero thug", "Shark", "Sound"),
        ("place hero bay", None, "Bay"),
        ("place hero strait", None, "Strait"),
        ("turn hero; move sound", None, "Sound"),
    ],
)
def test_whoever_leaves_the_ship_leaves_their_station(line, aboard, zone):
    game = decks(theirs={"zone": "Sound"})
    assert "Hero leaves Gull, and the station of Marines." in game(line)
    assert (game["Hero.aboard"], game["Hero.zone"], leaders(game)) == (aboard, zone, [])
    game("place gull strait")
    assert game["Hero.zone"] == zone


@pytest.mark.parametrize("line", ["station none hero", "station marines cook"])
def test_one_who_gives_up_a_station_stays_aboard(line):
    game = decks()
    game(line, "place gull sound")
    game.expect("Hero.aboard=Gull, Hero.zone=Sound")


@pytest.mark.parametrize(
    ("line", "name", "aboard", "zone"),
    [
        ("add thug", "Thug 2", "Shark", "Sound"),
        ("add thug in strait", "Thug 2", None, "Strait"),
        ("create Rat aboard=shark", "Rat", "Shark", "Sound"),
    ],
)
def test_a_newcomer_arrives_on_its_ship_wherever_that_now_is(line, name, aboard, zone):
    game = decks()
    game("place shark sound", line)
    assert (game[f"{name}.aboard"], game[f"{name}.zone"]) == (aboard, zone)


def test_a_ship_that_is_not_there_is_named_as_the_mistake():
    assert 'Did you mean "Shark"' in problems_in(decks_text(thug={"aboard": "Shrak"}))[0]
    assert "Leave out the zone" in problems_in(decks_text(thug={"zone": "Sound"}))[0]
    assert decks().refused("create Rat aboard=Whale").code == "unknown-name"


def test_those_aboard_step_out_and_come_back_with_their_ship():
    game = decks()
    game("away shark")
    game.expect("Chief.away=true, Thug.away=true, Cook.away=false")
    game("back shark")
    game.expect("Chief.away=false, Thug.aboard=Shark")


def test_the_panes_show_who_is_aboard_what():
    game = decks()
    game("place thug gull")
    board = game.table.board()
    assert [(token.deck, token.name) for group in board.zones[0].groups for token in group] == [
        *(("", "Gull"), ("", "Shark")),
        *(("Gull", "Hero"), ("", "Cook"), ("", "Thug"), ("Shark", "Chief")),
    ]
    crew = [[cell.text for cell in row.cells[1:3]] for pane in board.panes if pane.title == "Crew" for row in pane.rows]
    assert crew[1:3] == [["Aboard", "Cook"], ["Boarded by", "Thug"]]


def test_players_are_not_shown_a_stowaway():
    game = decks(thug={"aboard": "Gull", "hidden": True})
    player = game.seat("ana", "Hero")
    assert "Thug" not in repr((player.table.board(), player.table.sheet(game["Gull.id"])))
    assert "Hero" not in game.table.board().status[0]


def test_while_aboard_holds_for_a_passenger_and_ends_in_the_water():
    game = decks(cook={"abilities": [{"name": "Sea legs", "while": "aboard", "dice": 1}]})
    game("test cook lore")
    assert d20s(game) == 3
    game("cancel; place cook bay; test cook lore")
    assert d20s(game) == 2


def test_one_placed_on_a_ship_in_a_released_save_sails_with_it():
    game = decks(cook={"aboard": None})
    # The release kept no more of `place cook gull` than their Reach, which a forced blow still gives.
    game("turn cook; force attack gull; roll 0s; done; turn gull; sail sound; roll 1s; done")
    game.expect("Cook.aboard=Gull, Cook.zone=Sound")


# Between ships

TOUCH = {"spells": [{"name": "Wither", "difficulty": 1, "cost": 1, "range": "touch", "damage": 2}]}


@pytest.mark.parametrize("before", ["", "place gull shark", LASH])
@pytest.mark.parametrize("line", ["attack thug", "cast wither on thug", "adjust-attack cook thug with sword"])
def test_no_blow_or_touch_crosses_the_water(before, line):
    game = decks(cook=TOUCH)
    game(before, "turn cook")
    assert game.refused(line).code == "out-of-reach"


@pytest.mark.parametrize(("zone", "expected"), [("Bay", 2), ("Sound", 1), ("Strait", 2)])
def test_a_bow_that_is_best_at_medium_uses_the_ships_range(zone, expected):
    game = decks(theirs={"zone": zone})
    game("turn cook; attack thug with bow")
    assert difficulty(game) == expected


def test_something_in_the_water_can_fight_those_on_deck():
    game = decks(thug={"aboard": None})
    game("interrupt thug; attack cook; roll 1s; damage 1 1 1 1; done")
    assert (lost(game, "Cook"), game["Thug.aboard"]) == (4, None)


@pytest.mark.parametrize("line", ["move shark", "move thug", "close-in thug"])
def test_nobody_crosses_to_a_ship_that_is_not_in_reach(line):
    game = decks()
    game("turn cook")
    assert game.refused(line).code == "out-of-reach"
    assert not {"move Shark", "move Thug"} & set(listed(game, "move"))


def test_crossing_between_grappled_ships_is_a_minor_move_with_no_test():
    game = decks()
    game(LASH, "turn cook")
    assert listed(game, "attack")["close-in Thug"] == "move to Shark, then Sword"
    game("close-in thug; roll 1s; damage 1 1 1 1; done")
    assert (game["Cook.aboard"], lost(game, "Thug")) == ("Shark", 4)
    assert game.refused("move gull").code == "no-action"


@pytest.mark.parametrize(("dice", "aboard", "reach"), [("5 15", "Shark", ["Thug"]), ("15 15", "Gull", [])])
def test_without_grapples_it_takes_athletics_at_d1(dice, aboard, reach):
    game = decks()
    game("place gull shark; turn cook")
    assert "Athletics 10/2 at D1" in game(f"move thug; roll {dice}; done")
    assert (game["Cook.aboard"], game["Cook.reach"]) == (aboard, reach)


def test_leaving_a_fight_for_the_other_deck_gives_an_opening():
    game = decks()
    game(LASH, "place thug cook; turn cook; move shark")
    assert "retaliate Thug" in game.choices


def test_a_leader_crosses_in_the_ships_turn_and_both_leaders_then_have_turns():
    game = decks()
    game(LASH)
    assert list(listed(game, "cross")) == ["cross Hero to Shark"]
    game("cross hero")
    assert (game["Hero.aboard"], leaders(game), leaders(game, "Shark")) == ("Shark", [], ["Chief"])
    order = [(game("next"), game["turn"])[1] for _ in range(5)]
    assert (order, game["round"]) == (["Hero", "Cook", "Shark", "Chief", "Thug"], 1)


def test_a_player_takes_only_their_own_hero_across():
    game = decks()
    game("station helmsman cook", LASH)
    player = game.seat("ana", "Hero")
    assert player.refused("cross cook").code == "not-yours"
    assert "Hero is aboard Shark." in player("cross hero")


# Losing the ship


@pytest.mark.parametrize(
    ("answer", "aboard", "away"),
    [("done", None, False), ("castaways gull", "Gull", False), ("castaways lost", None, True)],
)
@pytest.mark.parametrize("loss", [SINK.format("shark"), "remove shark"])
def test_the_gm_is_asked_what_becomes_of_those_in_the_water(loss, answer, aboard, away):
    game = decks()
    assert "Chief and Thug are in the water in Bay." in game(loss)
    assert game.choices == ["castaways Gull", "castaways lost"]
    assert game.seat("ana", "Hero").refused("continue").code == "not-yours"
    game(answer)
    assert (game["Thug.aboard"], game["Chief.away"], game["pending"]) == (aboard, away, None)


def test_a_ship_picks_up_its_own_side_first():
    game = decks()
    game("place cook shark", SINK.format("shark"), "castaways gull")
    assert game.question.lines == ("What becomes of Chief and Thug?",)
    game("castaways lost")
    game.expect("Cook.aboard=Gull, Cook.away=false, Thug.away=true")


def test_a_subdued_ship_keeps_its_deck_until_it_sinks():
    game = decks(theirs={"breaks": 1})
    game("hurt shark 6 non-lethal")
    game.expect("Shark.out=true, Thug.aboard=Shark, pending=null")
    assert "in the water" in game("hurt shark 6")


# Other scenes

VILLAGE = 'title = "Village"\nzones = ["Square", "Inn"]\n'
OPEN_SEA = 'title = "Sea"\nzones = ["Deep"]\n[[ships]]\nfrom = "War galley"\n'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"village": VILLAGE, "sea": OPEN_SEA, "calm": f"at_sea = true\n{VILLAGE}"}.items():
        Path(f"{name}.toml").write_text(text)
    return tmp_path


@pytest.mark.parametrize(
    ("scene", "comes"), [("village.toml", False), ("", False), ("sea.toml", True), ("calm.toml", True)]
)
def test_a_ship_goes_on_only_to_a_scene_at_sea(folder, scene, comes):
    game = decks()
    game(f"scene {scene}")
    aboard = "Gull" if comes else None
    assert (game["Gull.away"], game["Hero.aboard"], game["Cook.aboard"]) == (not comes, aboard, aboard)
    game("next")
    assert game["turn"] == ("Gull" if comes else "Hero")


def test_a_ship_waits_as_it_was_left_for_the_next_scene_at_sea(folder):
    game = decks()
    game("hurt gull 6; scene village.toml; scene village.toml; scene sea.toml")
    game.expect("Gull.away=false, Gull.breaks_taken=1, Hero.aboard=Gull, Cook.aboard=Gull")
    assert leaders(game) == ["Hero"]


def test_the_gm_can_bring_it_along(folder):
    game = decks()
    assert "`back Gull` brings it along" in game("scene village.toml")
    game("back gull")
    game.expect("Gull.away=false, Hero.aboard=Gull")


def test_a_campaign_can_carry_it(folder):
    Path("first.toml").write_text(decks_text())
    Path("tale.toml").write_text('scenes = [{ file = "first" }, { file = "village", carry = ["Gull"] }]')
    game = Game(folder / "tale.toml")
    game("scene")
    game.expect("Gull.away=false, Cook.aboard=Gull")


def test_a_sunken_ship_goes_nowhere_and_an_enemys_deck_is_left_behind(folder):
    game = decks()
    game("place cook shark", SINK.format("gull"), "scene sea.toml")
    game.expect("Gull.away=true, Hero.aboard=null, Cook.aboard=null")


@pytest.mark.parametrize("before", ["", "scene village.toml"])
@pytest.mark.parametrize(
    ("text", "aboard"), [(OPEN_SEA, "Gull"), (VILLAGE, None), (f'absent = ["Cook"]\n{VILLAGE}', None)]
)
def test_a_party_file_keeps_who_is_aboard_for_scenes_at_sea(folder, before, text, aboard):
    game = decks()
    game(before)
    Path("crew.toml").write_text(tomli_w.dumps(party_of(game.table.system, game.table.state, game.table.shelf)))
    after = Game(f'party = "crew"\n{text}')
    people = [each["aboard"] for name, each in after["combatants"].items() if name in ("Hero", "Cook")]
    assert (set(people), after["Gull.away"]) == ({aboard}, not aboard)


# The tactics


def test_a_foe_shoots_across_water_and_never_jumps_in():
    game = decks(theirs={"zone": "Sound"}, chief={"attacks": [SWORD]})
    assert "with Bow" in game("interrupt thug; auto")
    game("cancel; interrupt chief; auto")
    game.expect("Chief.aboard=Shark, Thug.aboard=Shark")


def test_a_foe_crosses_to_a_grappled_ship_and_attacks_there():
    game = decks(thug={"attacks": [SWORD]})
    assert "with Sword" in game(LASH, "interrupt thug; auto")
    assert game["Thug.aboard"] == "Gull"


def test_a_ship_with_boarders_grapples_and_its_leader_goes_over():
    sure = {"attacks": [SWORD], "skills": {"ranged_weapons": "20/20", "melee": "10/1"}}
    game = decks(chief=sure, ours={"skills": {"sailing": "1/0"}})
    said = game("place shark gull; interrupt shark; auto; auto")
    assert "throws grapples" in said
    game.expect("Chief.aboard=Gull")


def test_both_sides_can_win_the_bundled_fight_and_it_comes_to_blows():
    tally = played(scene_of("grapples-at-dawn"), 40)
    assert min(tally.winners["heroes"], tally.winners["foes"]) >= 4
    assert any("Broadsword" in made for made in tally.attacks.values())
    assert not tally.skipped


# Called results


@pytest.mark.parametrize("line", ["roll 1s", "roll 1s vs 0s"])
def test_a_heros_called_result_leaves_the_supporters_to_the_app(line):
    game = decks(ours={"skills": {"ranged_weapons": "20/0", "command": "20/0"}})
    game("turn gull; arrows shark" if line == "roll 1s" else "place gull shark; turn gull; board shark", line)
    assert game.table.state.frame.efforts[0].successes == 2


@pytest.mark.parametrize("ours", [{"rolls": "table"}, {"skills": {}}])
def test_a_called_result_counts_in_supporters_whom_the_app_cannot_roll(ours):
    game = decks(ours=ours, hero={"skills": None})
    assert "Gull hits Shark." in game("turn gull; arrows shark; roll 1s; damage 1 1 1 1; done")


@pytest.mark.parametrize(("rolls", "successes"), [("table", 2), ("app", 1)])
def test_so_does_the_call_of_anyone_who_rolls_at_the_table(rolls, successes):
    game = decks(hero={"rolls": rolls}, cook={"skills": {"lore": "20/0"}})
    game("test hero lore; assist cook; roll 1s")
    assert game.table.state.frame.efforts[0].successes == successes
