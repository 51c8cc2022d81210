"""Where the server can be reached: this computer alone or, once shared, the local network too."""

import asyncio
import errno
import os
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from dicesports.errors import DiceSportsError
from dicesports.text import listed, quoted

LOOPBACK = "127.0.0.1"
# Adapters that lead to containers, virtual machines or a VPN, where no phone is.
_VIRTUAL = re.compile(
    "docker|br-|veth|virbr|vbox|vmnet|vmware|virtual|tun|tap|vpn|wg|wireguard|tailscale|zerotier"
    "|^zt|ppp|ipsec|nordlynx|anyconnect|fortinet|juniper|warp|bridge|vnic|lx[cd]|podman|cni"
    "|flannel",
    re.IGNORECASE,
)
_WIRELESS = re.compile("^wl|wi-?fi|wireless|wlan", re.IGNORECASE)
# The private ranges, the likeliest in a home first. Containers usually take the last.
_PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# A subnet with a longer prefix has no room for a router and a phone, so it is a tunnel.
_LONGEST_PREFIX = 29
# Windows keeps ranges of ports for Hyper-V and others, and refuses them with this error.
_WINDOWS_RESERVED = 10013


class PortBusy(DiceSportsError):
    """Another port may well be free."""


def listen(address: str, port: int) -> socket.socket:
    # The protocol is named because asyncio turns Nagle's delay off only when it is.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # So that a restart gets its port back at once. On Windows it would share a busy one.
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
        listener.listen(512)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise PortBusy(
                f"Port {port} is in use. If the table is already running, it is at"
                f" http://localhost:{port}/. Otherwise choose another port with --port."
            ) from None
        if _WINDOWS_RESERVED in (error.errno, getattr(error, "winerror", None)):
            raise PortBusy(
                f"Windows has reserved port {port}, or another program holds it."
                " Choose another port with --port."
            ) from None
        raise DiceSportsError(f"Can't listen on {address}:{port}: {error.strerror}.") from None
    return listener


class LocalAddress(NamedTuple):
    ip: str
    # Its adapter, with a warning if it is public.
    about: str
    # Whether it is on a home's or a school's network. No other is opened unless it is asked for.
    is_home: bool


def local_addresses() -> list[LocalAddress]:
    """This computer's IPv4 addresses, the likeliest for a phone first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            ip = IPv4Address(each.ip) if isinstance(each.ip, str) else None
            if ip is None or ip.is_loopback or ip.is_link_local:
                continue
            # Windows names the device and its connection apart, and either may give it away.
            names = f"{adapter.nice_name} {each.nice_name}"
            virtual = bool(_VIRTUAL.search(names)) or each.network_prefix > _LONGEST_PREFIX
            ranges = [ip in private for private in _PRIVATE]
            is_home = any(ranges) and not virtual
            about = each.nice_name + (", open to the internet" if ip.is_global else "")
            likelihood = (is_home, not ip.is_global, bool(_WIRELESS.search(names)), ranges)
            ranked.append((likelihood, LocalAddress(str(ip), about, is_home)))
    return [found for _, found in sorted(ranked, key=lambda each: each[0], reverse=True)]


def configure(app: ASGIApp, main: bool) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=2_000,
        timeout_keep_alive=30,
        # When only the sharing stops, a request under way is left to finish.
        timeout_graceful_shutdown=2 if main else None,
    )


class _SharingServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is for the main server, which then closes this one."""
        yield


class Network:
    """Shares the app on the local network, as `web.host.Sharing` asks."""

    def __init__(self, port: int, end_streams: Callable[[], None]) -> None:
        self.port, self._end_streams = port, end_streams
        self.addresses: list[str] = []
        self._found: list[LocalAddress] = []
        self._serving: list[tuple[_SharingServer, asyncio.Task[None]]] = []

    @property
    def urls(self) -> list[str]:
        """What another device opens, with no slash at the end."""
        return [f"http://{address}:{self.port}" for address in self.addresses]

    @property
    def others(self) -> dict[str, str]:
        """The addresses that links could carry instead, each with its adapter."""
        return {each.ip: each.about for each in self._found if each.ip not in self.addresses[:1]}

    def start(self, app: ASGIApp, address: str | None = None) -> None:
        """Answer at this address too, and put it in links. Call it on the server's event loop.

        With no address, it takes the home network's.
        """
        if self.addresses and not address:
            return
        self._found = local_addresses()
        chosen = self._choose(address)
        if chosen not in self.addresses:
            listener = listen(chosen, self.port)
            server = _SharingServer(configure(app, main=False))
            self._serving.append((server, asyncio.create_task(server.serve([listener]))))
        # Devices that have joined at another address carry on there.
        self.addresses = [chosen, *(each for each in self.addresses if each != chosen)]

    def _choose(self, address: str | None) -> str:
        if not self._found:
            raise DiceSportsError("This computer is on no network. Join the Wi-Fi and try again.")
        for each in self._found:
            if each.ip == address or (each.is_home and not address):
                return each.ip
        known = listed(f"{each.ip} ({each.about})" for each in self._found)
        if address:
            raise DiceSportsError(
                f"This computer has no address {quoted(address)}. It has {known}."
            )
        raise DiceSportsError(
            "This computer is on no home network, so the table was not shared. It has only"
            f" {known}. Join the Wi-Fi, or ask for one of these, as with serve --address."
        )

    async def stop(self) -> None:
        self.addresses = []
        self._end_streams()
        serving, self._serving = self._serving, []
        for server, _ in serving:
            server.should_exit = True
        if serving:
            await asyncio.wait([task for _, task in serving], timeout=2)
