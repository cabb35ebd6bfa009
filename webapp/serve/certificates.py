"""The server's own certificates: a root that people may install, and under it those for this machine's addresses.

The root can vouch only for private addresses, `.local` and `localhost`, so that installing it gives this machine no
hold over other sites. The keys stay in a private folder, outside the database and its backups.
"""

import logging
import os
import re
import socket
import ssl
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Final, Self

from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_PRIVATE_NETWORKS: Final = tuple(
    ip_network(network)
    for network in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16", "127.0.0.0/8"),
        *("fc00::/7", "fe80::/10", "::1/128"),
    )
)
_PRIVATE_DOMAINS: Final = ("local", "localhost")
_PRIVATE_NAME: Final = re.compile(r"([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+local|localhost")

_KEY_BITS: Final = 2048
_ROOT_LIFE: Final = timedelta(days=3650)
# An iPhone takes no server's certificate that lasts over 825 days.
_SERVER_LIFE: Final = timedelta(days=365)
_RENEW_BEFORE: Final = timedelta(days=30)
# For a phone whose clock is behind.
_BACKDATED: Final = timedelta(days=1)


@dataclass(frozen=True)
class _Pair:
    """A key and its certificate. They share a file, so that they are replaced together."""

    key: rsa.RSAPrivateKey
    certificate: x509.Certificate

    @classmethod
    def load(cls, path: Path) -> Self | None:
        """None if the file is missing or spoilt, or the certificate has little time left."""
        try:
            pem = path.read_bytes()
            # The key is our own, and testing its primes would take longer than all the rest.
            key = serialization.load_pem_private_key(pem, None, unsafe_skip_rsa_key_validation=True)
            certificate = x509.load_pem_x509_certificate(pem)
        except (FileNotFoundError, ValueError):
            return None
        in_date = certificate.not_valid_before_utc <= _now() < certificate.not_valid_after_utc - _RENEW_BEFORE
        matches = isinstance(key, rsa.RSAPrivateKey) and certificate.public_key() == key.public_key()
        return cls(key, certificate) if in_date and matches else None  # type: ignore[arg-type]

    def save(self, path: Path) -> None:
        pem = serialization.Encoding.PEM
        key = self.key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        # Only its owner can read a file from mkstemp.
        descriptor, name = tempfile.mkstemp(dir=path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(key + self.certificate.public_bytes(pem))
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)


class Certificates:
    """A browser remembers the very certificate that it was warned about, so each host keeps the first that named it.

    Workers share the files, and so serve the same one.
    """

    def __init__(self, folder: Path, hosts: Callable[[], Iterable[str]], public_host: str = "") -> None:
        """`hosts` gives the addresses and names that the machine has just now. Raises `OSError`."""
        self._folder, self._hosts, self._public_host = folder, hosts, public_host
        self._contexts: dict[x509.Certificate, ssl.SSLContext] = {}
        self._latest = self._for_host("localhost")

    def root(self) -> bytes:
        """The certificate to install, as DER."""
        return self._root().certificate.public_bytes(serialization.Encoding.DER)

    def context(self, address: str) -> ssl.SSLContext:
        """For a connection that came in at `address`. In a container, phones know only the public host."""
        is_public_address = any(isinstance(name, x509.IPAddress) for name in _names([self._public_host]))
        return self._context(self._public_host if is_public_address else address.removeprefix("::ffff:"))

    def _context(self, host: str) -> ssl.SSLContext:
        try:
            self._latest = self._for_host(host if _names([host]) else "localhost")
        except OSError as error:
            logging.getLogger(__name__).warning("Cannot renew the HTTPS certificate: %s", error)
        return self._latest

    def _choose_by_name(self, connection: ssl.SSLObject, name: str | None, _context: object) -> None:
        """A phone that asks for this machine by name keeps its certificate, whatever address the name leads to."""
        if name and name in self._own_hosts():
            connection.context = self._context(name)

    def _own_hosts(self) -> list[str]:
        return ["localhost", "127.0.0.1", "::1", f"{_machine_name()}.local".lower(), *self._hosts()]

    def _for_host(self, host: str) -> ssl.SSLContext:
        root = self._root()
        for path in sorted(self._folder.glob("server*.pem"), key=_modified):
            if (server := _Pair.load(path)) and _serves(server.certificate, _names([host]), root.certificate):
                return self._context_of(server, path)
        path = self._folder / f"server-{host.replace(':', '-')}.pem"
        (server := _make_server(root, _names([host, *self._own_hosts()]))).save(path)
        return self._context_of(server, path)

    def _root(self) -> _Pair:
        path = self._folder / "root.pem"
        if (root := _Pair.load(path)) is None:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (root := _make_root()).save(path)
        return root

    def _context_of(self, server: _Pair, path: Path) -> ssl.SSLContext:
        if server.certificate not in self._contexts:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(path)
            context.sni_callback = self._choose_by_name
            self._contexts[server.certificate] = context
        return self._contexts[server.certificate]


def _modified(path: Path) -> int:
    return path.stat().st_mtime_ns


def _now() -> datetime:
    return datetime.now(UTC)


def _machine_name() -> str:
    return socket.gethostname().partition(".")[0]


def _names(hosts: Iterable[str]) -> list[x509.GeneralName]:
    """Those that the root may vouch for. One name beyond its bounds would spoil the certificate for all of them."""
    names: list[x509.GeneralName] = []
    for host in dict.fromkeys(host.lower() for host in hosts):
        try:
            address = ip_address(host)
        except ValueError:
            if _PRIVATE_NAME.fullmatch(host):
                names.append(x509.DNSName(host))
        else:
            if any(address in network for network in _PRIVATE_NETWORKS):
                names.append(x509.IPAddress(address))
    return names


def _serves(certificate: x509.Certificate, names: list[x509.GeneralName], root: x509.Certificate) -> bool:
    try:
        certificate.verify_directly_issued_by(root)
    except (InvalidSignature, ValueError):
        return False
    return set(names) <= set(certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)


def _make_root() -> _Pair:
    key = rsa.generate_private_key(65537, _KEY_BITS)
    # The date tells it from an earlier one in a phone's settings. A common name has at most 64 bytes.
    machine = _machine_name().encode("ascii", "replace").decode()[:30]
    name = _common_name(f"Threesomes on {machine}, {_now():%Y-%m-%d}")
    bounds: list[x509.GeneralName] = [*map(x509.DNSName, _PRIVATE_DOMAINS), *map(x509.IPAddress, _PRIVATE_NETWORKS)]
    certificate = (
        _builder(key, name, name, _ROOT_LIFE, is_root=True)
        .add_extension(x509.NameConstraints(permitted_subtrees=bounds, excluded_subtrees=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    return _Pair(key, certificate)


def _make_server(root: _Pair, names: list[x509.GeneralName]) -> _Pair:
    key = rsa.generate_private_key(65537, _KEY_BITS)
    certificate = (
        _builder(key, _common_name("Threesomes"), root.certificate.subject, _SERVER_LIFE, is_root=False)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(root.key.public_key()), critical=False)
        .sign(root.key, hashes.SHA256())
    )
    return _Pair(key, certificate)


def _common_name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, text)])


def _builder(
    key: rsa.RSAPrivateKey, subject: x509.Name, issuer: x509.Name, life: timedelta, *, is_root: bool
) -> x509.CertificateBuilder:
    usage = x509.KeyUsage(
        digital_signature=not is_root,
        key_encipherment=not is_root,
        key_cert_sign=is_root,
        crl_sign=is_root,
        content_commitment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(issuer)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(_now() - _BACKDATED)
        .not_valid_after(_now() + life)
        .add_extension(x509.BasicConstraints(ca=is_root, path_length=0 if is_root else None), critical=True)
        .add_extension(usage, critical=True)
        # On the root, this keeps it from vouching for mail or for programs.
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )
