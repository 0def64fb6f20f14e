"""Where the page is served: on loopback, beside SSH, with TLS and behind a proxy."""

import socket
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from click.testing import CliRunner
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from encounter_tui.cli import encounter
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.table.seats import addresses
from tests.playing import CASES
from tests.ssh.serving import eventually

WELL = CASES / "well.toml"


def certificate(folder, passphrase=None):
    """A self-signed one for loopback, and its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=table")
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    made = made.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
    pem = serialization.Encoding.PEM
    lock = serialization.BestAvailableEncryption(passphrase) if passphrase else serialization.NoEncryption()
    (folder / "cert.pem").write_bytes(made.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "key.pem").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, lock))
    return folder / "cert.pem", folder / "key.pem"


def test_the_page_is_on_loopback_beside_ssh(served):
    served.start(WELL, ssh=True)
    assert f"http://127.0.0.1:{served.port}/join/CODE" in served.said
    assert "CODE@127.0.0.1" in served.said
    assert "Only this machine can reach it" in served.said
    assert addresses.BARE_HTTP not in served.said
    assert served.join("ana", "Amra").events().until()["board"]["title"] == "Ambush at the Well"


def test_bare_http_under_a_name_is_said_to_be_for_a_trusted_network(served):
    served.start(WELL, "--web-url", "http://den.example:8222")
    assert f"listening on 127.0.0.1 port {served.port}" in served.said
    assert "Bare HTTP is for a network that you trust" in served.said


def test_tls_is_served_with_the_given_certificate(served, tmp_path):
    cert, key = certificate(tmp_path)
    served.start(WELL, "--tls-cert", cert, "--tls-key", key)
    assert f"https://127.0.0.1:{served.port}/join/CODE" in served.said
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.load_verify_locations(cert)
    link, ana = served.invite("ana", "Amra"), served.client(trusting)
    with pytest.raises(ConnectionError):
        served.client().follow(link)
    assert "; Secure" in ana.follow(link).getheader("Set-Cookie")
    events = ana.events()
    assert ana.ask("/answer", '{"do": "say", "text": "Sealed"}', Origin=served.url).status == 200
    events.until("Sealed")


def test_behind_a_proxy_it_answers_to_the_public_address_with_or_without_its_path(served):
    served.start(WELL, "--web-url", "https://gm.example/table/")
    assert "https://gm.example/table/join/CODE" in served.said
    code, ana = served.invite("ana", "Amra").rpartition("/")[2], served.client()
    for prefix, host in (("/table", "gm.example"), ("", f"127.0.0.1:{served.port}")):
        passed = {"Host": host, "Origin": "https://gm.example", "X_Forwarded_For": "203.0.113.9, 192.0.2.7"}
        reply = ana.ask(f"{prefix}/join/{code}", **passed)
        assert reply.getheader("Location") == "../"
        assert {"Secure", "Path=/table/"} <= set(reply.getheader("Set-Cookie").split("; "))
        assert {ana.ask(prefix + path, **passed).status for path in ("/", "/static/main.js", "/export")} == {200}
        assert ana.ask(f"{prefix}/answer", '{"do": "seats"}', **passed).status == 200
        assert ana.open(f"{prefix}/events", **passed).getheader("X-Accel-Buffering") == "no"
    assert "ana joined from 192.0.2.7" in served.said
    assert ana.ask("/table", Host="gm.example").getheader("Location") == "/table/"
    assert ana.ask("/table/", Host="other.example").status == 421
    assert ana.ask("/table/", Host="gm.example", Origin="https://other.example").status == 403
    # The proxy speaks plain HTTP to the server, but a page at that address is not ours.
    assert ana.ask("/table/", Host="gm.example", Origin="http://gm.example").status == 403


def test_with_no_proxy_nobody_may_claim_another_address(served):
    served.start(WELL).join("ana", "Amra").open("/events", X_Forwarded_For="192.0.2.7")
    eventually(lambda: "ana joined from 127.0.0.1" in served.said, lambda: served.said)


def test_a_mistake_in_the_options_names_its_cause(tmp_path):
    def refusal(*flags):
        result = CliRunner().invoke(encounter, ["serve", *map(str, (WELL, *flags))])
        assert result.exit_code
        return result.exception.message if isinstance(result.exception, Refusal) else result.output

    cert, key = certificate(tmp_path, b"swordfish")
    assert "Give --web PORT too" in refusal("--no-ssh")
    assert "needs its certificate" in refusal("--web", 0, "--tls-key", key)
    assert "no --tls-key" in refusal("--web", 0, "--tls-cert", cert)
    assert "needs a passphrase" in refusal("--web", 0, "--tls-cert", cert, "--tls-key", key)
    assert "is no web address" in refusal("--web", 0, "--web-url", "gm.example")


def test_a_port_in_use_is_named_with_its_option(served):
    served.port = served.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
    with pytest.raises(AssertionError, match=rf"(?s){served.port}.*--web"):
        served.start(WELL)
