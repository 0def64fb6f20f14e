"""What an actor's items become: abilities, reminders, Doom spends and weapons; and squads, ships and namesakes."""

import json
from pathlib import Path

import pytest

from encounter_tui.prep.foundry import import_actors
from tests.playing import scene_of
from tests.prep.foundry.invented import action, attack, foe, hero, item, marsh, ship, spell, talent, weapon

OTHER = json.loads((Path(__file__).parent / "foundry" / "other.json").read_text(encoding="utf-8"))[0]


@pytest.fixture
def cast(tmp_path):
    def cast(*actors):
        (tmp_path / "export.json").write_text(json.dumps(actors))
        result = import_actors(tmp_path / "export.json")
        return list(scene_of(result.text()).present()), "\n".join(result.report())

    return cast


@pytest.fixture
def one(cast):
    def one(actor):
        (who,), report = cast(actor)
        return who, report

    return one


def abilities(who):
    return [each.known_as for each in who.abilities]


def other(*items):
    return {**OTHER, "items": list(items)}


@pytest.mark.parametrize(
    ("name", "text", "fear", "guess"),
    [
        ("Fear 3", "", 3, ""),
        ("FEAR (2)", "", 2, ""),
        ("Fear2:", "", 2, ""),
        ("Fear 2 (by night)", "", 2, 'whatever "by night" means'),
        ("Fear X", "It has Fear 4.", 4, "Fear 4, going by its text"),
        ("Fear", "", 1, "Fear 1, since it has no rank"),
        ("Fear 99", "", 20, "Fear 20, in place of 99"),
        ("Fearless", "", 0, "the rules of Fearless"),
    ],
)
def test_fear_comes_alive_in_both_systems(one, name, text, fear, guess):
    for actor in (foe("Wight", action(name, text)), other(item(name, "rule", text))):
        who, report = one(actor)
        assert who.fear == fear
        assert guess in report


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("Inured to Cold, Fear, and Pain", ["Inured to Cold", "Inured to Fear", "Inured to Pain"]),
        ("Inured to Poison/Salt", ["Inured to Poison", "Inured to Salt"]),
        ("Inhuman Brawn and Agility 2", ["Inhuman Brawn 2", "Inhuman Agility 2"]),
        ("Keen Senses (Scent)", ["Keen Senses (Scent)"]),
        ("Fast Recovery (Vigor 2)", ["Fast Recovery 2"]),
        ("night vision", ["Night Vision"]),
    ],
)
def test_known_abilities_by_name(one, name, known):
    assert abilities(one(foe("Wight", action(name)))[0]) == known


def test_recovering_resolve_is_not_recovering_vigor(one):
    (ability,) = one(foe("Wight", action("Fast Recovery (Resolve 3)")))[0].abilities
    assert (ability.on, ability.recover_resolve, ability.recover_vigor) == (("turn-start",), 3, 0)


def test_talents_keep_their_ranks_and_their_words(one):
    talents = (talent("No Mercy"), talent("No Mercy", 3, "Twist it."), talent("Agile", 2), talent("Reed walker", 2))
    who, report = one(hero("Oda", *talents))
    assert abilities(who) == ["No Mercy 3", "Agile", "Reed walker 2"]
    assert who.notes == ("No Mercy: Twist it.",)
    assert "Agile: its rank of 2, since the library's has none" in report


@pytest.mark.parametrize(
    ("text", "on", "skills", "weapons"),
    [
        ("At the start of each of its turns it sheds a skin.", ("turn-start",), (), ()),
        ("Ranged attacks against it are harder in fog.", ("attacked",), (), ()),
        ("Whenever it suffers a Wound, it howls.", ("hit",), (), ()),
        ("Its melee attacks leave a stain.", ("melee",), (), ()),
        ("Whoever its claws hit makes an Average (D1) Resistance test.", ("attack",), (), ("Claws",)),
        ("It rolls a die more on Stealth and Animal Handling tests.", ("test",), ("stealth", "animal-handling"), ()),
        ("As a Minor action it may sink from sight.", ("turn",), (), ()),
        ("Whoever hears it tests @cst[Discipline,2].", ("enter",), (), ()),
        ("It has no craft, and keeps no counsel.", ("enter",), (), ()),
        ("Ne dort jamais.", ("enter",), (), ()),
        ("", ("sheet",), (), ()),
    ],
)
def test_a_reminder_has_its_moment(one, text, on, skills, weapons):
    (ability,) = one(foe("Wight", attack("Claws", 4), action("Oddity", text)))[0].abilities
    assert (ability.on or ("test",), ability.skills, ability.with_) == (on, skills, weapons)


def test_a_heros_talent_with_no_moment_stays_on_the_sheet(one):
    assert one(hero("Oda", talent("Cousins", text="She has kin in every port.")))[0].abilities[0].on == ("sheet",)


@pytest.mark.parametrize(
    ("name", "text", "cost", "doubt"),
    [
        ("Lunge", "It may spend 3 Doom to strike again.", 3, ""),
        ("Lunge", "For two points of Doom it strikes again.", 2, ""),
        ("Lunge (4 Doom)", "It strikes again.", 4, ""),
        ("Doom: Lunge", "Cost: 2. It strikes again.", 2, ""),
        ("Lunge", "A miss adds 1 Doom. Spend 2 Doom to strike.", 2, ""),
        ("Lunge", "Spend X Doom to strike X foes.", 1, "its cost varies"),
        ("Lunge", "Spend 2 Doom per foe.", 2, "its cost varies"),
        ("Lunge", "It strikes again.", 1, "its text gives no cost"),
    ],
)
def test_a_doom_spend_is_a_power_with_its_cost(one, name, text, cost, doubt):
    who, report = one(foe("Wight", action(name, text, "doom")))
    assert [(each.name, each.cost, each.text) for each in who.powers] == [("Lunge", cost, text)]
    assert f"Lunge: {cost} Doom, since {doubt}" in report if doubt else "Guessed" not in report


def test_a_rule_that_spends_doom_is_a_power_and_markup_becomes_words(one):
    text = "Spend 1 Doom: test @cst[Discipline,2] or take [[/r 3dp]]{3§}, then [[/r 2dp]]."
    who, report = one(other(item("Howl", "rule", text)))
    assert who.powers[0].text == "Spend 1 Doom: test Discipline (D2) or take 3 cd, then 2 cd."
    assert "Howl: a Doom spend, going by its text" in report


@pytest.mark.parametrize(
    ("typed", "read", "said"),
    [
        ("Pircing 2, Knockdownn", "melee, Reach 2, 4 cd, Piercing 2, Knockdown", 'Piercing, for "Pircing"'),
        ("Grapple. Vicious", "melee, Reach 2, 4 cd, Grappling, Vicious 1", "Vicious 1, since it has no rating"),
        ("Thrown (Medium)", "melee, Reach 2, 4 cd, Thrown", 'the "Medium" of Thrown'),
        ("Unbalance", "melee, Reach 2, 4 cd, Unbalanced", 'Unbalanced, for "Unbalance"'),
        ("Stun 2H, 1H", "melee, Reach 2, 4 cd, Stun, 2H", "a second size, 1H"),
        ("Mental, Area", "threaten, Close, 4 cd, Area, with Melee", "since its damage is mental"),
    ],
)
def test_slips_in_qualities_take_their_plain_meaning(one, typed, read, said):
    who, report = one(other(item("Lash", "attack", type="melee", range="reach-2", damage=4, qualities=typed)))
    assert who.attacks[0].describe() == read
    assert said in report


def test_sizes_tags_and_a_displays_skill_are_kept(one):
    attacks = (attack("Maul", 5, size="twoHanded"), attack("Pike", 4, size="2H"), attack("Axe", 4, size="unbalanced"))
    who, _ = one(
        foe("Wight", *attacks, tags={"value": ["horror", {"type": "undead"}]}, categories={"value": ["horror"]})
    )
    assert [(each.size, each.two_handed) for each in who.attacks[:3]] == [
        ("2H", True),
        ("2H", True),
        ("Unbalanced", False),
    ]
    assert who.tags == ("horror", "undead")
    display = item("Witch light", "display", skill="sor", range="close", damage={"dice": 5})
    assert one(hero("Oda", display))[0].attacks[0].tested == "sorcery"


FISTS = weapon("Mains nues", 2, "improvised", reach=1)


@pytest.mark.parametrize(
    "items",
    [
        (FISTS, weapon("Sword", 4)),
        (weapon("Unarmed Strike", 2), weapon("Buckler", 2, "shieldx 2"), weapon("Sword", 4)),
        (FISTS, weapon("Sword", 4, equipped=False)),
        (item("Glower", "display", range="close", damage={"dice": 2}), weapon("Sword", 4)),
    ],
)
def test_a_heros_first_attack_is_a_real_weapon(one, items):
    assert one(hero("Oda", *items))[0].attacks[0].name == "Sword"


def test_a_beasts_fists_stay_first_if_they_are_its_best(one):
    assert one(foe("Ape", attack("Fists", 7), attack("Bite", 5)))[0].attacks[0].name == "Fists"


def test_a_squads_members_have_their_own_figures(one):
    member = {"vigor": {"max": 6}, "resolve": {"max": 3}, "armor": 2, "courage": 1}
    who, _ = one(foe("Sergeant", grouping={"members": [member] * 3, "memberName": "Pikeman"}))
    followers = who.followers
    assert (followers.count, followers.body.full, followers.mind.full) == (3, 6, 3)
    assert (followers.armor, followers.courage, who.notes) == (2, 1, ("Followers: Pikeman",))


@pytest.mark.parametrize(("crew", "stations"), [(1, 1), (2, 2), (5, 4), (130, 4)])
@pytest.mark.parametrize("spelling", ["maneuver", "maneuever"])
def test_a_ships_crew_breaks_and_maneuver_are_read(one, crew, stations, spelling):
    boat, report = one(ship("Heron", breaks=5, crew=str(crew), **{spelling: 2}))
    assert (boat.crew, boat.breaks, boat.maneuver, len(boat.stations)) == (crew, 5, 2, stations)
    assert report.count("Guessed") == 1


def test_namesakes_are_named_for_what_tells_them_apart(cast):
    sword, bow = attack("Sword", 4), attack("Bow", 3, kind="ranged", reach="long")
    found, _ = cast(
        foe("Guard", sword, tier="nemesis"),
        foe("Guard", sword, tier="minion"),
        foe("Guard", sword, bow, tier="minion"),
        foe("Wolf", vigor=8),
        foe("Wolf", vigor=11),
        foe("Rat", tier="minion"),
        foe("Rat", tier="minion", isMob=True, mobCount=4),
    )
    assert [who.name for who in found] == [
        *("Guard (Nemesis)", "Guard (Minion)", "Guard (Minion with Bow)"),
        *("Wolf (Vigor 8)", "Wolf (Vigor 11)", "Rat", "Rat (mob of 5)"),
    ]


def test_a_spell_has_its_figures_spends_and_alternatives(one):
    who, report = one(marsh()[0])
    usual, snuff = who.spells[0].forms
    assert (usual.summary(), usual.text) == ("D2, 1 Resolve, for the scene", "A pale flame leads the unwary astray.")
    assert [(row.name, row.cost) for row in usual.spend_rows] == [("Brighter", ("2 momentum",))]
    assert (snuff.name, snuff.summary(), snuff.text) == ("Marsh light: Snuff", "D1, 1 Resolve", "Every torch goes out.")
    assert "any range, damage and effects of Marsh light" in report


@pytest.mark.parametrize(
    ("given", "summary", "text", "guess"),
    [
        ({"difficulty": "Daunting (D3)", "cost": "2 Resolve", "duration": "Instant"}, "D3, 2 Resolve", "", None),
        ({"difficulty": "Simple", "cost": 0, "duration": "3 rounds"}, "D0, 0 Resolve, for 3 rounds", "", None),
        ({"duration": "Till dawn"}, "D1, 1 Resolve", "Duration: Till dawn.", None),
        ({"cost": "2 an hour"}, "D1, 2 Resolve", "Cost: 2 an hour.", 'Hex: cost 2, for "2 an hour"'),
        ({"difficulty": None}, "D1, 1 Resolve", "", "Hex: difficulty 1, since none is given"),
    ],
)
def test_a_spells_figures_as_people_type_them(one, given, summary, text, guess):
    who, report = one(hero("Oda", spell("Hex", **given)))
    assert (who.spells[0].summary(), who.spells[0].text) == (summary, text)
    assert guess in report if guess else "Guessed" not in report


def test_a_spell_that_the_library_knows_keeps_the_actors_figures(one):
    (chill,) = one(hero("Oda", spell("Grave Chill", difficulty=4, cost=3)))[0].spells
    assert (chill.difficulty, chill.cost) == (4, 3)
    assert chill.damage


def test_a_hero_keeps_xp_gold_renown_and_gear(one):
    purse = {"fortune": {"value": 3}, "xp": {"value": "250"}, "gold": {"value": 7}}
    gear = (item("Rope", "kit"), item("Torch", "miscellaneous", quantity=3))
    who, _ = one(hero("Oda", *gear, resources=purse, background={"renown": 2}))
    assert (who.xp, who.gold, who.renown, who.gear) == (250, 7, 2, ("Rope", "Torch (3)"))
