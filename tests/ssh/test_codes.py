"""Codes, the limits on guessing them, and whose seats are whose. No server runs here."""

import asyncio
import json
import math
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from encounter_tui.cli import encounter
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.table.opening import open_game
from encounter_tui.table.seats import addresses, bookings, codes, door, groups
from encounter_tui.table.seats.guesses import Guesses
from tests.ssh.test_seating import ONE


@pytest.fixture(autouse=True)
def two_parties(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for party, hero in (("tuesday", "Amra"), ("friday", "Zu"), ("hirelings", "Porter")):
        Path(f"{party}.toml").write_text(f'heroes = ["{hero}"]')
    for name, party in (("tomb", "tuesday"), ("tower", "tuesday"), ("reef", "friday")):
        Path(f"{name}.toml").write_text(f'title = "{name}"\nparty = ["{party}", "hirelings"]')


def seat(*words):
    return CliRunner().invoke(encounter, ["seat", *words], catch_exceptions=False).output


def invite(*words):
    return json.loads(seat("invite", *words, "--json"))["code"]


def door_of(game, path=None, **how):
    with closing(open_game(game, **how)) as save:
        return door.Door(path or bookings.usual(), groups.at(save), [].append, str)


def seated(game, *path, **how):
    return [each.name for each in door_of(game, *path, **how).bookings]


def opens(at, code):
    found = at.seat_of(codes.hashed(code))
    return found and found.name


def test_a_code_has_80_bits_and_survives_being_read_out():
    made = [codes.new().replace("-", "") for _ in range(2000)]
    assert sum(math.log2(len(set(column))) for column in zip(*made, strict=True)) >= 80
    assert not set("ilou") & set("".join(made))
    assert (
        codes.hashed("01ab-cdef-ghjk-mn11") == codes.hashed("OLABCDEFGHJKMNI1") != codes.hashed("01ab-cdef-ghjk-mn12")
    )
    assert all(map(codes.resembles, ("01ab-cdef-ghjk-mn1", "abcd-efgh-jkmn", "abcdefghjkmnpqrs")))
    assert not any(map(codes.resembles, ("ana", "mary-ann-lee", "administrator", "ec2-user")))


def test_an_invitation_has_a_link_if_a_page_was_last_served_but_not_for_a_gm():
    assert "link" not in json.loads(seat("invite", "ana", "--plays", "Amra", "--json"))
    addresses.keep(site=addresses.typed_site("https://gm.example/table"))
    told = json.loads(seat("invite", "ana", "--json"))
    assert told["link"] == f"https://gm.example/table/join/{told['code']}"
    assert "https://gm.example/table/join/" in seat("invite", "ana")
    assert "/join/" not in seat("invite", "co", "--role", "gm")


def test_a_code_is_kept_only_as_a_hash_and_is_replaced_or_withdrawn():
    first = invite("ana", "--plays", "Amra")
    tomb = door_of("tomb.toml")
    assert opens(tomb, first) == "ana"
    assert first[:9] not in bookings.usual().read_text() + seat("list")
    second = invite("ANA")
    assert (opens(tomb, first), tomb.seat_of(codes.hashed(second)).plays) == (None, ("Amra",))
    assert "removed the seat" in seat("withdraw", "ana")
    assert (opens(tomb, second), seat("list")) == (None, "")

    seat("add", "kit", ONE, "--role", "spectator")
    assert opens(tomb, third := invite("kit")) == "kit"
    assert "key still works" in seat("withdraw", "kit")
    assert (opens(tomb, third), len(tomb.seats)) == (None, 1)
    with pytest.raises(Refusal, match="no code"):
        seat("withdraw", "kit")


def test_a_code_written_into_the_file_is_refused_without_being_repeated():
    code = codes.new()
    for key in ("code", "code_hash"):
        Path("seats.toml").write_text(f'[[seats]]\nname = "a"\nrole = "gm"\n{key} = "{code}"')
        with pytest.raises(Refusal, match=r"seats\.toml:4") as caught:
            bookings.read(Path("seats.toml"))
        assert code not in caught.value.message


def test_a_partys_seats_follow_it_and_no_other_group_is_admitted():
    invite("ana", "--plays", "Amra")
    assert seated("tomb.toml") == ["ana"]
    invite("zed", "--plays", "Zu")
    assert (seated("reef.toml"), seated("tower.toml"), seated("skirmish")) == (["zed"], ["ana"], [])

    with pytest.raises(Refusal, match="has a seat in the party tuesday"):
        invite("ana", "--plays", "Porter")
    other = invite("ana", "--plays", "Porter", "--party", "friday")
    assert (opens(door_of("reef.toml"), other), opens(door_of("tomb.toml"), other)) == ("ana", None)
    with pytest.raises(Refusal, match="the party tuesday and the party friday"):
        seat("remove", "ana")
    seat("remove", "ana", "--game", "tower.toml")
    seat("change", "zed", "--party", "tuesday")
    assert (seated("tomb.toml"), seated("reef.toml")) == (["zed"], ["ana"])


def test_an_old_save_does_not_admit_the_party_that_its_file_now_names():
    invite("zed", "--party", "friday")
    assert seated("tomb.toml") == []
    Path("tomb.toml").write_text('title = "tomb"\nparty = "friday"')
    assert (seated("tomb.toml"), seated("tomb.toml", new=True)) == ([], ["zed"])


def test_a_game_with_no_party_keeps_its_seats_to_itself():
    save = Path("game.save")
    invite("ana")
    assert seated("skirmish", save=save, seed=1) == seated(str(save)) == ["ana"]
    assert seated("skirmish", save=Path("other.save"), seed=1) == []
    save.unlink()
    assert seated("skirmish", save=save, seed=2**50) == []


def test_released_seats_and_a_file_that_is_named_serve_any_game():
    bookings.usual().write_text(released := f'[[seats]]\nname = "kit"\nrole = "spectator"\nkey = "{ONE}"\n')
    invite("ana", "--seats", "own.toml")
    for game in ("tomb.toml", "reef.toml"):
        assert (seated(game), seated(game, Path("own.toml"))) == (["kit"], ["ana"])
    assert bookings.usual().read_text() == released


def test_guesses_at_one_code_take_turns_and_hold_up_no_other():
    now = 0
    guesses = Guesses(lambda: now)
    waits = [guesses.turn(f"abcd-0000-0000-{number:04}") for number in range(52)]
    assert waits == [*[0] * 20, *range(1, 31), None, None]
    assert guesses.turn("wxyz-0000-0000-0000") == 0
    assert [guesses.too_many("here") for _ in range(7)] == [*[False] * 5, True, True]
    assert not guesses.too_many("there")
    now = 60
    assert (guesses.turn("abcd"), guesses.too_many("here")) == (0, False)


def test_wrong_codes_are_slowed_while_the_right_one_opens_from_the_same_address(monkeypatch):
    code, slept = invite("ana"), []
    tomb = door_of("tomb.toml")

    async def sleep(seconds):
        slept.append(seconds)

    async def knock(typed):
        slept.clear()
        try:
            return tomb.seat_of(await tomb.knock(typed, "here")).name, sum(slept)
        except Refusal as refusal:
            return refusal.code, sum(slept)

    monkeypatch.setattr(door.asyncio, "sleep", sleep)
    monkeypatch.setattr(tomb, "_guesses", Guesses(lambda: 0))
    answers = [asyncio.run(knock(typed)) for typed in (*(codes.new() for _ in range(50)), code)]
    assert answers == [*[("bad-key", 0)] * 5, *[("too-many", 2)] * 45, ("ana", 0)]


def test_an_address_is_only_a_host_and_a_port():
    assert addresses.typed("gm.example", 2222).line("CODE") == "ssh -p 2222 CODE@gm.example"
    assert addresses.typed("[::1]:22", 2222).line("CODE") == "ssh -p 22 CODE@::1"
    for text in ("a b", "a;b", "-oX", "a:0", "a:70000", "http://a"):
        with pytest.raises(Refusal, match="no address"):
            addresses.typed(text, 2222)
    assert addresses.reached_at("0.0.0.0", 1).host == next(iter(addresses.own())) != "127.0.0.1"


def test_codes_need_no_ssh_library():
    script = (
        "import sys, encounter_tui.table.seats.door, encounter_tui.ui.hosting.panel\nprint('asyncssh' in sys.modules)"
    )
    root = Path(__file__).parents[2]
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=root).stdout == "False\n"
