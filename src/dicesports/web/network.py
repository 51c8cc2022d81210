"""Where the table can be reached: this computer alone or, once shared, the local network too."""

import asyncio
import errno
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from dicesports.errors import DiceSportsError

LOOPBACK = "127.0.0.1"
# Adapters that lead to containers, virtual machines or a VPN, where no phone is.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "virtual", "tun", "utun")


class PortBusy(DiceSportsError):
    def __init__(self, port: int) -> None:
        super().__init__(
            f"Port {port} is in use. If the table is already running, it is at"
            f" http://localhost:{port}/. Otherwise choose another port with --port."
        )


def listen(address: str, port: int) -> socket.socket:
    # The protocol is named because asyncio turns Nagle's delay off only when it is.
    door = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # So that a restart gets its port back at once. On Windows it would share a busy one.
        if os.name == "posix":
            door.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        door.bind((address, port))
        door.listen(512)
    except OSError as error:
        door.close()
        if error.errno == errno.EADDRINUSE:
            raise PortBusy(port) from None
        raise DiceSportsError(f"Can't listen on {address}:{port}: {error.strerror}.") from None
    return door


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses on its networks, the likeliest for a phone first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.casefold() for word in _VIRTUAL)
        for address in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                found.append((address.is_global, virtual, str(address)))
    # An address on the open internet is used only when there is no other, as in some schools.
    private = [each for each in found if not each[0]]
    return list(dict.fromkeys(address for *_, address in sorted(private or found)))


def configure(app: ASGIApp, lifespan: bool) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="on" if lifespan else "off",
        ws="none",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=2_000,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=2,
    )


class _SideDoor(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is for the main server, which then closes this one."""
        yield


class Network:
    def __init__(self, port: int) -> None:
        self.port = port
        # Empty unless shared.
        self.addresses: list[str] = []
        self._serving: tuple[_SideDoor, asyncio.Task[None]] | None = None

    @property
    def urls(self) -> list[str]:
        """What another device opens, with no slash at the end."""
        return [f"http://{address}:{self.port}" for address in self.addresses]

    def share(self, app: ASGIApp) -> None:
        """Start answering on the local network. Call it on the server's event loop."""
        if self.addresses:
            return
        doors: dict[str, socket.socket] = {}
        fault = DiceSportsError("This computer is on no network. Join the Wi-Fi and try again.")
        for address in local_addresses():
            try:
                doors[address] = listen(address, self.port)
            except DiceSportsError as error:
                fault = error
        if not doors:
            raise fault
        server = _SideDoor(configure(app, lifespan=False))
        self._serving = server, asyncio.create_task(server.serve(list(doors.values())))
        self.addresses = list(doors)

    async def stop_sharing(self) -> None:
        self.addresses = []
        serving, self._serving = self._serving, None
        if serving:
            serving[0].should_exit = True
            with suppress(asyncio.CancelledError):
                await serving[1]
