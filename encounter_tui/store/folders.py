"""Where things are kept."""

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(name: str) -> Path:
    """`encounters` or `themes`: inside the package when installed, and beside it in a checkout."""
    installed = _PACKAGE / "bundled" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def config() -> Path:
    return platformdirs.user_config_path("encounter")


def data() -> Path:
    return platformdirs.user_data_path("encounter")


def saves() -> Path:
    return data() / "saves"


def backups() -> Path:
    return data() / "backups"


def log() -> Path:
    return platformdirs.user_log_path("encounter") / "errors.log"
