// The traditional baseball scorecard, blank or filled in: a diamond for each turn at bat.

#import "style.typ": *

// A runner's way round, from home to home, on a diamond one unit from its middle to a base.
#let corners = ((0, 1), (1, 0), (0, -1), (-1, 0), (0, 1))

#let diamond(drawn, width, height) = block(width: width, height: height, {
  let reach = calc.min(width, height) * 0.37
  let (x, y) = (width * 0.54, height * 0.5)
  let points = corners.map(((dx, dy)) => (x + dx * reach, y + dy * reach))
  let scored = drawn != none and drawn.reached == 4
  place(top + left, polygon(stroke: faint, fill: if scored { ink.lighten(75%) }, ..points))
  if drawn == none { return }
  if drawn.reached > 0 {
    let run = points.slice(1, drawn.reached + 1).map(curve.line)
    place(top + left, curve(stroke: (thickness: 1.3pt, paint: ink, cap: "round", join: "round"), curve.move(points.first()), ..run))
  }
  place(center + horizon, dx: x - width / 2, text(size: reach * if drawn.mark.len() > 2 { 0.6 } else { 0.76 }, weight: "bold", fill: ink, drawn.mark))
  // A steal is marked just outside the path that the runner took.
  for (base, mark) in drawn.steals {
    let (dx, dy) = corners.at(base).zip(corners.at(base + 1)).map(((from, to)) => (from + to) * 0.8 * reach)
    // The corner beside the way home has the number of the out.
    if base == 3 { (dx, dy) = (-0.45 * reach, 1.12 * reach) }
    place(center + horizon, dx: x - width / 2 + dx, dy: dy, text(size: 5.5pt, weight: "bold", fill: ink, mark))
  }
  if drawn.out > 0 {
    place(bottom + left, dx: 0.4mm, dy: -0.4mm, circle(radius: 1.5mm, stroke: 0.4pt + ink, inset: 0pt, align(center + horizon, text(size: 7pt, fill: ink, str(drawn.out)))))
  }
  place(top + left, dx: 0.6mm, dy: 0.6mm, stack(spacing: 0.3mm, ..(circle(radius: 0.5mm, fill: ink),) * drawn.rbi))
  if drawn.last { place(top + left, line(start: (width - 3mm, height), end: (width, height - 3mm), stroke: 1pt + ink)) }
})

// `card` has a column for each inning, and another when a side bats round.
#let scorecard(card, row) = {
  let (number, name, figure) = (5mm, 28mm, 6.2mm)
  let width = (page-width - number - name - figure * card.head.len()) / card.columns.len()
  let last = 2 + card.columns.len()
  let rows = card.batters.enumerate().map(((at, batter)) => (
    table.cell(fill: tint, text(size: 9pt, weight: "bold", str(at + 1))),
    table.cell(align: left + horizon, inset: (x: 1.2mm, y: 0.6mm), fitted(batter.name, size: 10pt)),
    card.columns.map(column => diamond(column.diamonds.at(at), width, row)),
    batter.figures.map(text.with(size: 10pt)),
  ))
  let foot(label, key, totals) = (
    heading-cell(label, colspan: 2), card.columns.map(column => text(size: 10pt, weight: "bold", column.at(key))), totals,
  )
  block(breakable: false, framed(table(
    columns: (number, name) + (width,) * card.columns.len() + (figure,) * card.head.len(),
    rows: (6mm,) + (row,) * rows.len() + (5mm, 5mm), align: center + horizon, inset: 0pt,
    stroke: (x, y) => (left: if x in (2, last) { heavy } else { fine }, top: if y in (1, rows.len() + 1) { heavy } else { fine }),
    table.cell(colspan: 2, fill: tint, inset: (x: 1.2mm, y: 0.5mm), if card.team == "" { align(left, caption(card.side)) } else { fitted(card.team, weight: "bold") }),
    ..card.columns.map(column => heading-cell(column.inning)),
    ..card.head.map(word => table.cell(fill: tint, text(size: 7pt, weight: "semibold", word))),
    ..rows.flatten(),
    ..foot([Runs], "runs", card.totals.map(total => table.cell(rowspan: 2, text(size: 10pt, weight: "bold", total)))).flatten(),
    ..foot([Hits], "hits", ()).flatten(),
  )))
}

#let marks-key(marks) = text(size: 8pt, par(leading: 0.45em, {
  marks.map(((mark, meaning)) => box[#strong(mark) #meaning]).join(h(0.9em, weak: true) + sym.zws)
  linebreak()
  [Trace each runner’s way round the diamond, and shade it for a run. A ringed number is the out, a dot is a run batted in, and a stroke across the corner ends the inning.]
}))
