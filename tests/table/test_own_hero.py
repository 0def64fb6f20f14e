"""What a player may do for their own hero out of turn: call a test, and change the sheet."""

import pytest

from encounter_tui.prep.revising import Revision
from encounter_tui.store.library import own_folder
from encounter_tui.table.offers.listing import listing
from tests.playing import Game

GAMES = {
    "conan": ("skirmish", "Brenna"),
    "basic": ("temple-of-the-coil", "Brother Aldo"),
    "crom": ("snake-cult-raid", "Conan"),
    "gurps": ("ogres-at-the-ford", "Ysolde"),
}


def seated(name):
    source, hero = GAMES[name]
    gm = Game(source)
    others = [who.ref for who in gm.table.state.present() if who.name != hero and not who.hidden]
    return gm, gm.seat("ana", hero), f'"{hero}"', others


@pytest.mark.parametrize(("name", "skill"), [("conan", "observation D2"), ("basic", "dodge"), ("gurps", "DX-2")])
def test_a_player_calls_a_test_for_their_own_hero_alone(name, skill):
    _, ana, hero, others = seated(name)
    assert [each.label for each in listing(ana.table.guide(), "test").choices] == [hero.strip('"')]
    for other in others:
        assert ana.refused(f"test {other} {skill}").code == "not-yours"
    ana(f"test {hero} {skill}")
    assert ana.question.default


@pytest.mark.parametrize("line", ["test heroes discipline", "test Brenna discipline D2 or 3cd mental"])
def test_a_group_and_a_stake_stay_the_gms(line):
    assert seated("conan")[1].refused(line).code == "not-yours"


@pytest.mark.parametrize(("name", "skill"), [("conan", "observation"), ("gurps", "DX")])
def test_a_players_test_waits_for_anothers_open_action(name, skill):
    gm, ana, hero, others = seated(name)
    gm(f"test {others[0]} {skill}")
    assert ana.refused(f"test {hero} {skill}").code == "action-open"


@pytest.mark.parametrize("name", GAMES)
def test_a_player_revises_their_own_sheet_alone_and_the_gm_reads_all_of_it(name):
    gm, ana, hero, others = seated(name)
    ana(f'revise {hero} {{"gold": 9, "gear": ["Rope", "Lamp"]}}', f"revise {hero} gear -rope")
    first, second = gm.table.transcript(2)
    assert all(part in first.text for part in ("gold 0 → 9", "gear + Rope", "gear + Lamp"))
    assert second.text.endswith("gear - Rope.") and second.seat == "ana"
    for line in (*(f"{other} gold 9" for other in others), f"{hero} name Zed", f"{hero} rolls table"):
        assert ana.refused(f"revise {line}").code == "not-yours"
    assert gm.seat("kit", role="spectator").refused(f"revise {hero} gold 1").code == "not-yours"


@pytest.mark.parametrize(
    ("name", "change", "told"),
    [
        ("conan", "courage 2", "courage 1 → 2"),
        ("conan", "melee 15/4", "skills melee 14/3 → 15/4"),
        ("basic", "skills.climb 60", "skills climb none → 60"),
        ("crom", "dice 13", "dice 12 → 13"),
        ("gurps", "stealth 12", "skills stealth 11 → 12"),
    ],
)
def test_a_figure_is_changed_by_its_name(name, change, told):
    _, ana, hero, _ = seated(name)
    assert told in ana(f"revise {hero} {change}")


def test_a_player_draws_on_nothing_of_the_gms_but_keeps_what_was_given():
    own_folder().mkdir(parents=True)
    blades = (f'[[weapons]]\nname = "{n}"\nkind = "melee"\nreach = 2\ndamage = 9\n' for n in ("Gift", "Doomfang"))
    (own_folder() / "mine.toml").write_text("".join(blades))
    gm, ana, hero, _ = seated("conan")
    gm(f"revise {hero} attacks +Gift")
    assert "damage 9" not in ana(f"revise {hero} attacks +Doomfang")
    ana("undo")
    assert "Doomfang" not in ana.refused(f'revise {hero} {{"attacks": [{{"from": "Doomfan"}}]}}').message
    assert "attacks + Dagger" in ana(f"revise {hero} attacks +Dagger")
    (id,) = ana.table.seat.heroes(ana.table.state)
    revision = Revision.of(ana.table, id)
    assert "Doomfang" not in revision.shelf.entries("weapons") and "Gift" in str(revision.block)
