import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.clock import Clock

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    """No test sees the developer's saves or settings."""
    home = tmp_path_factory.mktemp("home")
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))
    if sys.platform == "darwin":  # where ~/Library is looked in as well
        monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return home


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("encounter_tui.store.saving.stamps.now", lambda: clock.at)
    return clock
