"""Several screens on one game."""

import os
import select
import signal

from tests.playing import CASES, Game
from tests.ssh.serving import eventually
from tests.ui.starting import until_started

WELL = CASES / "well.toml"


def test_two_seats_at_once_are_put_in_order_and_a_stale_answer_is_refused(served):
    served.start(WELL)
    gm, ana = served.join("gm", size=(120, 40)), served.join("ana", size=(120, 40))
    local = Game(table=served.table())
    gm.until("with ana")

    for number in range(10):
        gm.command(f"note G{number}")
        ana.command(f"note A{number}")
    for screen in (gm, ana):
        screen.until("G9 (gm)")
        screen.until("A9 (ana)")
    local.table.refresh()
    notes = [(entry.seat, entry.text) for entry in local.table.transcript() if entry.kind == "note"]
    assert [text for seat, text in notes if seat == "gm"] == [f"G{number}" for number in range(10)]
    assert [text for seat, text in notes if seat == "ana"] == [f"A{number}" for number in range(10)]

    ana.command("note [bold]x[/] [/] \x1b[200~\x1b]0;title\x07\x1b[201~ said")
    gm.until(" said (ana)")
    assert "[bold]x[/] [/]" in gm.screen
    assert b"\x1b]0;title" not in gm.received

    local("turn Amra; move Yard; attack Captain")
    ana.until("Amra attacks Captain")
    ana.send(":roll 1 1")
    ana.until(": roll 1 1")
    local("cancel; attack guard1")
    ana.until("Amra attacks Guard 1")
    asked = local.table.moment
    ana.send("\r")
    ana.until("The game moved on")
    assert local["pending"]["id"] == asked

    ana.process.kill()
    gm.until_gone("with ana")


def test_a_player_reacts_and_the_gm_answers_for_one_who_is_away(served):
    ana = served.start(WELL).join("ana", size=(120, 40))
    local = Game(table=served.table())
    local("place Amra Yard; interrupt Captain; attack Amra")
    ana.until("Captain attacks Amra")
    (defend,) = (choice for choice in local.seat("ana", "Amra").question.choices if choice.line.startswith("defend"))
    ana.until(f"{defend.key} {defend.label}")
    ana.send(defend.key)
    ana.until("(ana)")
    ana.process.kill()

    local("roll 20 19 vs 1 2; done")
    assert local["Amra.vigor"] == 12
    assert "*(ana)*" in local.table.markdown()


def test_the_gms_enter_waits_for_a_player_who_is_called_and_no_longer_for_one_who_has_left(served):
    ana, gm = served.start(WELL).join("ana", size=(120, 40)), served.join("gm", size=(120, 40))
    local = Game(table=served.table())
    local("place Amra Yard; interrupt Captain; attack Amra")
    gm.until("Waiting for ana (reaction).")
    gm.send("\r")
    gm.until("% takes over")
    ana.until("enter No reaction")
    eventually(lambda: ana.read(0.02) is not None and ana.emulator.title == "Your reaction")
    assert b"\a\x1b[22;2t" in ana.received and b"\x1b[22;2t" not in gm.received

    ana.send("\r")
    gm.until("enter Roll")
    eventually(lambda: ana.read(0.02) is not None and ana.emulator.title == "")
    local("undo")
    gm.until("Waiting for ana (reaction).")
    ana.process.kill()
    gm.until("enter Roll")


def test_talk_is_typed_and_shown_at_each_screen(served):
    ana, gm = served.start(WELL).join("ana", size=(120, 40)), served.join("gm", size=(120, 40))
    gm.command("handout ana Come alone.\\nBring rope.")
    ana.until("Bring rope.")
    ana.command("whisper gm I burn it")
    ana.command("say Nothing here")
    assert "ana whispers to the GM: I burn it" in gm.until("ana says: Nothing here")


def test_a_stalled_seat_holds_up_nobody_and_then_catches_up(served):
    served.start(WELL)
    ana, kit = served.join("ana"), served.join("kit", size=(1000, 300), wait="")
    served.until("kit joined")
    # The client can show nothing, since nobody reads its terminal, and each redraw is a large one.
    kit.stall()
    for _ in range(30):
        kit.send("\x0c")
    os.kill(kit.process.pid, signal.SIGSTOP)
    ana.command("note Unhindered")
    ana.until("Unhindered (ana)")
    assert served.table().transcript()[-1].text == "Unhindered"
    os.kill(kit.process.pid, signal.SIGCONT)
    # Too much for the emulator to take in good time.
    latest = b""
    while b"Unhindered" not in latest:
        assert select.select([kit.master], [], [], 30)[0], "the stalled seat never caught up"
        latest = latest[-20:] + os.read(kit.master, 65536)


def test_each_seat_has_its_own_size_colours_and_theme(served):
    served.start(WELL)
    ana = served.join("ana", "-oSetEnv=COLORTERM=truecolor")
    kit = served.join("kit", "-oSetEnv=NO_COLOR=1 LC_ALL=C", TERM="vt100")
    assert kit.received.isascii()
    assert {cell.fg for row in kit.emulator.buffer.values() for cell in row.values()} == {"default"}

    ana.resize(140, 45)
    eventually(lambda: ana.read(0.02) is not None and "q quit" in ana.emulator.display[44], lambda: ana.screen)
    assert ana.emulator.display[2].endswith("╮")

    def ground(screen):
        screen.read(0.02)
        return screen.emulator.buffer[5][1].bg

    dark = ground(ana)
    until_started(kit)
    ana.command("theme light")
    eventually(lambda: ground(ana) != dark)
    assert b"8;2;" in ana.received  # the dark theme's colours all go by number
    assert kit.read(0.2) == b""
    assert ground(served.join("ana", "-oSetEnv=COLORTERM=truecolor")) == ground(ana)


def test_watch_shows_the_players_view_and_changes_nothing(served):
    game = Game("well", path=served.save)
    game("hide Captain; secret The well is poisoned")
    watch = served.local("watch", served.save)
    game("note Dust rises")
    watch.until("Dust rises")
    for line, refusal in (("next", "only watches"), ("undo", "only watches"), ("home", "no home screen")):
        watch.command(line)
        watch.until(refusal)
        watch.send("\x03")
        watch.until_gone(refusal)
    watch.send("q")
    assert watch.ended() == 0
    assert not game.table.refresh()
    assert b"Guard" in watch.received
    assert b"Captain" not in watch.received and b"poisoned" not in watch.received
    game.table.close()
