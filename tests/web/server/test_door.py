"""Who gets in, what stands for their code, and what every reply carries."""

import re
import socket
from urllib.parse import urljoin

import pytest

from encounter_tui.store import folders
from encounter_tui.table.seats import bookings, codes
from encounter_tui.web import files
from tests.playing import CASES
from tests.ssh.serving import eventually

WELL = CASES / "well.toml"
SAY = '{"do": "say", "text": "Hail"}'


def statuses(client, **headers):
    """Of each kind of route."""
    replies = [client.ask(path, **headers) for path in ("/", "/static/main.js", "/export")]
    return {
        reply.status for reply in (*replies, client.ask("/answer", SAY, **headers), client.open("/events", **headers))
    }


def test_without_a_seat_no_route_gives_a_byte_of_the_game(served):
    ana = served.start(WELL).join("ana", "Amra")
    ((name, value),) = ana.cookies.items()
    code = served.invite("ben", "Yasmé").rpartition("/")[2]
    stranger, bodies = served.client(), set()
    # Neither a code nor what the seats file has of it is a cookie.
    for cookie in ("", "0" * 64, value[:-1], "é", code, served.booking("ana").code_hash):
        stranger.cookies = {name: cookie} if cookie else {}
        assert statuses(stranger) == {401}
    for path in (*files.by_path(), "/events", "/export", "/answer", "/join", "/nothing", "/static/../game.save"):
        for method in ("GET", "POST", "OPTIONS"):
            bodies.add(((reply := stranger.ask(path, method=method)).status, reply.body))
    ((status, body),) = bodies
    assert status == 401
    assert b"has no seat here" in body
    assert not re.search(rb"Amra|Well|ana\b", body + stranger.ask("/", Accept="text/html").body)
    assert "Hail" not in served.table().markdown()
    assert statuses(ana) == {200}
    assert {ana.ask(path).status for path in ("/static/../game.save", "/static/%2e%2e/files.py", "/static/")} == {404}


def test_the_code_leaves_the_address_for_a_cookie_and_is_written_nowhere(served, own_folders):
    link, ana = served.start(WELL).invite("ana", "Amra"), served.client()
    code = link.rpartition("/")[2]
    reply = ana.follow(link)
    assert (reply.status, urljoin(link, reply.getheader("Location")), reply.body) == (303, f"{served.url}/", b"")
    flags = reply.getheader("Set-Cookie").lower().split("; ")
    assert {"httponly", "samesite=lax", "path=/"} <= set(flags)
    assert "secure" not in flags
    assert ana.events().until()["seat"] == {"name": "ana", "role": "player"}
    assert served.client().ask(f"/join/{code.upper().replace('-', '')}").status == 303

    (cookie,) = ana.cookies.values()
    assert served.client().ask(f"/join/{cookie}").status == 401
    assert (folders.data() / "web" / "cookie_key").stat().st_mode & 0o077 == 0
    paths = [path for folder in (served.save.parent, own_folders) for path in folder.rglob("*") if path.is_file()]
    kept = b"".join([(served.said + str(reply.headers)).encode(), *(path.read_bytes() for path in paths)])
    assert code.replace("-", "")[:12].encode() not in kept.lower().replace(b"-", b"")


def test_wrong_codes_are_told_so_and_never_keep_out_a_right_one(served):
    link, client = served.start(WELL).invite("ana", "Amra"), served.client()
    replies = [client.ask(f"/join/{wrong}") for wrong in ("%3Cb%3E", "%00%ff", "x" * 4000, codes.new(), codes.new())]
    assert {(reply.status, b"opens no seat here" in reply.body) for reply in replies} == {(401, True)}
    assert 429 in (client.ask(f"/join/{codes.new()}").status for _ in range(5))
    assert client.cookies == {}
    assert "Turned away 127.0.0.1" in served.said
    assert client.follow(link).status == 303


def test_a_gms_seat_and_another_games_seat_open_no_page(served):
    client = served.start(WELL).client()
    reply = client.follow(served.invite("co", role="gm"))
    assert (reply.status, b"only in a terminal" in reply.body) == (401, True)
    _, code = bookings.invite(served.seats, None, name="zu", role="spectator", group="/elsewhere.toml")
    assert (client.ask(f"/join/{code}").status, client.cookies) == (401, {})


@pytest.mark.parametrize("change", ["withdrawn", "replaced", "made a GM's"])
def test_a_visit_ends_with_its_code_and_hears_nothing_more(served, change):
    ana, kit = served.start(WELL).join("ana", "Amra"), served.join("kit", role="spectator")
    events, others, gm = ana.events(), kit.events(), served.table()
    events.until()
    if change == "withdrawn":
        served.withdraw("ana")
    elif change == "replaced":
        served.invite("ana", "Amra")
    else:
        text = served.seats.read_text().replace('role = "player"', 'role = "gm"').replace('plays = ["Amra"]', "")
        served.seats.with_suffix(".new").write_text(text)
        served.seats.with_suffix(".new").replace(served.seats)
    gm.submit("note Afterwards")
    assert statuses(ana) == {401}
    heard = list(events)
    assert "Afterwards" not in repr(heard)
    assert heard[-1][0] == "ended"
    assert ("only in a terminal" if change == "made a GM's" else "withdrawn or replaced") in heard[-1][1]
    others.until("Afterwards")
    eventually(lambda: "ana left" in served.said)


def test_another_name_or_another_sites_page_is_refused_even_with_a_seat(served):
    ana, port = served.start(WELL).join("ana", "Amra"), served.port
    for host in ("other.example", f"other.example:{port}", f"127.0.0.1.other.example:{port}", "localhost@x", ""):
        assert statuses(ana, Host=host) == {421}, host
    for origin in ("http://other.example", "null", f"http://127.0.0.1:{port + 1}", f"https://127.0.0.1:{port}"):
        assert statuses(ana, Origin=origin) == {403}, origin
    for site in ("cross-site", "same-site"):
        assert statuses(ana, Sec_Fetch_Site=site, Sec_Fetch_Dest="iframe") == {403}
    assert ana.ask("/answer", SAY, Content_Type="text/plain").status == 415
    assert ana.ask("/answer").status == 405
    assert served.client().follow(served.invite("kit", role="spectator"), Host="other.example").status == 421
    assert "Hail" not in served.table().markdown()

    assert ana.ask("/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").status == 200  # a link in a chat
    for host in (f"localhost:{port}", f"[::1]:{port}", socket.gethostname()):
        assert statuses(ana, Host=host, Origin=f"http://{host.lower()}") == {200}, host


def test_every_reply_has_a_strict_policy_and_the_page_needs_nothing_from_elsewhere(served):
    ana, stranger = served.start(WELL).join("ana", "Amra"), served.client()
    page = {path: ana.ask(path) for path in files.by_path()}
    private = [ana.ask("/export"), ana.ask("/answer", SAY), ana.open("/events"), ana.ask("/nothing")]
    private += [stranger.ask("/", Accept="text/html"), stranger.follow(served.invite("kit", role="spectator"))]
    for reply in (*page.values(), *private):
        policy = dict(rule.split(" ", 1) for rule in reply.getheader("Content-Security-Policy").split("; "))
        assert set(policy.values()) == {"'self'", "'none'"}
        assert {policy[name] for name in ("default-src", "base-uri", "form-action", "frame-ancestors")} == {"'none'"}
        assert reply.getheader("X-Content-Type-Options") == "nosniff"
        assert reply.getheader("Access-Control-Allow-Origin") is None
    assert all("no-store" in reply.getheader("Cache-Control") for reply in private)

    for path, reply in page.items():
        assert reply.status == 200
        assert not re.search(rb"https?://(?!www\.w3\.org/2000/svg)", reply.body), path
        for needed in re.findall(r'(?:href=|src=|from )"([\w./]+\.(?:js|css|svg))"', reply.body.decode()):
            assert path == "/static/index.html" or urljoin(path, needed) in page
    assert ana.ask("/", If_None_Match=page["/"].getheader("ETag")).status == 304
