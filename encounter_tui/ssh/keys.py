"""Players' public keys, and the server's own key."""

from contextlib import suppress
from pathlib import Path

import asyncssh

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store import folders
from encounter_tui.store.text import toml
from encounter_tui.store.writing import drafted

_WANTED = 'Give the line in the .pub file, such as "ssh-ed25519 AAAA...".'


def public_key(text: str) -> asyncssh.SSHKey:
    if "PRIVATE KEY" in text or text.startswith("PuTTY-User-Key"):
        raise Refusal("bad-key", f"This is a private key, which only its owner should have. {_WANTED}")
    try:
        return asyncssh.import_public_key(" ".join(text.split()).encode())
    except (ValueError, OverflowError):
        raise Refusal("bad-key", f"This is not a public key, or is cut short. {_WANTED}") from None


def checked(text: str) -> str:
    public_key(text)
    return " ".join(text.split())


def keys_in(text: str) -> tuple[str, ...]:
    """One key a line. `text` may instead name the file that holds them."""
    if len(text.split()) == 1 or _is_file(text):
        text = toml.read_text(Path(text).expanduser())
    lines = [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    return tuple(map(checked, lines or [""]))


def _is_file(name: str) -> bool:
    with suppress(OSError, ValueError):
        return Path(name).is_file()
    return False


def host_key() -> asyncssh.SSHKey:
    """Made once and kept, so that players' clients know the server again."""
    path = folders.data() / "ssh" / "host_key"
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with drafted(path) as draft:
                draft.chmod(0o600)
                draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        except Refusal as refusal:
            if refusal.code != "file-exists":  # another server has just made it
                raise
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        mend = "Put back a copy, or delete it to have a new one made, of which players' clients will warn"
        raise Refusal("bad-key", f"The host key {path} is damaged. {mend}.") from None
