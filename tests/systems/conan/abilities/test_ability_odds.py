"""With abilities on, the exact odds equal what the real rules do over every fall of the dice."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import percent
from encounter_tui.systems.conan.dice import chances
from tests.systems.conan import enumerating
from tests.systems.conan.abilities.bearers import having, odds
from tests.systems.conan.arena import SWORD, arena
from tests.systems.conan.dice.test_odds_enumerated import (
    DAMAGE_OPTIONS,
    HELPERS,
    HOWL,
    check_the_blow,
    check_the_test,
    mostly,
    people,
    some,
    weapons,
)

ON_A_TEST = (
    *({key: 1} for key in ("difficulty", "dice", "successes", "momentum", "reach")),
    *({key: -1} for key in ("difficulty", "dice", "successes", "reach")),
    {"difficulty": -2, "at_least": 1},
    {"bought_dice": 2},
    {"momentum": 2, "against": "no-guard"},
)
ON_A_BLOW = (
    *({key: number} for key in ("damage_dice", "damage", "harm") for number in (1, -1)),
    *({"qualities": name} for name in ("Vicious 2", "Piercing 1", "Intense", "Non-lethal")),
    {"ignores": "Improvised"},
    {"damage": 3},
)
AGAINST_A_BLOW = (
    *({key: 1} for key in ("armor", "courage", "soak", "cover", "morale")),
    *({"harm_at": least} for least in (2, 3, 6)),
    *({"immune": name} for name in ("Vicious", "Piercing", "Intense", "mental")),
    {"harm": -1},
    {"damage": -1},
    {"damage_dice": -1},
)
BANDS = mostly({}, {"tier": "minion", "mob": 3}, {"followers": {"count": 2, "vigor": 6, "resolve": 6}})


def abilities(name, on, effects, least=1):
    """Some that apply by themselves, and some that are taken."""
    rows = st.lists(st.tuples(st.sampled_from(effects), st.booleans()), min_size=least, max_size=2)
    return rows.map(
        lambda drawn: [
            {"name": f"{name} {letter}", "on": on, "optional": taken, **effect}
            for letter, (effect, taken) in zip("AB", drawn, strict=False)
        ]
    )


def take_all(game, *listed):
    for ability in listed:
        if ability["optional"]:
            # It may not fit, or the cap may have no room for it.
            with suppress(Refusal):
                game(f'ability "{ability["name"]}"')


@settings(max_examples=40)
@given(people(), abilities("Own", "test", ON_A_TEST), st.integers(0, 3), HELPERS, st.data())
def test_a_test(hero, own, difficulty, options, data):
    game = arena(hero={**hero, **having(*own)}, options=options)
    game(f"test hero lore D{difficulty}", *data.draw(some("assist ally", "buy 1 fortune")))
    take_all(game, *own)
    with suppress(Refusal):
        game(*data.draw(some("buy 1 doom")))
    check_the_test(game)


@settings(max_examples=40)
@given(
    abilities("Own", "melee", ON_A_TEST),
    abilities("Ward", "attacked", ON_A_TEST, least=0),
    abilities("Guard", "defend", ON_A_TEST, least=0),
    st.permutations(["hero", "foe"]),
    mostly([], ["prone"]),
    st.booleans(),
)
def test_an_attack_and_its_defence(own, wards, guards, order, conditions, defended):
    attacker, target = order
    game = arena(**{attacker: having(*own), target: having(*wards, *guards, conditions=conditions)})
    game(f"force turn {attacker}; attack {target}", "defend" * defended)
    take_all(game, *own, *wards, *guards * defended)
    check_the_test(game)


@settings(max_examples=60)
@given(
    weapons(SWORD, HOWL, most=2),
    abilities("Own", "attack", ON_A_BLOW),
    abilities("Ward", "hit", AGAINST_A_BLOW),
    BANDS,
    st.sampled_from([1, 3, 20]),
    DAMAGE_OPTIONS,
)
def test_a_blow(weapon, own, wards, band, stress, options):
    foe = having(*wards, **band, vigor=stress, resolve=stress, armor=stress % 2)
    game = arena(hero=having(*own, attacks=[weapon]), foe=foe, options=options)
    game("turn hero; attack foe; roll 1s")
    take_all(game, *own, *wards)
    check_the_blow(game)


def test_the_odds_shown_before_the_roll_are_those_of_the_hit_and_of_its_blow():
    own = [{"name": "Aim", "on": "melee", "dice": 1, "damage": 2, "cost": "1 doom"}, "Murder in the Eyes"]
    foe = having("Just a Scratch", {"name": "Blur", "on": "attacked", "difficulty": 1}, conditions=["prone"])
    game = arena(hero=having(*own, attacks=[{**SWORD, "damage": 1}]), foe=foe)
    game("turn hero; attack foe; ability aim")
    state, said = game.table.state, odds(game)
    hit = enumerating.wins(state)
    assert chances.to_win(state, state.frame.efforts) == hit
    game("roll 2s")
    assert said.startswith(f"Hit {percent(hit)}, Harm {percent(hit * enumerating.harms(game.table.state))}.")
