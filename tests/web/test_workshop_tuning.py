"""What the workshop's Tune does with a second roll."""

from collections import Counter

from dicesports.rulefile.loading import from_text


def test_one_die_reaches_t20_rates_and_the_authors_table_is_left_alone(client):
    text = 'extends = "cricket-t20"\n[tables.rare]\ndice = 1\nrest = "bowled"\n'
    answer = client.post("/workshop/tune", json={"text": text, "like": "t20i", "second_roll": "on"})
    chart, theirs, second = (
        Counter(cell.play.name for cell in table.cells.values())
        for table in from_text(answer.json()["text"]).tables.values()
    )
    assert theirs == {"bowled": 6}
    # Real T20 has a wicket and a six in every 18 balls, and a four in every 9.
    plays = ("out", "6 runs", "4 runs")
    assert [6 * chart[play] + chart["roll rare2"] * second[play] for play in plays] == [2, 2, 4]
