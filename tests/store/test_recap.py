import re
import shutil
from pathlib import Path

import pytest

from encounter_tui.store.exports import chat, markdown
from encounter_tui.store.save import Entry, Save
from encounter_tui.table.table import Table
from tests.playing import CASES, Game, play_case
from tests.wandering import Wanderer

BOOKKEEPING = re.compile("Ruling|overrules|→|'s turn|Called off|[\x00-\x08]")


def recap(game, **how):
    return game.table.markdown(brief=True, **how)


def items(game, **how):
    return re.findall("^- (.*)", recap(game, **how), re.MULTILINE)


def test_the_manuals_sample_is_a_real_recap():
    page = (CASES.parent.parent / "docs/transcript.md").read_text("utf-8")
    assert f"```markdown\n{recap(play_case('tithe/game'), players=True)}```" in page


@pytest.mark.parametrize(
    ("case", "sentence"),
    [
        ("well-reactions", "Amra hits Captain with Axe for 6 damage and 1 Wound."),
        ("well-reactions", "Yasmé attacks Captain with Bow, but Captain fends it off with Acrobatics."),
        ("mob", "Shades attack Amra with Claws, but miss."),
        ("mob", "Amra hits Shades with Axe, felling 2."),
        ("basic", "Soldier 2 hits Cimmerian with curved sabre for 5 damage in the trunk."),
        ("basic", "*Fell:* Soldier 1."),
        ("crom", "Conan attacks Snake man 2, who takes 3 hits and is dead."),
        ("crom", "Snake man 1 attacks Sonja, but takes 2 hits."),
        ("trials", "Altan works at Runes and passes; Runes stands at 1 of 5."),
    ],
)
def test_an_action_is_one_sentence(case, sentence):
    assert sentence in items(play_case(case))


@pytest.mark.parametrize("encounter", ["drowned-shrine", "temple-of-the-coil", "snake-cult-raid", "ogres-at-the-ford"])
def test_no_recap_has_bookkeeping_or_a_name_three_times(encounter):
    game = Game(encounter)
    wanderer = Wanderer(game.table, 3)
    for _ in range(30):
        wanderer.move()
    assert not re.search(r"[\x05\x06]|\\u000[56]", "".join(wanderer.heard))
    for players in (False, True):
        told = items(game, players=players)
        assert not BOOKKEEPING.search("\n".join(told))
        for who in game.table.state.present():
            assert [line for line in told if len(re.findall(f"{re.escape(who.name)}(?! ?[0-9])", line)) > 2] == []


def test_rulings_on_pools_and_overruling_are_left_out():
    game = Game("well.toml")
    game("momentum +1; doom +2; set amra fortune 1; turn amra; force attack captain; roll 19 18; done")
    assert "overrules" in game.table.markdown(players=True)
    assert items(game, players=True) == [
        "Amra attacks Captain with Axe, but misses.",
        "*Foes left:* Captain, Guard 1 and Guard 2.",
    ]


def test_undo_cancel_and_correct_leave_it_right():
    game, left = Game("mob.toml"), "*Foes left:* Shades."
    game("turn amra; attack shades; condition amra prone; cancel")
    assert items(game) == ["Amra is Prone.", left]
    game("undo; undo; roll 10 12; damage 2 2 2 2 2 1; next")
    assert items(game) == ["Amra hits Shades with Axe, felling 2.", "*Hurt:* Shades (2 of 4 left).", left]
    number = next(saved.number for saved in game.table.save.standing() if saved.move.command.startswith("damage"))
    game(f"correct {number} damage 2 2 1 3 3 3")
    assert items(game) == ["Amra hits Shades with Axe, felling 1.", "*Hurt:* Shades (3 of 4 left).", left]


def test_players_get_no_figure_and_nobody_hidden_but_the_cleared_away_still_fell():
    game = Game("ogres-at-the-ford")
    game("reveal ogre1; reveal goblin1; hurt ogre2 9; hurt ogre1 5")
    game("set goblin1 out true; remove goblin1; award ogre1 77 gold")
    seen = recap(game, players=True)
    assert "Ogre 2" in recap(game) and "77 gold" in recap(game)
    assert "*Fell:* Goblin 1." in seen and not re.search("Ogre 2|HP|77|injury", seen)


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("conan", "- Amra hits Watch with Axe, felling 1."),
        ("basic", "- Cimmerian hits Soldier 1 with long sword for 8 damage in the trunk."),
        ("crom", "- Snake man 1 attacks Sonja, but takes 2 hits."),
        ("gurps", "- Bram rolls DX and succeeds."),
    ],
)
def test_a_released_save_has_a_recap(name, sentence, tmp_path):
    path = Path(shutil.copy(CASES.parent / f"fixtures/1/{name}.save", tmp_path))
    table = Table(Save.open(path))
    told = table.markdown(brief=True)
    table.close()
    assert sentence in told and "What came of it" in told and not BOOKKEEPING.search(told)


def test_a_chat_gets_every_line_in_short_pieces_with_no_table():
    game = play_case("tithe/game")
    pieces = chat.pieces(game.table.transcript())
    assert len(pieces) > 1 and all(len(piece) < 2000 and "|" not in piece for piece in pieces)
    assert "- Amra (heroes): Vigor 9/12, Resolve 9/9, standing." in pieces[0]
    assert not any(piece.splitlines()[-1].startswith(("#", "**")) for piece in pieces)
    assert "\n".join(pieces).count(" rolls ") == game.table.markdown().count(" rolls ")


@pytest.mark.parametrize("said", ["It rains on the pass. ", "word ", "*", "🐍", "@everyone <@1> "])
def test_a_long_note_is_cut_where_it_hurts_least(said):
    pieces = chat.pieces([Entry(1, 1, "note", said * 1200)], title="T")
    assert all(len(piece.encode("utf-16-le")) < 4000 and not re.search("@[a-z0-9]", piece) for piece in pieces)
    lines = [line for piece in pieces for line in piece.splitlines()][1:]
    assert all(line.startswith("> ") for line in lines)
    assert not said.endswith(". ") or all(line.endswith("pass.") for line in lines)
    assert sum(line.count(chat.escaped(said.split()[0])) for line in lines) == 1200


def test_those_who_come_or_go_in_a_row_share_a_sentence():
    game = Game("first-fight")
    game("add reaver; add cultist; add spearman; remove reaver; remove cultist")
    joined, left = items(game)[:2]
    assert joined.startswith("Reaver, Cultist and Spearman join the scene")
    assert left == "Reaver and Cultist leave the scene."


def test_a_fear_is_named_once():
    entries = [
        Entry(1, 1, "action", "Amra faces the fear of Ghoul."),
        Entry(2, 1, "result", "Amra masters the fear."),
        Entry(3, 3, "turn", "Amra's turn."),
    ]
    assert "- Amra faces the fear of Ghoul and masters it.\n" in markdown.render(entries, brief=True)


def test_a_recap_that_is_named_for_its_first_scene_says_so_once():
    game = Game("first-fight")
    title = game.table.state.title
    game("add reaver; scene")
    assert re.findall("^##? .*", recap(game), re.MULTILINE) == [f"# {title}", "## Scene 2"]
