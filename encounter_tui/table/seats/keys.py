"""Players' public keys. asyncssh is slow to import, and a table that has only codes never needs it here."""

import re
import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store.text import toml

if TYPE_CHECKING:
    import asyncssh

# asyncssh still names ciphers that its own library has deprecated, and a GM can do nothing about that.
warnings.filterwarnings("ignore", module=r"asyncssh\.")

_WANTED = 'Give the line in the .pub file, such as "ssh-ed25519 AAAA...", or the public key that PuTTYgen saves.'
_RFC_4716 = re.compile(r"-+\s*BEGIN\sSSH2\sPUBLIC\sKEY\s*-+(.*?)-+\s*END\sSSH2\sPUBLIC\sKEY\s*-+", re.DOTALL)
# A heading runs on after a backslash. A chat may have put it all on one line, where the quotes show its end.
_HEADING = re.compile(r'[\w-]+:(?: *"(?:[^"\n]|(?<=\\)\n)*"(?= +AAAA)|(?:.*\\\n)*.*)')


def public_key(text: str) -> "asyncssh.SSHKey":
    import asyncssh

    if re.search("BEGIN [A-Z0-9 ]*PRIVATE KEY|^PuTTY-User-Key", text):
        raise Refusal("bad-key", f"This is a private key, which only its owner should have. {_WANTED}")
    try:
        if block := _RFC_4716.fullmatch(text.strip()):
            body = "".join(_HEADING.sub("", "\n".join(block[1].splitlines())).split())
            return asyncssh.import_public_key(f"---- BEGIN SSH2 PUBLIC KEY ----\n{body}\n---- END SSH2 PUBLIC KEY ----")
        return asyncssh.import_public_key(" ".join(text.split()).encode())
    except (ValueError, OverflowError):
        raise Refusal("bad-key", f"This is not a public key, or is cut short. {_WANTED}") from None


def checked(text: str) -> str:
    """The key as one line."""
    key = public_key(text)
    return " ".join((key.export_public_key().decode() if _RFC_4716.match(text.strip()) else text).split())


def keys_in(text: str) -> tuple[str, ...]:
    """One key a line, or in a block as RFC 4716 has it. `text` may instead name the file that holds them."""
    if len(text.split()) == 1 or _is_file(text):
        text = toml.read_text(Path(text).expanduser())
    text = _RFC_4716.sub(lambda block: f"\n{checked(block[0])}\n", text)
    lines = [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    return tuple(map(checked, lines or [""]))


def _is_file(name: str) -> bool:
    with suppress(OSError, ValueError):
        return Path(name).is_file()
    return False
