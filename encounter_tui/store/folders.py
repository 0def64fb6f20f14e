"""Where things are kept."""

import os
import sys
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(name: str) -> Path:
    """`encounters` or `themes`: inside the package when installed, and beside it in a checkout."""
    installed = _PACKAGE / "bundled" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def _homes(usual: Path, variable: str) -> list[Path]:
    """The folder in use comes first. On macOS only later versions of platformdirs heed `XDG_*`, so there are two."""
    on_mac, chosen = sys.platform == "darwin", Path(os.environ.get(variable, ""))
    if not (on_mac and chosen.is_absolute()):
        return [usual]
    both = Path.home() / "Library" / "Application Support" / "encounter", chosen / "encounter"
    return [folder for folder in dict.fromkeys((usual, *both)) if folder.is_dir()] or [usual]


def _data_homes() -> list[Path]:
    return _homes(platformdirs.user_data_path("encounter"), "XDG_DATA_HOME")


def config() -> Path:
    return _homes(platformdirs.user_config_path("encounter"), "XDG_CONFIG_HOME")[0]


def data() -> Path:
    return _data_homes()[0]


def saves() -> Path:
    return data() / "saves"


def of_saves() -> list[Path]:
    """Every folder in which a save may have been made."""
    return [home / "saves" for home in _data_homes()]


def backups() -> Path:
    return data() / "backups"


def log() -> Path:
    return platformdirs.user_log_path("encounter") / "errors.log"
