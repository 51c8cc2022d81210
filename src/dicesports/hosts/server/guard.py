"""What every request passes first: Host, Origin, rate and size, and who is asking."""

import asyncio
import re
import secrets
import time
from hashlib import sha256
from ipaddress import ip_address
from tempfile import SpooledTemporaryFile
from typing import IO

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import cookie_parser
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dicesports import limits
from dicesports.hosts.server.network import Network

COOKIE = "dicesports_guest"
_COOKIE_TERMS = f"Path=/; Max-Age={400 * 24 * 3600}; HttpOnly; SameSite=Lax"
_THIS_COMPUTER = ("localhost", "127.0.0.1")
_PROXY_MARKS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
_BODY_SECONDS = 30
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self' data:; font-src 'self'; connect-src 'self'; manifest-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    # A seat's link is in the address, and must not follow a click to another site.
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
}


class Refused(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Allowance:
    """A token bucket for each address."""

    def __init__(self, a_second: float, burst: float) -> None:
        self.a_second, self.burst = a_second, burst
        self._buckets: dict[str, tuple[float, float]] = {}

    def take(self, address: str) -> bool:
        now = time.monotonic()
        left, then = self._buckets.pop(address, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.a_second)
        self._buckets[address] = left - (left >= 1), now
        if len(self._buckets) > 4_096:
            del self._buckets[next(iter(self._buckets))]
        return left >= 1


class Guard:
    """Leaves `guest` (empty for the owner) and the whole `body` in the request's state.

    A backup may be far bigger than any other request, so it is left as `upload`, a file.
    """

    def __init__(self, app: ASGIApp, network: Network) -> None:
        self.app, self.network = app, network
        self._owners = Allowance(*limits.OWNER_REQUESTS)
        self._guests = Allowance(*limits.GUEST_REQUESTS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        added = dict(_HEADERS)
        added["cache-control"] = (
            "no-cache" if scope["path"].startswith(("/static/", "/fonts/")) else "no-store"
        )

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                for name, value in added.items():
                    sent.setdefault(name, value)
            await send(message)

        with SpooledTemporaryFile(limits.WEB_REQUEST) as upload:
            try:
                owner = self._admit(scope, headers)
                backup = owner and scope["path"] == "/import"
                most = limits.BACKUP_FILE if backup else limits.WEB_REQUEST
                await _read_body(headers, receive, upload, most)
            except Refused as refusal:
                await _answer(refusal, headers)(scope, receive, send_guarded)
                return
            guest = "" if owner else _guest(headers, added)
            body = b"" if backup else upload.read()
            known = {"guest": guest, "body": body, "upload": upload}
            scope["state"] = scope.get("state", {}) | known
            unread: list[Message] = [{"type": "http.request", "body": body}]

            async def receive_again() -> Message:
                return unread.pop() if unread else await receive()

            await self.app(scope, receive_again, send_guarded)

    def _admit(self, scope: Scope, headers: Headers) -> bool:
        """Whether it is the owner: someone at this computer, who calls it by its own name."""
        host = headers.get("host", "").casefold()
        name = re.sub(r":\d{1,5}$", "", host)
        peer = scope["client"][0] if scope.get("client") else ""
        local = name in _THIS_COMPUTER
        # Any other name could be a stranger's site, pointed at this computer.
        if not (local or name in self.network.addresses):
            raise Refused(421, "This table doesn't answer to that address.")
        owner = local and _is_loopback(peer) and not any(mark in headers for mark in _PROXY_MARKS)
        if not (owner or self.network.addresses):
            raise Refused(403, "This table isn't shared.")
        safe = scope["method"] in ("GET", "HEAD")
        elsewhere = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        by_link = safe and headers.get("sec-fetch-dest") == "document"
        if headers.get("origin", f"http://{host}") != f"http://{host}" or (
            elsewhere and not by_link
        ):
            raise Refused(403, "Another site's page can't use this table.")
        if not (self._owners if owner else self._guests).take(peer):
            raise Refused(429, "That is too fast. Wait a moment and try again.")
        return owner


def _guest(headers: Headers, added: dict[str, str]) -> str:
    """Who this device is. One that is new is given a cookie, through the `added` headers."""
    # Browsers ignore this header on a plain network address, and complain of it.
    del added["cross-origin-opener-policy"]
    secret = cookie_parser(headers.get("cookie", "")).get(COOKIE, "")
    if not re.fullmatch(r"[\w-]{32}", secret, re.ASCII):
        secret = secrets.token_urlsafe(24)
        added["set-cookie"] = f"{COOKIE}={secret}; {_COOKIE_TERMS}"
    return sha256(secret.encode()).hexdigest()[:32]


def _is_loopback(peer: str) -> bool:
    try:
        return ip_address(peer).is_loopback
    except ValueError:
        return False


async def _read_body(headers: Headers, receive: Receive, into: IO[bytes], most: int) -> None:
    too_big = Refused(413, f"This request is past the limit of {most // limits.MB} MB.")
    if int(headers.get("content-length", 0)) > most:
        raise too_big
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while True:
                message = await receive()
                if message["type"] != "http.request":
                    raise Refused(400, "The request was cut short.")
                into.write(message.get("body", b""))
                if into.tell() > most:
                    raise too_big
                if not message.get("more_body"):
                    into.seek(0)
                    return
    except TimeoutError:
        raise Refused(408, "The request took too long to arrive.") from None
    except OSError as error:
        raise Refused(503, f"There is nowhere to put this file: {error.strerror}.") from None


def _answer(refusal: Refused, headers: Headers) -> Response:
    wait = {"retry-after": "1"} if refusal.status == 429 else None
    if "text/html" in headers.get("accept", ""):
        return PlainTextResponse(str(refusal), refusal.status, wait)
    return JSONResponse({"error": str(refusal)}, refusal.status, wait)
