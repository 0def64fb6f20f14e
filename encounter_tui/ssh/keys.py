"""The server's own key."""

import asyncssh

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store import folders
from encounter_tui.store.writing import drafted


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
