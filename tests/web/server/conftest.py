import pytest

from tests.web.serving import Served


@pytest.fixture
def served(tmp_path):
    """The test starts the server, which must meet no fault."""
    with Served(tmp_path) as served:
        yield served
        assert not served.process or "Traceback" not in served.said
