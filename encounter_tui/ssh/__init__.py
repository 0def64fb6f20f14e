"""Seats over SSH: a server that gives each visitor their own process, in a pty, on the shared save."""

import logging

import encounter_tui.table.seats.keys  # noqa: F401 - it quiets asyncssh's warnings, which come as that is imported

# asyncssh logs user names, and ours are codes.
logging.getLogger("asyncssh").disabled = True
