import pytest

from encounter_tui import systems
from tests.playing import Game, problems_in

SCENE = """title = "Yard"
system = "{system}"
zones = [{{ name = "Gate", adjacent = ["Yard"] }}, {{ name = "Yard" }}]
heroes = ["Amra", "Bêlit"]
combatants = [{{ name = "Guard", count = 2, side = "foes", zone = "Yard", tags = ["watch"]{stats} }}]
"""


def text_of(*triggers, system="crom"):
    stats = ', dice = "2/2/0"' if system == "crom" else ""
    return SCENE.format(system=system, stats=stats) + "".join(f"[[triggers]]\n{each}\n" for each in triggers)


def scene(*triggers, **options):
    return Game(text_of(*triggers, **options))


@pytest.mark.parametrize("system", systems.NAMES)
def test_a_trigger_fires_once_for_whom_and_where_it_says_in_every_game(system):
    game = scene(
        'when = "enters"\nwho = "heroes"\nzone = "Yard"\ndo = ["note {who} is in the {zone}.", "hide {who}"]',
        system=system,
    )
    assert "is in the" not in game("place guard1 gate; place guard1 yard")
    assert "Amra is in the Yard." in game("place amra yard")
    assert "is in the" not in game("place belit yard")
    game.expect("Amra.hidden=true, Bêlit.hidden=false")


def test_a_trigger_may_repeat_and_wait_for_a_round():
    game = scene(
        'when = "round-start"\nonce = false\ndo = ["add guard"]', 'when = "round-end"\nround = 2\ndo = ["flag late"]'
    )
    game("end-round")
    assert (len(game["combatants"]), game["flags"]) == (6, [])
    game("end-round")
    assert (len(game["combatants"]), game["flags"]) == (7, ["late"])


@pytest.mark.parametrize(
    ("fact", "not_yet", "then"),
    [
        ("all heroes in Yard", "place amra yard", "place belit yard"),
        ("all heroes are in Yard", "place amra yard", "hurt belit 10"),
        ("any watch in Gate", "place amra yard", "place guard2 gate"),
        ("no foes are standing", "hurt guard1 4", "hurt guard2 4"),
        ("Guard 2 is dead", "hurt guard1 4", "hurt guard2 4"),
        ("Amra is poisoned", "condition belit poisoned", "condition amra poisoned"),
        ("Amra has Wine", "grant belit wine", "grant amra wine"),
        ("Guard 1.dice <= 2", "hurt guard1 1", "hurt guard1 1"),
        ("round >= 3", "end-round", "end-round"),
        ("alarm", "flag quiet", "flag Alarm"),
        ("not all foes in Yard", "place amra yard", "place guard1 gate"),
    ],
)
def test_a_trigger_with_only_an_if_fires_as_soon_as_it_holds(fact, not_yet, then):
    game = scene(f'if = ["{fact}"]\ndo = ["note Now."]')
    assert "Now." not in game(not_yet) + game.table.markdown()
    assert "Now." in game(then)


def test_a_trigger_whose_facts_do_not_hold_waits_for_its_next_moment():
    game = scene('when = "falls"\nwho = "watch"\nif = ["not bribed"]\ndo = ["note A bell rings."]')
    assert "bell" not in game("flag bribed; hurt guard1 4; unflag bribed")
    assert "bell" in game("hurt guard2 4")


def test_a_trigger_is_undone_with_the_command_that_set_it_off():
    game = scene('when = "afflicted"\nwhat = "prone"\ndo = ["add guard 2"]')
    before = game.state
    assert "join" not in game("condition amra dazed; undo")
    assert "join" in game("condition amra prone")
    game("undo")
    assert game.state == before
    assert "join" in game("condition amra prone")


def test_a_line_that_is_refused_is_told_to_the_gm_alone_and_the_rest_go_on():
    game = scene('when = "turn-start"\ndo = ["lift Amra cursed", "flag done"]')
    assert "could not be run" in game("turn amra")
    assert game["flags"] == ["done"]
    players = game.seat("one", "Amra")
    assert "cursed" not in players.table.markdown()
    assert "done" not in players.table.markdown() + str(players.state)


def test_a_players_move_sets_off_a_trigger_with_the_gms_authority():
    game = scene('when = "enters"\ndo = ["each watch place Gate"]')
    game("turn amra")
    game.seat("one", "Amra")("move yard 1; roll 6")
    game.expect("Guard 1.zone=Gate, Guard 2.zone=Gate")


def test_triggers_that_set_each_other_off_without_end_are_refused():
    game = scene('when = "flag-raised"\nonce = false\ndo = ["unflag x", "flag x"]')
    assert game.refused("flag x").code == "endless"


def test_each_passes_over_those_for_whom_it_is_refused():
    game = scene()
    game("hide guard1; each watch hide")
    game.expect("Guard 2.hidden=true, Amra.hidden=false")
    assert game.refused("each foes hide").code == "no-change"
    assert 'Did you mean "watch"' in game.refused("each wacth hide").message
    assert game.refused("each foes next").code == "not-for-each"


def test_one_of_picks_at_random_among_those_who_stand():
    picked = set()
    for seed in range(10):
        game = Game(text_of(), seed=seed)
        game("hurt guard1 4; one-of everyone hide")
        picked |= {name for name, who in game["combatants"].items() if who["hidden"]}
    assert picked == {"Amra", "Bêlit", "Guard 2"}


@pytest.mark.parametrize(
    ("trigger", "words"),
    [
        ('when = "enter"\ndo = ["note x"]', 'Did you mean "enters"'),
        ('when = "falls"\nwho = "Gaurd"\ndo = ["note x"]', 'Did you mean "Guard"'),
        ('when = "falls"\ndo = ["scene other"]', "cannot give `scene`"),
        ('when = "falls"\ndo = ["undo"]', "cannot give `undo`"),
        ('when = "falls"\ndo = ["add Owlbare 2"]', 'Did you mean "Owlbear"'),
        ('when = "falls"\ndo = ["hide {whom}"]', 'Did you mean "who"'),
        ('when = "falls"\ndo = ["each foes note x"]', "takes a combatant first"),
        ('do = ["note x"]', 'needs an "if"'),
        ('if = ["the guards have all gone"]\ndo = ["note x"]', 'no combatant, side or tag "the guards"'),
        ('if = ["it gets dark"]\ndo = ["note x"]', "is no fact"),
        ('if = ["all heroes in Yrad"]\ndo = ["note x"]', 'Did you mean "Yard"'),
        ('if = ["rounds > 2"]\ndo = ["note x"]', 'Did you mean "round"'),
    ],
)
def test_check_finds_what_is_wrong_with_a_trigger(trigger, words):
    (problem,) = problems_in(text_of(trigger))
    assert words in problem


def horde(count, when="", *do, more=""):
    trigger = f'[[triggers]]\nwhen = "{when}"\nonce = false\ndo = {list(do)}\n{more}' if when else ""
    return f'system = "gurps"\n[[combatants]]\nname = "Rat"\ncount = {count}\nhp = 10\nwill = 10\n{trigger}'


@pytest.mark.parametrize("when", ["round-start", "round-end"])
def test_rounds_that_end_themselves_are_refused(when):
    game = Game(horde(2, when, "end-round", more="if = ['dawn']"))
    game("flag dawn")
    assert game.refused("end-round").code == "endless"


def test_a_few_rounds_may_end_themselves():
    game = Game(horde(2, "round-start", "end-round", more="if = ['round < 12']"))
    assert game["round"] == 12


@pytest.mark.parametrize("line", ["each foes hurt 50", "hurt foes 50", "flag flood"])
def test_a_blow_to_a_horde_is_not_endless(line):
    game = Game(horde(250, "flag-raised", "each foes hurt 50"))
    game(line)
    assert all(who["out"] for who in game.state["combatants"].values())


def test_each_of_a_crowd_that_falls_may_stir_the_rest():
    game = Game(horde(30, "falls", "each foes set gold +1"))
    game("hurt foes 50")
    assert game["Rat 30.gold"] == 30


@pytest.mark.parametrize("do", ["each foes hurt 1", "hurt foes 1"])
def test_an_endless_ruling_for_a_horde_is_refused_after_a_few_turns_of_it(do, monkeypatch):
    game, blows = Game(horde(300, "hurt", do)), []
    system = type(game.table.system)
    hurt = system.hurt
    monkeypatch.setattr(system, "hurt", lambda *args: blows.append(hurt(*args)))
    assert game.refused("hurt rat1 1").code == "endless"
    assert len(blows) < 1000


def test_turns_that_pass_themselves_on_for_ever_are_refused_sooner_in_a_horde(monkeypatch):
    game, turns = Game(horde(600, "turn-start", "next")), []
    system = type(game.table.system)
    upcoming = system.upcoming
    monkeypatch.setattr(system, "upcoming", lambda *args: turns.append(None) or upcoming(*args))
    assert game.refused("next").code == "endless"
    assert len(turns) < 300


def test_a_trigger_may_pass_over_a_whole_hordes_turns():
    game = Game(horde(300, "turn-start", "next", more="if = ['round < 2']"))
    game("next")
    assert (game["round"], game["turn"]) == (2, "Rat 1")
