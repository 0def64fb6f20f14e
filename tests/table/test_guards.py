"""What a player's seat may not do, and is not offered."""

import pytest

from encounter_tui.table.offers.offering import Offering
from tests.playing import Game
from tests.systems.conan.scenes.test_clues import SCENE as CLUES
from tests.systems.conan.test_ships import sea_text
from tests.systems.gurps.test_tracker import SCENE as GURPS
from tests.table.test_onward import fight

HIT = "place Amra Yard; turn Amra; attack guard1"


def offered(game):
    offering = Offering(game.table)
    every = (offering.default, *offering.choices, *offering.commands)
    return {choice.line.split()[0] for choice in every if choice and not choice.blocked}


def story(game):
    return [entry.text for entry in game.table.transcript()]


@pytest.mark.parametrize(
    ("scene", "hero", "other"),
    [("well", "Amra", "Yasmé"), ("basic", "Cimmerian", "Priest"), ("crom", "Conan", "Sonja"), (GURPS, "Deft", "Even")],
    ids=["conan", "basic", "crom", "gurps"],
)
def test_a_players_next_ends_their_turn_and_starts_nobody_elses(scene, hero, other):
    gm = Game(scene)
    ana = gm.seat("ana", hero)
    gm(f"turn {hero}")
    ana("next")
    assert gm["turn"] is None
    assert ana.refused("next").code == ana.refused(f"turn {other}").code == "not-yours"
    assert "next" not in offered(ana)


def test_a_players_next_goes_on_to_their_own_other_hero():
    gm = Game("well")
    gm.seat("ana", "Amra", "Yasmé")("next; next")
    assert gm["turn"] == "Yasmé"


def test_a_player_cannot_pick_their_own_card():
    ana = Game("crom").seat("ana", "Conan")
    assert ana.refused("turn Conan").code == "not-yours"
    assert not {"turn", "next"} & offered(ana)


def crewed():
    stations = [{"role": "lookout", "leader": "Hero", "support": 1}, {"role": "piper", "leader": "Mate"}]
    text = sea_text(ours={"stations": [*stations, {"role": "commander"}]}, heroes=["Mate"])
    gm = Game(text)
    gm("turn gull")
    return gm, gm.seat("ana", "Hero"), gm.seat("ben", "Mate")


def test_the_supporters_of_a_heros_station_are_that_players_to_roll():
    gm, ana, ben = crewed()
    ana("heading")
    for line in ("roll", "roll 1", "roll 1 for Gull", "continue"):
        assert ben.refused(line).code == "not-yours", line
    gm("roll 1 5 for Hero")
    assert ben.refused("roll 1").code == ben.refused("done").code == "not-yours"
    assert (ben.question.default, ben.question.typed) == (None, "")
    ana("roll 5; done")
    assert gm["momentum"] == 3


def test_a_station_with_no_hero_is_for_the_gm_or_a_seat_that_plays_the_ship():
    gm, ana, _ = crewed()
    gm("coordinate")
    assert ana.refused("roll 1 1").code == ana.refused("continue").code == "not-yours"
    assert (ana.question.default, ana.question.typed) == (None, "")
    captain = gm.seat("kit", "Gull")
    captain("roll 1 5")
    assert ana.refused("done").code == "not-yours"
    captain("done")
    assert gm["momentum"] == 2


@pytest.mark.parametrize("closing", ["done", "continue"])
def test_a_player_hands_a_complication_to_the_gm(closing):
    gm = Game("well")
    ana = gm.seat("ana", "Amra")
    gm(f"{HIT}; roll 19 20")
    assert ana.refused("next").code == ana.refused("end").code == "not-yours"
    ana(closing)
    assert (gm.question.owner, gm.question.caution.about) == (None, "Complication")
    assert ana.refused(closing).code == "not-yours"
    assert not {"continue", "next", "end"} & offered(ana)
    gm("done")
    assert gm.question is None


@pytest.mark.parametrize("action", ["test Cimmerian luck", "attack Priest"])
def test_only_the_gm_closes_a_fumble(action):
    gm = Game("basic")
    ana = gm.seat("ana", "Cimmerian")
    gm(f"turn Cimmerian; {action}")
    ana("roll 99")
    assert gm["pending"]["owner"] == "Cimmerian"  # as scripts have always read it
    for line in ("done", "continue", "cancel", "next"):
        assert ana.refused(line).code == "not-yours"
    ana("test Cimmerian luck; roll 50; done")
    assert "Waiting for the GM." in ana.question.lines
    gm.table.submit("done", onward=True)
    assert gm.question is None


def test_a_player_closes_a_test_whose_complication_the_gm_has_traded():
    gm = Game("well")
    gm(f"{HIT}; roll 19 20; complication Amra")
    gm.seat("ana", "Amra")("done")
    assert gm.question is None


def test_a_players_failed_search_waits_for_the_gm_who_is_told_what_it_would_lose():
    gm = Game(CLUES)
    ana = gm.seat("ana", "Sage")
    gm("search well; roll 19 19; done")
    ana("search mill")
    ana.table.submit("roll 15 16", onward=True)
    ana("done")
    assert gm["clues"]["Tracks"]["status"] == "unfound"
    assert ana.refused("done").code == ana.refused("search well").code == "not-yours"
    assert "Tracks is a key clue, and will be missed" in " ".join(gm.question.lines)
    assert "Tracks" not in str(ana.question) and ana.question.default is None
    gm("done")
    assert gm["clues"]["Tracks"]["status"] == "missed"


def test_a_failed_search_waits_even_where_nothing_lies():
    gm = Game(CLUES)
    gm.seat("ana", "Sage")("search road; roll 15 16; done")
    assert gm.question.owner is None


def test_the_gm_may_give_back_a_key_clues_one_try():
    gm = Game(CLUES.replace('kind = "key"', 'kind = "key"\none_try = true'))
    gm("clue Tracks found")
    gm.seat("ana", "Sage")("study tracks with observation; roll 15 16; done")
    assert "this was its one try" in " ".join(gm.question.lines)
    gm("cancel")
    gm.seat("ben", "Scout")("study tracks; roll 5 16; done")
    assert gm["clues"]["Tracks"]["status"] == "understood"


def test_only_the_gm_replaces_the_apps_location_and_cover():
    gm = Game("well")
    ana, ben = gm.seat("ana", "Amra"), gm.seat("ben", "Yasmé")
    gm(f"{HIT}; roll 1 1; damage")
    assert ana.refused("location head").code == "not-yours"
    assert "location" not in offered(ana) and "location" in offered(gm)
    gm("location head; done; place Yasmé Roof; place Captain Roof; interrupt Captain; attack Yasmé; roll 1 1; damage")
    assert ben.refused("cover 2 2").code == "not-yours"
    assert "cover" not in offered(ben) and "cover" in offered(gm)


def test_the_app_rerolls_the_damage_that_it_rolled():
    gm = Game("well")
    ana = gm.seat("ana", "Amra")
    gm(f"{HIT}; roll 1 1; damage")
    face = gm.table.state.frame.blow.faces[0]
    assert ana.refused(f"reroll {face} to 2").code == ana.refused("reroll to 12d 6e").code == "app-dice"
    ana(f"reroll {face}")
    gm("undo; undo")
    ana("damage 3 3 3 3 3 3")
    assert "Dice typed by ana." in ana("reroll 3 to 2")


def test_the_app_rerolls_the_d20_that_it_rolled():
    gm = Game(
        '[[combatants]]\nname = "Ann"\nside = "heroes"\nskills = { lore = "12/2" }\n'
        'abilities = [{ name = "Lucky", reroll = 1 }]'
    )
    ana = gm.seat("ana", "Ann")
    gm("test Ann lore; roll")
    face = gm.table.state.frame.efforts[0].leader.faces[0]
    assert ana.refused(f"ability lucky {face} to 1").code == "app-dice"
    gm("undo; roll 15 16")
    assert "Dice typed by ana." in ana("ability lucky 15 to 1")


def test_a_basic_location_is_given_once():
    gm = Game("basic")
    ana = gm.seat("ana", "Cimmerian")
    gm("next; attack soldier1; roll 40; no-defence; damage 1 1")
    assert ana.refused("location head").code == ana.refused("location ?").code == "not-yours"
    assert "location" not in offered(ana)
    gm("location head; undo; undo; set Cimmerian rolls table; damage 1 1")
    assert "Dice typed by ana." in ana("location 4")
    assert ana.refused("location head").code == "not-yours"


TYPED = [
    ("well", "Amra", "test Amra melee", "roll 1 2"),
    ("well", "Amra", "test Amra melee", "roll 2s"),
    ("well", "Amra", "test heroes melee", "roll 2s for Amra"),
    ("well", "Amra", f"{HIT}; roll 1 1", "damage 7d 2e"),
    ("basic", "Cimmerian", "next; attack soldier1", "roll 17"),
    ("basic", "Cimmerian", "next; attack soldier1", "roll critical"),
    ("basic", "Cimmerian", "next; attack soldier1; roll 40; no-defence", "damage 7d"),
    ("crom", "Conan", "allocate conan 3 9 0; turn conan; attack worm 2; defend 0", "roll 6 6"),
    ("crom", "Conan", "allocate conan 3 9 0; turn conan; attack worm 2; defend 0", "roll 7t"),
    (GURPS, "Deft", "test deft stealth", "roll 9"),
    (GURPS, "Deft", "test deft stealth", "roll 2s"),
]


@pytest.mark.parametrize(("scene", "hero", "opening", "line"), TYPED, ids=[each[3] for each in TYPED])
def test_a_players_typed_dice_are_marked_or_refused(scene, hero, opening, line):
    gm = Game(scene)
    ana, watcher = gm.seat("ana", hero), gm.seat("kit", role="spectator")
    gm(opening)
    ana(line)
    assert story(gm).count("Dice typed by ana.") == story(watcher).count("Dice typed by ana.") == 1
    gm("undo; option app-dice-only true")
    assert ana.refused(line).code == "app-dice"
    gm(f"set {hero} rolls table")
    assert (ana.question.typed, ana.question.hint) == ("", "")
    assert "typed" not in ana(ana.question.default.line)
    assert "typed" not in gm(f"undo; {line}")


@pytest.mark.parametrize(
    ("system", "skill", "line"), [("basic", "climb", "roll ?/65"), ("gurps", "stealth", "roll ? at 13")]
)
def test_a_skill_may_be_given_with_the_apps_dice(system, skill, line):
    gm = Game(f'system = "{system}"\nheroes = ["Ann"]\noptions = {{ app-dice-only = true }}')
    gm(f"test Ann {skill}")
    assert "typed" not in gm.seat("ana", "Ann")(line)


def test_with_app_dice_only_a_reroll_asks_for_no_faces():
    gm = fight("conan", amra='abilities = ["Agile"], ', turn="amra")
    gm("option app-dice-only true; test amra acrobatics; rating 5/1; roll 15 16")
    ana = gm.seat("ana", "Amra")
    agile = next(each for each in ana.question.choices if each.line.startswith("ability"))
    assert ana.table.guide().prompt(agile.line) is None
    assert "→" in ana(agile.line)


def test_app_dice_only_holds_in_the_next_scene():
    gm = Game("well")
    gm("option app-dice-only true; scene first-fight; test Amra melee")
    assert gm.seat("ana", "Amra").refused("roll 1 1").code == "app-dice"
