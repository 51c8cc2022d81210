"""Seats, rematches and the shared address. Every server is the test's own, on loopback."""

import errno
import logging
import re
import socket
from types import SimpleNamespace

import httpx
import pytest

from dicesports.club.storage.passes import issue, passes_to
from dicesports.errors import DiceSportsError
from dicesports.hosts.server import network, server

FINISHED = {"rolls": "4 5 1 5", "settings": {"wickets": 1}, "teams": ["Asha", "Ben"]}


def link(site, game_id, player):
    return f"?pass={issue(site.store, game_id, player).token}"


def followed(guest, address):
    return guest.get(address).json()["state"]["rematch"]


def test_a_seat_follows_its_own_side_into_the_rematch(site, client):
    url, guest = site.begin("cricket", **FINISHED), site.guest()
    seat, watching = link(site, 1, 1), link(site, 1, None)
    client.post(f"{url}/rematch")
    state = guest.get(followed(guest, f"{url}/state{seat}").replace("?", "/state?")).json()["state"]
    assert [(each["name"], each["yours"]) for each in state["teams"]] == [
        ("Ben", True),
        ("Asha", False),
    ]
    watched = followed(guest, f"{url}/state{watching}").replace("?", "/state?")
    assert not guest.get(watched).json()["state"]["playing"]


def test_a_removed_player_never_gets_the_replacements_link(site, client):
    url, removed = site.begin("cricket", **FINISHED), site.guest()
    seat = link(site, 1, 1)
    removed.get(url + seat)
    client.post(f"{url}/rematch")
    client.post("/games/2/invite", data={"withdraw": "0"})
    client.post("/games/2/invite", data={"give": "0"})
    (replacement,) = passes_to(site.store, 2)
    assert followed(removed, f"{url}/state{seat}") is None
    assert replacement.token not in removed.get(url + seat).text
    assert removed.get("/games/2").status_code == 404


def test_a_second_rematch_is_the_first_even_after_a_restart(site, client):
    url, seat = site.begin("cricket", **FINISHED), link(site, 1, 1)
    assert client.post(f"{url}/rematch").headers["location"] == "/games/2"
    site.stop()
    site.start()
    assert site.client().post(f"{url}/rematch").headers["location"] == "/games/2"
    assert followed(site.guest(), f"{url}/state{seat}").startswith("/games/2?pass=")
    assert site.store.count() == 2


def test_once_the_rematch_is_over_both_go_on_to_the_next(site, client):
    url, seat, guest = site.begin("cricket", **FINISHED), link(site, 1, 1), site.guest()
    client.post(f"{url}/rematch")
    moves = followed(guest, f"{url}/state{seat}").replace("?", "/moves?")
    guest.post(moves, json={"action": "concede", "revision": 0})
    assert client.post(f"{url}/rematch").headers["location"] == "/games/3"
    assert followed(guest, f"{url}/state{seat}").startswith("/games/3?pass=")


def test_a_game_joined_by_a_link_is_on_that_guests_home_and_history(site, client):
    going, over = site.begin("cricket", teams=["Going"]), site.begin("cricket", **FINISHED)
    phone, tablet, other = site.guest(), site.guest(), site.guest()
    for guest in (phone, tablet):
        guest.get(going + link(site, 1, 0))
        guest.get(over + link(site, 2, 1))
    for guest in (phone, tablet):
        home, history = guest.get("/").text, guest.get("/history").text
        assert "Going" in home and "Asha" not in home
        assert "Going" in history and "Asha" in history and "Delete game" not in history
        for address in re.findall(r'href="(/games/[^"]*)"', history):
            assert guest.get(address).status_code == 200
    assert phone.post(f"{going}/moves", json={"action": "roll", "revision": 0}).json()["made"]
    assert phone.post(f"{going}/delete").status_code == 403
    assert "Going" not in other.get("/history").text
    client.post(f"{going}/invite", data={"withdraw": "0"})
    assert "Going" not in phone.get("/history").text


@pytest.fixture
def second_address(monkeypatch):
    """Another loopback address, which stands for the Wi-Fi's."""
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            pytest.skip("This system has only one loopback address.")
    monkeypatch.setattr(network, "local_addresses", lambda: {"127.0.0.2": "wlan0"})


def test_stopping_sharing_ends_a_guests_stream_quietly(site, client, second_address, caplog):
    url = site.begin("cricket")
    client.post("/share", data={"share": "on"})
    logger = logging.getLogger("uvicorn.error")
    logger.addHandler(caplog.handler)
    address = f"http://127.0.0.2:{site.port}{url}/events{link(site, 1, None)}"
    try:
        with httpx.stream("GET", address, trust_env=False) as stream:
            lines = stream.iter_lines()
            assert next(lines).startswith("data:")
            assert client.post("/share", data={"share": "off"}).status_code == 303
            assert not any(lines)
    finally:
        logger.removeHandler(caplog.handler)
    assert [each for each in caplog.records if each.levelno >= logging.ERROR] == []
    assert client.post("/share", data={"share": "on"}).status_code == 303


def test_the_host_chooses_the_address_in_the_codes(site, client):
    url = site.begin("cricket")
    link(site, 1, 0)
    site.server.network.addresses = ["vpn.test", "wifi.test"]
    assert "Use wifi.test" in client.get("/share").text
    client.post("/share", data={"address": "wifi.test"})
    assert f'"address">http://wifi.test:{site.port}<' in client.get("/share").text
    assert f"http://wifi.test:{site.port}{url}?pass=" in client.get(f"{url}/invite").text
    assert client.post("/share", data={"address": "other.test"}).status_code == 400


@pytest.mark.parametrize("vpn", ["utun3", "wg0", "tailscale0", "TAP-Windows Adapter V9", "NordVPN"])
def test_the_wi_fi_comes_before_a_vpn(vpn, monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
        for name, address in ((vpn, "10.8.0.2"), ("lo", "127.0.0.1"), ("en0", "192.168.1.20"))
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    assert list(network.local_addresses()) == ["192.168.1.20", "10.8.0.2"]


def test_ports_that_windows_has_reserved_are_passed_over(monkeypatch):
    class Reserving(socket.socket):
        def bind(self, address):
            if 6400 <= address[1] < 6500:
                refusal = PermissionError(errno.EACCES, "Forbidden by its access permissions")
                refusal.winerror = 10013
                raise refusal
            super().bind(address)

    monkeypatch.setattr(socket, "socket", Reserving)
    with server.open_port(None) as door:
        assert not 6400 <= door.getsockname()[1] < 6500
    with pytest.raises(DiceSportsError, match=r"Windows has reserved port 6464.*--port"):
        server.open_port(6464)
