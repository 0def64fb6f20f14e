"""Each limit that docs/ssh.md states, made small enough to reach."""

import json
import socket
from contextlib import suppress

from encounter_tui.web.limits import Limits
from tests.playing import CASES
from tests.ssh.serving import eventually

WELL = CASES / "well.toml"


def line_to(served, sent=b""):
    line = served.enter_context(socket.create_connection(("127.0.0.1", served.port), timeout=30))
    line.sendall(sent)
    return line


def last_words(line):
    """Waits for the server to hang up."""
    heard = b""
    with suppress(ConnectionError):
        while part := line.recv(65536):
            heard += part
    return heard


def head(client, *more):
    (cookie,) = map("=".join, client.cookies.items())
    lines = ("POST /answer HTTP/1.1", "Host: localhost", f"Cookie: {cookie}", "Content-Type: application/json", *more)
    return "\r\n".join((*lines, "", "")).encode()


def test_a_request_that_is_too_long_is_refused_without_waiting_for_the_rest(served):
    ana, most = served.start(WELL, request_seconds=600).join("ana", "Amra"), Limits.body_bytes
    assert ana.ask("/answer", '{"do": "seats"}'.ljust(most)).status == 200
    said = last_words(line_to(served, head(ana, f"Content-Length: {most + 1}")))
    assert said.startswith(b"HTTP/1.1 413") and b"up to 32,768 bytes" in said
    chunk = b"%x\r\n%b\r\n" % (most + 1, b" " * (most + 1))
    assert last_words(line_to(served, head(ana, "Transfer-Encoding: chunked") + chunk)).startswith(b"HTTP/1.1 413")
    endless = b"GET / HTTP/1.1\r\nLong: " + b"x" * Limits.head_bytes
    assert last_words(line_to(served, endless)).startswith(b"HTTP/1.1 400")
    assert ana.ask("/", Long="x" * Limits.head_bytes).status in (400, 431)  # by whether it came in parts


def test_what_is_no_answer_is_told_so_and_changes_nothing(served):
    ana = served.start(WELL).join("ana", "Amra")
    moment = ana.events().until()["moment"]
    before = served.table().markdown()
    for body in ("", "[]", "{", b'{"do": "\xff"}', '{"do": "say", "text": "\\ud800"}', '{"a":' + "[" * 20_000):
        assert ana.ask("/answer", body).status == 400, body[:20]
    for tap in ({}, {"do": "burn"}, {"do": "take", "line": 3}, {"do": "story", "most": 10**30}):
        assert "cannot be read" in ana.answer(tap)["refused"]
    for line in ("", "\0", '"', "note " + "x" * 5000):
        assert ana.answer({"do": "take", "line": line, "moment": moment})["code"] != "internal"
    assert last_words(line_to(served, b"\x16\x03\x01 no HTTP\r\n\r\n")).startswith(b"HTTP/1.1 400")
    assert served.table().markdown() == before


def test_one_seats_haste_is_refused_and_slows_nobody_else(served):
    served.start(WELL, burst=4, per_second=0.001)
    ana, ben, stranger = served.join("ana", "Amra"), served.join("ben", "Yasmé"), served.client()
    assert [ana.ask("/").status for _ in range(5)] == [200] * 4 + [429]
    assert [stranger.ask("/").status for _ in range(5)] == [401] * 4 + [429]
    assert ana.ask("/").getheader("Retry-After") == "1"
    assert ben.ask("/").status == served.join("kit", role="spectator").ask("/").status == 200


def test_a_full_table_refuses_a_page_and_a_seat_loses_its_oldest(served):
    served.start(WELL, pages=3, per_seat=2)
    ana, ben, kit = served.join("ana", "Amra"), served.join("ben", "Yasmé"), served.join("kit", role="spectator")
    first, second, bens = ana.events(), ana.events(), ben.events()
    full = kit.ask("/events")
    assert (full.status, json.loads(full.body)) == (
        503,
        {"error": "The table is full: it takes up to 3 pages at once."},
    )
    third = ana.events()
    assert "up to 2 pages" in first.until(event="ended")
    served.table().submit("note Still here")
    for events in (second, third, bens):
        events.until("Still here")
    bens.close()
    eventually(lambda: "ben left" in served.said)
    kit.events().until("Still here")


def test_idle_connections_make_way_for_a_player(served):
    ana = served.start(WELL, connections=3, request_seconds=600).join("ana", "Amra")
    events = ana.events()
    idle = [line_to(served) for _ in range(6)]
    assert [last_words(line) for line in idle[:3]] == [b""] * 3
    assert ana.answer({"do": "say", "text": "Let in"})["done"]
    events.until("Let in")


def test_a_slow_request_is_dropped_but_an_open_page_is_not(served):
    ana = served.start(WELL, request_seconds=2, beat_seconds=1).join("ana", "Amra")
    events = ana.events()
    slow = [line_to(served, sent) for sent in (b"", b"GET / HT", head(ana, "Content-Length: 9") + b"{")]
    assert [last_words(line) for line in slow] == [b""] * 3
    events.until(event="beat")
    served.table().submit("note Still here")
    assert any("Still here" in data for _, data in events)
