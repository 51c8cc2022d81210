"""The club's pages, for a sport that has no part of its own for them."""


def test_teams_a_league_and_records(skittles, client):
    def page(path):
        answer = client.get(path)
        assert answer.status_code == 200, path
        return answer.text

    assert 'value="skittles"' in page("/teams")
    client.post("/teams", data={"sport": "skittles", "name": "Owls", "players": "Ann"})
    assert "Owls" in page("/competitions/new?game=skittles")
    league = {"game": "skittles", "name": "Winter", "team": "Owls", "invent": "3"}
    client.post("/competitions", data=league)
    assert "run difference" in page("/competitions/1")
    assert "chance of the title is simulated" in page("/competitions/1")
    while client.post("/competitions/1/play-on").json()["more"]:
        pass
    assert "are the champions" in page("/competitions/1")
    assert "Highest score" in page("/records")
    assert "part=bowling" not in page("/records")
    for path in ("/records?part=batting", "/teams/1", "/teams/1/edit", "/players/1"):
        assert "Ann" in page(path)
