"""Themes and keys, the bundled ones and the GM's own."""

import re
from pathlib import Path

import pytest

from encounter_tui import systems
from encounter_tui.store import folders
from encounter_tui.ui.look import themes
from encounter_tui.ui.pages.settings import Settings
from tests.playing import Game
from tests.ui.tables import YARD


def configure(name, text, encoding="utf-8"):
    path = folders.config() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))


def worn(app):
    return app.app.settings.shown


def luminance(colour):
    parts = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.triplet.normalized]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))


@pytest.mark.parametrize(("name", "least"), [("dark", 4.5), ("light", 4.5), ("high-contrast", 7)])
def test_all_text_has_the_contrast_that_wcag_asks_for(name, least):
    theme = themes.bundled(name)
    for role in (*(role for role in themes.ROLES if role != "border"), "key bar", "dim bar"):
        style = theme.style(role)
        dark, light = sorted(map(luminance, (style.color, style.bgcolor)))
        assert (light + 0.05) / (dark + 0.05) >= least, role


def test_a_theme_is_tried_on_and_kept_only_by_enter(sit):
    app = sit()
    app(",<down>")
    assert worn(app).name == "high-contrast"
    app("<escape>")
    assert worn(app).name == "dark"
    app(",light<enter>")
    assert worn(sit()).name == "light"


def test_each_remote_seat_keeps_a_theme_of_its_own(sit):
    game = Game(YARD)
    sit(game.seat("../second", "Amra"))(",light<enter>")
    seats = (game.seat("../second", "Amra"), game.seat("third", "Bran"), game)
    assert [worn(sit(seat)).name for seat in seats] == ["light", "dark", "dark"]


def test_a_theme_of_ones_own_fills_in_from_its_base_and_a_bad_one_fails_alone(sit):
    configure("themes/mine.toml", 'base = "light"\n[styles]\nhero = "bold #123456"\n')
    configure("themes/torn.toml", '[styles]\nherro = "red"\n')
    app = sit()
    app(":theme mine<enter>")
    assert worn(app).style("hero").color.name == "#123456"
    assert worn(app).styles["foe"] == themes.bundled("light").styles["foe"]
    app(":theme torn<enter>")
    assert 'Did you mean "hero"?' in app.words and worn(app).name == "mine"


def test_keys_are_rebound_and_the_screen_shows_the_new_ones(sit):
    configure("keys.toml", '[app]\nundo = "z"\n[game]\nattack = "f"\nfortune = ""\n')
    app = sit()
    screen = app("n")
    assert "f Attack" in screen and "z undo" in screen and "f Fortune" not in screen
    app("f1")
    assert app.commands[-1].startswith("attack")
    app("z")
    assert app.commands == ["next"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[app]\nundoo = "z"', 'Did you mean "undo"?'),
        ('[game]\nattack = "q"', "is the key of quit"),
        ('[game]\nattack = "7"', "cannot be bound"),
        ("[game]\nattack = 7", "cannot be bound"),
        ('[app]\nundo = ""', "cannot be bound"),
        ('[app]\nundo = "Ctrl+M"', "it is Enter"),
        ('app.undo = "z"\napp.Undo = "f2"', '"Undo" is "undo" again'),
    ],
)
def test_a_bad_keys_file_is_reported_with_its_line_and_the_usual_keys_work(sit, text, cause):
    configure("keys.toml", text)
    app = sit(size=(200, 30))
    assert "keys.toml:2" in app.words and cause in app.words
    app("nu")
    assert app.commands == []


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        *((typed, "ctrl+n") for typed in ("Ctrl+N", "CTRL + n", "ctrl-n", "Control+N", "^N", "C-n")),
        *(("F2", "f2"), ("Del", "delete"), ("Shift+K", "K"), ("K", "K"), (" k ", "k"), ("^", "^")),
    ],
)
def test_a_key_is_read_however_it_is_spelled(typed, key):
    configure("keys.toml", f'[App]\r"Undo Action" = "{typed}"\r', "utf-16")
    settings = Settings(None)
    assert (settings.problems, settings.keys.app["undo-action"]) == ([], key)


def test_a_command_is_rebound_however_its_name_is_spelled(sit):
    configure("keys.toml", '[Game]\nNext = "Ctrl+N"\n')
    app = sit()
    app("<ctrl+n>")
    assert app.commands == ["next"]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ('[game]\natack = "f2"', 'keys.toml:2: No game has a command named "atack". Did you mean "attack"?'),
        ('[game]\nthemes = "f2"', "It goes under [app]."),
        ('[game]\nattack = "f2"\nmove = "f2"', 'keys.toml:3: "f2" is also given to attack.'),
        ('[game]\nattack = "f"', 'keys.toml:2: "f" was the key of fortune.'),
        ('[app]\nsearch = "a"\n[game]', 'keys.toml:2: "a" was the key of attack.'),
    ],
)
def test_a_lesser_mistake_is_reported_when_a_game_opens_and_the_rest_is_in_force(sit, text, doubt):
    configure("keys.toml", f'{text}\nnext = "f3"')
    app = sit(size=(250, 30))
    assert doubt in app.words and app.words.count("keys.toml:") == 1
    app("<f3>")
    assert app.commands == ["next"]


def test_swapped_keys_answers_and_the_commands_of_other_games_raise_no_doubt():
    configure("keys.toml", '[game]\nattack = "f"\nfortune = "a"\ndouse = "m"\nability-2 = "f5"\nno-defense = "f6"')
    assert Settings(None).keys_file.doubts(systems.load("conan")) == ""


def test_every_name_that_a_game_gives_a_choice_is_known_to_the_keys_file():
    for game in systems.NAMES:
        names = [*systems.load(game).commands, *systems.answers(game)]
        for path in (Path(systems.__file__).parent / game).rglob("*.py"):
            for id in re.findall(r'\bid=f?"([^"]+)"', path.read_text()):
                assert any(re.fullmatch(re.sub(r"\{.*?\}", ".+", id), name) for name in names), id


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_theme_is_read_as_any_editor_saves_it(encoding):
    configure("themes/Mine.TOML", 'About = "Café"\rBase = "Light"\r[Styles]\rHero = "Bold #123456"\r', encoding)
    configure("theme", "mine\r\n", encoding)
    theme = Settings(None).shown
    assert (theme.name, theme.about, theme.style("hero").color.name) == ("Mine", "Café", "#123456")
    assert theme.styles["foe"] == themes.bundled("light").styles["foe"]


def test_a_command_may_have_several_keys_and_the_first_is_shown(sit):
    configure("keys.toml", '[app]\nundo = ["u", "г"]\n[game]\nattack = ["a", "ф", "F2"]\nnext = ["n", "т"]\n')
    app = sit()
    assert "a Attack" in app("т") and "keys.toml" not in app.screen
    for keys in ("ф1", "<f2>1", "a1", " ф1"):
        app(keys)
        assert app.commands[-1].startswith("attack")
        app("г")
        assert app.commands == ["next"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[game]\nattack = ["a", "ф"]\nmove = ["m", "ф"]', 'keys.toml:3: "ф" is also given to attack.'),
        ('[game]\nattack = ["a", "m"]', 'keys.toml:2: "m" was the key of move.'),
        ('[app]\nundo = ["u", "г"]\n[game]\nmove = ["m", "г"]', '"г" is the key of undo.'),
        ('[game]\nattack = ["a", "7"]', 'keys.toml:2: "7" cannot be bound.'),
        ("[app]\nundo = []", "cannot be bound"),
    ],
)
def test_each_of_several_keys_is_checked(text, said):
    configure("keys.toml", text)
    settings = Settings(None)
    assert said in ("".join(settings.problems) or settings.keys_file.doubts(systems.load("conan")))


def test_a_file_that_takes_the_key_of_a_menu_stays_in_force_and_tab_reaches_the_menu(sit):
    configure("keys.toml", '[game]\nnext = ";"')
    app = sit()
    assert "rulings" not in app(";") and app.commands == ["next"]
    app(" <tab>")
    assert app.page.dialog.title == "Rulings"
