"""A scene on a real table, with no zones."""

from tests.playing import Game
from tests.systems.crom.skirmish import FRIEND, GUARDS, HERO, scene
from tests.ui.sitting import Sitting

FAR = """options = { miniatures = true }
zones = [
  { name = "Gate", inches = { Keep = 30 } },
  { name = "Keep", cover = true, enclosed = true, notes = ["A pit."] },
]
markers = [{ zone = "Keep", figure = "Owlbear", count = 2 }, { zone = "Gate", item = "Wine" }]"""
IN_KEEP = f'{GUARDS}, zone = "Keep"'


def test_the_gm_rules_on_reach_sight_and_cover():
    game = scene(HERO, IN_KEEP, top=FAR)
    assert "Conan goes 7 inches." in game("turn conan; move 2; roll 3 4")
    assert "`place`" in game.refused("move keep 1").message
    assert "5 against 0" in game("attack guard1 1; roll 5; done")
    assert "9 against 0" in game("shoot guard2 2; roll 5 4; done")
    assert [zone.name for zone in game.table.board().zones] == ["Here"]
    game("miniatures off")
    assert game.refused("attack guard1 1").code == "out-of-reach"


def test_the_list_to_lay_out_keeps_secrets_from_players():
    game = scene(HERO, IN_KEEP, 'name = "Lurker", dice = 4, hidden = true', top=FAR)
    assert game("lay-out").splitlines() == [
        "Gate: Conan, Lurker (hidden), Marker B",
        'Keep (30" from Gate, cover, walled in): Guard ×2, Marker A',
        "Keep: A pit.",
        "Keep out of sight: Owlbear ×2",
    ]
    player = game.seat("one", "Conan")
    seen = ["Gate: Conan, Marker B", 'Keep (30" from Gate, cover, walled in): Guard ×2, Marker A']
    assert player("lay-out").splitlines() == seen
    (pane,) = (pane for pane in player.table.board().panes if pane.title == "Lay out")
    assert [row.cells[0].text for row in pane.rows] == seen
    assert player.refused("miniatures off").code == "not-yours"


def test_a_bundled_scene_still_springs_and_ends():
    game = Game("dark-citadel/in-the-tomb")
    assert "Keep out of sight: Skeleton, Ghost" in game("miniatures on; lay-out")
    assert "Kull's guard" in game("turn conan; take e 1; roll 6")
    assert "The sword is out under the sky" in game("place heroes outside")


def test_miniatures_are_chosen_by_a_key_and_kept_for_the_next_scene():
    game = Game("dark-citadel")
    with Sitting(game.table) as sitting:
        assert 'Gate (4" from Bridge)' in sitting("m")
    assert "played with miniatures" in game("scene")
    game("turn valeria")
    with Sitting(game.table) as sitting:
        assert "How many dice does Valeria roll?" in sitting("m")
        assert "Miniatures" not in sitting.screen


def test_a_wild_creature_picks_among_those_whom_the_gm_names():
    game = scene(HERO, FRIEND, IN_KEEP, 'from = "Elder Horror"', top=FAR)
    assert "turns on Sonja, picked at random from 1" in game("turn horror; rampage 2 among sonja")


def test_the_gm_ticks_who_of_a_group_is_in_reach():
    game = scene(HERO, 'name = "Guard", count = 3, dice = "2/2/0"', top=FAR)
    game("turn guard1")
    with Sitting(game.table) as sitting:
        assert "Guard 1 and 3 attack Conan" in sitting("d2<enter>")


def test_the_tactics_say_that_the_gm_must_rule_on_reach():
    game = scene(HERO, IN_KEEP, top=FAR)
    assert "If this is out of reach or sight" in game("turn guard1; auto")
    assert "goes 7 inches" in game("cancel; move 2; roll 3 4")
    assert "out of reach" not in scene(HERO, GUARDS)("turn guard1; auto")


def test_the_tactics_say_whom_to_move_and_towards_whom():
    said = scene(HERO, FRIEND, IN_KEEP, top=FAR)("turn guard1; auto")
    assert "Move Guard 1 up to Conan (2 dice). Move Guard 2 up to Sonja (2 dice)." in said
    assert "Move Guard 1 and 2 up to Conan (2 dice each)." in scene(HERO, IN_KEEP, top=FAR)("turn guard1; auto")
    rooted = scene(HERO, 'name = "Idol", dice = "0/3/0"', top=FAR)("turn idol; auto")
    assert "Idol attacks Conan" in rooted and "No figure moves." in rooted


def test_the_tactics_name_the_place_that_a_foe_is_bound_for():
    top = f'{FAR}\naims = [{{ by = "foes", to = "reach", zone = "Gate" }}]'
    game = scene(HERO, IN_KEEP, top=top)
    said = game("turn guard1; auto")
    assert "Move Guard 1 and 2 towards Gate (2 dice each)." in said and "up to Conan" not in said
    assert "Move Guard 1 up to Conan (2 dice). Move Guard 2 towards Gate" in game("cancel; place guard1 Gate; auto")
    runner = 'name = "Runner", dice = "3/0/0", zone = "Keep"'
    assert "Move Runner towards Gate (3 dice)." in scene(HERO, runner, top=top)("turn runner; auto")
