"""Hosting from inside the game. tests/ssh/test_invited.py does it with a real server."""

import re

import pytest

from encounter_tui.table.seats import addresses, bookings, codes
from encounter_tui.ui.hosting import serving
from tests.playing import Game
from tests.ui.tables import YARD


@pytest.fixture(autouse=True)
def servers(monkeypatch):
    """Those that were started. None of them listens."""
    started = []

    class Hosted:
        running, failed = True, False

        def __init__(self, save, host, port):
            self.host, self.port = host, port
            started.append(self)

        def said(self):
            return ["The host key is damaged."] if self.failed else []

        def stop(self):
            self.running = False

    monkeypatch.setattr(serving, "Hosted", Hosted)
    monkeypatch.setattr(addresses, "own", lambda: {"192.0.2.7": "on eth0", "den": "this machine's name"})
    return started


@pytest.fixture
def gm(sit, tmp_path):
    return sit(Game(YARD, path=tmp_path / "yard.save"))


def lines_on(screen):
    return re.findall(r"ssh -p \d+ \S+@\S+", screen)


def opened_by(line):
    seat = bookings.by_proof(bookings.read(bookings.usual())).get(codes.hashed(re.search(r"(\S+)@", line)[1]))
    return seat and (seat.name, seat.role, *seat.plays)


def test_three_keys_give_every_hero_a_line(gm, servers):
    amra, bran = lines_on(gm("@11"))
    assert [server.host for server in servers] == ["0.0.0.0"]
    assert re.fullmatch(r"ssh -p 2222 (\w{4}-){3}\w{4}@192\.0\.2\.7", amra)
    assert (opened_by(amra), opened_by(bran)) == (("Amra", "player", "Amra"), ("Bran", "player", "Bran"))
    gm("2")
    assert gm.app.clipboard == bran
    gm("c")
    assert lines_on(gm.app.clipboard) == [amra, bran]
    assert "hosting" in gm("<enter>").split("\n")[0]
    assert gm.commands == []


def test_heroes_are_given_out_and_a_code_is_replaced_and_withdrawn(gm):
    assert "Start hosting first" in gm(":invite ana amra, br<enter>")
    (ana,) = lines_on(gm("2"))
    assert (gm.app.clipboard, opened_by(ana)) == (ana, ("ana", "player", "Amra", "Bran"))
    assert ana.endswith("@127.0.0.1")
    (kit,) = lines_on(gm("<enter>:invite kit spectator<enter>"))
    assert "takes them from ana" in gm("<enter>@kit<enter>1")
    gm("2")
    assert (opened_by(ana), opened_by(kit)) == (("ana", "player", "Amra"), ("kit", "player", "Bran"))
    assert lines_on(gm("<escape>ana<enter>show<enter>")) == [ana]
    (new,) = lines_on(gm("<escape>ana<enter>replace<enter>"))
    assert (opened_by(ana), opened_by(new)) == (None, ("ana", "player", "Amra"))
    assert "Withdrew" in gm("<escape>ana<enter>withdraw<enter>")
    assert opened_by(new) is None


def test_a_hero_whose_name_has_a_comma_is_one_hero(sit, tmp_path):
    gm = sit(Game('title = "x"\nheroes = ["Ulf, son of Ulf", "Ulfa"]', path=tmp_path / "x.save"))
    (line,) = lines_on(gm(":invite ana Ulf, son of Ulf<enter>2"))
    assert opened_by(line) == ("ana", "player", "Ulf, son of Ulf")


def test_an_outside_address_is_remembered_but_not_for_this_machine_only(gm, sit, tmp_path):
    gm("@1address<enter>a;b<enter>")
    assert "is no address" in gm.words
    gm("<ctrl+u>gm.example:4022<enter>")
    later = sit(Game(YARD, path=tmp_path / "later.save"))
    assert re.fullmatch(r"ssh -p 4022 \S+@gm\.example", lines_on(later("@11"))[0])
    assert lines_on(later("<enter>:host local<enter><escape>:invite kit<enter>"))[0].endswith("@127.0.0.1")


def test_another_games_seats_stay_out_until_they_are_brought(gm, sit, tmp_path):
    (ana,) = lines_on(gm(":invite ana Amra<enter>2"))
    later = sit(Game(YARD, path=tmp_path / "later.save"))
    assert "ana" not in later("@")
    assert "plays Amra" in later("bring<enter>1")
    assert opened_by(ana) == ("ana", "player", "Amra")
    assert "plays Amra" not in gm("<enter>@")


def test_hosting_ends_with_the_game_and_the_gm_hears_if_it_ends_by_itself(gm, servers):
    assert "Hosting has stopped" in gm("@2stop<enter>")
    gm("@2<escape>")
    servers[1].running, servers[1].failed = False, True
    gm.until("Hosting has stopped. The host key is damaged.")
    gm("@2<escape>:home<enter>")
    assert [server.running for server in servers] == [False] * 3


@pytest.mark.parametrize("role", ["gm", "player"])
def test_no_remote_seat_may_host_or_invite(sit, tmp_path, servers, role):
    seat = sit(Game(YARD, path=tmp_path / "yard.save").seat("ana", role=role))
    for keys in ("@", ":host others<enter>", "<escape>:invite me gm<enter>"):
        seat(keys)
        assert "Only the GM can host" in seat.words
    assert (servers, bookings.read(bookings.usual())) == ([], ())
