"""Stat blocks as text. The creatures are our own, and the layouts are those of books, wikis and forums."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from encounter_tui.cli import encounter
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.prep import pasting
from encounter_tui.store import checking
from tests.playing import Game

FOLDER = Path(__file__).parent / "statblocks"
SEVEN = "Agility 9 Awareness 8 Brawn 8 Coordination 7 Intelligence 6 Personality 5 Willpower 10"


def sample(name):
    return next(FOLDER.glob(f"{name}.*")).read_text(encoding="utf-8")


def read(name):
    return pasting.read(sample(name)).readings


def one(text):
    (reading,) = pasting.read(text).readings
    return reading


def has(reading, **wanted):
    assert {key: reading.table.get(key) for key in wanted} == wanted


def test_a_book_s_conan_block_is_read_whole_with_no_guess():
    (witch,) = read("conan-book")
    scores = {"awareness": 10, "intelligence": 11, "personality": 9, "willpower": 12}
    has(witch, name="Salt-Marsh Witch", tier="nemesis", vigor=9, resolve=14, armor=1, courage=3)
    has(witch, attributes=scores | {"agility": 9, "brawn": 7, "coordination": 8})
    has(witch, fields={"combat": 1, "fortitude": 2, "senses": 2, "knowledge": 3, "social": 1})
    walker = {
        "name": "Mud-walker",
        "on": "terrain",
        "text": "Soft ground never slows her, and she leaves no tracks in it.",
    }
    has(witch, abilities=["Fear 2", "Inured to Poison", walker], notes=["Armor: Reed Cloak"])
    assert witch.table["attacks"] == [
        {"name": "Eel Spear", "kind": "melee", "reach": 3, "damage": 4, "qualities": ["Unbalanced", "Piercing 1"]},
        {"name": "Drowning Stare", "kind": "threaten", "range": "close", "damage": 4, "qualities": ["Stun"]},
    ]
    assert [(power["name"], power["cost"]) for power in witch.table["powers"]] == [("Rising Tide", 2)]
    assert witch.guessed == witch.unread == []


def test_known_abilities_come_alive():
    (witch,) = Game(pasting.read(sample("conan-book")).text("Marsh")).table.state.present()
    assert witch.fear == 2


def test_prose_that_runs_on_is_reported_and_kept():
    (bully,) = read("conan-one-line")
    has(bully, name="Dock Bully", tier="toughened", vigor=10, resolve=7, armor=None, courage=1)
    assert [(each["name"], each["damage"]) for each in bully.table["attacks"]] == [
        ("Belaying Pin", 4),
        ("Thrown Bottle", 2),
    ]
    assert bully.unread == bully.table["notes"] == ["THE HARBOUR AT NIGHT Few of the watch come down here after dark"]


def test_a_hero_s_skills_are_expertise_and_focus():
    (teshka,) = read("conan-hero")
    has(teshka, side="heroes", fortune=3, gold=7, xp=250, gear=["waterskin", "rope"])
    has(teshka, armor={"head": 1, "torso": 2, "arms": 1, "legs": 0})
    assert teshka.table["skills"]["parry"] == {"expertise": 2, "focus": 1}
    assert teshka.unread == []
    assert Game(pasting.read(sample("conan-hero")).text("Dunes"))["Teshka of the Dunes.vigor"] == 9 + 2


def test_a_sheet_with_a_table_of_weapons():
    (orsolo,) = read("conan-sheet")
    debts = {"name": "Old Debts", "skills": ["society"], "text": "A Society test finds a creditor in any port."}
    has(orsolo, name="Orsolo Vane", abilities=["Strong Back 2", "Riposte", debts], spells=["Grave Chill"], fortune=2)
    cutlass, crossbow = orsolo.table["attacks"]
    assert (cutlass["base_damage"], crossbow["range"], crossbow["damage"]) == (4, "medium", 3)
    assert orsolo.unread == ["Juggling 2/2"]


def test_a_chapter_with_lost_glyphs_a_footer_and_words_for_figures():
    stalker, lamp = read("conan-chapter")
    has(stalker, name="Reed Stalker", tags=["horror"], fields={"combat": 2, "movement": 1, "senses": 2})
    assert stalker.table["attacks"][0]["qualities"] == ["1H", "Grappling", "Vicious 1"]
    assert {"Inured to Disease", "Inured to Pain", "Keen Senses (Smell)"} < set(map(str, stalker.table["abilities"]))
    assert "112 RIVERS OF THE SOUTH (a page's footer?)" in stalker.unread
    has(lamp, attributes={"agility": 10, "awareness": 9, "coordination": 7, "personality": 8, "willpower": 8})
    assert lamp.unread[:2] == ["Intelligence varies", "Flare: Glowing"]
    assert "Gutter costs 1 Doom, as no cost is given" in lamp.guessed


@pytest.mark.parametrize(
    ("name", "tier", "brawn", "combat", "vigor", "damages"),
    [
        ("conan-forum", "toughened", 5, 1, 5, [3, 2]),
        ("conan-columns", "nemesis", 14, 3, 20, [9, 5]),
        ("conan-wiki", "toughened", 11, 2, 11, [6, 1]),
        ("conan-jotted", "minion", 9, 1, 5, [5, 3]),
    ],
)
def test_other_conan_layouts(name, tier, brawn, combat, vigor, damages):
    reading = read(name)[0]
    has(reading, tier=tier, vigor=vigor)
    assert (reading.table["attributes"]["brawn"], reading.table["fields"]["combat"]) == (brawn, combat)
    assert [attack["damage"] for attack in reading.table["attacks"]] == damages
    assert reading.unread == []


def test_a_gurps_sheet_with_an_item_a_line():
    reading = one(f"Player: Jo\n{sample('gurps-sheet')}")
    has(reading, name="Mirelle Tanner", side="heroes", skills={"knife": 14, "lockpicking/tl3": 13, "stealth": 15})
    has(reading, traits=["Charisma 1", "Combat Reflexes", "Greed (12 or less)"])


def test_basic_copied_with_tabs():
    (ghoul,) = read("basic-tabs")
    has(ghoul, characteristics={"str": 17, "con": 11, "siz": 13, "dex": 14, "int": 7, "pow": 11})
    has(ghoul, skills={"claws": 45, "bite": 30, "hide": 60, "track": 40})
    assert ghoul.unread == ["Bite: + venom"]


def test_figures_in_an_ability_s_words_neither_end_the_list_nor_begin_a_block():
    gifts = "SPECIAL ABILITIES\n• Rally: Those who can hear it gain\nCourage 1 and regain Vigor 2 each turn.\n• Flight"
    imp, witch = pasting.read(f"Imp (Minion)\n{SEVEN}\nVigor 4, Resolve 5\n{gifts}\n{sample('conan-book')}").readings
    rally = {
        "name": "Rally",
        "on": "enter",
        "text": "Those who can hear it gain Courage 1 and regain Vigor 2 each turn.",
    }
    has(imp, courage=None, abilities=["Flight", rally])
    has(witch, name="Salt-Marsh Witch", vigor=9)


def test_a_name_may_be_labelled_below_the_figures():
    has(one("STR 16 CON 14 SIZ 15\nName: Quarry Brute\nHP 15"), name="Quarry Brute", hp=15)


def test_a_block_a_line():
    keeper, dog = read("conan-lines")
    assert [each["name"] for each in keeper.table["attacks"]] == ["Cudgel", "Sling"]
    has(dog, name="Toll Dog", tier="minion", vigor=4, fields={"senses": 2})


@pytest.mark.parametrize("dice", ["4§", "4 [CD]", "4cd", "4 DC", "4\ue001", "4\ufffd", "4(CD)", "4Â§", "damage 4"])
def test_every_sign_for_the_combat_die(dice):
    reading = one(f"Imp (Minion)\n{SEVEN}\nVigor 4 Resolve 5\nATTACKS\n• Claw (M): Reach 1, {dice}, Stun")
    assert reading.table["attacks"][0]["damage"] == 4
    assert reading.guessed == reading.unread == []


@pytest.mark.parametrize(
    ("written", "rating"),
    [
        ("Melee 4/3", {"expertise": 4, "focus": 3}),
        ("Melee: Exp 4, Focus 3", {"expertise": 4, "focus": 3}),
        ("Melee 4 3 13", {"expertise": 4, "focus": 3}),
        ("Skill Focus Exp\nMelee 3 4", {"expertise": 4, "focus": 3}),
        ("Melee 13/3", "13/3"),
    ],
)
def test_the_ways_to_write_a_skill(written, rating):
    has(one(f"Ana\n{SEVEN}\n{written}"), skills={"melee": rating})


def test_a_row_that_lacks_a_figure_is_not_shifted():
    reading = one("Imp\nAwareness Intelligence Personality Willpower\n7 8 9\nAgility Brawn Coordination\n9 6 8")
    has(reading, attributes={"agility": 9, "brawn": 6, "coordination": 8})
    assert "7 8 9" in reading.unread[0]


def test_a_figure_that_a_file_may_not_have_is_left_out_aloud():
    reading = one(f"Imp (Minion)\n{SEVEN}\nCombat 44, Senses 1")
    has(reading, fields={"senses": 1})
    assert "at most 10, not 44" in reading.unread[0]


def test_gurps_in_a_grid():
    (hound,) = read("gurps-grid")
    has(hound, st=13, dx=12, iq=4, ht=12, hp=15, will=11, per=13, speed=6, sm=0, dr=2)
    has(hound, traits=["Acute Hearing 2", "Combat Reflexes", "Night Vision 5", "Quadruped"])
    has(hound, skills={"brawling": 14, "stealth": 12, "bite": 14})
    has(hound, notes=["Move 9, FP N/A, Dodge 9, Parry N/A", "Bite (14): 1d+1 cutting. Reach C."])
    assert hound.guessed == hound.unread == []


def test_gurps_with_point_costs_an_older_edition_and_no_name():
    hale, rat, nameless = read("gurps-three")
    has(hale, st=12, dx=12, will=11, speed=5.75)
    has(hale, traits=["Combat Reflexes", "Fearlessness 2", "Cowardice 2", "Duty (Watch; 12 or less)"])
    has(hale, skills={"broadsword": 14, "guns/tl4-(musket)": 12, "fast-talk": 10, "observation": 11})
    has(rat, name="Cellar Rat", ht=12, hp=5, speed=7, dr=1, sm=-4)
    has(nameless, name="Unnamed", sm=-1, skills={"club": 11, "fist": 11})
    assert 'SM -1, from "?1"' in nameless.guessed


def test_basic_on_a_few_lines():
    (brigand,) = read("basic-line")
    has(brigand, characteristics={"str": 14, "con": 12, "siz": 14, "dex": 11, "app": 8, "int": 9, "pow": 8}, hp=13)
    has(brigand, weapons=[{"name": "axe", "damage": "1d8+1d4"}], skills={"axe": 45, "dodge": 30, "hide": 40})
    has(brigand, name="Hill Brigand", armor={"name": "leather", "protection": 2})
    assert brigand.guessed == brigand.unread == []


def test_basic_with_rolls_and_averages():
    bear, goblin = read("basic-tables")
    has(bear, characteristics={"str": 21, "con": 13, "siz": 21, "dex": 11, "int": 5, "pow": 11})
    assert [each["damage"] for each in bear.table["weapons"]] == ["1d10+2d6", "1d6+2d6"]
    assert bear.unread == ["Claw: (bleeding)"]
    has(goblin, characteristics={"str": 7, "con": 11, "siz": 7, "dex": 14, "app": 7, "int": 11, "pow": 11})
    has(goblin, shield="medium shield", armor="soft leather", spells=["Icy Touch"])


def test_another_game_s_block_is_left_out_by_name():
    both = f"{sample('gurps-grid')}\n{sample('basic-line')}"
    assert pasting.read(both).left_out == ["Hill Brigand is a stat block for BaSIC, not GURPS."]
    assert [table["name"] for table in pasting.read(both, "basic").tables()] == ["Hill Brigand"]


def test_namesakes_are_told_apart():
    second = pasting.read(sample("gurps-grid") * 2).readings[1]
    assert second.table["name"] == "Barrow Hound (2)"
    assert "is taken" in second.guessed[0]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Her brawn and her agility were known in every port, and 3 kings had felt her resolve.",
        "Owlcat\nArmor Class 13\nSTR DEX CON INT WIS CHA\n12 (+1) 15 (+2) 11 (+0) 3 (-4) 14 (+2) 6 (-2)",
        "Flour 200 g, butter 100 g, eggs 2. Meet at 12 High St 7 pm.",
    ],
)
def test_what_is_no_stat_block_is_refused_as_such(text):
    with pytest.raises(Refusal, match="This is not a stat block"):
        pasting.read(text)


def test_the_command_reads_a_file_or_standard_input(tmp_path):
    out = tmp_path / "out.toml"
    result = CliRunner().invoke(encounter, ["import", str(FOLDER / "conan-chapter.txt"), "-o", str(out)])
    assert "Not understood: Intelligence varies" in result.stderr
    assert "# Guessed: Gutter costs 1 Doom" in out.read_text(encoding="utf-8")
    assert [checking.check(out, kind) for kind in ("party", "library")] == ["a party of 2", "library, 2 entries"]
    piped = CliRunner().invoke(encounter, ["import", "-"], input=sample("gurps-grid").encode("utf-16"))
    assert 'system = "gurps"' in piped.stdout
    wrong = CliRunner().invoke(encounter, ["import", "-", "--system", "conan"], input=sample("gurps-grid"))
    assert "Barrow Hound is a stat block for GURPS" in wrong.exception.message


def test_foundry_s_json_can_be_piped_too():
    export = (FOLDER.parent / "foundry" / "other.json").read_bytes()
    assert "Imported 2 actors" in CliRunner().invoke(encounter, ["import", "-"], input=export).stderr
