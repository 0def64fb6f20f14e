import shutil

import pytest

from tests.ssh.serving import Served


@pytest.fixture
def served(tmp_path):
    """Seats for the fight at the well. The test starts the server."""
    if not all(map(shutil.which, ("ssh", "pgrep"))):
        pytest.skip("needs the OpenSSH client and pgrep, which .ci/run installs")
    with Served(tmp_path) as served:
        served.book("gm", role="gm")
        served.book("ana", "Amra")
        served.book("ben", "Yasme")
        served.book("kit", role="spectator")
        yield served
