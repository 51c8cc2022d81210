"""The commands that offer the web app: on this computer, or as files for phones."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicesports.cli import options
from dicesports.cli.output import Json, line, say, working

if TYPE_CHECKING:
    from dicesports.hosts.server.network import Network

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, max=65_535, help="Default: 6464, or the next one that is free."
        ),
    ] = None,
    share: Annotated[
        bool, typer.Option("--share", help="Let phones on the same network play too.")
    ] = False,
    address: Annotated[
        str | None,
        typer.Option(
            metavar="IP", help="Share at this address of the computer, and not the home network's."
        ),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the table in your browser.")] = True,
) -> None:
    """Run the web table.

    It is for this computer alone unless it is shared.
    """
    from dicesports.hosts.server.server import USUAL_PORT, Server, open_port

    share = share or bool(address)

    def ready(network: "Network") -> None:
        if port is None and network.port != USUAL_PORT:
            say(f"Port {USUAL_PORT} is taken, perhaps by another table, so this has another.")
        url = f"http://localhost:{network.port}/"
        line(f"The table is at {url}", "bold")
        if share:
            _invite(network)
        say("Every roll is saved. Ctrl-C closes the table.")
        sys.stdout.flush()
        if browser:
            _open(f"{url}share" if share else url)

    with options.open_store() as store, open_port(port) as listener, suppress(KeyboardInterrupt):
        Server(store, listener, share, ready, address).run_until_stopped()


def _invite(network: "Network") -> None:
    import segno

    first = network.urls[0]
    line(f"Phones on this network can join at {first}/", "bold")
    if network.others:
        say("If that is not on the Wi-Fi, choose another with --address:", "dim")
    for address, about in network.others.items():
        line(f"  {address} ({about})", "dim")
    if sys.stdout.isatty():
        blocks = sys.stdout.encoding.casefold().startswith("utf")
        segno.make_qr(f"{first}/").terminal(compact=blocks, border=2)
    say("Each phone sees only its own games.")


def _open(address: str) -> None:
    import threading
    import webbrowser

    # With no screen, Python would start a text browser in this terminal.
    screen = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    if screen or sys.platform in ("win32", "darwin"):
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


@app.command()
def site(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to write it.")
    ],
) -> Json:
    """Write the phone app as static files, for any web host.

    It needs Node.js with npm. The first time, it fetches about 37 MB through npm and pip.
    """
    from dicesports.hosts.browser.site.build import build

    with working("Building"):
        files = build(output, say)
    size = sum(map(len, files.values()))
    say(f"Wrote {len(files)} files, {size / 1e6:.0f} MB, to {output}.")
    say("Put them on any web host that has HTTPS, and open its address on a phone.")
    return {"folder": str(output), "files": sorted(files), "bytes": size}
