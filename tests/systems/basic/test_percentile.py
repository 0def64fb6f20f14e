import pytest

from tests.systems.basic.arena import arena, block, duel, fighter


@pytest.mark.parametrize(
    ("chance", "roll", "outcome"),
    [
        (60, 10, "critical"),
        (60, 12, "critical"),
        (60, 13, "success"),
        (60, 60, "success"),
        (60, 61, "failure"),
        (60, 95, "failure"),
        (60, 96, "fumble"),
        (60, "00", "fumble"),
        (64, 13, "success"),
        (65, 13, "critical"),
        (120, 24, "critical"),
        (120, 95, "success"),
        (120, 96, "fumble"),
        (4, 1, "success"),
        (0, 1, "failure"),
    ],
)
def test_each_side_of_each_threshold(chance, roll, outcome):
    assert f"a {outcome}." in duel()(f"set ann climb {chance}; test ann climb; roll {roll}")


def test_a_critical_is_a_fifth_of_the_chance_after_modifiers():
    game = duel()
    assert "6, a critical" in game("test ann climb -20; roll 6")
    assert "7, a success" in game("test ann climb; modifier -20; roll 7")


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("luck Ann", 65),
        ("test Ann luck", 65),
        ("idea Ann", 55),
        ("test Ann dodge", 28),
        ("test Ann swim", 0),
        ("test Ann str", 36),
        ("test Ann str x1", 12),
        ("test Ann str x5 +10", 70),
        ("test Ann str; times 4", 48),
        ("resist Ann str vs 12", 50),
        ("resist Ann str vs 15", 35),
        ("resist Ann pow vs Bor", 65),
        ("resist Ann str vs Bor siz", 20),
    ],
)
def test_the_chance_and_its_odds(line, chance):
    game = arena(block("Ann", "heroes", str=12, dex=14, int=11, pow=13), block("Bor", siz=18))
    assert f"Succeeds {chance}%, critical {chance // 5}%, fumble 5%." in game(f"{line}; odds")
    assert "Ann fails" in game(f"roll {chance + 1}")
    if chance:
        assert "Ann succeeds" in game(f"undo; roll {chance}")


def test_hit_points_round_up_and_magic_points_are_pow():
    arena(block("Ann", con=12, siz=13, pow=9), block("Bor", con=12, siz=12)).expect("Ann.hp=13, Ann.mp=9, Bor.hp=12")


@pytest.mark.parametrize(("armor", "penalty"), [("cuirass", 0), ("mail", 5), ("plate", 10)])
def test_heavy_armor_hampers_physical_skills_alone(armor, penalty):
    game = arena(fighter("Ann", more=f'armor = "{armor}"'))
    for skill in ("climb", "jump", "swim", "move quietly", "shield", "dodge", "long sword", "dagger"):
        assert f"Succeeds {50 - penalty}%" in game(f'set ann "{skill}" 50; test ann {skill}; odds; cancel')
    assert "Succeeds 50%" in game("set ann alertness 50; test ann alertness; odds; cancel")
    assert "Succeeds 30%" in game("test ann str; odds")


def test_a_test_can_be_made_in_the_middle_of_an_attack():
    game = duel()
    game("attack bor; roll 30; luck bor; roll 99; done; no-defence; damage 1 1; done")
    game.expect("Bor.hp=28, pending=null")


@pytest.mark.parametrize("line", ["test ann climb x3", "test ann str x6", "test ann clumb", "resist ann str vs nobody"])
def test_a_malformed_test_is_refused(line):
    assert duel().refused(line).code in ("bad-terms", "unknown-name")


def test_why_itemises_the_chance():
    said = duel(ann='armor = "mail"')("attack bor at head; modifier +10; roll 90; why")
    assert "Long Sword: 60%\n-5% mail\n-20% head\n+10% ruling\n= 45%" in said
