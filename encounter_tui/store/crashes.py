"""A fault of ours goes to a file, since a traceback may show the GM's secrets."""

import traceback
from datetime import datetime

from encounter_tui.store import folders


def report(error: BaseException) -> str:
    """Logs the error, and returns one line for the GM."""
    path = folders.log()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now().isoformat(timespec='seconds')}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return f"Something went wrong in encounter itself ({type(error).__name__}). The save is whole."
    return f"Something went wrong in encounter itself. The save is whole; the details are in {path}."
