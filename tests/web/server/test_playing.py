"""Taps and views, over real connections to one save."""

import json
from concurrent.futures import ThreadPoolExecutor

from tests.playing import CASES, Game
from tests.ssh.serving import eventually

WELL = CASES / "well.toml"


def take(line, view, **more):
    return {"do": "take", "line": line, "moment": view["moment"], **more}


def commands(gm):
    gm.table.refresh()
    return [saved.move.command for saved in gm.table.save.standing()]


def test_a_move_is_pushed_to_every_page_and_the_gm_sees_who_is_there(served):
    ana, kit = served.start(WELL).join("ana", "Amra"), served.join("kit", role="spectator")
    mine, theirs, gm = ana.events(), kit.events(), served.table()
    gm.submit("turn Amra")
    view = mine.until("Your turn")
    assert ana.answer(take("move Yard", view))["done"]
    shown = theirs.until("moves")
    assert (shown["call"], shown["choices"], shown["heroes"]) == ("", [], [])
    assert sorted(gm.company()) == ["ana", "kit"]
    theirs.close()
    eventually(lambda: gm.company() == ["ana"], gm.company)


def test_a_tap_that_arrives_many_times_at_once_is_carried_out_once(served):
    ana, gm = served.start(WELL).join("ana", "Amra"), Game(table=served.table())
    view = ana.events().until()
    before = len(commands(gm))
    for tap in (take("note Once", view, id="a"), {"do": "say", "text": "Hail", "id": "b"}):
        with ThreadPoolExecutor(4) as thumbs:
            first, *again = thumbs.map(ana.answer, [tap] * 4)
        assert first["done"] and again == [first] * 3
    assert len(commands(gm)) == before + 1
    story = json.dumps(ana.answer({"do": "story", "most": 99}))
    assert (story.count("Once"), story.count("Hail")) == (1, 1)


def test_a_second_tap_or_a_late_one_is_stale(served):
    ana, gm = served.start(WELL).join("ana", "Amra"), Game(table=served.table())
    gm("turn Amra; move Yard; test Amra athletics D1")
    events = ana.events()
    view = events.until()
    assert ana.answer(take("roll 3 4", view, id="a"))["done"]
    done = commands(gm)
    assert ana.answer(take("roll 3 4", view, id="b"))["code"] == "stale"
    assert commands(gm) == done

    assert ana.answer(take("note Mine", view))["done"]
    view = events.until("Mine")
    gm("note The GM's")
    events.until("The GM's")
    assert ana.answer({"do": "undo", "moment": view["moment"], "last": view["story"][-1][1]})["code"] == "stale"
    assert len(commands(gm)) == len(done) + 2


def test_a_page_comes_back_mid_roll_even_to_a_server_that_was_killed(served):
    ana, gm = served.start(WELL).join("ana", "Amra"), Game(table=served.table())
    gm("turn Amra; test Amra athletics D1")
    view = (events := ana.events()).until()
    assert view["dice"]["stem"] == "roll"
    events.close()
    eventually(lambda: "ana left" in served.said)
    assert ana.events().until() == view
    served.process.kill()
    served.stop()
    served.start(WELL)
    assert ana.events().until() == view
    assert ana.answer(take("roll 3 4", view))["done"]
    assert "roll 3 4" in commands(gm)


def test_a_seat_does_only_what_its_role_allows(served, tmp_path):
    ana, kit = served.start(WELL).join("ana", "Amra"), served.join("kit", role="spectator")
    gm = Game(table=served.table())
    gm("turn Yasmé")
    view = ana.events().until()
    before, leak = commands(gm), tmp_path / "leak.md"
    for line in ("move Yard", "force move Yard", "doom 0", "hurt Captain 5", "undo", f"export {leak}", "host others"):
        for seat in (ana, kit):
            assert seat.answer(take(line, view))["code"] != "internal", line
            assert "done" not in seat.answer(take("state", view, first=line)), line
    assert "refused" in kit.answer(take("note Mine", view))
    assert (commands(gm), leak.exists()) == (before, False)


def test_the_export_is_the_players_own_and_a_whisper_reaches_only_its_two(served):
    served.start(WELL)
    ana, ben, kit = served.join("ana", "Amra"), served.join("ben", "Yasmé"), served.join("kit", role="spectator")
    pages = [seat.events() for seat in (ana, ben, kit)]
    for events in pages:
        events.until()
    assert ana.answer({"do": "say", "to": "ben", "text": "Plugh"})["done"]
    assert ana.answer({"do": "say", "text": "Hail\n\nevent: ended"})["code"] == "bad-text"
    assert ana.answer({"do": "say", "text": "<b>Hail</b>"})["done"]
    assert ["Plugh" in json.dumps(events.until("<b>Hail</b>")) for events in pages] == [True, True, False]
    served.table().submit("note Dawn breaks")
    reply = kit.ask("/export")
    assert reply.getheader("Content-Disposition") == 'attachment; filename="story.md"'
    assert reply.getheader("Content-Type") == "text/markdown; charset=utf-8"
    assert b"Ambush at the Well" in reply.body and b"Dawn breaks" in reply.body
    assert b"Plugh" not in reply.body


def test_a_page_plays_a_game_that_is_served_with_no_gm(served):
    ana = served.start("skirmish", "--no-gm").join("ana", "Brenna")
    mine = ana.events()
    view = mine.until("There is no GM")
    assert ana.answer(take(view["default"]["line"], view))["done"]
    assert "Hill bowman" not in json.dumps(mine.until("Brenna's turn"))
