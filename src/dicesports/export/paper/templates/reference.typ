// The chart and the short rules. They share the playing page if they fit, or else follow it.

#import "style.typ": *

// A row's roll: dice where an ordinary die can show it, and words otherwise.
#let roll(row, size) = {
  let dice = row.pips.enumerate().map(((at, number)) => die(number, size: size, dark: row.ordered and at == 1))
  let words = if row.rolls != "" { (box(
    fill: tint, radius: size / 6, inset: (x: size / 5, y: size / 5), text(size: calc.min(size * 0.72, 15pt), weight: "bold", row.rolls),
  ),) } else { () }
  grid(columns: calc.max(1, dice.len() + words.len()), column-gutter: size / 7, align: horizon, ..dice, ..words)
}

#let result(row, size) = text(size: size, weight: if row.strong { "bold" } else { "regular" }, row.result)

// A table as a strip across the page, a cell to a roll. Long words get wider cells.
#let strip(part, size) = {
  let titled = data.chart.len() + data.grids.len() > 1
  let room = page-width - if titled { 24mm } else { 0mm }
  let count = part.rows.len()
  let cells = part.rows.map(row => if size > 6mm or count in range(7, 12) {
    grid(align: center, row-gutter: 1.6mm, roll(row, size), result(row, if size > 6mm and count <= 6 { 12pt } else { 9.5pt }))
  } else {
    grid(columns: 2, column-gutter: 1.4mm, align: left + horizon, roll(row, size), result(row, 9.5pt))
  })
  let needs = cells.map(cell => calc.min(measure(cell).width + 2.5mm, room / 2))
  let widths(across) = range(across).map(column => calc.max(..needs.slice(column).chunks(across).map(array.first)))
  let lines = range(1, count + 1).find(lines => widths(calc.ceil(count / lines)).sum() <= room)
  let across = calc.ceil(count / lines)
  let even = calc.max(..needs) * across <= room
  table(
    columns: if titled { (24mm,) } + widths(across).map(width => if even { 1fr } else { width.mm() * 1fr }),
    align: center + horizon, stroke: fine, inset: (x: 1mm, y: if size > 6mm { 2mm } else { 1.1mm }),
    ..if titled { (table.cell(fill: tint, rowspan: calc.ceil(count / across), par(leading: 0.3em, caption(part.title))),) }, ..cells,
  )
}

// Tables for one die, a line to each, under one row of dice. It gives one table or none.
#let grids(size) = if data.grids == () { () } else {
  let (faces,) = data.grids.first()
  (table(
    columns: (auto,) + (1fr,) * faces.len(), align: (x, _) => horizon + if x == 0 { left } else { center },
    stroke: fine, inset: (x: 1.4mm, y: size / 5),
    table.header(heading-cell[One die], ..faces.map(face => table.cell(fill: tint, inset: 0.6mm, die(face, size: size)))),
    ..data.grids.map(part => (table.hline(stroke: heavy), part.rows.map(((title, cells)) => (
      heading-cell(title), cells.map(((words, strong)) => result((result: words, strong: strong), 9.5pt)),
    )))).flatten(),
  ),)
}

#let strips(size) = framed(stack(..grids(calc.min(size, 7mm)), ..data.chart.map(part => strip(part, size))))

// Each table as a list, reading down its columns.
#let lists(across, size, inset: 0.6mm) = framed(stack(..grids(size), ..data.chart.map(part => {
  let down = calc.ceil(part.rows.len() / across)
  let cells = range(down).map(line => range(across).map(column => {
    let row = part.rows.at(column * down + line, default: none)
    if row == none { ([], []) } else { (roll(row, size), result(row, size * 0.82)) }
  }))
  table(
    columns: (auto, 1fr) * across, align: (x, _) => horizon + if calc.even(x) { center } else { left },
    inset: (x: 1.2mm, y: inset), stroke: (x, _) => (top: faint, left: if calc.even(x) { fine }),
    heading-cell(part.title, colspan: 2 * across, inset: 1.6mm), ..cells.flatten(),
  )
})))

#let strategy() = if data.strategy != none {
  block(width: 100%, above: 1em, stroke: heavy, radius: 2mm, inset: 0.8em, breakable: false, {
    set par(leading: 0.45em)
    [#caption("Strategy card", size: 1.1em) #h(0.5em) #emph(data.strategy.note)]
    v(0.9em)
    grid(columns: (1fr, 1fr), gutter: 1em, ..data.strategy.advice.map(((title, lines)) => stack(
      spacing: 0.6em, caption(title, size: 1em), enum(spacing: 0.55em, ..lines.map(((option, rest)) => [#strong(option) #rest])),
    )))
  })
}

#let rules(size) = text(size: size, grid(
  columns: (auto, 1fr), column-gutter: 3mm, row-gutter: 0.75em,
  ..data.rules.map(((heading, words)) => (caption(heading, size: 1em), par(leading: 0.45em, words))).flatten(),
) + strategy())

// The first of some ever smaller layouts that is no taller than the room, or none.
#let first-within(room, layouts, width: page-width) = {
  let fits(make) = measure(make(), width: width).height <= room
  // Measuring is slow, and if the smallest doesn't fit then none does.
  if fits(layouts.last()) { layouts.find(fits)() }
}

#let rules-within(room) = first-within(room, (10.5pt, 10pt, 9.5pt, 9pt, 8.5pt, 8pt).map(size => () => rules(size)))

// More rows than this fit on no playing page, so measuring them would only waste time.
#let chart-is-short = data.chart.map(part => part.rows.len()).sum(default: 0) <= 80

// What fits in `room` of a playing page, as (chart, rules). A part that doesn't is none.
#let reference(room) = {
  if not chart-is-short { return (none, none) }
  for size in (9mm, 5mm) {
    let chart = strips(size)
    let left = room - measure(chart, width: page-width).height - gap
    let fitting = rules-within(left)
    if fitting != none { return (chart, fitting) }
  }
  (first-within(room, (9mm, 5mm).map(size => () => strips(size))), none)
}

#let see-overleaf(chart, rules) = if chart == none or rules == none {
  let missing = if chart != none { "rules are" } else if rules != none { "chart is" } else { "chart and the rules are" }
  align(center, hint[The #missing on the page “How to play”.])
}

// The page for whatever didn't fit. It runs on for as long as the chart does.
#let how-to-play(with-chart) = {
  masthead(data.title, "How to play")
  v(gap)
  let fitting = if with-chart and chart-is-short { first-within(page-height * 0.6, (() => lists(3, 5.5mm, inset: 1mm),)) }
  if fitting != none { fitting + v(gap) } else if with-chart {
    for part in grids(5mm) { part + v(gap) }
    for part in data.chart {
      let across = if part.rows.len() > 60 { 4 } else { 3 }
      table(
        columns: (auto, 1fr) * across, align: horizon, inset: (x: 1.2mm, y: 0.9mm),
        stroke: (x, _) => (y: faint, left: if calc.even(x) { fine }, right: if calc.odd(x) { fine }),
        table.header(heading-cell(part.title, colspan: 2 * across, inset: 1.6mm, stroke: fine)),
        ..part.rows.map(row => (box(width: auto, roll(row, 4mm)), result(row, 9pt))).flatten(),
      )
      v(gap)
    }
  }
  v(gap)
  rules(11pt)
}
