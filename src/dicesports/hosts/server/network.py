"""Where the server can be reached: this computer alone or, once shared, the local network too."""

import asyncio
import errno
import os
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import ip_address

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from dicesports.errors import DiceSportsError
from dicesports.text import quoted, suggestion

LOOPBACK = "127.0.0.1"
# Adapters that lead to containers, virtual machines or a VPN, where no phone is.
_VIRTUAL = re.compile(
    "docker|br-|veth|virbr|vbox|vmnet|vmware|virtual|tun|tap|vpn|wg|wireguard|tailscale|zerotier"
    "|^zt|ppp|ipsec|nordlynx|anyconnect",
    re.IGNORECASE,
)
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


def local_addresses() -> dict[str, str]:
    """This computer's IPv4 addresses, the likeliest for a phone first, each with its adapter."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for address in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                found.append((address.is_global, virtual, str(address), adapter.nice_name))
    # An address on the open internet is used only when there is no other, as in some schools.
    private = [each for each in found if not each[0]]
    return {address: name for *_, address, name in sorted(private or found)}


def configure(app: ASGIApp, main: bool) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="on" if main else "off",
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
        self.adapters: dict[str, str] = {}
        self._serving: tuple[_SharingServer, asyncio.Task[None]] | None = None

    @property
    def urls(self) -> list[str]:
        """What another device opens, with no slash at the end."""
        return [f"http://{address}:{self.port}" for address in self.addresses]

    def start(self, app: ASGIApp) -> None:
        """Start answering on the local network. Call it on the server's event loop."""
        if self.addresses:
            return
        listeners: dict[str, socket.socket] = {}
        fault = DiceSportsError("This computer is on no network. Join the Wi-Fi and try again.")
        self.adapters = local_addresses()
        for address in self.adapters:
            try:
                listeners[address] = listen(address, self.port)
            except DiceSportsError as error:
                fault = error
        if not listeners:
            raise fault
        server = _SharingServer(configure(app, main=False))
        self._serving = server, asyncio.create_task(server.serve(list(listeners.values())))
        self.addresses = list(listeners)

    def prefer(self, address: str) -> None:
        if address not in self.addresses:
            raise DiceSportsError(
                f"The table is not shared at {quoted(address)}."
                f" {suggestion('', self.addresses)}".rstrip()
            )
        self.addresses = sorted(self.addresses, key=lambda each: each != address)

    async def stop(self) -> None:
        self.addresses = []
        self._end_streams()
        serving, self._serving = self._serving, None
        if serving:
            serving[0].should_exit = True
            await asyncio.wait([serving[1]], timeout=2)
