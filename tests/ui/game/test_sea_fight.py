"""The sea fight of the cases, played by keys and pick lists alone."""

import re

import pytest

from tests.playing import Game, case_lines, play_case

KEYS = {
    r"turn ishtar": "n",
    r"turn fury": "t<enter>",
    r"interrupt fury": "I",
    r"coordinate": "c",
    r"heading": "g",
    r"pace": "v",
    r"full-sail (\w+)": r"w\1<enter>",
    r"sail (\w+)": r"m\1<enter>",
    r"(flaming|grapple|board)\S* \w+": r"a\1<enter>",
    r"evade": "d",
    r"tiebreak": "t",
    r"assign 1 from lookout to marines": "j1<enter>lookout<enter>marines<enter>",
    r"place (\w+) (\w+)": r"P\1<enter>\2<enter>",
    r"(?:roll|damage) (.*)": r"\1<enter>",
    r"reroll (.*)": r" chosen<enter>\1<enter>",
    r"spend penetration 1": "p",
    r"done": "<enter>",
}


def keys_for(line):
    if bought := re.fullmatch(r"buy (\d) (\w+)( for \w+)?", line):
        key = {"momentum": "m", "doom": "b"}[bought[2]]
        return (key.upper() if bought[3] else key) * int(bought[1])
    (keys,) = (found.expand(keys) for pattern, keys in KEYS.items() if (found := re.fullmatch(pattern, line)))
    return keys


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_the_sea_fight_by_keys_ends_as_it_does_by_commands(sit, size):
    game = Game("sea-fight.toml")
    app = sit(game, size=size)
    for line in case_lines("sea-fight"):
        before = game.table.state
        if line.startswith("#="):
            game.expect(line[2:])
        elif line.startswith("#!"):
            app(keys_for(line[2:].strip()))
            assert game.table.state == before, line
            app("<escape>" * len(app.page.dialogs))
        elif line == "done" and not game.question:
            # It has closed by itself, and the Enter that it once took does nothing.
            app("<enter>")
            assert game.table.state == before
        elif line and not line.startswith("#"):
            screen = app(keys_for(line))
            if line.startswith("interrupt") and before.turn:
                screen = app("<enter>")  # the list of one is shown, since it ends a turn
            if line == "done" and "Let it stand" in screen:
                screen = app("let<enter>")
            assert game.table.state != before and not app.page.dialogs, f"{line}\n{screen}"
            assert f"Round {game['round']}" in app.lines[0] and f"Doom {game['doom']}" in app.lines[0]
            assert all(title in screen for title in ("Initiative", "Zones", "Reactions", "Crew", "Transcript"))
    by_commands = play_case("sea-fight")
    assert game.state == by_commands.state
    assert "No heroes are left standing." in app.screen and "x Export the transcript" in app.screen


def test_a_hero_boards_and_fights_on_deck_by_keys(sit):
    game = Game("grapples-at-dawn")
    game("place heron gannet")
    app = sit(game, size=(80, 24))
    app("nagrapple<enter>9s<enter><enter>let<enter>b<enter>")
    game.expect("Red Heron.conditions has grappled, Brenna.aboard=Red Heron")
    app("nasarkhel<enter>")
    assert game.question.title == "Brenna attacks Captain Sarkhel with Broadsword"
