"""Versions of platformdirs differ in whether macOS heeds XDG_*, and an upgrade must lose nothing."""

from types import SimpleNamespace

import pytest

from encounter_tui.store import folders
from encounter_tui.table import opening


@pytest.fixture
def mac(monkeypatch, own_folders):
    """The two folders, and a way to say which of them platformdirs gives."""
    monkeypatch.setenv("HOME", str(own_folders))
    monkeypatch.setattr(folders, "sys", SimpleNamespace(platform="darwin"))

    def gives(folder):
        for kind in ("data", "config"):
            monkeypatch.setattr(f"platformdirs.user_{kind}_path", lambda _: folder)

    library = own_folders / "Library" / "Application Support" / "encounter"
    return SimpleNamespace(library=library, xdg=own_folders / "data" / "encounter", gives=gives)


def opened(name):
    save = opening.open_game(name)
    save.close()
    return save.path


@pytest.mark.parametrize(("before", "after"), [("library", "xdg"), ("xdg", "library")])
def test_a_game_is_resumed_where_it_was_left(mac, before, after):
    mac.gives(getattr(mac, before))
    assert opened("skirmish") == getattr(mac, before) / "saves" / "skirmish-1.save"
    mac.gives(getattr(mac, after))
    assert opened("skirmish") == getattr(mac, before) / "saves" / "skirmish-1.save"
    assert not getattr(mac, after).exists()


def test_settings_and_the_library_stay_where_they_were(mac, own_folders):
    mac.library.mkdir(parents=True)
    mac.gives(own_folders / "config" / "encounter")
    assert folders.config() == mac.library


def test_saves_in_both_folders_are_listed(mac):
    mac.gives(mac.library)
    old = opened("skirmish")
    mac.gives(mac.xdg)
    mac.xdg.mkdir(parents=True)
    new = opened("first-fight")
    assert new.parent == mac.xdg / "saves"
    assert {game.path for game in opening.games()} == {old, new}
