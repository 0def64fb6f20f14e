"""Attacks, damage, soak and Harm."""

import pytest

from tests.systems.conan.arena import BOW, SWORD, ZONES, arena, armed, d20s, difficulty, lost


@pytest.mark.parametrize(
    ("score", "bonus"), [(8, 0), (9, 1), (10, 2), (11, 2), (12, 3), (13, 3), (14, 4), (15, 4), (16, 5), (20, 5)]
)
@pytest.mark.parametrize(
    ("attribute", "weapon"), [("brawn", "unarmed"), ("awareness", "sling"), ("personality", "glare")]
)
def test_bonus_dice_by_attribute(score, bonus, attribute, weapon):
    sling = {"name": "Sling", "range": "close", "base_damage": 2}
    game = arena(hero={"attributes": {attribute: score}, "attacks": [sling]})
    game(f"turn hero; attack foe with {weapon}; roll 2s; damage {'1 ' * (2 + bonus)}; done")
    assert lost(game, "Foe") + lost(game, "Foe", "resolve") == 2 + bonus


@pytest.mark.parametrize(
    ("mine", "theirs", "guard", "expected"),
    [(1, 3, True, (3, 2)), (2, 2, True, (1, 2)), (3, 1, True, (1, 2)), (1, 3, False, (1, 4)), (3, 1, False, (1, 2))],
)
def test_guard_and_weapon_reach(mine, theirs, guard, expected):
    foe = {"attacks": [{**SWORD, "reach": theirs}], "conditions": [] if guard else ["prone"]}
    game = arena(hero={"attacks": [{**SWORD, "reach": mine}]}, foe=foe)
    game("turn hero; attack foe")
    assert (difficulty(game), d20s(game)) == expected


@pytest.mark.parametrize(
    ("best", "by_distance"), [("close", [1, 2, 3, 4]), ("medium", [2, 1, 2, 3]), ("long", [3, 2, 1, 2])]
)
def test_each_step_from_the_best_range_is_one_harder(best, by_distance):
    game = arena(hero={"attacks": [{**BOW, "range": best}]})
    game("turn hero")
    for zone, expected in zip(ZONES, by_distance, strict=True):
        game(f"place foe {zone}; attack foe")
        assert difficulty(game) == expected
        game("cancel")


@pytest.mark.parametrize(("weapon", "expected"), [("bow", 2), ("glare", 2)])
def test_an_enemy_in_reach_hampers_a_shot_but_not_a_threat(weapon, expected):
    game = arena()
    game(f"place hero other; place foe yard; turn hero; attack foe with {weapon}")
    assert difficulty(game) == expected


@pytest.mark.parametrize(("qualities", "expected"), [([], 3), (["Thrown"], 1)])
def test_a_thrown_weapon(qualities, expected):
    game = arena(hero={"attacks": [{**SWORD, "qualities": qualities}]})
    game("turn hero; throw sword at foe")
    assert difficulty(game) == expected
    assert "with Unarmed" in game("roll 0s; done; force attack foe")


def test_the_weapon_can_be_changed_before_the_roll():
    game = arena()
    game("turn hero; attack foe; buy 1 doom; with bow")
    assert (game.question.title, game["doom"], game["Hero.reach"]) == ("Hero attacks Foe with Bow", 10, [])


@pytest.mark.parametrize(
    ("face", "damage", "effects"), [(1, 1, 0), (2, 2, 0), (3, 0, 0), (4, 0, 0), (5, 1, 1), (6, 1, 1)]
)
def test_a_combat_die(face, damage, effects):
    game = armed("Vicious 10")
    game(f"damage {face} 3 3 3; done")
    assert lost(game, "Foe") == damage + 10 * effects


def test_armor_and_cover_soak_blows_and_courage_and_morale_soak_threats():
    game = arena(foe={"armor": 1, "courage": 2}, zones={"Gate": {"cover": 4, "morale": 1}})
    game("turn hero; attack foe")
    assert difficulty(game) == 1
    game("roll 1s; damage 2 2 2 2; cover 2 5 3 4; turn ally; attack foe with glare; roll 1s; damage 2 2; cover 1; done")
    assert (lost(game, "Foe"), lost(game, "Foe", "resolve")) == (4, 1)


@pytest.mark.parametrize(
    ("vigor", "damage", "left", "wounds"),
    [
        (10, 4, 6, 0),
        (10, 5, 5, 1),
        (4, 4, 0, 1),
        (5, 5, 0, 2),
        (0, 1, 0, 1),
        (0, 5, 0, 2),
        (0, 0, 0, 0),
        (20, 15, 5, 1),
    ],
)
def test_harm_for_five_or_more_and_for_reaching_zero(vigor, damage, left, wounds):
    game = arena(hero={"now": {"vigor": vigor, "resolve": vigor}})
    game(f"hurt hero {damage}; hurt hero {damage} mental")
    assert [game[f"Hero.{field}"] for field in ("vigor", "resolve", "wounds", "trauma")] == [left, left, wounds, wounds]


@pytest.mark.parametrize(
    ("tier", "dice", "stress", "out_at"), [("minion", 1, 5, 1), ("toughened", 2, 9, 2), ("nemesis", 2, 11, 4)]
)
def test_the_tiers(tier, dice, stress, out_at):
    sheet = {"attributes": {"brawn": 9, "willpower": 9}, "fields": {"fortitude": 2}, "skills": None}
    game = arena(foe={"tier": tier, "vigor": None, "resolve": None, **sheet})
    game("test foe resistance")
    assert (d20s(game), game["Foe.vigor"], game["Foe.resolve"]) == (dice, stress, stress)
    game(f"cancel; set foe vigor 50; set foe trauma {out_at - 1}")
    for _ in range(out_at):
        assert not game["Foe.out"]
        game("hurt foe 5")
    assert game["Foe.out"]


@pytest.mark.parametrize(("kind", "end"), [("", "dead"), ("mental", "broken in mind")])
def test_four_harms_incapacitate_and_five_kill(kind, end):
    game = arena(hero={"vigor": 50, "resolve": 50})
    assert "incapacitated" in game(*[f"hurt hero 5 {kind}"] * 4)
    game(f"hurt hero 5 {kind}")
    assert game.table.state.combatants[game["Hero.id"]].fate() == end


@pytest.mark.parametrize(
    ("faces", "where"),
    [
        ((1, 2), "head"),
        ((3, 5), "right-arm"),
        ((6, 8), "left-arm"),
        ((9, 14), "torso"),
        ((15, 17), "right-leg"),
        ((18, 20), "left-leg"),
    ],
)
def test_hit_locations(faces, where):
    for face in faces:
        game = armed(foe={"armor": {where: 3}})
        game(f"damage 2 2 3 3; location {face}; done")
        assert lost(game, "Foe") == 1


def test_giving_up_armor_cancels_one_wound_once_a_scene():
    game = armed(foe={"armor": 2})
    game("damage 2 2 2 2; location 10; sacrifice; done")
    assert (lost(game, "Foe"), game["Foe.wounds"]) == (6, 0)
    game("turn ally; attack foe; roll 1s; damage 2 2 2 2; location 1")
    assert game.refused("sacrifice").code == "no-sacrifice"
    game("location 10; done")
    assert (lost(game, "Foe"), game["Foe.wounds"]) == (14, 1)


def test_what_the_damage_will_do_is_shown_before_it_is_applied():
    game = armed(foe={"armor": 1})
    game("damage 2 2 2 3")
    assert "Vigor 20 → 15, 1 Wound" in game.question.lines[-1]
    assert lost(game, "Foe") == 0


@pytest.mark.parametrize(("worn", "stress"), [("fatigue", "vigor"), ("despair", "resolve")])
def test_fatigue_and_despair_lower_the_maximum_and_outlast_the_scene(worn, stress):
    game = arena()
    game(f"hurt hero 3 {worn}; scene")
    assert game[f"Hero.{stress}"] == game[f"Hero.max_{stress}"] == 17


def test_a_scenes_end_brings_stress_back_and_leaves_harm():
    game = arena()
    game("hurt hero 6; hurt hero 6 mental; scene")
    assert [game[f"Hero.{field}"] for field in ("vigor", "resolve", "wounds", "trauma")] == [20, 20, 1, 1]


@pytest.mark.parametrize(
    ("kind", "by", "skill"),
    [
        ("wounds", "hero", "Resistance"),
        ("wounds", "ally", "Healing"),
        ("trauma", "hero", "Discipline"),
        ("trauma", "ally", "Counsel"),
    ],
)
def test_treating_harm_once_a_day_and_its_return(kind, by, skill):
    game = arena(hero={"now": {kind: 3}})
    game(f"treat-harm hero {kind} by {by}")
    # The patient's own Harms hamper their own test too.
    assert (skill in game.question.lines[0], difficulty(game)) == (True, 6 if by == "hero" else 3)
    game(f"roll {difficulty(game) + 1}s; done")
    assert game[f"Hero.{kind}"] == 1
    assert game.refused(f"treat-harm hero {kind}").code == "once-a-day"
    game(f"day; treat-harm hero {kind}; cancel; hurt hero 5 {'mental' * (kind == 'trauma')}")
    assert game[f"Hero.{kind}"] == 4


def test_an_object_breaks_and_is_mended_with_craft():
    game = arena(objects=[{"name": "Door", "structure": 8, "breaks": 2, "soak": 2}])
    game("turn hero; attack door; roll 1s; damage 2 2 2 1; done")
    assert (game["Door.structure"], game["Door.breaks_taken"]) == (3, 1)
    assert "Craft 10/2 at D1" in game("treat-harm door by ally; roll 1s; done")
    assert game["Door.breaks_taken"] == 0


@pytest.mark.parametrize(
    ("vigor", "damage", "members", "left"), [(4, 3, 4, 1), (4, 9, 2, 3), (7, 5, 3, 7), (7, 14, 2, 3), (4, 16, 0, 0)]
)
def test_a_mob_falls_member_by_member(vigor, damage, members, left):
    game = arena(foe={"tier": "minion", "mob": 4, "vigor": vigor, "armor": 1})
    game(f"hurt foe {damage + 1}")
    assert (game["Foe.members"], game["Foe.vigor"], game["Foe.out"]) == (members, left, not members)


def test_a_squad_helps_its_leader_who_is_hit_last():
    game = arena(foe={"followers": {"count": 2, "vigor": 3, "skills": {"lore": "15/0"}}})
    game("test foe lore; roll 5 15 + 15 16; done; hurt foe 8")
    assert (game["doom"], game["Foe.members"], lost(game, "Foe")) == (11, 1, 2)
    assert "Defends" in game("turn hero; attack foe; defend")


def test_a_squad_whose_leader_falls_fights_on_as_a_mob():
    game = arena(foe={"tier": "toughened", "vigor": 5, "followers": {"count": 3, "vigor": 3}})
    game("turn hero; attack foe; roll 3s; damage 2 2 2 2; spend called-shot; done")
    assert (game["Foe.members"], game["Foe.vigor"], game["Foe.out"]) == (3, 3, False)


def test_a_player_sees_the_odds_against_fear():
    game = arena(foe={"fear": 2})
    game("fear hero")
    assert "%" in game.seat("ana", "Hero").table.guide().odds()[0]


def test_fear_is_discipline_at_its_rating_or_the_creatures_threaten_damage():
    game = arena(foe={"fear": 2, "attacks": [{"name": "Howl", "kind": "threaten", "damage": 3}]})
    game("turn hero")
    assert game.table.guide().offers()[0].line == "fear Hero"
    assert "Discipline 10/2 at D2" in game("fear hero; roll 1s; damage 2 2 3; done; fear ally; roll 2s; done")
    assert (lost(game, "Hero", "resolve"), lost(game, "Ally", "resolve")) == (4, 0)
    assert game.refused("fear hero").code == "no-fear"


def test_damage_to_a_hero_whose_player_keeps_the_sheet_is_announced():
    game = arena(hero={"vigor": None})
    assert "Hero takes 6 off Vigor, enough for 1 Wound" in game("hurt hero 6")
    assert (game["Hero.vigor"], game["Hero.out"]) == (None, False)


def test_why_follows_the_open_action():
    game = armed("Vicious 1", foe={"armor": 1})
    assert "Damage 6: dice 4, Vicious +2." in game("damage 5 6 2 3; why")
    assert "D2: base 1, Dazed +1" in game("turn ally; attack foe; condition ally dazed; why")


def test_faces_can_be_typed_for_a_weapon_whose_dice_are_not_known():
    game = arena(hero={"attacks": None})
    game("turn hero; attack foe; roll 1s; damage 1 2 5; done")
    assert lost(game, "Foe") == 4


def test_a_death_is_announced_even_if_the_victim_was_down():
    assert "Hero is dead" in arena(hero={"now": {"wounds": 4}})("hurt hero 5")


def test_a_leaderless_squad_fights_with_its_own_gear():
    game = arena(foe={"tier": "minion", "armor": 3, "followers": {"count": 2, "from": "Cultist"}})
    game("turn hero; attack foe; roll 3s; damage 2 2 2 2; spend called-shot; done")
    assert "with Hooked knife" in game("interrupt foe; attack hero")


def test_players_are_told_of_a_blow_from_someone_unseen():
    game = arena(foe={"hidden": True})
    game("interrupt foe; attack hero; roll 1s; done")
    story = game.table.markdown(players=True)
    assert "Someone unseen hits Hero" in story and "Foe" not in story and "Sword" not in story
