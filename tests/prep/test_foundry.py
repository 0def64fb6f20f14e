"""The exports in foundry/ were written for these tests, to the two systems' documented shapes."""

import json
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from encounter_tui.cli import encounter
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.prep.foundry import import_actors
from encounter_tui.store import checking
from tests.playing import Game, scene_of

EXPORTS = Path(__file__).parent / "foundry"


def imported(path):
    result = import_actors(EXPORTS / path)
    return {who.name: who for who in scene_of(result.text()).present()}, "\n".join(result.report())


def actors(name):
    text = (EXPORTS / name).read_text(encoding="utf-8")
    found = [json.loads(line) for line in text.splitlines()] if name.endswith(".db") else json.loads(text)
    return found if isinstance(found, list) else [found]


def ratings(who, *skills):
    return [str(who.rating(skill)) for skill in skills]


def attacks(who):
    return {weapon.name: weapon.describe() for weapon in who.attacks if weapon.listed}


@pytest.fixture
def saved(tmp_path):
    def saved(*values, encoding="utf-8"):
        text = "\n".join(value if isinstance(value, str) else json.dumps(value) for value in values)
        (tmp_path / "export.json").write_text(text, encoding=encoding)
        return tmp_path / "export.json"

    return saved


def test_a_heros_figures_are_worked_out_afresh():
    yasme = imported("hero.json")[0]["Yasmé"]
    assert (yasme.side, yasme.fortune, yasme.courage) == ("heroes", 2, 2)
    assert ratings(yasme, "melee", "ranged-weapons", "persuade", "command", "counsel") == [
        *("14/3", "10/1", "12/0", "11/1", "10/0")
    ]
    # Brawn 12 + Resistance 2 + a bonus of 1, less 1 Fatigue; Willpower 8.
    assert (yasme.body.full, yasme.body.maximum, yasme.mind.full) == (15, 14, 8)
    # Brawn 12 adds three dice, and Awareness 9 one.
    assert attacks(yasme) == {
        "Axe": "melee, Reach 2, 7 cd, Vicious 1, Intense",
        "Bow": "ranged, Close, 4 cd, Volley",
        "Dead stare": "threaten, Close, damage as called",
    }
    assert [yasme.armor_on(where) for where in ("torso", "left-arm", "head", "left-leg")] == [3, 1, 0, 0]
    assert [(each.name, each.text) for each in yasme.abilities] == [("Sure foot", "Reroll one die on ice & snow.")]


def test_the_report_owns_up_to_every_guess_and_omission():
    assert imported("hero.json")[1].splitlines()[1:] == [
        "Yasmé: hero, Vigor 15, Resolve 8, 7 attributes, 5 skills, 3 attacks, 1 ability, 1 note",
        "  Guessed: Bow: Close range, since none is given.",
        "  Left out: Helm: broken.",
        '  Left out: Axe: the quality "glowing".',
        "  Left out: Pike: not equipped.",
        "  Left out: Dead stare: its damage, which is asked for in play.",
        "  Left out: the rules of Sure foot, kept as words to remind you.",
        "  Left out: other parts of the sheet: background.",
    ]


def test_an_old_pack_with_a_mob_and_a_ship():
    cast, report = imported("pack.db")
    mob, ship = cast["Cutthroat"], cast["Grey Gull"]
    assert (mob.tier, mob.members, mob.body.full, mob.mind.full, mob.armor) == ("minion", 4, 5, 4, 1)
    assert (mob.inhuman, mob.tags, mob.abilities[0].text) == ({"brawn": 1}, ("undead",), "Hides at no cost.")
    assert ratings(mob, "melee", "observation", "lore") == ["10/1", "10/2", "7/0"]
    assert attacks(mob) == {"Knife": "melee, Reach 1, 4 cd, Piercing 2, Non-lethal"}
    assert (ship.structure, ship.soak, ship.qualities) == (10, 2, ("Deep Draft", "Ship"))
    assert "Guessed: Breaks 4, since none is given." in report


def test_the_other_system():
    cast, report = imported("other.json")
    captain, zula = cast["Watch captain"], cast["Zula"]
    assert (captain.tier, captain.body.full, captain.armor, captain.courage) == ("nemesis", 11, 2, 1)
    assert ratings(captain, "melee", "parry") == ["12/3", "10/2"]
    assert attacks(captain) == {
        "Spear": "melee, Reach 3, 5 cd, Improvised, Piercing 1",
        "Boot": "melee, Reach 1, 3 cd, Knockdown",
        "Bark": "threaten, Close, 3 cd",
    }
    assert "Left out: Boot: its own rating of 9/0; it uses Melee 12/3." in report
    assert (zula.side, zula.fortune, zula.body.full, *ratings(zula, "ranged-weapons")) == ("heroes", 4, 12, "11/2")


def test_a_missing_tier_and_a_repeated_name_are_guesses(saved):
    plain = {**actors("other.json")[0], "name": "Orc [/]"}
    cast, report = imported(saved([plain, plain]))
    assert {name: who.tier for name, who in cast.items()} == {"Orc [/]": "toughened", "Orc [/] (2)": "toughened"}
    assert "Guessed: Toughened" in report
    assert "Guessed: its name" in report


def test_neither_the_order_of_keys_nor_debris_in_a_name_matters(saved):
    (hero,) = actors("hero.json")
    clean = import_actors(saved(hero)).text()
    assert import_actors(saved(json.dumps({**hero, "name": "\x1b[32mYasmé\0"}, sort_keys=True))).text() == clean


def test_neither_a_decomposed_accent_nor_a_stop_after_a_type_matters(saved):
    text = json.dumps(actors("hero.json"))
    clean = import_actors(saved(text)).text()
    assert import_actors(saved(text.replace("\\u00e9", "e\\u0301").replace('"weapon"', '"weapon."'))).text() == clean


def test_a_packs_later_lines_replace_and_delete(saved):
    mob, ship = actors("pack.db")
    path = saved(mob, ship, {**mob, "name": "Thug"}, {"_id": ship["_id"], "$$deleted": True}, encoding="utf-16")
    assert list(imported(path)[0]) == ["Thug"]


def test_a_stranger_among_actors_is_named(saved):
    cast, report = imported(saved([*actors("hero.json"), {"name": "Elf", "system": {"abilities": {}}}]))
    assert list(cast) == ["Yasmé"]
    assert 'Left out: "Elf", which is not a Conan actor' in report


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no actors"),
        ("[]", "no actors"),
        ("[1, null]", "no actors"),
        ('{"name": "Elf", "type": "npc", "system": {"attributes": {"hp": 3}}}', 'Unknown shape: "Elf" (npc)'),
        ('{"name": "Pilot", "data": {"attributes": {"agility": {"value": 3}, "wits": {}}}}', "Unknown shape"),
        ('{\n"name": “Elf”}', ":2: This is not JSON (it has curly quotes)"),
        ("```json\n{}", ":1: This is not JSON (it has a Markdown fence)"),
        ("// mine\n{}", ":1: This is not JSON (it has a comment)"),
        ('{"name": "Elf"', ":1: This is not JSON"),
        ("[" * 100_000, "nests too deep"),
    ],
    ids=range(10),
)
def test_what_holds_no_actor_is_an_error_that_names_the_file(saved, text, cause):
    with pytest.raises(Refusal) as caught:
        import_actors(path := saved(text))
    assert caught.value.message.startswith(str(path))
    assert cause in caught.value.message


def test_the_command_writes_a_file_that_plays_and_serves_as_party_or_library(tmp_path):
    out = tmp_path / "out.toml"
    words = ["import", str(EXPORTS / "other.json"), "-o", str(out)]
    assert "Imported 2 actors" in CliRunner().invoke(encounter, words).stderr
    assert Game(out)["Watch captain.vigor"] == 11
    assert [checking.check(out, kind) for kind in ("party", "library")] == ["a party of 2", "library, 2 entries"]
    assert CliRunner().invoke(encounter, words).exception.code == "file-exists"


ODD = [None, "", " ", "x", "-3", 0, 99, 10**20, 1.5, True, [], {}, [None], {"value": {}}, "\x1b[2J", "<![x", "é" * 99]


def spoil(value, random):
    if random.random() < 0.04:
        return random.choice(ODD)
    if isinstance(value, dict):
        return {key: spoil(item, random) for key, item in value.items() if random.random() > 0.02}
    return [spoil(item, random) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("name", ["hero.json", "pack.db", "other.json", "marsh.json"])
def test_a_spoiled_export_is_refused_or_gives_a_file_that_loads(saved, name):
    loaded = 0
    for seed in range(100):
        try:
            result = import_actors(saved(spoil(actors(name), Random(seed))))
        except Refusal:
            continue
        assert len(scene_of(result.text()).present()) == len(result.sheets)
        assert "\x1b" not in "".join(result.report())
        loaded += 1
    assert loaded > 50


@pytest.mark.parametrize(
    ("typed", "read", "unknown"),
    [
        ("hidden 1 parrying. Thrown and Unforgiving1", ", Hidden 1, Parrying, Thrown, Unforgiving 1", None),
        ("Non Lethal / Piercing (2); vicious: 1", ", Non-lethal, Piercing 2, Vicious 1", None),
        ("None", "", None),
        ("-", "", None),
        ("Stun, not Intense", ", Stun", "not Intense"),
        ("Piercing 1.5", "", "Piercing 1.5"),
    ],
)
def test_qualities_as_people_type_them(saved, typed, read, unknown):
    attack = {"type": "melee", "range": "reach-0", "damage": 4, "qualities": typed}
    actor = {**actors("other.json")[1], "items": [{"name": "Knife", "type": "attack", "data": attack}]}
    cast, report = imported(saved(actor))
    assert attacks(cast["Zula"]) == {"Knife": f"melee, Reach 1, 4 cd{read}"}
    assert f'the quality "{unknown}"' in report if unknown else "the quality" not in report


def test_a_tier_stays_in_names_that_nothing_else_tells_apart(saved):
    captain = actors("other.json")[0]
    cast, _ = imported(saved([{**captain, "name": f"Pirate ({tier})"} for tier in ("minion", "Nemesis")]))
    assert {name: who.tier for name, who in cast.items()} == {
        "Pirate (minion)": "minion",
        "Pirate (Nemesis)": "nemesis",
    }


def test_a_squads_followers_can_fight(saved):
    mob, _ = actors("pack.db")
    sergeant = imported(saved({**mob, "data": {**mob["data"], "type": "toughened"}}))[0]["Cutthroat"]
    followers = sergeant.followers
    assert (sergeant.members, str(followers.skills["melee"])) == (4, "10/1")
    halves = [(sergeant.attributes[name] + 1) // 2 for name in ("brawn", "willpower")]
    assert [followers.body.full, followers.mind.full] == halves


def test_a_ships_ranged_weapons_are_its_engines(saved):
    def weapon(name, kind, dice):
        return {"name": name, "type": "weapon", "data": {"weaponType": kind, "range": "long", "damage": {"dice": dice}}}

    items = [weapon("Ballista", "ranged", "5"), weapon("Hook", "melee", 3), weapon("Sling", "ranged", None)]
    cast, report = imported(saved({**actors("pack.db")[1], "items": items}))
    assert [(each.name, each.describe()) for each in cast["Grey Gull"].engines] == [("Ballista", "ranged, Long, 5 cd")]
    assert "Left out: items: Hook (weapon) and Sling (weapon)." in report


def test_a_pasted_style_sheet_is_no_part_of_a_note(saved):
    talent = {"name": "Grim", "type": "talent", "data": {"description": "<style>p{color:red}</style><p>Scowls.</p>"}}
    cast, _ = imported(saved({**actors("hero.json")[0], "items": [talent]}))
    assert cast["Yasmé"].abilities[0].text == "Scowls."


@pytest.mark.parametrize(
    ("value", "wounds", "hurt"), [(9.0, 0.0, False), ("", None, False), (8, 0, True), (9, "1", True)]
)
def test_only_real_hurts_are_reported_as_left_out(saved, value, wounds, hurt):
    (hero,) = actors("hero.json")
    hero["system"]["health"] = {"physical": {"max": "9", "value": value, "wounds": {"value": wounds}}}
    assert ("present Vigor" in imported(saved(hero))[1]) == hurt


def test_an_import_too_large_to_load_says_so(saved):
    talent = {"name": "Saga", "type": "talent", "data": {"description": "x" * 2_000_000}}
    report = import_actors(saved({**actors("hero.json")[0], "items": [talent]})).report()
    assert report[-1].startswith("This comes to more than the 2 MB")
