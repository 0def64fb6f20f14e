import tomllib

import pytest
from click.testing import CliRunner

from encounter_tui.cli.character import command
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store.encounters import FileShelf
from encounter_tui.systems.basic.figures.spells import Spell
from encounter_tui.systems.basic.files import library, making
from encounter_tui.systems.basic.files.origins import People, Profession
from tests.playing import Game

SHELF = FileShelf("basic")
TENS = "10 10 10 10 10 10 10"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(arguments, *answers):
    return CliRunner().invoke(command, arguments.split(), input="\n".join(answers) + "\n")


def skills_in(text):
    return {name.casefold(): points for points, names in text.items() for name in names.split(", ")}


SWORDS = ["short sword", "curved sabre", "long sword"]
PEOPLES = {
    "Northern": (
        {"str": 11, "con": 11, "siz": 12},
        {5: "Search", 10: "Nature Lore, Climb, Swim, Jump"},
        [(10, 1, [*SWORDS, "war axe", "hand axe"])],
    ),
    "Hyborian": (
        {"int": 11, "pow": 11, "str": 11},
        {10: "Art/Craft", 5: "Martial Arts, Religious Lore, Scholarship, Bargaining"},
        [(5, 1, None)],
    ),
    "Desert": (
        {"int": 11, "dex": 11},
        {10: "Animal Handling, Horsemanship, Orientation, Bow", 5: "Bargaining, Spear"},
        [],
    ),
    "Stygian": (
        {"int": 11, "dex": 11, "pow": 12},
        {
            10: "Alchemy, Religious Lore, Myths and Legends, Scholarship",
            5: "Martial Arts, Foreign Language, Potions and Herbs, Wagon Handling, Bow",
        },
        [],
    ),
    "Kothian": (
        {"int": 11, "dex": 11, "pow": 11},
        {10: "Religious Lore", 5: "Alchemy, Martial Arts, Foreign Language, Potions and Herbs, Bow"},
        [],
    ),
    "Shemite": ({"str": 11, "dex": 11, "int": 9}, {10: "Horsemanship", 5: "Martial Arts"}, [(10, 2, None)]),
    "Southern": (
        {"str": 11, "con": 11, "siz": 11},
        {10: "Search, Survival, Swim, Climb, Jump", 5: "Orientation"},
        [(10, 1, ["club", "spear"])],
    ),
    "Khitan": (
        {"siz": 8, "dex": 11, "int": 11, "pow": 11},
        {5: "Alchemy, Scholarship, Myths and Legends, Bow"},
        [(10, 1, SWORDS)],
    ),
}
PROFESSIONS = {
    "Mercenary": ("Martial Arts, Command, Wagon Handling, Horsemanship, Shield", 3),
    "Thief": ("Pickpocket, Disguise, Move Quietly, Climb, Traps, Jump, Alertness", 2),
    "Sorcerer": ("Alchemy, Nature Lore, Religious Lore, Scholarship, Languages, Persuasion, Potions and Herbs", 0),
    "Priest": (
        "Alchemy, Nature Lore, Religious Lore, Scholarship, Persuasion, Potions and Herbs, First Aid, Intuition",
        0,
    ),
    "Hunter": ("Search, Nature Lore, Move Quietly, Climb, Orientation, Traps, First Aid, Survival", 2),
    "Sage": ("Alchemy, Culture Lore, Religious Lore, Administration and Customs, Myths and Legends, Persuasion", 0),
    "Noble": ("Art/Craft, Martial Arts, Command, Wagon Handling, Administration and Customs, Horsemanship", 2),
    "Merchant": (
        "Art/Craft, Wagon Handling, Culture Lore, Administration and Customs, Languages, "
        "Bargaining, Persuasion, Intuition",
        0,
    ),
}


@pytest.mark.parametrize("name", PEOPLES)
def test_each_people(name):
    scores, skills, weapons = PEOPLES[name]
    draft = making.Draft("X", making.read_scores(TENS), library.look_up(SHELF, People, name), SHELF)
    assert {key: score for key, score in draft.scores.items() if score != 10} == scores
    assert draft.skills == {"dodge": 2 * scores.get("dex", 10), **skills_in(skills)}
    bonuses = [(each.points, each.count, draft.weapon_skills(each)) for each in draft.people.weapons]
    assert bonuses == [(points, count, among or draft.weapon_skills()) for points, count, among in weapons]


@pytest.mark.parametrize("name", PROFESSIONS)
def test_each_profession_and_that_spreading_spends_all_450(name):
    skills, combat = PROFESSIONS[name]
    profession = library.look_up(SHELF, Profession, name)
    assert (profession.skills, profession.combat_skills) == (tuple(skills.casefold().split(", ")), combat)
    text = make(f"Kim --quick --people desert --profession {name} -o -").stdout
    (made,) = tomllib.loads(text)["combatants"]
    assert sum(made["skills"].values()) == 450 + 50 + 2 * made["characteristics"]["dex"]
    assert Game(text)["Kim.side"] == "heroes"


def test_the_prompts_make_a_file_that_an_encounter_can_use(tmp_path):
    origins = ("Bran", "r", "3 3", "12 13 14 15 9 10 11", "northern", "war axe", "1", "war axe, dodge, dagger")
    points = ("war axe 200, shield 150", "climb 10", "war axe 70, shield 50", "dodge 40, command 140", "climb 150")
    result = make("", *origins, *points, "", "medium", "scale", "")
    assert result.exit_code == 0, result.output
    assert "Give 7 scores" in result.stderr
    assert "That is 200 + 150 = 350 points, and 300 are left: 50 too many." in result.stderr
    assert 'no skill to spend on called "climb"' in result.stderr
    (tmp_path / "fight.toml").write_text('system = "basic"\nparty = "bran.toml"\n')
    game = Game(tmp_path / "fight.toml")
    game.expect("Bran.hp=15, Bran.mp=11, Bran.armor=5")
    assert game["Bran.structure"] == {"war axe": 15, "medium shield": 25}
    assert [game["Bran.skills"][name] for name in ("war axe", "shield", "dodge", "climb")] == [80, 50, 70, 160]


def test_the_same_seed_makes_the_same_character():
    first, again, other = (make(f"--quick --seed {seed} -o -").stdout for seed in (1, 1, 2))
    assert first == again != other


def test_a_file_is_never_overwritten_unasked_and_the_character_is_not_lost(tmp_path):
    path = tmp_path / "kim.toml"
    path.write_text("mine")
    refused = make("Kim --quick")
    assert isinstance(refused.exception, Refusal)
    assert 'name = "Kim"' in refused.stdout
    make("Kim --people desert --profession sage", *[""] * 7, "n", "other.toml")
    assert (path.read_text(), (tmp_path / "other.toml").exists()) == ("mine", True)
    make("Kim --people desert --profession sage", *[""] * 7, "y")
    assert 'profession = "Sage"' in path.read_text()
    make("Kim --quick --profession thief --overwrite")
    assert 'profession = "Thief"' in path.read_text()


def test_a_gm_can_add_a_people_and_a_profession(own_folders):
    folder = own_folders / "config" / "encounter" / "library"
    folder.mkdir(parents=True)
    (folder / "mine.toml").write_text(
        'system = "basic"\n[[peoples]]\nname = "Islander"\nskills = { sailing = 20 }\n'
        '[[professions]]\nname = "Pilot"\nskills = ["Sailing", "Orientation"]\n'
    )
    (made,) = tomllib.loads(make("--quick --people islander --profession pilot -o -").stdout)["combatants"]
    assert made["skills"]["sailing"] >= 170


@pytest.mark.parametrize("text", ["climb", "climb -5", "40", "climb 4o"])
def test_unreadable_spending(text):
    with pytest.raises(Refusal, match="is not a skill and its points"):
        making.read_spending(text, ["climb"], 100)


def test_the_lists_say_what_each_gives_and_take_numbers_without_commas():
    made = make("Bran -o -", TENS, "shemite", "1 2", "sage", *[""] * 5)
    said = " ".join(made.stderr.split())
    assert made.exit_code == 0
    assert "6 Shemite: STR +1, DEX +1, INT -1, Horsemanship 10, Martial Arts 5, 2 weapons 10" in said
    assert "Alertness, 2 combat skills 3 Sorcerer" in said
    assert all(each in said for each in ("Long Sword (2d6)", "Great Shield (+15%)", "Mail (stops 7, -5%)"))


@pytest.mark.parametrize("name", PROFESSIONS)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_quick_character_has_believable_skills_and_a_caster_has_spells(name, seed):
    (made,) = tomllib.loads(make(f"--quick --seed {seed} --profession {name} -o -").stdout)["combatants"]
    assert max(made["skills"].values()) <= 75
    assert made["skills"]["dodge"] <= 5 * made["characteristics"]["dex"]
    spells = [library.look_up(SHELF, Spell, each) for each in made.get("spells", ())]
    assert [each.school for each in spells] == {"Sorcerer": ["Set"] * 4, "Priest": ["Mitra"] * 4}.get(name, [])


def test_a_feeble_sorcerer_is_offered_only_what_he_can_pay_for():
    made = make("Kim --people desert --profession sorcerer -o -", "10 10 10 10 10 10 3", *[""] * 6)
    spells = tomllib.loads(made.stdout[made.stdout.index("system =") :])["combatants"][0]["spells"]
    assert spells == ["Lightning of Set", "Serpent's Bite", "Darkness of the Serpent God", "Icy Touch"]
