"""What the panes show, and that they keep still."""

import re
from itertools import combinations

import pytest

from encounter_tui.ui.look.names import names_on
from encounter_tui.ui.panes.desk import Desk
from tests.playing import Game
from tests.ui.tables import YARD
from tests.ui.test_mouse import click
from tests.wandering import Wanderer

SMALL, USUAL, LARGE = (80, 16), (120, 26), (200, 39)
"""The room for panes at 80x24, 120x36 and 200x50."""
RATS = {
    "conan": 'tier = "minion"\nvigor = 40\nresolve = 3',
    "crom": "dice = 40",
    "basic": "hp = 40",
    "gurps": "hp = 40",
}
INN = """
title = "The Inn"
system = "{game}"
heroes = ["Amra"]
intro = ["A low room.", "Goal: find the courier."]
secrets = ["The cook lies."]
"""


class Watcher:
    """One seat's panes, with no app around them."""

    def __init__(self, game, room):
        self.table, self.room, self.desk = game.table, room, Desk(game.table, str)

    def look(self, height=None):
        self.table.refresh()
        self.board = self.table.board()
        self.desk.update(self.board, names_on(self.board))
        self.desk.settle(*self.room)
        lines = self.desk.draw(self.room[0], height or self.room[1])
        self.lines = ["".join(text for text, _ in line) for line in lines]
        return "\n".join(self.lines)

    def pane(self, title, height=None):
        self.look(height)
        place = next(place for place in self.desk.places if place.panel.title == title)
        inside = self.lines[place.y + 1 : place.y + place.height - place.closed]
        return [words for line in inside if (words := " ".join(line[place.x + 1 : place.x + place.width - 1].split()))]

    def corners(self):
        self.look()
        return {place.panel.title: (place.x, place.y) for place in self.desk.places if place.panel in self.desk.panels}

    def zones(self):
        """Where each zone's name is on the map. A list has no such places."""
        self.look()
        shown = (place for place in self.desk.places if place.panel.title == "Zones")
        lines = [line[: place.width] for place in shown for line in self.lines[place.y + 1 : place.y + place.height]]
        names = [zone.name for zone in self.board.zones]
        return {
            name: (line.index(box), y)
            for name in names
            for y, line in enumerate(lines)
            if (box := f"╭ {name} ") in line
        }


def bearings(places):
    """For each two, which is left of the other and which is above."""
    return {
        (one, other): tuple((a > b) - (a < b) for a, b in zip(places[one], places[other], strict=True))
        for one, other in combinations(sorted(places), 2)
    }


def rats(game, more=""):
    return Game(INN.format(game=game) + f'[[combatants]]\nname = "Rat"\nside = "foes"\ncount = 6\n{RATS[game]}\n{more}')


@pytest.mark.parametrize(
    "name", ["skirmish", "sea-fight", "snake-cult-raid", "temple-of-the-coil", "ogres-at-the-ford"]
)
def test_through_a_game_no_pane_or_zone_changes_place_and_the_acting_zone_is_in_view(name):
    game = Game(name)
    wanderer, watchers = Wanderer(game.table, 5), [Watcher(game, room) for room in (SMALL, USUAL)]
    before = {}
    for _ in range(25):
        for watcher in watchers:
            now = bearings(watcher.zones()) | {
                pair: (across, 0 if across else down) for pair, (across, down) in bearings(watcher.corners()).items()
            }
            scene = watcher, watcher.board.scene, watcher.board.fight
            assert all(now[pair] == old for pair, old in before.get(scene, {}).items() if pair in now), wanderer.played
            before[scene] = now
        for zone in watchers[0].board.zones:
            if any(token.current for group in zone.groups for token in group):
                # The second is what a long list leaves.
                assert all(zone.name in " ".join(watchers[0].pane("Zones", height)) for height in (16, 8))
        wanderer.move()


@pytest.mark.parametrize("room", [SMALL, USUAL, LARGE])
def test_moving_falling_and_arriving_shift_no_pane_and_no_zone(room):
    game = Game("skirmish")
    watcher = Watcher(game, room)
    before = watcher.corners(), watcher.zones()
    assert len(before[1]) == (0 if room == SMALL else 5)
    for line in ("next", "place brenna roof", "place odo gallery", "hurt cutpurse1 20", "add cutpurse 4", "end-round"):
        game(line)
        assert (watcher.corners(), watcher.zones()) == before, line


@pytest.mark.parametrize("beside", ["Gate", "Courtyard", "Stables", "Gallery", "Roof"])
def test_a_new_zone_leaves_the_others_as_they_lay(beside):
    game = Game("skirmish")
    watcher = Watcher(game, LARGE)
    before = bearings(watcher.zones())
    game(f"zone Well beside {beside}")
    assert "Well" in watcher.zones() and before.items() <= bearings(watcher.zones()).items()


def test_a_pane_that_comes_and_goes_moves_only_the_transcripts_edge():
    game = Game("skirmish")
    watcher = Watcher(game, USUAL)
    before = watcher.corners()
    game("timer Fuse 3")
    assert {title for title, corner in watcher.corners().items() if before.get(title) != corner} == {
        "Timers",
        "Transcript",
    }
    game("undo")
    assert watcher.corners() == before


def test_initiative_has_fortune_loads_and_treated_harm():
    game = Game("skirmish")
    game("set ishkel fortune 2; set ishkel loads 1")
    ishkel = game.table.state.combatants[game["Ishkel.id"]]
    assert ishkel.but(body=ishkel.body.but(harms=1, treated=2)).badges() == ("1 Wound", "2 treated Wounds")
    assert Watcher(game, SMALL).pane("Initiative")[1].endswith("F2 L1")
    assert Watcher(game, LARGE).pane("Initiative")[1].endswith("Fortune 2 Loads 1")
    game("reveal hill")
    assert "Loads 2" in Watcher(game, LARGE).look() and "Loads 2" not in Watcher(game.seat("ann"), LARGE).look()


@pytest.mark.parametrize("system", RATS)
def test_a_group_is_one_row_but_for_those_who_act_or_differ(system):
    game = rats(system)
    watcher = Watcher(game, USUAL)

    def names():
        return sorted(re.findall(r"Rat \S+", " ".join(watcher.pane("Initiative"))))

    assert names() == ["Rat ×6"]
    game("condition rat2 prone")
    assert names() == ["Rat 2", "Rat ×5"]
    game("force turn rat4")
    assert names() == ["Rat 2", "Rat 4", "Rat ×4"]


def test_a_group_tells_players_no_more_than_its_rows_would():
    game = rats("conan")
    player = Watcher(game.seat("ann"), USUAL)
    before = player.pane("Initiative")
    game("hurt rat3 1")
    assert player.pane("Initiative") == before and "Rat 3" in " ".join(Watcher(game, USUAL).pane("Initiative"))


def test_enter_or_a_click_opens_a_group_and_closes_it(sit):
    app = sit(rats("conan"))
    assert "enter open" in app("<tab><down>") and "▸ Rat ×6" in app.screen
    assert "▾ Rat" in app("<enter>") and "  Rat 6 " in app("<escape>")
    click(app, "▾ Rat")
    assert "▸ Rat ×6" in app("<escape>") and not app.commands


def test_reactions_is_one_line_until_someone_is_attacked():
    game = Game(YARD)
    watcher = Watcher(game, SMALL)
    assert watcher.pane("Reactions") == ["▸ None yet: the first is 1 Doom"]
    quiet = watcher.corners()
    game("turn amra; attack guard1; defend")
    assert watcher.pane("Reactions")[:2] == ["made next", "Guard 1 1 costs 2 Doom"]
    game("cancel; end-round")
    assert watcher.corners() == quiet


def test_crew_has_headings():
    assert Watcher(Game("sea-fight"), USUAL).pane("Crew")[0] == "station leader+crew skill"


@pytest.mark.parametrize("system", RATS)
def test_a_scene_with_no_fight_has_people_goal_and_notes(sit, system):
    game = Game(INN.format(game=system))
    app = sit(game)
    assert all(words in app.screen for words in ("People", "Goal: find the courier.", "Notes", "The cook lies."))
    assert not any(word in app.screen for word in ("Initiative", "Round", "Reactions")) and game["round"] == 1
    assert "cook" not in repr(game.seat("ann").table.board())
    assert "Initiative" in app(":force turn amra<enter>") and "Round 1" in app.lines[0]


@pytest.mark.parametrize("system", RATS)
def test_a_hidden_foe_changes_nothing_on_a_players_screen(system):
    alone, watched = Game(INN.format(game=system)), rats(system, "hidden = true")
    player = Watcher(watched.seat("ann"), SMALL)
    assert player.look() == Watcher(alone.seat("ann"), SMALL).look()
    watched("force turn rat1")
    assert "People" in player.look() and "Initiative" in Watcher(watched, SMALL).look()
    watched("reveal rat1")
    assert "Initiative" in player.look()


def test_copies_share_one_note():
    game = rats("conan", 'hidden = true\nnotes = ["They bite."]')
    assert Watcher(game, USUAL).pane("Notes") == ["A low room.", "GM only: The cook lies.", "Rat: They bite."]


def test_a_goal_among_the_secrets_is_the_gms_alone():
    game = Game(f'goal = "Stall them."\n{YARD}')
    assert (game.table.board().goal, game.seat("ann").table.board().goal) == ("Stall them.", "")


def test_the_dark_citadel_keeps_its_goal_in_view_and_fits_120x36():
    game = Game("dark-citadel")
    game("scene 6")
    assert "Goal: take the sword, and bring everyone Outside." in Watcher(game, SMALL).look().split("\n")[0]
    game("scene 8")
    watcher = Watcher(game, USUAL)
    watcher.look()
    assert [place.panel.title for place in watcher.desk.places if place.panel.note] in ([], ["Transcript"])
