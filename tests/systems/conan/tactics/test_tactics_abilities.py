"""The tactics' use of abilities, powers and spells: in forecasts, which must move as the rules say, and in `auto`."""

import pytest

from encounter_tui.prep.simulation import figures
from tests.prep.test_simulation import near, played, scene
from tests.systems.conan.tactics.test_tactics import game_of, person

AXE = '{ name = "Axe", damage = 40 }'
FEATHER = '{ name = "Feather", damage = 0 }'
MINION = 'tier = "minion"'
RED, BLUE = "c1", "c2"


def fighter(name, *more, skills='melee = "12/0"', attacks=AXE, vigor=1):
    return (
        f'[[combatants]]\nname = "{name}"\nside = "{"heroes" if name == "Red" else "foes"}"\nvigor = {vigor}\n'
        f"resolve = 9\nskills = {{ {skills} }}\nattacks = [{attacks}]\n" + "".join(f"{line}\n" for line in more)
    )


def dummy(*more, vigor=1):
    """It never hurts anyone."""
    return fighter("Blue", *(more or (MINION,)), attacks=FEATHER, vigor=vigor)


def having(*abilities):
    return f"abilities = [{', '.join(abilities)}]"


def hit_rate(red, fights=300):
    tally = played(scene(red, dummy()), fights)
    made = figures(tally)["combatants"]["Red"]
    return made["hits"], made["attacks"]


@pytest.mark.parametrize(
    ("more", "chance"),
    [
        (having('{ name = "Again", on = "melee", reroll = 1 }'), 1 - 0.6**2),
        (having('{ name = "Again", on = "melee", reroll = 1, cost = "1 doom" }'), 1 - 0.6**2),
        (having('{ name = "More", on = "melee", dice = 2, optional = true }'), 1 - 0.6**3),
        (having('{ name = "Sly", skills = "melee", instead = "stealth" }'), 0.9),
        (having('{ name = "Worse", skills = "melee", instead = "lore" }'), 0.4),
        (having('{ name = "Again", on = "melee", reroll = 1, if = "it rains" }'), 0.4),
        ('talents = ["Wise Veteran"]', 0.4),
    ],
)
def test_an_offered_ability_moves_the_hit_rate_as_its_odds_say(more, chance):
    red = fighter("Red", MINION, more, skills='melee = "8/0", stealth = "18/0", lore = "2/0"')
    assert near(*hit_rate(red), chance)


def test_a_harm_that_is_bought_halves_a_fight():
    """A Toughened foe is out at 2 Wounds, and each of these blows is sure, and causes one."""
    sure, heavy = 'melee = "20/20"', '{ name = "Heavy", on = "melee", damage = 5 }'
    wall = dummy('tier = "toughened"', vigor=99)

    def blows(*more):
        red = fighter("Red", having(heavy, *more), skills=sure, attacks=FEATHER)
        return figures(played(scene(red, wall), 5))["combatants"]["Red"]["attacks"]

    assert (blows(), blows('"Killing Strike"')) == (10, 5)


def test_a_ward_is_taken_against_a_blow_that_would_fell():
    ward = having('{ name = "Charm", on = "hit", uses = "scene", soak = 100 }')
    tally = played(scene(fighter("Red", MINION, skills='melee = "20/0"'), dummy(MINION, ward)), 10)
    assert tally.rounds == {2: 10}


def test_a_better_defence_is_used():
    def foes_hit(*more):
        red = fighter("Red", *more, skills='melee = "2/0", parry = "1/0", acrobatics = "20/20"')
        blue = fighter("Blue", MINION, "quick = true", skills='melee = "20/0"')
        return played(scene(red, blue), 10).hits[BLUE]

    assert foes_hit(having('"Pantherish Twist"')) == 0 < foes_hit()


def test_a_free_attack_ends_the_fight_before_the_heros_turn():
    red = fighter("Red", having('"Riposte"'), skills='melee = "20/0", parry = "20/20"')
    tally = played(scene(red, fighter("Blue", MINION, "quick = true", skills='melee = "20/0"')), 5)
    assert (tally.chance, tally.used, tally.attacks[RED]) == (1, {(RED, "Riposte")}, {"Axe": 5})


@pytest.mark.parametrize("cost", ['cost = "standard"', "repeatable = true"])
def test_a_turns_ability_is_used_once_a_turn(cost):
    bolt = having(f'{{ name = "Bolt", on = "turn", {cost}, do = ["hurt {{target}} 5"] }}')
    tally = played(scene(fighter("Red", MINION, bolt, attacks=FEATHER), dummy('tier = "nemesis"', vigor=99)), 3)
    assert tally.rounds == {4: 3}


def test_an_ability_does_not_take_the_place_of_a_better_attack():
    poke = having('{ name = "Poke", on = "turn", cost = "standard", do = ["hurt {target} 1"] }')
    assert (
        played(scene(fighter("Red", poke), dummy(MINION, vigor=9)), 3).unused()[0].startswith("Red: the ability Poke")
    )


@pytest.mark.parametrize(
    ("attacks", "more", "weapon"),
    [
        ('{ name = "Club", damage = 5 }, { name = "Awl", damage = 3 }', "", "Club"),
        (
            '{ name = "Club", damage = 5 }, { name = "Awl", damage = 3 }',
            having('{ name = "Deft", on = "melee", with = "Awl", damage_dice = 4 }'),
            "Awl",
        ),
        ('{ name = "Club", damage = 5 }, { name = "Roar", kind = "threaten", damage = 4 }', "", "Club"),
        (
            '{ name = "Club", damage = 5 }, { name = "Roar", kind = "threaten", damage = 4 }',
            "now = { wounds = 2 }",
            "Roar",
        ),
        ('{ name = "Club", damage = 5 }, { name = "Trick", skill = "stealth", damage = 9 }', "", "Club"),
        ('{ name = "Club", damage = 5 }, { name = "Maul", damage = 9, if = "it rains" }', "", "Club"),
        ('{ name = "Club", damage = 5 }, { name = "Maul", damage = 9, cost = "2 doom" }', "", "Club"),
        ('{ name = "Club", damage = 5 }, { name = "Maul", damage = 9, cost = "1 vigor" }', "", "Maul"),
        ('{ name = "Club", damage = 1 }', having('"Heed My Words"'), "Heed My Words"),
        ('{ name = "Club", damage = 1 }', 'talents = ["Heed My Words"]', "Club"),
    ],
)
def test_weapons_are_weighed_by_all_that_bears_on_them(attacks, more, weapon):
    skills = 'melee = "12/0", persuade = "12/0", command = "12/0", stealth = "1/0"'
    blue = fighter("Blue", 'zone = "A"', 'tier = "nemesis"', more, skills=skills, attacks=attacks, vigor=9)
    assert f"Amra with {weapon}" in game_of(person("Amra"), blue)("auto")


def test_an_attack_is_made_no_more_often_than_its_uses():
    red = fighter("Red", attacks='{ name = "Club", damage = 3 }, { name = "Maul", damage = 6, uses = "scene" }')
    tally = played(scene(red, dummy('tier = "nemesis"', vigor=20)), 5)
    assert tally.attacks[RED]["Maul"] == 5 < tally.attacks[RED]["Club"]
    assert not tally.skipped


def powers(*lines, cost=1):
    every = (f'{{ name = "Power {at}", cost = {cost}, do = [{line!r}] }}' for at, line in enumerate(lines, 1))
    return f"powers = [{', '.join(every)}]"


def test_the_best_power_is_used_and_one_that_does_nothing_never():
    gifts = powers("hurt {target} 2", "hurt {target} 5", "condition {target} glum", "set {self} wounds -1", cost=0)
    blue = fighter("Blue", MINION, gifts, skills='melee = "20/0"', attacks=FEATHER)
    tally = played(scene(fighter("Red", attacks=FEATHER, skills='melee = "1/0"', vigor=99), blue), 2)
    assert "Blue: the powers Power 1, Power 3 and Power 4" in tally.unused()
    assert (BLUE, "Power 2") in tally.used


@pytest.mark.parametrize(("doom", "uses"), [(3, 0), (4, 1), (20, 1)])
def test_a_power_is_used_once_a_turn_and_leaves_two_doom(doom, uses):
    guard = person("Guard", "A", MINION, powers("hurt {target} 5", cost=2), attacks=FEATHER)
    game = game_of(person("Amra", "A", 'tier = "toughened"'), guard, doom=doom)
    said = game("auto")
    while game["turn"]:
        said += game("auto")
    assert said.count("Guard uses Power 1 on Amra") == uses


def test_creatures_that_call_their_like_for_nothing_come_to_a_stop():
    blue = dummy(MINION, "armor = 99", powers("add Blue", cost=0))
    tally = played(scene(fighter("Red", MINION, "armor = 99", attacks=FEATHER), blue), 1)
    assert len(tally.attacks) == 1 + 16


def test_auto_stops_for_a_heros_free_attack_and_goes_on_if_it_is_passed_up():
    amra = person("Amra", "A", having('"Riposte"'))
    game = game_of(amra, person("Guard"), person("Thug"))
    game("auto; defend; roll 0s vs 1s; auto")
    assert (game["pending"], game["turn"]) == (None, "Guard")
    assert "Amra attacks Guard" in game("ability Riposte")
    assert "Thug attacks Amra" in game("undo; auto")


def test_auto_stops_for_a_heros_ward_even_one_that_needs_a_ruling():
    ward = having('{ name = "Charm", on = "hit", if = "it is night", soak = 9 }')
    game = game_of(person("Amra", "A", MINION, ward), person("Guard", attacks=AXE))
    game("auto")
    assert "ability Charm for Amra" in game.choices
    assert game["Amra.vigor"] == 12


def test_auto_takes_a_foes_abilities():
    game = game_of(person("Amra"), person("Guard", "A", having('"No Mercy 2"')))
    assert "Guard uses No Mercy" in game("auto; roll 1s; damage 3 4 1 1; auto")


def knowing(*spells):
    return f"spells = [{', '.join(spells)}]"


BLAST = '{ name = "Blast", difficulty = 1, cost = 1, range = "medium", damage = 40 }'
SORCERER = 'melee = "1/0", sorcery = "20/0"'


def test_a_spell_hits_as_often_as_its_test_passes():
    red = fighter(
        "Red", MINION, knowing(BLAST.replace("cost = 1", "cost = 0")), skills='melee = "1/0", sorcery = "8/0"'
    )
    assert near(*hit_rate(red), 0.4)


def test_a_caster_keeps_two_resolve_and_casts_nothing_idle():
    idle = '{ name = "Glow", difficulty = 0, cost = 0, lasts = "scene", text = "Light." }'
    red = fighter("Red", knowing(idle, BLAST), skills=SORCERER, attacks=FEATHER)
    tally = played(scene(red, dummy(MINION, "count = 9")), 1)
    assert tally.attacks[RED]["Blast"] == 9 - 2
    assert "the spell Glow" in tally.unused()[0]


def test_a_spells_own_spend_is_bought_unless_it_needs_a_ruling():
    def used(spend):
        nip = f'{{ name = "Nip", difficulty = 0, cost = 0, damage = 2, spends = [{{ name = "Bite", {spend} }}] }}'
        witch = fighter("Blue", 'zone = "B"', knowing(nip), skills=SORCERER, attacks=FEATHER)
        return "Bite" in game_of(person("Amra"), witch)("auto")

    assert used("damage = 9")
    assert not used('damage = 9, if = "it rains"')


def test_a_caster_steps_into_range_and_otherwise_takes_focus():
    def said(zone):
        return game_of(person("Amra"), fighter("Blue", f'zone = "{zone}"', knowing(BLAST), skills=SORCERER))("auto")

    assert "Blue takes Focus" in said("B")
    assert "Blue casts Blast on Amra" in said("C")
    assert "Focus" not in said("C")


def test_a_ward_is_cast_on_its_caster_and_not_again_while_it_lasts():
    hide = '{ name = "Hide", difficulty = 0, cost = 1, range = "touch", lasts = "scene", grants = [{ armor = 5 }] }'
    game = game_of(person("Amra"), fighter("Blue", 'zone = "E"', knowing(hide), skills=SORCERER))
    assert "Hide lies on Blue" in game("auto")
    assert "casts" not in game("next; auto")


def test_a_rival_counters_and_auto_stops_for_a_hero_who_could():
    blue = fighter("Blue", "quick = true", knowing(BLAST), skills=SORCERER, attacks=FEATHER)

    def blasts_that_work(*more):
        red = fighter("Red", *more, skills='melee = "20/0", sorcery = "20/20"')
        return played(scene(red, blue), 5).hits.get(BLUE, 0)

    assert (blasts_that_work(), blasts_that_work(knowing('"Ask the Bones"'))) == (5, 0)
    game = game_of(person("Amra", "B", knowing(BLAST)), blue)
    game("auto")
    assert "counter Amra" in game.choices


QUAKE = powers("test heroes athletics 1 or 9", cost=0)


def test_a_power_that_calls_for_a_groups_test_fells_those_who_fail():
    red = fighter("Red", MINION, "count = 5", skills='melee = "20/0", athletics = "12/0"')
    tally = played(scene(red, dummy(MINION, "quick = true", QUAKE)), 60)
    assert near(sum(tally.falls[who.id] for who in tally.cast() if who.hero), 5 * 60, 0.4)


def test_auto_stops_for_the_heroes_dice_in_a_groups_test():
    game = game_of(
        person("Amra"), person("Belit"), person("Guard", "A", powers("test heroes acrobatics 3 or 9")), doom=3
    )
    assert "Acrobatics at D3 for the heroes" in game("auto")
    assert "Guard attacks" in game("roll 0s 3s; auto")
    assert (game["Amra.vigor"], game["Belit.vigor"]) == (3, 12)
