"""Where the link listens, and the address by which phones can reach it."""

import ipaddress
import socket
from collections.abc import Iterable
from contextlib import suppress

import ifaddr

from daifugo import InputError
from daifugo.text import excerpt

LOOPBACK = "127.0.0.1"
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


def listen_on_any(host: str, preferred: Iterable[int | None]) -> socket.socket:
    """On the first of those ports that is free, or else on any."""
    for port in filter(None, preferred):
        with suppress(InputError, OverflowError):
            return listen(host, port)
    return listen(host, 0)


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
