"""Awards, gear, healing and rest, in every game."""

import pytest

from encounter_tui import systems
from encounter_tui.prep.party import party_of
from tests.playing import Game

STATS = {"conan": "vigor = 12", "basic": "hp = 12", "crom": "dice = 12", "gurps": "hp = 12"}
FIGURE = {"conan": "vigor", "basic": "hp", "crom": "dice", "gurps": "hp"}
every_game = pytest.mark.parametrize("system", systems.NAMES)


def camp(system, amra=""):
    stats = STATS[system]
    return Game(f"""
        system = "{system}"
        combatants = [
          {{ name = "Amra", side = "heroes", {stats}, xp = 50, gold = 7, gear = ["rope"] {amra} }},
          {{ name = "Bran Mak", side = "heroes", {stats} }},
          {{ name = "Rat", count = 2, {stats}, gold = 3 }},
          {{ name = "Thoth, the Black", {stats} }},
        ]""")


def sheet(game, name):
    return {label: text for section in game.table.sheet(game[f"{name}.id"]) for label, text in section.lines}


@every_game
def test_earnings_and_gear_are_in_the_state_the_sheet_the_next_scene_and_the_party_file(system):
    game = camp(system)
    game("award heroes 100 xp; award amra -2 gold; award amra 1 renown; grant-gear amra torch, a jade idol")
    game("revoke amra rope; scene")
    game.expect("Amra.xp=150, Bran Mak.xp=100, Amra.gold=5, Amra.renown=1, Amra.gear has torch, Amra.gear lacks rope")
    assert sheet(game, "Amra")["Earned"] == "150 XP, 5 gold, 1 renown"
    amra = party_of(game.table.system, game.table.state, game.table.shelf)["combatants"][0]
    assert (amra["xp"], amra["gold"], amra["renown"], amra["gear"]) == (150, 5, 1, ["torch", "a jade idol"])


def test_a_foes_purse_is_secret():
    game = camp("conan")
    game("award rat1 40 gold; grant-gear rat1 the vault key")
    player = game.seat("second", "Amra")
    assert (player["Rat 1.gold"], player["Rat 1.gear"], player["Amra.gold"]) == (None, None, 7)
    assert not any(word in game.table.markdown(players=True) for word in ("vault", "40"))
    assert player.refused("award amra 5 gold").code == "not-yours"


def test_a_hero_by_name_alone_may_have_a_purse():
    Game('combatants = [{ name = "Amra", gold = 4 }]').expect("Amra.side=heroes, Amra.gold=4")


@pytest.mark.parametrize(
    ("who", "paid"),
    [
        ("rat1, rat2", ["Rat 1", "Rat 2"]),
        ("rat1,bran", ["Bran Mak", "Rat 1"]),
        ('"Rat 2" , Bran Mak, bran', ["Bran Mak", "Rat 2"]),
        ("rat 1, rat 2", ["Rat 1", "Rat 2"]),
        ("Thoth, the Black", ["Thoth, the Black"]),
        ('amra, "Thoth, the Black"', ["Amra", "Thoth, the Black"]),
        ("party", ["Amra", "Bran Mak"]),
    ],
)
def test_who_may_be_a_list(who, paid):
    game = camp("conan")
    game(f"award {who} 2 renown")
    assert {name: each["renown"] for name, each in game["combatants"].items() if each["renown"]} == dict.fromkeys(
        paid, 2
    )


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("award amra,, bran 2 xp", "missing-argument"),
        ("award amra, nobody 2 xp", "unknown-name"),
        ("award amra lots xp", "not-a-number"),
        ("award amra 9999999 xp", "out-of-range"),
        ("award heroes -5 gold", "too-little"),
        ("heal amra -2", "out-of-range"),
        ("heal heroes 2", "no-change"),
        ("grant-gear amra ,", "missing-argument"),
    ],
)
def test_a_bad_ruling_changes_nothing(line, code):
    assert camp("conan").refused(line).code == code


def test_dice_are_rolled_once_for_all():
    game = camp("conan")
    game("award heroes 3d1+2 renown; award rat1, rat2 100cd xp")
    game.expect("Amra.renown=5, Bran Mak.renown=5")
    assert 0 < game["Rat 1.xp"] == game["Rat 2.xp"] <= 200


@every_game
def test_healing_stops_at_the_maximum_and_passes_over_the_whole(system):
    game, figure = camp(system), FIGURE[system]
    game("hurt amra 4; heal amra 2d1")
    assert game[f"Amra.{figure}"] == 10
    game("heal heroes 9")
    assert game[f"Amra.{figure}"] == game[f"Bran Mak.{figure}"] == 12
    game("hurt amra 4; heal amra full")
    assert game[f"Amra.{figure}"] == 12


@pytest.mark.parametrize("system", ["basic", "gurps"])
def test_healing_brings_the_fallen_round(system):
    game = camp(system)
    game("hurt amra 12; heal amra 3")
    game.expect("Amra.hp=3, Amra.out=false")


def test_conan_heals_each_kind_and_not_the_dead():
    game = camp("conan", ", resolve = 9, now = { resolve = 2, wounds = 4, fatigue = 3 }")
    game("heal amra 3 resolve; heal amra 1 wounds; heal amra 2 fatigue")
    game.expect("Amra.resolve=5, Amra.wounds=3, Amra.out=false, Amra.fatigue=1")
    game("set amra wounds 5")
    assert game.refused("heal amra full").code == "unable"


def test_conan_repairs_an_object():
    game = Game('objects = [{ name = "Door", structure = 9, breaks = 2, now = { structure = 1, breaks = 2 } }]')
    game("heal door 5; heal door 1 wounds")
    game.expect("Door.structure=6, Door.breaks_taken=1, Door.out=false")


def test_conans_night_leaves_harm_and_the_next_adventure_does_not():
    game = camp("conan", ", fortune = 2, now = { vigor = 1, wounds = 2, fatigue = 3, fortune = 0 }")
    said = game("momentum +3; condition amra cursed; condition amra dazed for 3 rounds; hurt rat1 2; rest-until day")
    game.expect("Amra.vigor=10, Amra.fatigue=2, Amra.wounds=2, Amra.fortune=0, Rat 1.vigor=10, momentum=3")
    assert game["Amra.conditions"] == ["cursed"] and "Amra is still Cursed" in said
    game("rest until adventure")
    game.expect("Amra.vigor=12, Amra.fatigue=0, Amra.wounds=0, Amra.fortune=2, momentum=0, doom=5")


@pytest.mark.parametrize(("system", "after_a_night"), [("basic", 3), ("crom", 9), ("gurps", 4)])
def test_the_other_games_rest(system, after_a_night):
    game, figure = camp(system), FIGURE[system]
    game("hurt amra 9; rest-until day")
    assert game[f"Amra.{figure}"] == after_a_night
    game("rest-until adventure")
    assert game[f"Amra.{figure}"] == 12


def test_basic_gets_magic_points_back():
    game = camp("basic", ", mp = 10, now = { mp = 1 }")
    game("heal amra 3 mp")
    assert game["Amra.mp"] == 4
    game("rest-until day")
    assert game["Amra.mp"] == 10


@pytest.mark.parametrize(
    ("system", "name"),
    [
        ("conan", "Grave Chill"),
        ("basic", "Blessing"),
        ("basic", "Dagger"),
        ("crom", "Wine"),
        ("gurps", "Combat Reflexes"),
    ],
)
def test_what_is_granted_can_be_revoked(system, name):
    game = camp(system)
    game(f"grant amra {name}")
    assert name in str(game.table.sheet(game["Amra.id"]))
    game(f"revoke amra {name}")
    assert name not in str(game.table.sheet(game["Amra.id"]))
