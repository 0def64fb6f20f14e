"""The sheet to fill in: in a party, in the builder and in play."""

import random
from contextlib import suppress

import pytest

from encounter_tui import systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.files import stock
from encounter_tui.prep.catalogue import catalogue
from encounter_tui.store import encounters, parties
from encounter_tui.store.text import toml
from encounter_tui.ui.sheet.filling import Filling
from tests.playing import Game
from tests.ui.sitting import presses
from tests.ui.tables import YARD

NEW_PARTY = "make<enter>1<enter>"
TESHKA = "".join(
    (
        "<enter>109910788",  # the attributes
        "11" "33" "21",  # Acrobatics, Melee, Stealth
        " 11" "22 ",  # Observation, Survival
        "11" "22",  # Athletics, Resistance
        "21" "32" "di11 ",  # Parry, Ranged Weapons, and on to Discipline
        "121100" "1" "3",  # armor, Courage, Fortune
        "sci<enter>" "bow<enter>" "dag<enter>" "<enter>",
        "nom2<enter>" "defl<enter>" "des<enter>" "agi<enter>" "hard<enter>",
        "<escape>",
    )
)  # fmt: skip

FOES = "\n\n".join(
    f"""{name} ({tier})
Agility 9, Awareness 8, Brawn 9, Coordination 8, Intelligence 6, Personality 6, Willpower 7
Fields of Expertise: Combat 1, Movement 1
Stress: Vigor {vigor}, Resolve 7
Attacks: {attack}"""
    for name, tier, vigor, attack in (
        ("Reed Stalker", "Toughened", 9, "Gaff (M): Reach 3, 5 cd, Piercing 1"),
        ("Toll Keeper", "Nemesis", 11, "Cudgel (M): Reach 2, 4 cd, Stun"),
        ("Marsh Hound", "Minion", 5, "Bite (M): Reach 1, 3 cd"),
    )
)


def party_file(name="party"):
    return parties.own_folder() / f"{name}.toml"


def members(name="party"):
    return toml.read(party_file(name)).tables["combatants"]


def hero(at, name):
    return next(who for who in at.page.table.state.present() if who.name == name)


def row(at, label):
    """What follows a label on the sheet."""
    return next(line for line in at.lines if f" {label} " in line).split(f" {label} ")[1].split()


@pytest.fixture
def sheet(home):
    """A new hero's, with the cursor on Agility."""
    at = home()
    at(f"{NEW_PARTY}Oda<enter>")
    return at


def test_a_full_hero_takes_at_most_120_keys_and_comes_out_right(home):
    assert len(presses(TESHKA)) <= 120
    at = home()
    assert "Saved Teshka" in at(f"{NEW_PARTY}Teshka{TESHKA}")
    at("2")
    who = hero(at, "Teshka")
    assert who.hero and list(who.attributes.values()) == [10, 9, 9, 10, 7, 8, 8]
    assert {name: str(skill) for name, skill in who.skills.items()} == {
        **{"acrobatics": "11/1", "melee": "13/3", "stealth": "12/1", "observation": "10/1", "survival": "11/2"},
        **{"athletics": "10/1", "resistance": "11/2", "parry": "12/1", "ranged-weapons": "13/2", "discipline": "9/1"},
    }
    assert (who.body.stress, who.mind.stress, who.fortune, who.courage) == (11, 9, 3, 1)
    assert [who.armor_on(where) for where in ("head", "torso", "left-arm", "right-leg")] == [1, 2, 1, 0]
    # Brawn 9 and Awareness 9 each add a die.
    assert [(each.name, each.damage) for each in who.attacks if each.listed] == [
        ("Scimitar", 5),
        ("Bow", 4),
        ("Dagger", 4),
    ]
    talents = {each.name: each.rank for each in who.abilities}
    assert talents == {"No Mercy": 2, "Deflection": 1, "Desert-born": 1, "Agile": 1, "Hardy": 1}


def test_from_an_empty_home_screen_to_a_fight_with_four_heroes_and_three_pasted_foes(home):
    names = ("Teshka", "Oda", "Bel", "Yar")
    keys = "61<enter>" + "<enter>".join(name + TESHKA for name in names) + "2"
    at = home()
    assert "Now the foes" in at(keys)
    at.paste(FOES)
    at("<enter><enter>")
    state = at.page.table.state
    assert [who.name for who in state.present()] == [*names, "Reed Stalker", "Toll Keeper", "Marsh Hound"]
    assert state.combatants[state.turn].name == "Teshka"
    assert len(presses(keys + "<enter><enter>")) - len("".join(names)) == 329


def test_derived_figures_follow_each_key(sheet):
    sheet("br9res33")
    assert row(sheet, "Resistance")[:3] == ["3", "3", "12"] and row(sheet, "Vigor")[0] == "12"
    sheet("wea<enter>broad<enter>")
    assert "Broadsword 5 cd" in sheet.screen
    sheet("<shift+tab>br12")
    assert "Broadsword 7 cd" in sheet.screen and row(sheet, "Vigor")[0] == "15"
    assert row(sheet, "Melee bonus") == ["+3", "cd"]


def test_backspace_and_undo_take_back_a_slip(sheet):
    sheet("7<backspace>89<ctrl+u>10<escape>")
    assert members() == [{"name": "Oda", "attributes": {"agility": 8, "awareness": 10}}]


def test_a_number_after_a_search_that_found_nothing_goes_nowhere(sheet):
    assert "Nothing is called that" in sheet("mx7")
    sheet("<escape><escape>")
    assert members() == [{"name": "Oda"}]


def test_esc_enters_what_is_half_typed(sheet):
    assert "That is entered" in sheet("wea<enter>spe<escape>")
    sheet("<escape>")
    assert members()[0]["attacks"] == ["Spear"]


def test_a_sheet_that_cannot_be_kept_stays_open(sheet):
    assert "cannot be kept yet" in sheet("mel32<escape>") and "built on agility" in sheet.words
    sheet("<escape>ag9<escape>")
    assert members()[0]["skills"] == {"melee": "3/2"}


def test_a_sheet_with_no_name_or_a_taken_one_is_not_lost(sheet):
    sheet("<escape>1<enter>9<escape>")
    assert "needs a name" in sheet.words
    assert "already in the party" in sheet("1oda<escape>")
    sheet("1lie<escape>")
    assert members()[1] == {"name": "odalie", "attributes": {"agility": 9}}


def test_what_the_library_lacks_is_kept_as_typed(sheet):
    sheet("br10wea<enter>Tulwar, Reach 2, 6 cd, Vicious 1<enter><enter>Owes a debt<enter><enter>xyzzy<enter>")
    assert 'The library has no "xyzzy"' in sheet.words
    sheet("<ctrl+u><enter>rope,flint<enter><enter>")
    (oda,) = members()
    assert oda["attacks"] == [{"name": "Tulwar", "reach": 2, "damage": 6, "qualities": ["Vicious 1"]}]
    assert (oda["talents"], oda["gear"]) == (["Owes a debt"], ["rope", "flint"])


def test_an_entry_is_ranked_and_taken_out(sheet):
    sheet("tal<enter>nom<enter>agi<enter><left><left>++<right><backspace><escape>")
    assert members()[0]["abilities"] == ["No Mercy 3"]


def test_a_party_file_keeps_its_comments_and_the_others(home):
    party_file("old").parent.mkdir(parents=True)
    party_file("old").write_text(
        '# Tuesdays\nheroes = ["Amra"]\n\n[[combatants]]\nname = "Oda"  # Sam plays her\n'
        'attributes = { brawn = 9 }\nskills = { resistance = "11/2" }\nvigor = 11\n'
    )
    at = home()
    at("make<enter>old<enter>oda<enter>br11<escape>amra<enter>8<escape>2")
    assert "# Tuesdays" in (text := party_file("old").read_text()) and "# Sam plays her" in text
    assert (hero(at, "Oda").body.full, str(hero(at, "Oda").skills["resistance"])) == (13, "13/2")
    assert (hero(at, "Amra").attributes, hero(at, "Amra").rolls) == ({"agility": 8}, "table")


def test_a_hero_who_is_taken_out_can_be_brought_back(sheet):
    sheet("9<escape>1Bel<escape>take<enter>1")
    assert members() == [{"name": "Bel"}]
    sheet("bring<enter>")
    assert members()[1] == {"name": "Oda", "attributes": {"agility": 9}}


@pytest.mark.parametrize(
    ("game", "keys", "figures"),
    [
        ("2", "12141311101510long<enter><enter>long60<enter><enter>rigid<enter>", {"hp": 14, "armor": 2}),
        ("3", "12", {"full": 12}),
        ("4", "13121011<enter>Broadsword 14<enter><enter>fearl2<enter>", {"hp": 13, "speed": 5.75}),
    ],
)
def test_the_other_games_have_sheets(home, game, keys, figures):
    at = home()
    at(f"make<enter>{game}<enter>Oda<enter>{keys}<escape>2")
    who = hero(at, "Oda")
    found = {name: who.numbers().get(name, getattr(who, name, None)) for name in figures}
    assert found == figures


@pytest.mark.parametrize("name", systems.NAMES)
def test_a_sheet_that_is_only_opened_changes_nobody_in_the_library(name):
    system, shelf = systems.load(name), encounters.FileShelf(name)
    cast = next(iter(system.casts))
    for each in (each for each in catalogue(system, shelf) if each.cast == cast):
        table = stock.drawn_on({"from": each.name}, cast, shelf)
        filling = Filling(system, shelf, table)
        assert filling.built(filling.paper.filed(filling.table)) == filling.built(table), each.name
        assert filling.result() == {key: value for key, value in table.items() if value not in ([], {})}


def test_the_builder_keeps_only_what_differs_from_the_library(home):
    at = home()
    at("build<enter>1ready<enter>")
    at("<home>wbr12athl<delete><right><delete><escape>")
    brenna = at.page.draft.tables["combatants"][0]
    assert brenna == {
        "from": "Brenna",
        "attributes": {"brawn": 12},
        "skills": {"athletics": {"expertise": 0, "focus": 0}},
    }


def test_an_edit_in_play_is_one_step_that_keeps_what_the_fight_did(sit):
    game = Game(YARD)
    game('bring {"from": "Brenna"}; hurt Brenna 7; condition Brenna prone; turn Brenna')
    before, at = next(who for who in game.table.state.present() if who.name == "Brenna"), sit(game)
    assert (before.body.stress, before.body.full, before.body.harms) == (8, 13, 1)
    steps = len(at.commands)
    at("iebr12wea<enter>dag<enter><escape>")
    who = hero(at, "Brenna")
    assert (who.body.stress, who.body.full, who.body.harms) == (9, 14, 1)
    assert (who.conditions, who.zone) == (before.conditions, before.zone) and who.conditions
    assert [(each.name, each.damage) for each in who.attacks[:3]] == [
        ("Broadsword", 7),
        ("Round shield", 4),
        ("Dagger", 6),
    ]
    assert len(at.commands) == steps + 1
    at("u")
    assert hero(at, "Brenna") == before
    at("y")
    assert hero(at, "Brenna") == who


@pytest.mark.parametrize("game", "1234")
def test_no_run_of_keys_breaks_the_sheet(home, game):
    named = ("enter", "tab", "shift+tab", "up", "down", "left", "right", "backspace", "delete", "ctrl+u")
    keys, dice = [*"0112359 +-.,abdemrst[²", *(f"<{name}>" for name in named * 2)], random.Random(game)
    at = home()
    at(f"make<enter>{game}<enter>Oda<enter>")
    sheet = at.page.dialog
    for size in ((80, 24), (40, 12), (120, 40), (12, 5)):
        at.resize(*size)
        for key in presses("".join(dice.choices(keys, k=250))):
            at.page.dialogs[1:] = [sheet]
            with suppress(Refusal):
                at.page.press(key)
            assert len(sheet.draw(*size)) == size[1]


def test_a_hero_is_pasted_into_the_party_with_weapons_by_name(sheet):
    sheet("<escape>")
    text = "Bel\nAgility 9, Awareness 8, Brawn 10, Coordination 8, Intelligence 7, Personality 7, Willpower 8\n"
    sheet.paste(f"{text}Fortune 3\nWeapons: Spear, Shield")
    assert "Spear has the library's" in sheet.words
    sheet("<enter>2")
    assert [(each.name, each.damage) for each in hero(sheet, "Bel").attacks[:2]] == [("Spear", 5), ("Shield", 3)]


def test_a_partys_name_is_typed_in_place_of_the_one_suggested(home):
    at = home()
    assert "party" in at("make<enter><enter>")
    at("Black Gulls<enter>Oda<escape>")
    assert party_file("black-gulls").is_file()


def test_a_fight_started_from_the_party_keeps_its_file_and_notices_edits(home):
    at = home()
    at("make<enter>1gulls<enter>Oda<enter>9<escape>2")
    assert "Updated gulls.toml: Oda's gold" in at(":award oda 4 gold<enter><ctrl+s>")
    party_file("gulls").write_text(party_file("gulls").read_text().replace("agility = 9", "agility = 11"))
    assert "gulls.toml has changed" in at("q1")
    at("1")
    assert (hero(at, "Oda").attributes, hero(at, "Oda").gold) == ({"agility": 11}, 4)


@pytest.mark.parametrize("keys", ["10<enter>8<enter>12<enter>", "10812", "10<enter>812"])
def test_an_enter_after_an_attribute_skips_nothing(sheet, keys):
    sheet(f"ag{keys}<escape>")
    assert members()[0]["attributes"] == {"agility": 10, "awareness": 8, "brawn": 12}


def test_a_second_enter_skips_an_attribute(sheet):
    sheet("ag9<enter><enter>7<escape>")
    assert members()[0]["attributes"] == {"agility": 9, "brawn": 7}


def test_the_spells_are_named_before_a_letter_is_typed(sheet):
    sheet("spel<enter>")
    assert "Ask the Bones, Black Whisper" in sheet.words and "Veil of Dust or Wolf's Blood" in sheet.words
    assert "Or your own: Wither, D1" in sheet("dismember")


def test_a_spell_of_ones_own_is_typed_as_on_paper_and_can_be_cast(sheet):
    assert "To cast it, add its difficulty and cost" in sheet("will9sorc33spel<enter>Flay<enter>")
    sheet(", D2, 1 Resolve, Medium, 4 cd, Vicious 1, against Resistance<enter><escape>")
    figures = {"difficulty": 2, "cost": 1, "range": "medium", "damage": 4, "qualities": ["Vicious 1"]}
    assert members()[0]["spells"] == [{"name": "Flay", **figures, "resist": "resistance"}]
    game = Game('party = "party"\ncombatants = [{ from = "Cultist" }]')
    assert "Resolve 9 → 8" in game("turn oda; cast flay on cultist")


def test_a_weapon_with_no_figures_says_so(sheet):
    assert "Yew stave (no dice given)" in sheet("wea<enter>Yew stave<enter>")


@pytest.mark.parametrize(("game", "key"), [("basic", "spells"), ("crom", "items"), ("crom", "powers")])
def test_a_list_that_takes_only_the_librarys_says_where_ones_own_goes(game, key):
    filling = Filling(systems.load(game), encounters.FileShelf(game), {})
    assert f"explain {game} {key}" in next(each.about for each in filling.paper.listings if each.key == key)


def filled(game, **table):
    return Filling(systems.load(game), encounters.FileShelf(game), {"name": "Zed", "side": "heroes", **table})


def test_a_blank_attribute_is_saved_and_named(home):
    app = home()
    app(f"{NEW_PARTY}Zed<enter>99<enter><enter>9999<escape>")
    assert "Saved Zed." in app.words
    assert "Brawn is blank, so play asks for its skills' target numbers, damage to Vigor is only announced" in app.words


def test_each_game_names_its_own_blanks_and_none_where_nothing_follows():
    assert filled("gurps", st=11, dx=12, ht=10).lacks() == "IQ is blank, so play asks for a score when a roll needs it."
    assert "damage is only announced" in filled("basic", characteristics={"str": 12}).lacks()
    assert not filled("gurps", side="foes").lacks()
    assert not filled("conan", skills={"melee": "14/3"}, vigor=12).lacks()
    assert not filled("crom").lacks()


def test_a_name_that_the_library_lacks_is_told_with_the_nearest(home):
    app = home()
    app(f"{NEW_PARTY}Zed<enter>9999999<tab><tab><tab>Hunting Bow")
    assert "▶ as typed Bow The library has no such name. ↓ takes the nearest." in app.words
    assert "As typed, it is melee and has no dice." in app.words
    assert "Weapons Bow 4 cd" in (app("<down><enter>") and app.words)  # 3, and 1 for Awareness 9
    app("<enter>Sorcerer")
    assert "no such name. Any other is kept as a note, and changes no roll. Casting needs no talent." in app.words
    assert "Sorcerer (a note)" in app("<enter>")


def test_a_pasted_weapon_that_the_library_lacks_is_told_with_the_nearest(home):
    app = home(size=(120, 36))
    app.paste("Reed Stalker (Toughened)\nAgility 9, Awareness 8, Brawn 9\nAttacks: Hunting Bow")
    assert "The library has no Hunting Bow. The nearest is Bow" in app.words
