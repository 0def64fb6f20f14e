import json
import os
import pty
import signal
import subprocess
import sys
import time
from fractions import Fraction
from math import sqrt

import pytest
from click.testing import CliRunner

from encounter_tui.cli.simulate import command
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.prep.simulation import Background, Simulation, figures, headline, report
from encounter_tui.prep.simulation.tally import interval
from encounter_tui.store import encounters
from encounter_tui.systems.conan.actions.attacks import Attack
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.damage import landing, prospects
from encounter_tui.systems.conan.dice import chances
from encounter_tui.systems.conan.ships.marines import Broadside
from encounter_tui.systems.conan.tactics import targets
from tests.playing import Game, scene_of

SIGMAS = 3.5


def person(name, side, *more, melee="12/0", damage=40, vigor=1):
    """By default a Minion whom any hit fells, and who hits three times in five."""
    more = more or ('tier = "minion"',)
    return (
        f'[[combatants]]\nname = "{name}"\nside = "{side}"\nvigor = {vigor}\nresolve = 9\n'
        f'skills = {{ melee = "{melee}", parry = "10/1" }}\nattacks = [{{ name = "Axe", damage = {damage} }}]\n'
    ) + "".join(f"{line}\n" for line in more)


def scene(*parts):
    return scene_of('title = "Trial"\nsystem = "conan"\ndoom = 0\n' + "".join(parts))


def bundled(name):
    return encounters.load(encounters.find(name))


def played(scene, fights, seed=1):
    return Simulation(scene, fights, seed).run(1)


def near(successes, trials, chance):
    return abs(successes - trials * chance) <= SIGMAS * sqrt(trials * chance * (1 - chance))


DUEL = person("Red", "heroes"), person("Blue", "foes")


def test_a_duel_comes_out_as_the_sums_say():
    tally = played(scene(*DUEL), 1500)
    # Whoever strikes first wins p + (1 - p)² p + ... = 1 / (2 - p) of the time.
    assert near(tally.winners["heroes"], 1500, 1 / (2 - 0.6))
    assert near(tally.rounds[1], 1500, 1 - 0.4**2)
    for who in figures(tally)["combatants"].values():
        assert near(who["hits"], who["attacks"], 0.6)


@pytest.mark.parametrize(("name", "fights"), [("skirmish", 70), ("drowned-shrine", 70), ("sea-fight", 250)])
def test_hit_rates_agree_with_the_exact_odds(name, fights, monkeypatch):
    """Each attack has its own odds, after the dice bought and the reaction made. Long shots are summed apart."""
    rolls, judge = [], contest.judge

    def noting(step, frame, **options):
        judged = judge(step, frame, **options)
        if isinstance(frame, Attack | Broadside) and not frame.judged:
            unrolled = [
                side.but(leader=side.leader.but(faces=None), helpers=tuple(h.but(faces=None) for h in side.helpers))
                for side in frame.efforts
            ]
            if isinstance(frame, Attack) and frame.shielded and len(unrolled) > 1 and not unrolled[1].defending:
                unrolled[1] = frame.efforts[1]  # a protector is in the struggle only for having passed
            rolls.append((float(chances.to_win(step.state, tuple(unrolled))), judged.won))
        return judged

    monkeypatch.setattr(contest, "judge", noting)
    played(bundled(name), fights)
    for likely in (False, True):
        agree([roll for roll in rolls if (roll[0] > 0.6) == likely])


def agree(rolls):
    assert len(rolls) > 200
    expected, spread = sum(chance for chance, _ in rolls), sqrt(sum(chance * (1 - chance) for chance, _ in rolls))
    assert abs(sum(came for _, came in rolls) - expected) <= SIGMAS * spread


def test_harm_rates_agree_with_the_exact_odds(monkeypatch):
    """Minions who can score no Momentum, so that nothing is spent on the damage once it is seen."""
    rolls, land = [], landing.land

    def noting(step, blow):
        before = step.state
        land(step, blow)
        harmed = targets.harms(step.state.combatants[blow.target]) > targets.harms(before.combatants[blow.target])
        rolls.append((float(prospects.to_harm(before, blow.but(faces=None, location=None))), harmed))

    monkeypatch.setattr(landing, "land", noting)
    armored = 'tier = "minion"', "armor = { head = 3, torso = 2 }"
    played(scene(*(person(side, side, *armored, damage=5, vigor=9) for side in ("heroes", "foes"))), 200)
    agree(rolls)


def test_a_mirror_match_is_even_once_first_strike_is_alternated():
    def heroes_wins(seed, *foes_traits):
        band = 'tier = "minion"', "count = 3", "armor = 1"
        sides = ("Red", "heroes", *band), ("Blue", "foes", *band, *foes_traits)
        return played(scene(*(person(*side, damage=5, vigor=4) for side in sides)), 400, seed).winners["heroes"]

    first, second = heroes_wins(1), heroes_wins(2, "quick = true")
    assert near(first + second, 800, 0.5)
    assert first > 220 > 180 > second


def test_the_order_of_the_file_favours_nobody():
    twins = person("Red", "heroes", 'tier = "minion"', "count = 2", melee="6/0")
    red = figures(played(scene(twins, person("Blue", "foes")), 800))["combatants"]
    assert near(red["Red 1"]["falls"], red["Red 1"]["falls"] + red["Red 2"]["falls"], 0.5)


def test_one_more_guard_lowers_the_chance():
    one, two = (played(scene(DUEL[0], person("Guard", "foes", 'tier = "minion"', f"count = {n}")), 200) for n in (1, 2))
    assert two.interval[1] < one.interval[0]
    assert f"was {round(Fraction(100 * one.winners['heroes'], 200))}%" in headline(two, before=one)


@pytest.mark.parametrize(
    ("name", "fights", "least", "most"),
    [
        ("first-fight", 100, 0.8, 0.99),
        ("skirmish", 100, 0.6, 0.97),
        ("drowned-shrine", 100, 0.4, 0.99),  # hard, since its sorcerer calls up more shadows
        ("witch-of-the-quarry", 40, 0.6, 0.98),
        ("night-chase", 40, 0.5, 0.95),
        ("door-of-runes", 40, 0.4, 0.9),
    ],
)
def test_the_bundled_fights_are_fair(name, fights, least, most):
    tally = played(bundled(name), fights)
    assert least <= tally.chance <= most
    assert not tally.skipped


def test_a_seed_gives_the_same_result_on_any_number_of_cores():
    def result(seed, cores):
        return figures(Simulation(bundled("drowned-shrine"), 13, seed).run(cores))

    assert result(7, 1) == result(7, 3)
    assert result(7, 1)["combatants"] != result(8, 1)["combatants"]


def test_a_fight_that_cannot_end_is_a_draw():
    islands = '[[zones]]\nname = "Here"\n[[zones]]\nname = "There"\n'
    tally = played(scene(islands, DUEL[0], person("Blue", "foes", 'zone = "There"')), 3)
    assert (tally.winners, tally.rounds, tally.chance) == ({"nobody": 3}, {30: 3}, 0)
    assert "100% are draws" in " ".join(report(tally))


def test_heroes_at_their_stations_lose_with_their_ship():
    skills = 'skills = { sailing = "20/0", ranged_weapons = "20/0", command = "10/0" }\n'
    ships = (
        f'[[ships]]\nname = "Raft"\nside = "heroes"\nstructure = 1\nbreaks = 1\ncrew = 2\n{skills}'
        'stations = [{ role = "commander", leader = "Amra" }]\n'
        f'[[ships]]\nname = "Galley"\nstructure = 9\nbreaks = 3\ncrew = 2\n{skills}'
        'stations = [{ role = "marines" }]\n'
        f'[[combatants]]\nname = "Amra"\nside = "heroes"\n{skills}'
    )
    assert played(scene(ships), 10).winners == {"foes": 10}


def test_timers_triggers_and_morale_take_part():
    wall = person("Blue", "foes", "armor = 200", melee="1/0", damage=0)
    falls = '[[timers]]\nname = "Roof"\nrounds = "2"\ndo = ["remove Blue"]\n'
    assert played(scene(person("Red", "heroes", "armor = 200"), wall, falls), 5).rounds == {2: 5}
    cowards = person("Blue", "foes", 'tier = "minion"', "count = 9", "morale = 3", damage=0)
    tally = played(scene(DUEL[0], cowards), 20)
    assert tally.chance == 1
    assert sum(tally.falls.values()) < 20 * 3


def test_what_the_tactics_leave_unused_is_named():
    extras = (
        'powers = [{ name = "Hex" }]',
        'talents = ["Sly: once a scene, lie."]',
        '[[objects]]\nname = "Door"\nstructure = 4',
        '[[zones]]\nname = "Bank"\ncover = 2\n[[zones]]\nname = "Bog"\nadjacent = ["Bank"]\nhindrance = "mud"',
    )
    witch = person("Witch", "foes", 'zone = "Bog"', *extras)
    unused = "\n".join(played(scene(DUEL[0], person("Ox", "neutral"), witch), 1).unused())
    for name in ("the power Hex", "the talent Sly", "Door, an object", "Ox, who is neutral", "shelter of Bank"):
        assert name in unused
    assert "tests of Athletics by Red" in unused
    assert played(scene(*DUEL), 20).unused() == []


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (f'system = "conan"\n{DUEL[0]}', "has no foes"),
        (f'system = "conan"\nheroes = ["Amra"]\n{DUEL[1]}', "Amra has no Vigor, Melee or damage"),
    ],
)
def test_what_cannot_be_simulated_is_refused_with_its_cause(source, words):
    with pytest.raises(Refusal, match=words):
        Simulation(scene_of(source))


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_the_json_keys_stay_and_add_up():
    result = json.loads(CliRunner().invoke(command, ["sea-fight", "-n", "20", "--seed", "3", "--json"]).stdout)
    assert list(result) == [
        *("title", "seed", "fights", "interrupted", "wins", "losses", "draws", "win_chance", "win_interval"),
        *("combatants", "rounds", "harm", "doom", "unused"),
    ]
    assert list(result["combatants"]["Fury of Set"]) == ["side", "falls", "fall_chance", "attacks", "hits"]
    assert result["wins"] + result["losses"] + result["draws"] == result["fights"] == 20
    assert result["win_interval"]["low"] <= result["win_chance"] <= result["win_interval"]["high"]
    for name in ("rounds", "harm", "doom"):
        bars = result[name]["histogram"]
        assert sum(bar["fights"] for bar in bars) == 20
        assert result[name]["mean"] == pytest.approx(sum(bar["value"] * bar["fights"] for bar in bars) / 20)


@pytest.mark.parametrize("width", [30, 60, 80])
def test_the_report_fits_its_width(width):
    lines = report(played(bundled("drowned-shrine"), 10), width, ascii=True)
    assert max(map(len, lines)) <= width
    assert all(line.isascii() for line in lines)


def test_a_save_is_played_on_from_where_it_stands_and_is_not_changed(tmp_path):
    path = tmp_path / "duel.save"
    game = Game('system = "conan"\n' + "".join(DUEL), path=path)
    game("next; attack Blue; roll 20; done; next; attack Red; roll 1")
    game.table.close()
    before = path.read_bytes()
    result = json.loads(CliRunner().invoke(command, [str(path), "-n", "10", "--json"]).stdout)
    assert (result["losses"], result["rounds"]["mean"]) == (10, 1)
    assert path.read_bytes() == before


def test_a_save_with_a_chase_roll_open_is_played_on(tmp_path):
    path = tmp_path / "chase.save"
    game = Game("night-chase", path=path)
    game(f'chase "{next(iter(game["chases"]))}"')
    game.table.close()
    result = json.loads(CliRunner().invoke(command, [str(path), "-n", "5", "--json"]).stdout)
    assert result["wins"] + result["losses"] == 5


def test_in_the_background_it_comes_to_the_same():
    run, deadline = Background(scene(*DUEL), 30, seed=1), time.monotonic() + 60
    while not run.done and time.monotonic() < deadline:
        run.poll()
        time.sleep(0.02)
    assert (run.problem, figures(run.tally)) == ("", figures(played(scene(*DUEL), 30)))


def test_ctrl_c_gives_the_results_so_far():
    screen, terminal = pty.openpty()
    words = ["simulate", "sea-fight", "-n", "1000", "--seed", "1", "--cores", "2", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "encounter_tui", *words], stdout=subprocess.PIPE, stderr=terminal
    ) as process:
        os.close(terminal)
        shown = b""
        while b" 1%" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
    os.close(screen)
    assert (process.returncode, result["interrupted"]) == (130, True)
    assert result == figures(played(bundled("sea-fight"), result["fights"])) | {"interrupted": True}


def test_a_squad_whose_followers_are_unknown_is_refused():
    squad = scene(person("Amra", "heroes"), person("Sergeant", "foes", "followers = { count = 2 }"))
    with pytest.raises(Refusal, match="Sergeant has no Vigor for its followers or Melee for its followers"):
        played(squad, 1)


def test_zones_that_are_not_joined_are_named():
    apart = scene('zones = ["Isle", "Shore"]\n', person("Amra", "heroes"), person("Pict", "foes", 'zone = "Shore"'))
    assert "Shore, to which no way leads from Isle: join the zones" in played(apart, 1).unused()


def test_a_hero_at_a_station_is_not_reported_as_safe():
    ships = (
        '[[ships]]\nfrom = "Coast trader"\nside = "heroes"\nstations = [{ role = "commander", leader = "Odo" }]\n'
        '[[ships]]\nfrom = "War galley"\n'
    )
    lines = report(played(scene('[[combatants]]\nfrom = "Odo"\n', ships), 2))
    assert ["Odo", "with", "the", "ship"] in [line.split() for line in lines]
