// A game's scorecard, filled in.

#import "style.typ": *
#import "diamonds.typ": marks-key, scorecard
#import "graph.typ": graph

// A name in a row of fixed height, which a long one shrinks to fit.
#let name-cell(name, height: 3.6mm, ..style) = table.cell(inset: (x: 1.2mm, y: 0.25mm), box(
  width: 100%, height: height, align(left + horizon, fitted(name, size: 9.5pt, ..style)),
))

#let notes(lines) = if lines != () {
  block(above: 1.6mm, text(size: 8.5pt, par(leading: 0.5em, lines.map(line => line + ".").join(h(0.8em, weak: true) + " "))))
}

// A grid of the card. Its first `word_columns` hold words, and a `strokes` column is a batter's balls.
#let figures(card, widths) = {
  let cell(words, x, bold) = if x == card.strokes { text(size: 8.5pt, fill: ink, par(leading: 0.4em, words)) } else if x < card.word_columns {
    name-cell(words, weight: if bold { "bold" } else { "regular" })
  } else {
    text(size: 9.5pt, weight: if bold or card.head.at(x) == "R" { "bold" } else { "regular" }, words)
  }
  let row(cells, bold) = cells.enumerate().map(((x, words)) => cell(words, x, bold))
  framed(table(
    columns: widths, inset: (x: 1.2mm, y: 0.9mm),
    align: (x, _) => horizon + if x < card.word_columns { left } else { center },
    stroke: (_, y) => (left: faint, top: if y in (1, card.rows.len() + 1) { fine } else { faint }),
    table.header(..card.head.map(word => table.cell(fill: tint, inset: 1.2mm, text(size: 8.5pt, weight: "semibold", word)))),
    ..card.rows.map(cells => row(cells, false)).flatten(),
    ..card.foot.map(cells => row(cells, cells == card.foot.last())).flatten(),
  ))
}

#let plain(card, first: 52mm) = figures(card, (first,) + (1fr,) * (card.head.len() - 1)) + notes(card.notes)

#let title(words) = block(sticky: true, above: 4mm, below: 1.2mm, width: 100%, height: 4.5mm, align(bottom, fitted(words, size: 12.5pt, weight: "bold")))

#let over-by-over(overs) = {
  let across = if overs.any(over => over.bowler != "") { 4 } else { 5 }
  let cell(over) = grid(
    columns: (auto, 1fr, auto), column-gutter: 1.3mm, row-gutter: 0.7mm, align: horizon,
    box(fill: tint, outset: (y: 0.7mm), width: 4.2mm, align(center, text(size: 7pt, over.number))), text(size: 8.5pt, fill: ink, par(leading: 0.3em, over.balls)), text(size: 8.5pt, weight: "bold", over.score),
    ..if over.bowler != "" { ([], grid.cell(colspan: 2, box(width: 100%, height: 2.4mm, fitted(over.bowler, size: 7pt, style: "italic")))) },
  )
  block(above: 2mm, table(columns: (1fr,) * across, stroke: faint, inset: (x: 1.2mm, y: 1.1mm), ..overs.map(over => table.cell(breakable: false, cell(over)))))
}

// Laying out a box for each over takes a third of a megabyte, so a long match runs them together.
#let is-long = data.innings.len() > 10 or data.innings.map(part => part.overs.len()).sum(default: 0) > 200
#let overs-in-a-run(overs) = block(above: 2mm, text(size: 8.5pt, par(leading: 0.5em, overs.map(over => {
  let bowler = if over.bowler != "" { over.bowler + ": " }
  over.number + ".\u{a0}" + bowler + over.balls + "\u{a0}(" + over.score + ")"
}).join("\u{2003}"))))

#let innings(part) = {
  title(part.batting.title)
  figures(part.batting, (38mm, 1fr, 38mm, 10mm, 9mm, 7mm, 7mm, 12mm))
  notes(part.batting.notes)
  if part.bowling != none { block(above: 2.5mm, breakable: false, plain(part.bowling)) }
  if is-long { overs-in-a-run(part.overs) } else { over-by-over(part.overs) }
}

#let scores() = grid(
  columns: (1fr, auto), rows: 5.5mm, column-gutter: 3mm, align: right + horizon, inset: (y: 0.3mm),
  ..data.teams.zip(data.scores).map(((name, score)) => (fitted(name, size: 13pt), text(size: 14pt, weight: "bold", score))).flatten(),
)

#let finished-card() = {
  masthead(data.title, data.subtitle, aside: align(right, text(size: 11pt, data.date)))
  let result = text(size: if data.result.len() > 70 { 12pt } else { 17pt }, weight: "bold", fill: ink, par(leading: 0.45em, data.result))
  block(above: 2.5mm, if data.line != () { pad(y: 1.5mm, result) } else {
    grid(columns: (1.25fr, 1fr), column-gutter: 4mm, align: horizon, result, scores())
  })
  for card in data.line { block(above: 3mm, breakable: false, plain(card, first: 42mm)) }
  let tall = if data.line != () { 48mm } else if data.paper == "a4" { 34mm } else { 26mm }
  block(above: 3mm, if data.chances == none { hint(data.no_graph) } else { graph(data.chances, data.teams, tall) })
  for part in data.innings {
    // An innings stays on one page if it can.
    context block(breakable: is-long or measure(innings(part), width: page-width).height > page-height * 0.62, inset: (top: 2mm), innings(part))
  }
  for card in data.cards { block(above: 3.5mm, breakable: false, scorecard(card, 13.5mm) + notes(card.notes)) }
  if data.cards != () { block(above: 2.5mm, marks-key(data.marks)) }
  for card in data.others { block(breakable: false, inset: (top: 4mm), title(card.title) + plain(card)) }
}
