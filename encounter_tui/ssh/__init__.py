"""Seats over SSH: a server that gives each key its own process, in a pty, on the shared save."""

import warnings

# asyncssh still names ciphers that its own library has deprecated, and a GM can do nothing about that.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
