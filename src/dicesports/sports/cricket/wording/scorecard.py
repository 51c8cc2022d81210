from dicesports.wording.scorecard import how_out as how_out
