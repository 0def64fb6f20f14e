"""Themes and keys, the bundled ones and the GM's own."""

import pytest

from encounter_tui.store import folders
from encounter_tui.ui.look import themes
from tests.playing import Game
from tests.ui.tables import YARD


def configure(name, text):
    path = folders.config() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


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
    configure("keys.toml", '[app]\nundo = "z"\n[game]\nattack = "f"\n')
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
    ],
)
def test_a_bad_keys_file_is_reported_with_its_line_and_the_usual_keys_work(sit, text, cause):
    configure("keys.toml", text)
    app = sit(size=(200, 30))
    assert "keys.toml:2" in app.words and cause in app.words
    app("nu")
    assert app.commands == []
