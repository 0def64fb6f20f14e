"""Pasting stat blocks, at 80x24."""

import json

import pytest

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.store import library
from encounter_tui.table.table import Table
from tests.playing import Game
from tests.prep.test_pasting import sample
from tests.ui.sitting import Sitting
from tests.ui.tables import YARD

IMP = "Imp\nAgility 9, Awareness 8, Brawn 6\nVigor 4, Resolve 5\nSulphurous"


def names(app):
    return [who.name for who in app.page.table.state.present()]


def shelved(game="conan"):
    return sorted(path.name for path in library.files_in(library.own_folder() / game))


def test_a_paste_in_play_is_one_step(sit):
    app = sit()
    before = names(app)
    app("A")
    screen = app.paste(sample("conan-chapter"))
    assert "Read: 2 stat blocks" in screen
    assert "? Fortitude none" in screen
    assert "Not understood" in screen
    assert "✗ Intelligence varies" in app("<end>")
    app("<enter>1")
    assert names(app) == [*before, "Reed Stalker", "Marsh Lamp"]
    assert app.page.table.state.present()[-1].zone == "Yard"
    assert "Undid `bring" in app("u")
    assert names(app) == before


def test_a_guess_is_mended_in_the_text(sit):
    app = sit()
    assert "? Toughened." in app.paste(IMP)
    screen = app("e (Minion)")
    assert "Is: minion" in screen
    assert "Toughened" not in screen
    app("<escape><enter>3<enter>")
    assert names(app)[-3:] == ["Imp 1", "Imp 2", "Imp 3"]
    imp = app.page.table.state.present()[-1]
    assert (imp.tier, imp.zone, imp.notes) == ("minion", "Gate", ("Sulphurous",))


def test_mending_is_not_thrown_away_at_one_key(sit):
    app = sit()
    app.paste(IMP)
    assert "not kept anywhere" in app("es<escape><escape>")
    assert "Initiative" in app("<escape>")


def test_a_stat_block_can_be_typed(sit):
    app = sit()
    assert "Paste one stat block" in app("Apaste<enter>")
    app("Rat<enter>Vigor 22<backspace>, Resolve 1<up><end>s<escape><enter>1<enter>")
    assert app.page.table.state.present()[-1].name == "Rats"


def test_prose_is_refused_and_presses_no_key(sit):
    app = sit()
    before = app.commands
    assert "This is not a stat block" in app.paste("None of the guards noticed him.\nNext morning he was gone.")
    app("<enter><escape>")
    assert app.commands == before


def test_a_note_may_hold_a_stat_block(sit):
    app = sit()
    app(":note ")
    app.paste(IMP)
    app("<enter>")
    assert app.commands[-1].startswith("note Imp Agility 9")


def test_what_is_kept_in_the_library_can_be_added_at_once(sit):
    app = sit()
    app.paste(sample("conan-book"))
    assert "Kept Salt-Marsh Witch" in app("l")
    assert "already has Salt-Marsh Witch" in app("l")
    app("2<escape>:add salt<enter>")
    assert names(app)[-1] == "Salt-Marsh Witch"
    assert shelved() == ["salt-marsh-witch.toml"]


def test_a_paste_at_home_goes_to_the_library_and_spares_other_files(home):
    folder = library.own_folder() / "gurps"
    folder.mkdir(parents=True)
    (folder / "barrow-hound.toml").write_text(mine := '[[combatants]]\nname = "Pup"\nst = 4\n')
    app = home()
    app.paste(sample("gurps-grid"))
    assert "Kept Barrow Hound" in app("<enter>")
    assert library.Library("gurps").entries("combatants")["Barrow Hound"]["st"] == 13
    assert (folder / "barrow-hound.toml").read_text() == mine


def test_the_builder_takes_heroes_and_foes_together(home):
    app = home()
    app("build<enter>1<escape>")
    app.paste(sample("conan-hero"))
    app.paste(sample("conan-book"))
    app("<enter>2")
    cast = [(who.name, who.hero) for who in app.page.draft.scene().present()]
    assert cast == [("Teshka of the Dunes", True), ("Salt-Marsh Witch 1", False), ("Salt-Marsh Witch 2", False)]
    assert "Salt-Marsh Witch is a stat block" not in app.paste(sample("gurps-grid"))
    assert "Barrow Hound is a stat block for GURPS" in app.words


def test_a_remote_gm_adds_to_the_fight_and_writes_no_file():
    game = Game(YARD)
    with Sitting(Table(game.table.save, Seat(name="far", role="gm", remote=True))) as app:
        assert "library" not in app.paste(IMP)
        assert "cannot write to the library" in app("l")
        app("<enter>1<enter>")
        assert names(app)[-1] == "Imp"
    assert not library.own_folder().exists()


def test_a_player_cannot_paste_one():
    with Sitting(Table(Game(YARD).table.save, Seat(name="ana", role="player"))) as app:
        assert "Only the GM" in app.paste(IMP)


@pytest.mark.parametrize("size", [(40, 12), (20, 6), (200, 60)])
def test_any_size_of_screen_is_drawn(sit, size):
    app = sit(size=size)
    app.paste(f"名前 \x1b[31m\n{IMP}")
    assert "\x1b" not in app("e<down>")
    assert len(app.lines) == size[1]


def test_a_long_stat_block_replays_when_an_earlier_step_is_corrected():
    table = Game(YARD).table
    table.submit("doom +1")
    number = table.save.head
    table.submit(f"bring {json.dumps({'name': 'Sage', 'vigor': 3, 'notes': ['word  ' * 1000 + 'end']})}")
    table.submit(f"correct {number} doom +2")
    assert table.state.present()[-1].notes == ("word  " * 1000 + "end",)


@pytest.mark.parametrize("data", ["Imp", "[]", "[1]", "[" * 5000, '{"name": "Amra"}', '{"name": "A", "vigor": null}'])
def test_bring_refuses_what_is_no_new_stat_block(data):
    with pytest.raises(Refusal) as caught:
        Game(YARD).table.submit(f"bring {data}")
    assert caught.value.code in ("bad-value", "bad-table", "name-taken")


def test_nothing_to_doubt_says_in_whom(sit):
    screen = sit().paste(f"{sample('conan-book')}\n\n{IMP}")
    assert "Nothing in Salt-Marsh Witch." in screen


def test_a_pasted_spell_with_its_figures_can_be_cast_and_one_without_says_how(sit):
    app = sit(size=(120, 36))
    app.paste(f"{IMP.removesuffix('Sulphurous')}Spells\n• Flay: D2, 1 Resolve, Close, 4 cd\n• Beckon: The dead come.")
    assert "Beckon is only a reminder. To cast it" in app.screen
    app("<enter>11")
    (spell,) = app.page.table.state.present()[-1].spells
    assert (spell.name, spell.summary()) == ("Flay", "D2, 1 Resolve, Close, 4 cd")


def test_an_ability_with_words_of_its_own_shows_what_its_namesake_will_do(sit):
    app = sit(size=(120, 36))
    app.paste(f"{IMP.removesuffix('Sulphurous')}Special Abilities\n• Sea Legs: It never falls over.")
    assert "Sea Legs acts as the library's:" in app.screen and "Sailing" in app.screen
