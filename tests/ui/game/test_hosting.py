"""Hosting from inside the game. tests/ssh/test_invited.py does it with a real server."""

import re

import pytest
import segno

from encounter_tui.table.seats import addresses, bookings, codes
from encounter_tui.ui.hosting import serving
from encounter_tui.ui.look.themes import INK, PAPER
from tests.playing import Game
from tests.ui.tables import YARD


@pytest.fixture(autouse=True)
def servers(monkeypatch):
    """Those that were started. None of them listens."""
    started = []

    class Hosted:
        running, failed = True, False

        def __init__(self, save, host, port, web_port, web_url, hook):
            self.host, self.port, self.web_port, self.web_url = host, port, web_port, web_url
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


def test_a_game_keeps_its_ports_and_the_gm_is_told_when_they_change(sit, servers, tmp_path, monkeypatch):
    usual, busy = serving.Hosted, {8222}

    def hosted(save, host, port, web_port, *rest):
        return usual(save, host, port, web_port + (web_port in busy), *rest)

    def evening(name="yard"):
        app = sit(games[name])
        app(":host local<enter>")
        return app

    games = {name: Game(YARD, path=tmp_path / f"{name}.save") for name in ("yard", "other")}
    monkeypatch.setattr(serving, "Hosted", hosted)
    first = evening()
    assert "Port 8222 is in use, so the page has 8223." in first.words and "changed" not in first.words
    first("1")
    busy.clear()
    assert "changed" not in evening().words and servers[-1].web_port == 8223
    evening("other")
    assert servers[-1].web_port == 8222
    busy.add(8223)
    last = evening()
    told = "Links have changed: players must put http://127.0.0.1:8224 in place of http://127.0.0.1:8223."
    assert told in last.words and "Lines have changed" not in last.words
    last("<down><escape>:invite cy<enter>")
    assert told in last.words


def lines_on(screen):
    return re.findall(r"ssh -p \d+ \S+@\S+", screen)


def opened_by(line):
    seat = bookings.by_proof(bookings.read(bookings.usual())).get(codes.hashed(re.search(r"(\S+)@", line)[1]))
    return seat and (seat.name, seat.role, *seat.plays)


def test_four_keys_give_every_hero_a_line(gm, servers):
    amra, bran = lines_on(gm("@1y1"))
    assert [server.host for server in servers] == ["0.0.0.0"]
    assert re.fullmatch(r"ssh -p 2222 (\w{4}-){3}\w{4}@192\.0\.2\.7", amra)
    assert (opened_by(amra), opened_by(bran)) == (("Amra", "player", "Amra"), ("Bran", "player", "Bran"))
    gm("2")
    assert gm.app.clipboard == bran
    gm("c")
    assert lines_on(gm.app.clipboard) == [amra, bran]
    assert "hosting" in gm("<enter>").split("\n")[0]
    assert gm.commands == []


@pytest.mark.parametrize("opening", ["@", ":host<enter>", ":invite<enter>", ":invite ana Amra<enter>"])
def test_only_a_yes_opens_the_table_to_the_network(gm, servers, opening):
    gm(f"{opening}<enter><enter>112 <enter>")
    assert "Anyone on any network that this machine is on can then reach ports 2222 (SSH) and 8222" in gm.words
    assert "Press y to open the table" in gm.words
    assert "Host for others" in gm("<escape>")
    assert "Host for others" in gm("1n")
    assert servers == []
    gm("1y")
    assert [server.host for server in servers] == ["0.0.0.0"]


def test_hosting_for_this_machine_goes_on_until_a_yes_widens_it(gm, servers):
    gm("@2host for others<enter><enter>")
    assert [(server.host, server.running) for server in servers] == [("127.0.0.1", True)]
    assert "Your whole network can reach port 2222" in gm("y")


def test_the_panel_switches_app_dice_only(gm):
    assert "off, for the players" in gm("@")
    assert "on, for the players" in gm("5")
    assert "off, for the players" in gm("5")
    assert gm.commands == ["option app-dice-only true", "option app-dice-only false"]


def link_on(screen):
    return re.search(r"https?://\S+/join/\S+", screen)[0]


def scanned(seat, *, halves=True):
    """The dark modules on the screen, without the light margin that must be all round them."""
    rows = []
    for line in seat.app.canvas.frame:
        if cells := [(role == INK, sign) for text, role in line if role in (INK, PAPER) for sign in text]:
            upper = [dark for dark, _ in cells]
            rows += [upper, [dark != (sign == "▄") for dark, sign in cells]] if halves else [upper[::2]]
    margin = next(at for at, row in enumerate(rows) if any(row))
    inner = [row[margin:-margin] for row in rows[margin : len(rows[0]) - margin]]
    assert margin and sum(map(sum, inner)) == sum(map(sum, rows))
    return inner


def modules_of(link):
    return [list(map(bool, row)) for row in segno.make_qr(link, error="l").matrix]


def test_each_players_link_is_a_qr_code_that_fits_the_smallest_screen(gm):
    for line in lines_on(gm("@1y1")):
        link = link_on(gm("<down>" if "Scan to join" in gm.screen else "p"))
        assert link == f"http://192.0.2.7:8222/join/{re.search(r'([^ ]+)@', line)[1]}"
        assert scanned(gm) == modules_of(link)
    assert "Bare HTTP is for a network that you trust" in re.sub("[▄ \n]+", " ", gm.screen)
    gm("c")
    assert gm.app.clipboard == link
    assert link_on(gm("<enter>@qr<enter>2")) == link


def test_an_ascii_screen_draws_the_code_in_spaces_or_says_how_much_room_it_needs(sit, tmp_path, monkeypatch):
    monkeypatch.setenv("ENCOUNTER_ASCII", "1")
    gm = sit(Game(YARD, path=tmp_path / "yard.save"))
    link = link_on(gm("@1y1p"))
    assert "The QR code needs 62 columns and 33 rows" in gm.words
    assert gm.resize(100, 33).isascii()
    assert scanned(gm, halves=False) == modules_of(link)
    gm.resize(80, 24)
    gm("b")
    assert scanned(gm) == modules_of(link)


def test_the_shared_display_is_a_spectator_and_a_second_gm_gets_no_link(gm):
    code = link_on(gm("@2shared<enter>")).rpartition("/")[2]
    assert opened_by(f"{code}@") == ("display", "spectator")
    assert "phones" not in gm("<enter>:invite co gm<enter>")
    assert "/join/" not in gm("p")


def test_a_proxys_address_goes_to_the_server_and_into_the_links(gm, servers):
    gm("@2address<enter>https://gm.example/table/<enter>")
    assert [(server.running, server.web_url) for server in servers] == [(False, ""), (True, "https://gm.example/table")]
    assert link_on(gm("1p")).startswith("https://gm.example/table/join/")
    assert "Bare HTTP" not in gm.words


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
    gm("@1yaddress<enter>a;b<enter>")
    assert "is no address" in gm.words
    gm("<ctrl+u>gm.example:4022<enter>")
    later = sit(Game(YARD, path=tmp_path / "later.save"))
    assert re.fullmatch(r"ssh -p 4022 \S+@gm\.example", lines_on(later("@1y1"))[0])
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


def test_where_ssh_cannot_be_served_hosting_offers_links_alone(gm, servers, monkeypatch):
    monkeypatch.setattr("encounter_tui.machine.SERVES_SSH", False)
    assert "Windows cannot serve SSH" in gm(":host others 9000<enter>")
    assert (servers[0].web_port, addresses.kept().latest) == (9000, None)
    assert "http://192.0.2.7:9000/join/" in gm("1")
    assert not lines_on(gm.screen + gm("<escape>"))
    assert "A second GM joins by SSH" in gm("<escape>:invite Kit gm<enter>")
    assert [seat.name for seat in bookings.read(bookings.usual())] == ["Amra", "Bran"]
