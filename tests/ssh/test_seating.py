"""The seats file, and the commands that edit it."""

import stat
import textwrap

import asyncssh
import pytest
from click.testing import CliRunner

from encounter_tui.cli import encounter
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.ssh import keys
from encounter_tui.store import folders
from encounter_tui.table.seats import bookings

PRIVATE = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(3)]
ONE, TWO, THREE = (key.export_public_key().decode().strip() for key in PRIVATE)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "seats.toml"


@pytest.fixture
def seat(path):
    def run(*words, typed=None):
        words = ["seat", *map(str, words), "--seats", str(path)]
        return CliRunner().invoke(encounter, words, input=typed, catch_exceptions=False).output

    return run


def test_a_key_is_taken_as_text_from_a_file_or_from_a_pipe(seat, path, tmp_path):
    (tmp_path / "a key.pub").write_text(f"{TWO} ben@laptop\r\n")
    assert seat("add", "ana", *ONE.split(), "--plays", "Amra", "--plays", "Zu") == "Added ana (plays Amra and Zu).\n"
    seat("add", "ben", tmp_path / "a key.pub", "--role", "gm")
    seat("add", "kit", "-", "--role", "spectator", typed=THREE)
    seats = bookings.by_proof(bookings.read(path))
    assert [seats[key.public_data] for key in PRIVATE] == [
        Seat(name="ana", role="player", plays=("Amra", "Zu"), remote=True),
        Seat(name="ben", role="gm", remote=True),
        Seat(name="kit", role="spectator", remote=True),
    ]
    assert f"ben (gm)  {PRIVATE[1].get_fingerprint()}" in seat("list")


def test_one_seat_may_have_a_key_for_each_device(seat, path):
    seat("add", "ana", "-", "--plays", "Amra", typed=f"{ONE}\n{TWO}\n")
    assert [seat.name for seat in bookings.by_proof(bookings.read(path)).values()] == ["ana", "ana"]


def as_puttygen_saves(key, comment='Comment: "rsa-key-20250101"'):
    body = textwrap.wrap(key.split()[1], 64)
    return "\r\n".join(["---- BEGIN SSH2 PUBLIC KEY ----", comment, *body, "---- END SSH2 PUBLIC KEY ----", ""])


def test_a_key_is_taken_as_puttygen_saves_it(seat, path, tmp_path):
    (tmp_path / "ana").write_bytes((as_puttygen_saves(ONE) + as_puttygen_saves(TWO, "Comment: a\\\r\nb: c")).encode())
    seat("add", "ana", tmp_path / "ana", "--role", "gm")
    seat("add", "ben", "-", "--role", "gm", typed=" ".join(as_puttygen_saves(THREE).split()))
    assert [each.key for each in bookings.read(path)] == [(ONE, TWO), (THREE,)]
    path.write_text(f"[[seats]]\nname = 'ana'\nrole = 'gm'\nkey = '''\n{as_puttygen_saves(TWO)}'''")
    assert bookings.read(path)[0].key == (TWO,)
    for text, cause in (
        (as_puttygen_saves(ONE)[:90], "cut short"),
        (as_puttygen_saves(ONE[:-8]), "cut short"),
        ("PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none", "private key"),
    ):
        with pytest.raises(Refusal, match=cause):
            seat("add", "kit", "-", "--role", "gm", typed=text)


def test_and_with_the_no_break_spaces_of_a_mail(seat, path):
    seat("add", "ana", "-", "--role", "gm", typed=as_puttygen_saves(ONE).replace(" ", "\xa0"))
    assert bookings.read(path)[0].key == (ONE,)


def test_editing_keeps_the_comments(seat, path):
    path.write_text(
        f'# Tuesdays\n[[seats]]\nname = "ana"\nrole = "player"\n# hers\nplays = [\n  "Amra",\n]\nkey = "{ONE}"\n\n'
        f'# visits\n[[seats]]\nname = "kit"  # my niece\nrole = "spectator"\nkey = "{TWO}"'
    )
    seat("add", "ben", THREE, "--role", "spectator")
    assert seat("remove", "ANA") == "Removed ana (plays Amra).\n"
    assert seat("change", "ben", "--plays", "Zu") == "Changed ben (plays Zu).\n"
    assert [str(each) for each in bookings.read(path)] == ["kit (spectator)", "ben (plays Zu)"]
    assert all(comment in path.read_text() for comment in ("# Tuesdays", "# visits", "# my niece"))


def test_seats_written_inline_can_be_edited_too(seat, path):
    path.write_text(f'seats = [{{ name = "ana", role = "gm", key = "{ONE}" }}]')
    seat("add", "kit", TWO, "--role", "spectator")
    seat("change", "ana", "--key", THREE)
    assert [(str(each), each.key) for each in bookings.read(path)] == [
        ("ana (gm)", (THREE,)),
        ("kit (spectator)", (TWO,)),
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("add", "Ana", TWO, "--role", "gm"), 'a seat named "ana" already'),
        (("add", "ben", f"{ONE} other comment", "--role", "gm"), "This key is ana's already"),
        (("add", "ben", ONE[:40], "--role", "gm"), "not a public key"),
        (("add", "ben", "--role", "gm", "--key-file"), "private key"),
        (("add", "ben", "nowhere.pub", "--role", "gm"), "nowhere.pub: .*No such file"),
        (("add", "b\x1bn", TWO, "--role", "gm"), "control character"),
        (("add", "ben", TWO, "--role", "spectator", "--plays", "Zu"), "plays nobody"),
        (("remove", "anna"), 'Did you mean "ana"'),
    ],
)
def test_a_bad_seat_is_refused_and_the_file_is_left(seat, path, tmp_path, words, cause):
    seat("add", "ana", ONE, "--plays", "Amra")
    before, private = path.read_text(), tmp_path / "id_ed25519"
    PRIVATE[1].write_private_key(private)
    with pytest.raises(Refusal, match=cause):
        seat(*(private if word == "--key-file" else word for word in words))
    assert path.read_text() == before


def test_a_seat_is_never_given_a_role_by_default(seat, path):
    assert "--plays HERO" in seat("add", "ana", ONE)
    assert not path.exists()


def test_every_problem_in_the_file_is_given_with_its_line(path):
    path.write_text(f'[[seats]]\nname = "a"\nrole = "plyer"\nkey = "{ONE}"\n[[seats]]\nname = "b"\nkey = "ssh-rsa x"\n')
    with pytest.raises(Refusal) as caught:
        bookings.read(path)
    assert [line.removeprefix(f"{path}:")[:29] for line in caught.value.lines] == [
        '3: There is no role "plyer". ',
        '5: This table needs "role". A',
        "7: This is not a public key, ",
    ]


def test_the_host_key_is_made_once_and_is_private():
    assert keys.host_key().public_data == keys.host_key().public_data
    kept = folders.data() / "ssh" / "host_key"
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    kept.write_text("scribble")
    with pytest.raises(Refusal, match="damaged"):
        keys.host_key()
    assert kept.read_text() == "scribble"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_seats_and_piped_keys_are_read_as_any_editor_saves_them(seat, path, encoding):
    path.write_bytes(f'[[Seats]]\rName = "Zoë"\rRole = "GM"\rKey = "{ONE}"\r'.encode(encoding))
    seat("add", "kit", "-", "--role", "spectator", typed=f"  # José's\r{TWO}\r".encode(encoding))
    assert [(each.name, each.role, each.key) for each in bookings.read(path)] == [
        ("Zoë", "gm", (ONE,)),
        ("kit", "spectator", (TWO,)),
    ]
