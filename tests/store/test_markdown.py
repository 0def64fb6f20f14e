import re

import pytest
from markdown_it import MarkdownIt

from encounter_tui.store.exports import markdown
from encounter_tui.store.save import Entry
from tests.playing import Game, play_case
from tests.systems.conan.arena import arena

NAMES = [
    "Orc [/]",
    "a|b",
    "<b>",
    "# x",
    "*star*",
    "1. One",
    "- dash",
    "`tick`",
    "[a](b)",
    "a\\b",
    "&amp;",
    "漢字",
    "Zoe\u0308",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_users_text_stays_text(name):
    game = arena()
    for line in (f'rename hero "{name}"', f"note {name}", f"secret {name}", f'turn "{name}"', "attack foe", "done"):
        game.table.submit(line)
    for brief in (False, True):
        tokens = MarkdownIt().enable("table").parse(game.table.markdown(brief=brief))
        inline = [token.children for token in tokens if token.type == "inline"]
        texts = ["".join(child.content for child in children) for children in inline]
        assert {child.type.split("_")[0] for children in inline for child in children} <= {"text", "strong", "em"}
        assert texts.count(name) == 2 - brief  # the note, and in full the cell in the table
        assert any(text.startswith((f"{name} attacks Foe", f"{name} hits Foe")) for text in texts)


def test_a_transcript_has_a_heading_a_round_the_dice_and_who_stands():
    story = play_case("well-reactions").table.markdown()
    assert [line for line in story.splitlines() if line[:1] == "#"] == [
        "# Ambush at the Well",
        "## Round 1",
        "## Round 2",
        "## Who stands",
    ]
    assert "rolls 2 9 13" in story and "Vigor 11 → 5, 1 Wound" in story
    assert "Momentum is 2, and Doom 6." in story and story.endswith("*Momentum 3, Doom 6.*\n")
    assert "| Captain | foes | Vigor 5/11, Resolve 9/9 | standing, 1 Wound |" in story


def test_a_recap_has_no_dice_and_nothing_that_was_called_off():
    recap = play_case("well-reactions").table.markdown(brief=True)
    assert "Amra hits Captain" in recap
    assert [word for word in ("rolls", "Damage 1 2", "Halberd") if word in recap] == []


def test_players_read_no_secret_no_hidden_name_and_no_foes_figure():
    game = Game("well.toml")
    game("hide guard2; hurt guard2 3; secret the well is dry; turn amra; move yard; attack captain; defend")
    game("roll 1 1 vs 17 18; damage 2 2 2 2 2 3; done")
    story = game.table.markdown(players=True)
    assert "Captain is hurt, 1 Wound" in story and "rolls 1 1" in story
    assert [word for word in ("dry", "Guard 2", "11/2", "17 18", "Armor", "Vigor 11") if word in story] == []


@pytest.mark.parametrize("text", ["a %%hush%% b", "==loud==", "a block ^id", "key:: value", "%%% ==="])
def test_obsidians_marks_stay_text(text):
    game = arena()
    game.table.submit(f"note {text}")
    story = game.table.markdown()
    assert not re.search(r"%%|==|::|(?<!\\)\^", story)
    assert f"<p>{text}</p>" in MarkdownIt().render(story)


def test_a_game_of_several_scenes_has_one_title():
    story = play_case("tithe/game").table.markdown()
    assert re.findall("^#.*", story, re.MULTILINE)[:3] == ["# The Salt Tithe", "## The Pass", "### Round 1"]
    assert len(re.findall("^# ", story, re.MULTILINE)) == 1
    assert "\n  - Amra hits Slingers.\n" in story  # though the blow opens a morale check


def test_a_round_ends_with_where_things_stand():
    game = Game("well.toml")
    game("hide guard2; hurt guard2 1; set captain vigor 5; set amra vigor 7; set guard1 out true")
    while game["round"] == 1:
        game("next")
    game("note on we go")
    stories = game.table.markdown(), game.table.markdown(players=True)
    gm, players = (re.search(r"\*End of round 1\. (.*)\*\n\n## Round 2", story) for story in stories)
    assert all(part in gm[1] for part in ("Amra: Vigor 7/", "Captain: Vigor 5/11", "Down: Guard 1.", "Doom 6"))
    assert "Amra: Vigor 7/" in players[1] and "Captain" not in players[1] and "Guard 2" not in players[1]


@pytest.mark.parametrize(
    ("kind", "text", "credited"),
    [
        ("action", "Amra attacks Captain with Axe.", False),
        ("dice", "Dice typed by Amra.", False),
        ("action", "Amram attacks Amra with Axe.", True),
        ("ruling", "Amra now has 900 gold.", True),
        ("note", "Amra is sulking.", True),
    ],
)
def test_a_seat_with_its_heros_name_is_not_named_twice_in_play(kind, text, credited):
    assert ("*(Amra)*" in markdown.render([Entry(1, 1, kind, text, "Amra")])) == credited
