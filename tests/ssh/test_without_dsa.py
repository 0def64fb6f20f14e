import subprocess
import sys

WITHOUT_DSA = """
import sys
from cryptography.hazmat.primitives import asymmetric, serialization
del asymmetric.dsa
sys.modules["cryptography.hazmat.primitives.asymmetric.dsa"] = None
from encounter_tui.ssh import keys, server
print(keys.host_key().get_algorithm())
"""


def test_serving_does_not_need_the_dsa_that_cryptography_is_dropping():
    ran = subprocess.run([sys.executable, "-c", WITHOUT_DSA], capture_output=True, text=True, check=False)
    assert (ran.stdout, ran.stderr) == ("ssh-ed25519\n", "")
