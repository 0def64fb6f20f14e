"""What a browser keeps in place of its code.

It is the code's hash, signed with a key of this machine's. So it outlasts the server and ends with the code, it opens
nothing over SSH, and it cannot be made from the seats file.
"""

import hmac
import secrets
from collections.abc import Mapping

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store import folders
from encounter_tui.store.writing import drafted
from encounter_tui.table.seats.door import Door

_KEY_BYTES = 32
_NAMED = "seat-"


class Cookies:
    def __init__(self, door: Door) -> None:
        self._door = door
        self._key = _key()
        self.name = _NAMED + self.signed(door.groups[0])[:8]
        """Each group has its own, since a browser sends a host's cookies to all its ports."""

    def signed(self, text: str) -> str:
        return hmac.new(self._key, text.encode(), "sha256").hexdigest()

    def proof_in(self, cookies: Mapping[str, str]) -> str:
        """The hash of the code that one of them stands for, if any. Another group's counts if its seat was moved."""
        ours = [cookies.get(self.name, ""), *(value for name, value in cookies.items() if name.startswith(_NAMED))]
        proofs = {self.signed(proof): proof for proof in self._door.current() if isinstance(proof, str)}
        for value in ours:
            for signed, proof in proofs.items():
                if hmac.compare_digest(signed.encode(), value.encode()):
                    return proof
        return ""


def _key() -> bytes:
    path = folders.data() / "web" / "cookie_key"
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with drafted(path) as draft:
                draft.chmod(0o600)
                draft.write_bytes(secrets.token_bytes(_KEY_BYTES))
        except Refusal as refusal:
            if refusal.code != "file-exists":  # another server has just made it
                raise
    if len(key := path.read_bytes()) != _KEY_BYTES:
        raise Refusal("bad-key", f"The key {path} is damaged. Delete it, and players open their links once more.")
    return key
