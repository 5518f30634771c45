"""The link's own certificate. It is kept, so that a phone that has accepted it seldom warns again."""

import datetime
import ipaddress
import ssl
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion_app.storage.folders import replace_file

_LIFE = datetime.timedelta(days=820)  # iOS refuses more than 825


def tls_context(folder: Path, hosts: Sequence[str]) -> ssl.SSLContext:
    """One that has expired or is damaged is replaced: nothing depends on it but that warning."""
    path, context = folder / "link.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(OSError, ValueError):
        if x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc > datetime.datetime.now(datetime.UTC):
            context.load_cert_chain(path)
            return context
    replace_file(path, _new_pem(hosts))
    context.load_cert_chain(path)
    return context


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _new_pem(hosts: Sequence[str]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Daifugo referee")])
    start = datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=1)  # a phone's clock may be behind
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), start, start + _LIFE)
        .add_extension(x509.SubjectAlternativeName(map(_alternative_name, dict.fromkeys(hosts))), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(serialization.Encoding.PEM) + secret
