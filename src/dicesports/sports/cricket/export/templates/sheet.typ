// Blank cricket sheets. Without named players, a card has a row for each wicket or for each over.

#import "blank.typ": *
#import "scorebook.typ": batting, bowling, falls, over-by-over, sides

#let side-name(column) = table.cell(colspan: column.span, inset: (x: 2mm, y: 1mm), grid(
  columns: 100%, rows: (3.2mm, 1fr), align: (_, y) => if y == 0 { left + top } else { center + horizon },
  caption(column.heading, size: 7.5pt), fitted(column.name, size: 14pt, weight: "bold"),
))

// A row under the card. Each column has a box, or is shaded where the row doesn't apply to it.
#let summary(row, span) = (
  heading-cell(row.label),
  ..row.cells.map(cell => table.cell(
    colspan: span, fill: if cell == none { tint }, align: right + horizon, inset: (x: 3mm),
    text(size: 12pt, weight: "bold", cell),
  )),
)

#let tiebreak() = if data.tiebreak_rolls != none {
  let side(at) = (
    if data.teams.at(at).name == "" { hint(("first side", "second side").at(at)) } else { fitted(data.teams.at(at).name, size: 9pt) },
    ..(([],) * data.tiebreak_rolls + (table.cell(stroke: (x: heavy), align: top + left, inset: 0.7mm, hint[total]),)) * 2,
  )
  framed(table(
    columns: (20mm, 22mm) + ((1fr,) * data.tiebreak_rolls + (1.5fr,)) * 2, rows: 7mm, stroke: fine, align: center + horizon, inset: 1mm,
    heading-cell([Tie-break], rowspan: 2), ..side(0), ..side(1),
  ))
}

#let ending(page) = if page.last {
  stack(spacing: 1.5mm, ..(tiebreak(), blank("Result")).filter(part => part != none))
}

#let by-wicket(page) = {
  let count = page.columns.len()
  let rows = page.wickets.map(wicket => (
    table.cell(fill: tint, text(size: 13pt, weight: "bold", str(wicket))), ..([], []) * count,
  ))
  let total = if count > 4 { 11mm } else if count > 2 { 13mm } else { 19mm }
  framed(table(
    columns: (20mm,) + (1fr, total) * count,
    rows: (12mm, 5mm) + (1fr,) * rows.len() + (8mm,) * page.summary.len(),
    align: center + horizon, inset: 1mm,
    stroke: (x, y) => (
      left: if calc.odd(x) { heavy } else { fine },
      top: if y in (2, 2 + rows.len()) { heavy } else { fine },
    ),
    heading-cell([Wicket], rowspan: 2), ..page.columns.map(column => side-name(column + (span: 2))),
    ..(hint(if count > 2 [runs] else [runs, as they are rolled]), hint[total]) * count,
    ..rows.flatten(), ..page.summary.map(row => summary(row, 2)).flatten(),
  ))
}

#let by-over(page) = {
  let balls = data.balls_an_over
  let heads = range(1, balls + 1).map(str) + if data.extras { ("extra",) } + data.each_over + ("runs", "total", "wkts")
  let widths = (1fr,) * balls + if data.extras { (1.3fr,) } + (1.4fr,) * data.each_over.len() + (1.25fr, 1.5fr, 1.15fr)
  let span = heads.len()
  let rows = page.overs.map(over => (
    table.cell(fill: tint, text(size: 10pt, weight: "bold", str(over))), ..([],) * (2 * span),
  ))
  framed(table(
    columns: (20mm,) + widths * 2,
    rows: (11mm, 4.5mm) + (1fr,) * rows.len() + if page.summary != () { (7.5mm,) * (1 + page.summary.len()) },
    align: center + horizon, inset: 0.5mm,
    stroke: (x, y) => (
      left: if calc.rem(x, span) == 1 { heavy } else if calc.rem(x, span) in range(2, balls + 1) { faint } else { fine },
      top: if y in (2, 2 + rows.len()) { heavy } else { fine },
    ),
    heading-cell([Over], rowspan: 2), ..page.columns.map(column => side-name(column + (span: span))),
    ..heads.map(hint) * 2, ..rows.flatten(),
    ..if page.summary != () { (heading-cell[Fall of wkts], ..(table.cell(colspan: span, inset: 0pt, falls),) * 2) },
    ..page.summary.map(row => summary(row, span)).flatten(),
  ))
}

#let wickets-page(page) = {
  let clock = if page.match_overs != none { over-by-over(page.match_overs, label: [Tick off overs]) }
  let taken = if clock != none { measure(clock, width: page-width).height + gap } else { 0mm }
  with-reference(
    page, page-height - 108mm - taken - 7.5mm * calc.max(8, page.wickets.len()),
    (1fr, by-wicket(page)), (auto, clock), (auto, ending(page)),
  )
}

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

#sheets(playing: (wickets: wickets-page, overs: overs-page, scorebook: scorebook-page))
