"""Where the link listens, and the address by which phones can reach it."""

import ipaddress
import socket

import ifaddr

from daifugo import InputError
from daifugo.text import excerpt

LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8443
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "tun",
    "utun",
    "tailscale",
    "hyper-v",
    "vmware",
    "virtual",
)


def own_addresses() -> list[str]:
    """The likeliest to be the Wi-Fi comes first. With no network, there is only the loopback."""
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), ipaddress.IPv4Address(one.ip))
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
    ]
    usable = [(virtual, ip) for virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda pair: (pair[0], not pair[1].is_private, not str(pair[1]).startswith("192.168.")))
    return [str(ip) for _, ip in usable] or [LOOPBACK]


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            "cannot listen on {host}, port {port}: {cause}", host=excerpt(host or "0.0.0.0"), port=port, cause=cause
        ) from None


def listen_as_usual(host: str) -> socket.socket:
    """On the same port as last time if it is free, so that a phone need not be warned again."""
    try:
        return listen(host, _USUAL_PORT)
    except InputError:
        return listen(host, 0)


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
