"""Chases, and the trials and timers that decide a scene, live and simulated."""

import pytest

from encounter_tui.prep.simulation import Simulation
from tests.playing import Game, scene_of
from tests.systems.conan.tactics.test_tactics import BOW, SWORD, person

ZONE = '[[zones]]\nname = "A"\n'


def runner(name, *more, attacks=SWORD):
    """Nobody can hurt them. They always pass D1 with 1 Momentum."""
    sheet = person(name, "A", "armor = 200", "courage = 200", "fortune = 0", *more, attacks=attacks)
    return sheet.replace("skills = { ", 'skills = { survival = "20/0", ')


def chase(quarry, pursuer, *more):
    skills = 'skills = ["survival"]\npursuit_skills = ["survival"]\n'
    head = f'[[chases]]\nname = "Run"\nrating = "6-D1"\npursuit = "D20"\nquarry = "{quarry}"\npursuer = "{pursuer}"\n'
    return head + skills + "".join(f"{line}\n" for line in more)


def text(*parts):
    return f'system = "conan"\ndoom = 0\n{ZONE}{"".join(parts)}'


def played(*parts):
    tally = Simulation(scene_of(text(*parts)), 3, 1).run(1)
    assert not tally.skipped
    return tally


def timer(rounds, line):
    return f'[[timers]]\nname = "Sand"\nrounds = {rounds}\n{line}\n'


BOTH = runner("Amra"), runner("Guard")


@pytest.mark.parametrize(("quarry", "pursuer"), [("heroes", "foes"), ("foes", "heroes")])
def test_the_quarry_wins_by_escaping_with_one_struggle_a_round(quarry, pursuer):
    tally = played(*BOTH, chase(quarry, pursuer, "progress = 3"))
    assert (tally.winners, tally.rounds, tally.attacks) == ({quarry: 3}, {3: 3}, {})


def test_the_pursuers_win_if_the_quarry_is_run_to_ground():
    tally = played(*BOTH, chase("heroes", "foes", "progress = 3"), timer(2, 'fails = "Run"'))
    assert tally.winners == {"foes": 3}


def test_a_hidden_chase_is_left_and_named():
    tally = played(*BOTH, chase("heroes", "foes", "hidden = true"), timer(2, 'do = ["remove Guard"]'))
    assert (tally.winners, tally.rounds) == ({"heroes": 3}, {2: 3})
    assert "the hidden chase Run" in tally.unused()


def test_a_fleeing_foe_runs_the_struggle_and_an_ally_with_no_shot_helps():
    game = Game(text(*BOTH, runner("Thug"), chase("Guard", "heroes", "progress = 1")))
    said = game("next; auto")
    assert "Guard flees from Amra" in said
    assert "Thug helps Guard with Survival" in said
    game("auto")
    assert game["Run.progress"] == 3


@pytest.mark.parametrize(("progress", "shoots"), [(2, True), (5, False)])
def test_a_pursuer_shoots_at_the_chases_range_and_never_out_of_sight(progress, shoots):
    archer = runner("Guard", attacks=f"{SWORD}, {BOW}")
    game = Game(text(BOTH[0], archer, chase("heroes", "foes", f"progress = {progress}")))
    said = game("next; chase Run; roll 0s vs 0s; done; auto")
    assert ("Guard attacks Amra with Bow" if shoots else "Guard holds back") in said


def test_the_pursuers_run_the_struggle_that_the_quarry_has_passed_up():
    game = Game(text(*BOTH, chase("heroes", "foes", "progress = 3")))
    assert "Amra flees from Guard" in game("next; auto")


def test_between_struggles_with_no_turns_auto_shoots_on_the_run():
    game = Game("night-chase")
    assert "with Horn bow" in game("auto")
    assert (game["turn"], "defend" in game.choices) == (None, True)


def trial(*lines):
    head = '[[trials]]\nname = "Door"\nrating = "6-D1"\nskills = ["survival"]\ncomplication = "note"\n'
    return head + "".join(f"{it}\n" for it in lines)


@pytest.mark.parametrize(
    ("deciding", "winner"),
    [
        ('do = ["conclude Through."]', "heroes"),
        ('do = ["ending lost"]', "foes"),
        ('[[triggers]]\nwhen = "trial-done"\nwho = "door"\ndo = ["concede"]', "foes"),
    ],
)
def test_the_side_that_a_trial_would_win_for_works_at_it(deciding, winner):
    """A pass and its 1 Momentum give 2 of the 6 each round."""
    tally = played(*BOTH, trial(deciding))
    assert (tally.winners, tally.rounds) == ({winner: 3}, {3: 3})
    assert "the trial Door" not in tally.unused()


def test_with_no_foe_left_the_trial_is_still_to_be_done_in_time():
    door = trial('do = ["conclude"]')
    assert played(BOTH[0], door, timer(3, 'fails = "Door"')).winners == {"heroes": 3}
    assert played(BOTH[0], door, timer(2, 'fails = "Door"')).winners == {"foes": 3}


@pytest.mark.parametrize(("line", "winner"), [("conclude", "heroes"), ("concede", "foes")])
def test_a_timer_decides_the_scene_and_a_trial_that_does_not_is_left(line, winner):
    tally = played(*BOTH, trial(), timer(2, f'do = ["{line}"]'))
    assert tally.winners == {winner: 3}
    assert "the trial Door" in tally.unused()
