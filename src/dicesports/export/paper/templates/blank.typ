// Blank sheets: each kind of page, put together from its parts.

#import "style.typ": *
#import "reference.typ": *
#import "board.typ": *
#import "cricket.typ": by-over, by-wicket, ending
#import "diamonds.typ": marks-key, scorecard
#import "nets.typ": nets
#import "players.typ": players
#import "scorebook.typ": batting, bowling, over-by-over, sides

#let head(page) = (auto, masthead(data.title, page.subtitle, aside: blank("Date")))

// Each of these gives the page, and the chart and rules that it found room for.
#let with-reference(page, room, ..parts) = {
  let (chart, rules) = reference(room)
  let body = full-page(head(page), (auto, chart), ..parts, (auto, rules), (auto, see-overleaf(chart, rules)))
  (body, chart, rules)
}

#let wickets-page(page) = with-reference(
  page, page-height - 108mm - 7.5mm * calc.max(8, page.wickets.len()), (1fr, by-wicket(page)), (auto, ending(page)),
)

#let overs-page(page) = with-reference(
  page, page-height - 88mm - 5.6mm * calc.max(14, page.overs.len()), (1fr, by-over(page)), (auto, ending(page)),
)

#let scorebook-page(page) = {
  let overs = if page.overs != none { over-by-over(page.overs) }
  let end = ending(page)
  let fixed = (overs, end).map(part => measure(part, width: page-width).height + gap).sum()
  let bowlers = 5mm + page.bowlers.len() * if page.bowlers.len() > 6 { 6.5mm } else { 8.5mm }
  with-reference(
    page, page-height - 58mm - fixed - bowlers - 6.3mm * page.batters.len(),
    (auto, sides(page)), (1fr, batting(page)), (bowlers, if page.bowlers != () { bowling(page) }), (auto, overs), (auto, end),
  )
}

#let board-page(page) = {
  let scores = stack(spacing: gap, ..page.innings.map(innings => box-score(innings, ([R], [H], [E]), row: 11.5mm)))
  let room = page-height - measure(scores, width: page-width).height - 45mm
  let rules = rules-within(room - 118mm)
  let height = room - measure(rules, width: page-width).height - if rules == none { 6mm } else { 0mm }
  let chart = none
  let width = 0mm
  if chart-is-short {
    for (across, wide) in ((1, 46mm), (1, 58mm), (2, 76mm)) {
      let layouts = ((6mm, 1.6mm), (5mm, 1mm), (4.8mm, 0.6mm), (4.4mm, 0.45mm), (4mm, 0.45mm))
      let fitting = first-within(height, layouts.map(((size, inset)) => () => lists(across, if across == 2 { calc.min(size, 4mm) } else { size }, inset: inset)), width: wide)
      if chart == none and fitting != none { (chart, width) = (fitting, wide) }
    }
  }
  let park = grid(columns: (1fr, width), rows: 100%, column-gutter: 4mm, ballpark(), align(horizon, chart))
  let body = full-page(head(page), (1fr, park), (auto, batting-orders()), (auto, scores), (auto, rules), (auto, see-overleaf(chart, rules)))
  (body, chart, rules)
}

#let split-page(page) = with-reference(page, 70mm, (auto, split-key()), (1fr, split-scores(page)))

#let scorecard-page(page) = {
  let key = marks-key(page.marks)
  let row = (page-height - 57.5mm - measure(key, width: page-width).height) / 18
  full-page(head(page), ..page.cards.map(card => (auto, scorecard(card, row))), (auto, key))
}

#let playing = (wickets: wickets-page, overs: overs-page, scorebook: scorebook-page, board: board-page, split: split-page)
#let others = (nets: nets, players: _ => players(), scorecard: scorecard-page)

#let sheets() = context {
  let pages = data.pages.filter(page => page.kind in playing).map(page => playing.at(page.kind)(page))
  let bodies = pages.map(page => page.first())
  if pages.any(page => none in page) {
    // Second, so that it is the back of the first page when printed on both sides.
    bodies.insert(1, how-to-play(pages.any(page => page.at(1) == none)))
  }
  bodies += data.pages.filter(page => page.kind in others).map(page => others.at(page.kind)(page))
  bodies.join(pagebreak())
}
