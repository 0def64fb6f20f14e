import pytest
import tomli_w

from tests.playing import Game, problems_in
from tests.systems.conan.arena import d20s, difficulty, person

ROLES = ("commander", "helmsman", "lookout", "piper", "marines")


def ship(name, side, **changes):
    skills = dict.fromkeys(("command", "sailing", "observation", "ranged_weapons"), "10/2")
    stations = [{"role": role, "support": 1} for role in ROLES]
    block = {"name": name, "side": side, "structure": 12, "breaks": 4, "soak": 1, "crew": 12}
    return {**block, "skills": skills, "stations": stations, **changes}


def sea_text(*, ours=None, theirs=None, **keys):
    zones = [
        {"name": "Bay", "adjacent": ["Sound", "Bar"]},
        {"name": "Sound", "adjacent": ["Strait"]},
        {"name": "Strait", "adjacent": ["Ocean"]},
        {"name": "Ocean"},
        {"name": "Bar", "hazard": "shallows"},
    ]
    ships = [ship("Gull", "heroes", **(ours or {})), ship("Shark", "foes", **(theirs or {}))]
    return tomli_w.dumps({"doom": 10, **keys, "zones": zones, "ships": ships, "combatants": [person("Hero", "heroes")]})


def sea(**changes):
    game = Game(sea_text(**changes))
    game("turn gull")
    return game


@pytest.mark.parametrize(
    ("action", "skill"), [("coordinate", "Command"), ("heading", "Observation"), ("pace", "Command")]
)
def test_a_station_banks_its_momentum_once_a_round(action, skill):
    game = sea()
    assert f"{skill} 10/2 at D1" in game(f"{action}; roll 1 5 + 5; done")
    assert (game["momentum"], game.refused(action).code) == (3, "no-action")
    assert "Gull's" in game(f"end-round; turn gull; {action}")


def test_assign_moves_supporters_and_can_open_a_party():
    game = sea()
    assert game.refused("assign 2 from lookout to marines").code == "too-many"
    game(
        'assign 2 from reserve to "marines 2"; roll 1s; done',
        "end-round; turn gull; assign 1 from piper to lookout; roll 1s; done",
    )
    stations = game["Gull.stations"]
    assert [stations[name]["support"] for name in ("Marines 2", "Piper", "Lookout")] == [1, 0, 2]


@pytest.mark.parametrize(
    ("qualities", "action", "furthest", "beyond"),
    [([], "sail", "Sound", "Strait"), ([], "full-sail", "Strait", "Ocean"), (["Agile"], "sail", "Strait", "Ocean")],
)
def test_how_far_a_ship_sails(qualities, action, furthest, beyond):
    game = sea(ours={"qualities": qualities})
    assert game.refused(f"{action} {beyond}").code == "too-far"
    game(f"{action} {furthest}; roll 1s; done")
    assert game["Gull.zone"] == furthest


def test_a_failed_sailing_test_goes_nowhere_but_into_a_hazard():
    game = sea(ours={"qualities": ["Deep Draft"]})
    game("sail sound; roll 0s; done")
    assert game["Gull.zone"] == "Bay"
    game("force sail bar")
    assert difficulty(game) == 2
    game("roll 1s; damage 2 2 3; done")
    assert (game["Gull.zone"], game["Gull.structure"]) == ("Bar", 9)


def test_maneuver_is_free_dice_inside_the_cap():
    game = sea(ours={"maneuver": 2})
    game("sail sound; buy 1 doom")
    assert (d20s(game), game.refused("buy 1 doom").code) == (5, "dice-cap")


@pytest.mark.parametrize(("qualities", "faces", "left"), [([], "2 2 2 1", (9, 6)), (["Ram"], "2 2 2 1 1 1", (12, 4))])
def test_ramming(qualities, faces, left):
    game = sea(ours={"qualities": qualities})
    game(f"ram shark; roll 1s; damage {faces}; done")
    assert (game["Gull.structure"], game["Shark.structure"]) == left


@pytest.mark.parametrize(("action", "fate"), [("flaming-arrows", "sunk"), ("arrows", "subdued")])
def test_arrows_are_best_at_close_and_only_flaming_ones_sink(action, fate):
    game = sea(theirs={"zone": "Strait", "breaks": 1})
    game(f"{action} shark")
    assert difficulty(game) == 3
    assert f"Shark is {fate}" in game("roll 3s; damage 2 2 2 3; done")


def test_a_siege_engine_is_as_its_file_gives_it():
    engine = {"name": "Ballista", "range": "medium", "damage": 3, "qualities": ["Vicious 2"]}
    game = sea(ours={"engines": [engine]}, theirs={"zone": "Sound"})
    game("siege shark with ballista; roll 1s; damage 5 2 3; done")
    assert game["Shark.structure"] == 8


def test_grappled_ships_neither_sail_nor_evade_and_are_boarded_at_d0():
    game = sea()
    assert game.refused("board shark").code == "out-of-reach"
    assert "at D2" in game("grapple shark; roll 2s; done")
    assert game.refused("sail sound").code == "grappled"
    game("interrupt shark; arrows gull")
    assert game.refused("evade").code == "grappled"
    game("cancel; board gull")
    assert (difficulty(game), difficulty(game, 1), game["doom"]) == (0, 1, 9)
    game("roll 1s vs 1s; damage 2 2 2 1 1; cut; done")
    assert (game["Gull.structure"], game["Gull.breaks_taken"], game["Gull.conditions"]) == (5, 1, [])


def test_boarding_without_grapples_is_d1():
    game = sea()
    game("sail shark; roll 1s; board shark")
    assert difficulty(game) == 1


def test_evading_costs_as_any_reaction_and_leaves_the_helmsman_his_action():
    game = sea()
    game("arrows shark; evade; roll 1s vs 2s; ram shark; evade; roll 0s vs 0s; done")
    assert game["doom"] == 10 - 1 + 1 - 2
    assert "sails" in game("interrupt shark; sail sound")


def test_each_party_of_marines_acts_and_the_defenders_can_be_chosen():
    parties = [{"role": "marines", "name": "Bows", "support": 1}, {"role": "marines", "name": "Axes", "support": 3}]
    game = sea(ours={"stations": parties}, theirs={"stations": parties})
    game("grapple shark by axes; roll 2s; board shark")
    assert [line.split(":")[0] for line in game.question.lines] == ["Bows", "Shark's Axes"]
    game("resist bows; roll 15 15 + 15 vs 15 15 + 15")
    assert game.refused("arrows shark").code == "no-action"
    assert game.refused("coordinate").code == "empty-station"


def test_a_hero_leads_a_station_with_their_own_skill_and_fortune_and_sails_along():
    game = sea()
    game("set hero sailing 15/5; station helmsman hero; sail sound; buy 1 fortune; roll 5 15 + 15; done")
    assert (game["momentum"], game["Hero.fortune"], game["Hero.zone"]) == (4, 2, "Sound")
    game("next")
    assert game["turn"] == "Shark"


def test_a_player_acts_for_their_heros_station_alone():
    game = sea(ours={"stations": [{"role": "lookout", "leader": "Hero", "support": 1}, {"role": "commander"}]})
    player = game.seat("ana", "Hero")
    assert player.refused("coordinate").code == "not-yours"
    player("heading; roll 1 5 + 5; done")
    assert game["momentum"] == 3


def test_a_persons_weapon_cannot_hurt_a_ship():
    game = sea()
    game("turn hero")
    assert game.refused("attack shark with bow").code == "cannot-hurt"


def test_a_ship_is_sunk_only_if_lethal_breaks_alone_reach_its_limit():
    game = sea(theirs={"breaks": 2, "structure": 30})
    assert "Shark is subdued" in game("hurt shark 6; hurt shark 6 non-lethal")


@pytest.mark.parametrize(("losses", "crew", "support"), [(False, 12, 5), (True, 6, 0)])
def test_crew_losses_take_supporters_first(losses, crew, support):
    game = sea(options={"crew_losses": losses})
    game("hurt shark 13 non-lethal")
    stations = game["Shark.stations"].values()
    assert (game["Shark.crew"], sum(each["support"] for each in stations), len(stations)) == (crew, support, 5)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"crew": 9}, "take 10 hands"), ({"stations": [{"role": "piper"}] * 2}, "Only Marines may be several")],
)
def test_stations_must_fit_the_ship(changes, cause):
    assert cause in problems_in(sea_text(ours=changes))[0]


def test_swift_action_and_fortune_give_a_station_another_action():
    game = sea(ours={"skills": {}, "stations": [{"role": "lookout", "leader": "Hero", "support": 1}]})
    game("heading; roll 1 1 + 5; done; spend swift-action; heading")
    assert (difficulty(game), game["momentum"]) == (2, 2)
    game("roll 0s; done; fortune action for hero; heading")
    assert (difficulty(game), game["Hero.fortune"]) == (1, 2)


def test_a_ship_that_leaves_lets_go_its_grapples():
    game = sea()
    game("grapple shark; roll 2s; done; remove shark")
    assert game["Gull.conditions"] == []


def test_the_lists_ask_which_ship_a_hero_joins_only_if_there_are_several():
    game = Game(sea_text())
    assert game.table.guide().prompt("station Lookout Hero") is None
    game("set shark side heroes")
    assert [choice.label for choice in game.table.guide().prompt("station Lookout Hero").choices] == ["Gull", "Shark"]
