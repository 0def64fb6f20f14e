"""Awkward names, awkward sizes, and keys pressed at random."""

import random

import pytest

from encounter_tui.store import encounters, folders
from tests.playing import Game
from tests.ui.tables import YARD

NAMES = ["Orc [/]", "a|b", "<b>", "# x", "[bold]1d6 [fire]", "野蛮人", "Ze\u0301lia\u0308", "🐍 Set"]
KEYS = [
    *"abcdefghjklmnoprstvwzABCDEGHIJLMNOPRSTVWXZ=+$*>!?/:,iuUyY 0112233",
    *(f"<{name}>" for name in ("up", "down", "left", "right", "tab", "shift+tab", "pageup", "end", "backspace")),
    *["<enter>"] * 30,
    *["<escape>"] * 8,
]


def named(name):
    text = YARD.replace("The Yard", name).replace("Guard", name).replace("count = 2", "").replace("Axe", name)
    return text.replace('"Gate"', f'"In {name}"')


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_as_it_was_written_on_every_screen(sit, name):
    app = sit(Game(named(name)), size=(120, 40))
    assert name in app.lines[0] and f"In {name}" in app.screen
    assert f"1 {name}" in app("<enter>a")
    assert f"Amra attacks {name} with {name}" in app("1")
    app("3 14<enter>1 2 2 1 1 3<enter>")
    assert f"{name} takes 6" in app.screen
    assert f"╭ {name} ─" in app("<enter>i<right><right>")
    assert f"Set › {name}" in app("<escape>=3")
    assert f"Bran   {name}" in app("<escape><escape>:sheet ")
    app("<escape>/")
    app.paste(name)
    assert "Nothing matches." not in app.screen
    app("<escape>N")
    app.paste(f"{name} bows")
    assert f"│ {name} bows" in app("<enter>")


@pytest.mark.parametrize("name", NAMES[:2] + NAMES[-3:])
def test_and_on_the_home_screen(home, tmp_path, name):
    (tmp_path / "odd.toml").write_text(named(name), encoding="utf-8")
    app = home()
    assert f"Resume {name}" in app("open<enter><enter>q")


def test_a_pasted_control_character_never_reaches_the_screen(sit):
    app = sit()
    app("N")
    assert "\x1b" not in app.paste("red \x1b[31m alert")
    assert "red ?[31m alert" in app("<enter>")


@pytest.mark.parametrize("size", [(1, 1), (5, 3), (20, 6), (40, 12), (63, 20), (80, 5), (300, 90)])
def test_every_screen_is_drawn_at_any_size_and_the_keys_still_work(sit, size):
    game = Game(YARD)
    app = sit(game, size=size)
    for keys in ("?", "<escape>i", "<escape>,", "<escape>x", "<escape>/a", "<escape>:", "<escape><tab>", "<escape>na"):
        app(keys)
        assert len(app.lines) == size[1]
    for keys in ("1", "3 14<enter>", "1 2 2 1 1 3<enter>", "<enter>"):
        app(keys)
    assert game["Guard 1.vigor"] == 2
    assert "Transcript" in app.resize(80, 24) and "2/8" in app.screen


@pytest.mark.parametrize("name", sorted(encounters.bundled_paths()))
def test_keys_at_random_never_break_the_screen(sit, name):
    chance = random.Random(name)
    app = sit(Game(encounters.bundled_paths()[name]), size=chance.choice([(80, 24), (120, 40)]))
    for _ in range(60):
        app("".join(chance.choices(KEYS, k=2)))
    log = folders.log()
    assert not log.exists(), log.read_text()
    assert app.commands
