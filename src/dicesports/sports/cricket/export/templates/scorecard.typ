// A filled-in cricket scorecard: each innings' batting, bowling and overs.

#import "filled.typ": *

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
  figures(part.batting, (38mm, 1fr, 38mm, 10mm, 9mm, 7mm, 7mm, 12mm), in-pen: 1)
  notes(part.batting.notes)
  if part.bowling != none { block(above: 2.5mm, breakable: false, plain(part.bowling)) }
  if is-long { overs-in-a-run(part.overs) } else { over-by-over(part.overs) }
}

#finished-card(for part in data.innings {
  // An innings stays on one page if it can.
  context block(breakable: is-long or measure(innings(part), width: page-width).height > page-height * 0.62, inset: (top: 2mm), innings(part))
})
