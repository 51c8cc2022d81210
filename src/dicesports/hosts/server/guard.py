"""What every request passes first: checks of its address, origin and rate, and of who asks."""

import re
import secrets
import time
from hashlib import sha256

from cachetools import LRUCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import cookie_parser
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dicesports import limits
from dicesports.hosts.server.network import Network
from dicesports.web.pages import CONTENT_POLICY

COOKIE = "dicesports_guest"
_COOKIE_TERMS = f"Max-Age={400 * 24 * 3600}; HttpOnly; SameSite=Lax"
_THIS_COMPUTER = ("localhost", "127.0.0.1")
_PROXY_MARKS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
_HEADERS = {
    "content-security-policy": CONTENT_POLICY,
    "x-content-type-options": "nosniff",
    # A seat's link is in the address, and must not follow a click to another site.
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
}


class RateLimit:
    """A token bucket for each asker: it may make a burst of requests, then so many a second."""

    def __init__(self, a_second: float, burst: float) -> None:
        self.a_second, self.burst = a_second, burst
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(4_096)

    def take(self, asker: str) -> bool:
        now = time.monotonic()
        left, then = self._buckets.get(asker, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.a_second)
        self._buckets[asker] = left - (left >= 1), now
        return left >= 1


class Guard:
    """Refuses a request, or leaves `guest` in its state. That is empty for the owner.

    Only HTTP reaches it, since `configure` turns off WebSockets and lifespan events.
    """

    def __init__(self, app: ASGIApp, network: Network, root: str) -> None:
        self.app, self.network, self.root = app, network, root
        self._owners = RateLimit(*limits.OWNER_REQUESTS)
        self._guests = RateLimit(*limits.GUEST_REQUESTS)
        self._addresses = RateLimit(*limits.ADDRESS_REQUESTS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        static = scope["path"].removeprefix(self.root).startswith(("/static/", "/fonts/"))
        added = _HEADERS | {"cache-control": "no-cache" if static else "no-store"}

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                for name, value in added.items():
                    sent.setdefault(name, value)
            await send(message)

        try:
            peer = scope["client"][0] if scope.get("client") else ""
            guest = "" if self._admit(scope, headers, peer) else _guest(headers, added, self.root)
            if not self._within_rate(peer, guest, new="set-cookie" in added):
                raise HTTPException(429, "That is too fast. Wait a moment and try again.")
        except HTTPException as refusal:
            await _refused(refusal, headers)(scope, receive, send_guarded)
            return
        scope["state"] = scope.get("state", {}) | {"guest": guest}
        await self.app(scope, receive, send_guarded)

    def _within_rate(self, peer: str, guest: str, new: bool) -> bool:
        """A class may share an address, so each device has its own allowance within that one's."""
        if not guest:
            return self._owners.take(peer)
        # Dropping the cookie earns nothing: an address's requests without one share an allowance.
        own = (not new or self._guests.take(peer)) and self._guests.take(guest)
        return own and self._addresses.take(peer)

    def _admit(self, scope: Scope, headers: Headers, peer: str) -> bool:
        """Whether it is the owner: someone at this computer, who calls it by its own name."""
        host = headers.get("host", "").casefold()
        name = re.sub(r":\d{1,5}$", "", host)
        local = name in _THIS_COMPUTER
        # Any other name could be a stranger's site, pointed at this computer.
        if not (local or name in self.network.addresses):
            raise HTTPException(421, "This table doesn't answer to that address.")
        proxied = any(mark in headers for mark in _PROXY_MARKS)
        owner = local and peer.startswith("127.") and not proxied
        if not (owner or self.network.addresses):
            raise HTTPException(403, "This table isn't shared.")
        safe = scope["method"] in ("GET", "HEAD")
        elsewhere = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        by_link = safe and headers.get("sec-fetch-dest") == "document"
        if headers.get("origin", f"http://{host}") != f"http://{host}" or (
            elsewhere and not by_link
        ):
            raise HTTPException(403, "Another site's page can't use this table.")
        return owner


def _refused(refusal: HTTPException, asked: Headers) -> Response:
    """It is plain text, since a page's styles would be refused too."""
    status = refusal.status_code
    wait = {"retry-after": "1"} if status == 429 else None
    if "text/html" in asked.get("accept", ""):
        return PlainTextResponse(refusal.detail, status, wait)
    return JSONResponse({"error": refusal.detail}, status, wait)


def _guest(headers: Headers, added: dict[str, str], root: str) -> str:
    """Who this device is. One that is new is given a cookie, through the `added` headers."""
    # Browsers ignore this header on a plain network address, and complain of it.
    del added["cross-origin-opener-policy"]
    secret = cookie_parser(headers.get("cookie", "")).get(COOKIE, "")
    if not re.fullmatch(r"[\w-]{32}", secret, re.ASCII):
        secret = secrets.token_urlsafe(24)
        added["set-cookie"] = f"{COOKIE}={secret}; Path={root}/; {_COOKIE_TERMS}"
    return sha256(secret.encode()).hexdigest()[:32]
