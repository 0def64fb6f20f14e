"""A party file is brought up to date in place."""

from pathlib import Path

import pytest

from encounter_tui import systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.prep.party import after_the_scene, party_of
from encounter_tui.prep.updating import PartyFile, party_text
from encounter_tui.store import encounters
from encounter_tui.store.editions import digests_of
from encounter_tui.store.text import tidy
from encounter_tui.table import opening
from encounter_tui.table.table import Table
from tests.playing import Game
from tests.ui.sitting import Sitting

FRIDAY = """\
# The Friday table
[[combatants]]  # Jo plays her
name = "Kerra"
attributes = { agility = 10, brawn = 10, willpower = 8 }  # after the level-up
skills = { melee = { expertise = 3, focus = 2 }, parry = "11/2" }
abilities = [
  "Agile",  # from her youth
  "Hardy",
]
attacks = [{ name = "Sword", reach = 2, base_damage = 4 }]
gold = 7  # owes Bran 2

# Bran is often late.
[[combatants]]
name = "Bran"
vigor = 11

# Zula is abroad.
[[combatants]]
name = "Zula"
vigor = 9
"""
PARTY = Path("friday.toml")
PAY = 'triggers = [{ when = "scene-end", once = false, do = ["award Kerra 50 gold"] }]'


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def playing(text, more="", system="conan"):
    PARTY.write_text(text)
    (fight := Path("fight.toml")).write_text(f'system = "{system}"\nparty = "friday"\n{more}')
    return Game(
        table=Table(opening.begin(encounters.load(fight), opening.source_of(fight), None, 1, digests_of(fight)))
    )


def updated(game):
    """The new text, which must give the heroes back as they are."""
    table = game.table
    PARTY.write_text(text := PartyFile(PARTY, table.system, table.shelf).update(table.state).text)
    again = encounters.load(Path("fight.toml"))
    now, back = (party_of(table.system, state, table.shelf) for state in (table.state, again))
    assert all(member in back[cast] for cast in table.system.casts for member in now.get(cast, ()))
    return text


def test_only_what_changed_is_touched():
    game = playing(FRIDAY, 'absent = "Zula"')
    game("award kerra 5 gold; award heroes 100 xp; grant kerra Strong Back 2; revoke kerra hardy; hurt bran 2")
    assert updated(game) == (
        FRIDAY.replace("gold = 7  # owes Bran 2\n", "gold = 12  # owes Bran 2\nxp = 100\n")
        .replace('"Hardy"', '"Strong Back 2"')
        .replace("vigor = 11\n", "vigor = 11\nxp = 100\nnow = { vigor = 9 }\n")
    )
    game("heal bran full")
    assert "now" not in updated(game)


@pytest.mark.parametrize(
    "play",
    [
        "set kerra brawn 12; set kerra melee 14/3",
        "grant-weapon kerra Pike reach=3 base_damage=4; revoke kerra agile",
        "set kerra sword-damage 9; revoke kerra hardy; revoke kerra agile",
        "grant kerra Low cut on=melee damage_dice=2; grant-gear heroes rope; grant bran Grave Chill",
        "rename kerra Lioness; set bran wounds 5",
    ],
)
def test_any_change_reads_back_and_keeps_the_remarks_around_it(play):
    game = playing(FRIDAY, 'absent = "Zula"')
    game(play)
    text = updated(game)
    assert all(remark in text for remark in ("# The Friday table", "# Jo plays her", "# owes Bran 2", "# after the"))
    assert "\n\n# Bran is often late.\n[[combatants]]" in text and text.endswith(FRIDAY[FRIDAY.index("# Zula") :])


@pytest.mark.parametrize(
    "text",
    [
        'heroes = ["Kerra", "Bran"]  # names alone',
        'combatants = [{ name = "Kerra", hp = 9 }, { name = "Bran" }]  # names alone',
        '[[players]]  # names alone\nname = "Kerra"\nhp = 9\nmoney = 3\n\n[[players]]\nname = "Bran"\n',
        '[[combatants]]\nname = "Kerra"\nvigor = 9\n[combatants.now]\nvigor = 2\n# names alone',
        '[[combatants]]  # names alone\nname = "Kerra"\nfrom = "Bandit chief"\nnow.vigor = 2\n',
        '[[combatants]]  # names alone\nname = "Kerra"\n[[combatants.attacks]]\nname = "Axe"\ndamage = 3\n',
        '[[combatants]]\nname = "Kerra"\n# names alone\n[[combatants]]\nname = "Porter"\ncount = 2\nvigor = 4',
    ],
)
def test_a_file_may_be_written_in_any_way(text):
    game = playing(text)
    game("award heroes 2 gold; grant-weapon kerra Pike reach=3 damage=4; set kerra vigor 9")
    assert "# names alone" in updated(game)


@pytest.mark.parametrize("name", list(encounters.bundled_paths()))
def test_the_heroes_of_every_bundled_encounter_can_be_updated(name):
    scene = encounters.load(encounters.find(name))
    system, shelf = systems.load(scene.system), encounters.FileShelf(scene.system)
    game = playing(tidy.dumps(party_of(system, scene, shelf)) + "# The end\n", system=system.name)
    game("award heroes 3 xp; each heroes hurt 3")
    assert "# The end" in updated(game)


def test_a_typo_keeps_the_file_from_being_written_over():
    table = playing(FRIDAY, 'absent = "Zula"').table
    for typo in (FRIDAY.replace("vigor = 9", "vigor = -9"), FRIDAY.replace('"Zula"', '"Zula')):
        PARTY.write_text(typo)
        with pytest.raises(Refusal, match=r"(?s)friday.toml:2[01]: .*left as it was"):
            party_text(PARTY, table.system, table.state, table.shelf)


def test_writing_the_whole_party_adds_who_joined_and_drops_who_left():
    game = playing(FRIDAY, 'absent = "Zula"')
    game("create Yara side=heroes vigor=8; remove bran")
    text = party_text(PARTY, game.table.system, game.table.state, game.table.shelf)
    assert ['"Yara"' in text, '"Bran"' in text, "# Zula is abroad." in text] == [True, False, True]


def test_one_key_updates_the_file_with_the_scene_over():
    game = playing(FRIDAY, 'absent = "Zula"')
    game("award kerra 5 gold; hurt bran 2; create Yara side=heroes")
    with Sitting(game.table) as app:
        app("<ctrl+s>")
        assert "Updated friday.toml: Kerra's gold. Not in the party: Yara." in app.words
        assert "Nothing is new" in app("<ctrl+s>")
    assert PARTY.read_text() == FRIDAY.replace("gold = 7", "gold = 12")


def on_the_road():
    """A campaign of one scene, which pays 50 gold each time that it ends."""
    Path("den.toml").write_text(f'party = "friday"\n{PAY}')
    return playing(FRIDAY, 'title = "Road"\nscenes = ["den"]')


@pytest.mark.parametrize(
    ("played", "gold", "vigor"),
    [("ending won", 57, 11), ("ending won; scene", 57, 11), ("ending lost", 7, 9), ("ending lost; scene", 7, 9)],
)
def test_a_campaigns_end_pays_once_and_a_lost_one_gives_no_rest_or_reward(played, gold, vigor):
    game = on_the_road()
    game(f"hurt bran 2; {played}")
    table = game.table
    kerra, bran, _ = after_the_scene(table.system, table.state, table.shelf).present()
    assert (kerra.gold, bran.numbers()["vigor"]) == (gold, vigor)
    with Sitting(table) as app:
        app("<ctrl+s>")
        assert ("No rest or reward follows a lost campaign." in app.words) == ("lost" in played)
    assert f"gold = {gold} " in PARTY.read_text()


@pytest.mark.parametrize(("key", "gold"), [("<enter>", 7), ("2", 57)])
@pytest.mark.parametrize("loss", ["concede", "ending lost", "set kerra wounds 4; set bran wounds 4"])
def test_after_any_other_defeat_the_gm_says_whether_the_scenes_end_applies(loss, key, gold):
    game = playing(FRIDAY, f'absent = "Zula"\n{PAY}')
    game(loss)
    with Sitting(game.table) as app:
        assert "Then: award Kerra 50 gold." in app("<ctrl+s>")
        assert PARTY.read_text() == FRIDAY
        app(key)
    assert f"gold = {gold} " in PARTY.read_text()


def test_stress_returns_unasked_after_a_scene_that_is_lost():
    game = playing(FRIDAY)
    game("hurt bran 2; concede")
    with Sitting(game.table) as app:
        assert "Nothing is new" in app("<ctrl+s>")


def test_the_games_own_update_is_not_taken_for_an_edit():
    game = playing(FRIDAY)
    game("award heroes 5 gold; hurt bran 6; grant kerra Fear 2; grant kerra Low cut dice=1; grant-gear kerra rope")
    with Sitting(game.table) as app:
        app("<ctrl+s>")
    game("award heroes 1 gold; heal bran 1 wounds; revoke kerra rope")
    assert game.table.edits() is None
    PARTY.write_text(PARTY.read_text().replace("vigor = 9", "vigor = 10"))
    assert game.table.edits()


@pytest.mark.parametrize(("key", "vigor"), [("1", 13), ("2", 11)])
def test_an_edit_made_meanwhile_is_not_written_over_unasked(key, vigor):
    game = playing(FRIDAY)
    game("award kerra 5 gold")
    with Sitting(game.table) as app:
        PARTY.write_text(FRIDAY.replace("vigor = 11", "vigor = 13"))
        assert "Bran's vigor" in app("<ctrl+s>")
        app(key)
    assert PARTY.read_text() == FRIDAY.replace("gold = 7", "gold = 12").replace("vigor = 11", f"vigor = {vigor}")


def test_a_party_that_builds_on_another_is_updated_where_each_member_is():
    Path("core.toml").write_text(FRIDAY)
    game = playing('party = "core"\nheroes = ["Guest"]\n')
    game("award kerra, guest 5 gold")
    with Sitting(game.table) as app:
        app("<ctrl+s>")
    assert "gold = 12" in Path("core.toml").read_text() and "Kerra" not in PARTY.read_text()
    Game(Path("fight.toml").absolute()).expect("Guest.gold=5, Kerra.gold=12")


def test_a_game_with_no_party_file_asks_for_one_once():
    game = Game('combatants = [{ name = "Amra", side = "heroes", vigor = 9 }]')
    with Sitting(game.table) as app:
        app("<ctrl+s><enter>:award amra 4 gold<enter><ctrl+s>")
    assert Game('party = "party"')["Amra.gold"] == 4


@pytest.mark.parametrize(("key", "gold"), [("1", 20), ("2", 12)])
def test_a_value_that_both_have_changed_is_asked_about(key, gold):
    game = playing(FRIDAY)
    game("award kerra 5 gold")
    with Sitting(game.table) as app:
        PARTY.write_text(FRIDAY.replace("gold = 7", "gold = 20"))
        assert "Kerra's gold (20 there, 12 in the game)" in app("<ctrl+s>")
        app(key)
    assert PARTY.read_text() == FRIDAY.replace("gold = 7", f"gold = {gold}")


def test_what_the_game_wrote_earlier_is_not_asked_about():
    game = playing(FRIDAY)
    for _ in range(2):
        game("award kerra 5 gold; hurt kerra 1; grant-gear kerra rope; set kerra courage +1")
        with Sitting(game.table) as app:
            assert "Updated friday.toml" in app("<ctrl+s>")
    assert "gold = 17" in PARTY.read_text()


def test_an_edit_that_was_left_out_of_the_game_is_still_not_written_over_unasked():
    game = playing(FRIDAY)
    game("award kerra 5 gold")
    PARTY.write_text(FRIDAY.replace("gold = 7", "gold = 20"))
    assert "Left as it stands in play: Kerra's gold" in game("reread")
    with Sitting(game.table) as app:
        assert "Kerra's gold (20 there, 12 in the game)" in app("<ctrl+s>")
