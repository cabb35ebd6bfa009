"""The server's own HTTPS. Handshakes with other names are held in memory, so nothing leaves this machine."""

import html
import http.client
import re
import socket
import ssl
import stat
import sys
from contextlib import closing, suppress
from dataclasses import replace
from datetime import timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from tests.webapp.tables import words
from threesomes.webapp.http.https import https_link
from threesomes.webapp.http.network import OwnHttps
from threesomes.webapp.serve import certificates, listening
from threesomes.webapp.serve.certificates import Certificates
from threesomes.webapp.settings import SettingsError

HOME = "192.168.1.20"


def shake_hands(serving, root, host):
    """The certificate that a client which trusts only `root` accepts for `host`."""
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    trusting = ssl.create_default_context(cadata=root)
    trusting.verify_flags |= ssl.VERIFY_X509_STRICT
    client, server = trusting.wrap_bio(down, up, server_hostname=host), serving.wrap_bio(up, down, server_side=True)
    for side in (client, server):
        with suppress(ssl.SSLWantReadError):
            side.do_handshake()
    client.do_handshake()
    return x509.load_der_x509_certificate(client.getpeercert(binary_form=True))


@pytest.fixture
def hosts():
    return [HOME]


@pytest.fixture
def own(tmp_path, hosts):
    return Certificates(tmp_path / "https", lambda: hosts)


def test_what_is_offered_to_install_vouches_for_home_addresses_and_not_for_example_org(server, tmp_path):
    offered = server.root_certificate  # Waits until the server has made it.
    root = certificates._Pair.load(server.data_dir / "https" / "root.pem")

    def forged(name):
        """As someone who had stolen the root's key would make it."""
        certificates._make_server(root, [name]).save(tmp_path / "forged.pem")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(tmp_path / "forged.pem")
        return shake_hands(context, offered, str(name.value))

    assert forged(x509.DNSName("kitchen.local"))
    assert forged(x509.IPAddress(ip_address("10.1.2.3")))
    public = [x509.DNSName("example.org"), x509.DNSName("local.example.org"), x509.IPAddress(ip_address("192.0.2.7"))]
    for name in [*public, x509.IPAddress(ip_address("2001:db8::7"))]:
        with pytest.raises(ssl.SSLCertVerificationError, match="subtree violation"):
            forged(name)


def test_it_knows_the_same_phone_as_plain_http_and_sends_no_hsts(server):
    def get(connection, path, **headers):
        connection.request("GET", path, None, headers)
        reply = connection.getresponse()
        assert (reply.status, reply.getheader("Strict-Transport-Security")) == (200, None)
        return reply.read().decode(), reply.getheader("Set-Cookie")

    context = ssl.create_default_context(cadata=server.root_certificate)
    secure = http.client.HTTPSConnection("127.0.0.1", server.https_port, context=context, timeout=60)
    with closing(server.connect()) as plain, closing(secure):
        cookie = get(plain, "/")[1].partition(";")[0]
        onward = re.search(r'href="(https:[^"]*)"', get(plain, "/https?next=/rules%3Fa%3D1")[0])[1]
        assert html.unescape(onward) == f"https://127.0.0.1:{server.https_port}/rules?a=1"
        renewed = get(secure, "/", Cookie=cookie)[1]
        assert (renewed.partition(";")[0], "Secure" in renewed) == (cookie, False)


def test_the_certificate_meets_an_iphones_rules(own):
    served = shake_hands(own.context(HOME), own.root(), HOME)
    assert served.not_valid_after_utc - served.not_valid_before_utc <= timedelta(days=825)
    assert (served.public_key().key_size, served.signature_hash_algorithm.name) == (2048, "sha256")
    assert ExtendedKeyUsageOID.SERVER_AUTH in served.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_the_keys_are_private(own, tmp_path):
    folder = tmp_path / "https"
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())}
    assert modes == {"https": 0o700, "root.pem": 0o600, "server-localhost.pem": 0o600}


def test_a_new_address_changes_nothing_for_phones_that_are_playing(own, hosts, tmp_path):
    root, name = own.root(), f"{certificates._machine_name()}.local".lower()
    first = shake_hands(own.context(HOME), root, HOME)
    hosts += ["10.0.0.7", "192.0.2.7", "cards.example.org"]
    at_new_address = shake_hands(own.context("10.0.0.7"), root, "10.0.0.7")
    assert at_new_address != first
    for worker in (own, Certificates(tmp_path / "https", lambda: hosts)):
        assert shake_hands(worker.context(HOME), root, HOME) == first
        assert shake_hands(worker.context("10.0.0.7"), root, "localhost") == first
        assert shake_hands(worker.context("::ffff:10.0.0.7"), root, "10.0.0.7") == at_new_address
        if certificates._names([name]):
            assert shake_hands(worker.context("10.0.0.7"), root, name) == first


def test_a_container_keeps_its_certificate_whatever_address_it_is_given(tmp_path):
    def served(address):
        own = Certificates(tmp_path, lambda: [address, HOME], HOME)
        return shake_hands(own.context(address), own.root(), HOME)

    assert served("172.17.0.2") == served("172.17.0.3")


def test_the_certificate_of_release_1_1_is_kept(own, hosts, tmp_path):
    first, folder = shake_hands(own.context(HOME), own.root(), HOME), tmp_path / "https"
    (folder / "server-localhost.pem").rename(folder / "server.pem")
    assert shake_hands(Certificates(folder, lambda: hosts).context(HOME), own.root(), HOME) == first


def test_plain_http_to_the_https_port_is_sent_on(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.https_port, timeout=60)) as connection:
        connection.request("GET", "/rules?a=1")
        reply = connection.getresponse()
        assert (reply.status, reply.getheader("Location")) == (307, f"https://127.0.0.1:{server.https_port}/rules?a=1")


@pytest.mark.parametrize(("days", "same_root"), [(400, True), (4000, False)])
def test_it_is_renewed_when_it_has_expired(tmp_path, hosts, monkeypatch, days, same_root):
    then = certificates._now() - timedelta(days=days)
    with monkeypatch.context() as past:
        past.setattr(certificates, "_now", lambda: then)
        own = Certificates(tmp_path, lambda: hosts)
        old, root = own.context(HOME), own.root()
    with pytest.raises(ssl.SSLCertVerificationError, match="expired"):
        shake_hands(old, root, HOME)
    assert shake_hands(own.context(HOME), own.root(), HOME)
    assert (own.root() == root) == same_root


def test_a_spoilt_file_is_made_again(own, tmp_path):
    (tmp_path / "https" / "server-localhost.pem").write_text("spoilt")
    assert shake_hands(own.context(HOME), own.root(), "localhost")


@pytest.mark.parametrize(
    ("bound", "given", "wanted"),
    [
        ("0.0.0.0", {}, True),
        ("192.168.1.20", {"public_url": "http://192.168.1.20:8000"}, True),
        ("127.0.0.1", {}, False),
        ("127.0.0.1", {"https_port": 0}, True),
        ("0.0.0.0", {"https": False, "https_port": 0}, False),
        ("0.0.0.0", {"proxies": 1, "https_port": 0}, False),
        ("0.0.0.0", {"public_url": "https://cards.example.org"}, False),
    ],
)
def test_it_is_on_at_home_and_off_behind_a_proxy(settings, bound, given, wanted):
    assert listening.wants_https(replace(settings, **given), bound) == wanted


def test_trouble_stops_start_up_only_if_the_port_was_asked_for_by_number(settings, monkeypatch, capsys):
    monkeypatch.setattr(listening, "wants_https", lambda *_: True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(listening, "_USUAL_HTTPS_PORTS", [port])
        with listening.listen_for_https(settings, "127.0.0.1")[0] as other:
            assert other.getsockname()[1] != port
        with pytest.raises(SettingsError, match=f"Port {port} is in use.*--https-port"):
            listening.listen_for_https(replace(settings, https_port=port), "127.0.0.1")
    nowhere = replace(settings, data_dir=settings.data_dir / "https" / "root.pem")
    assert listening.listen_for_https(nowhere, "127.0.0.1") is None
    assert "Cannot keep a certificate" in capsys.readouterr().err


def test_the_page_leads_only_to_this_server(app, client):
    app.extensions["own_https"] = OwnHttps(8443, 8000, lambda: b"root")
    for elsewhere in ("//elsewhere.test/", "https://elsewhere.test/", "@elsewhere.test"):
        page = client.get("/https", query_string={"next": elsewhere}, base_url="http://[fd00::7]:8000")
        assert ('href="https://[fd00::7]:8443/"' in page.text, "elsewhere" in page.text) == (True, False)
    assert client.get("/https?next=/rules", base_url="https://localhost:8443").location == "/rules"
    assert client.get("/https/threesomes.crt").content_type == "application/x-x509-ca-cert"
    with app.test_request_context():
        assert https_link("/rules") == "/https?next=/rules"


def test_without_it_the_page_says_how_to_get_it(app, client):
    assert "--https-port" in words(client.get("/https"))
    assert client.get("/https/threesomes.crt").status_code == 404
    with app.test_request_context():
        assert https_link("/rules") is None
