// Blank baseball sheets. The board has the field, the outs, the batting orders and the box score.

#import "blank.typ": *
#import "diamonds.typ": marks-key, scorecard
#import "players.typ": players

// A shape centred on a point.
#let on(x, y, body) = place(top + left, dx: x - 40mm, dy: y - 40mm, box(width: 80mm, height: 80mm, align(center + horizon, body)))

#let bubbles(label, count, radius) = stack(
  spacing: 1.5mm, caption(label, size: 10pt),
  grid(columns: calc.min(count, 3), gutter: 1.5mm, ..range(count).map(at => circle(
    radius: radius, stroke: heavy, fill: white, inset: 0pt, align(center + horizon, text(size: radius, fill: luma(150), str(at + 1))),
  ))),
)

#let field(width, height) = {
  let base = calc.max(width * 0.12, 7mm)
  // From the middle of the diamond to a base.
  let reach = calc.min(width * 0.35, (height - base) / 2.62)
  let depth = calc.min(reach * 2.9, height - base * 0.72 - 1mm)
  let (x, plate) = (width / 2, (height - base * 0.72 + depth) / 2)
  let far = calc.min(x - 0.5mm, reach * 1.5)
  let fence = plate - depth
  let corner(part) = ((x, plate - reach * (1 - part)), (x + reach * part, plate - reach), (x, plate - reach * (1 + part)), (x - reach * part, plate - reach))
  block(width: width, height: height, {
    let pull = (fence - (plate - far) / 4) * 4 / 3
    place(top + left, curve(
      fill: luma(244), stroke: heavy, curve.move((x, plate)), curve.line((x - far, plate - far)),
      curve.cubic((x - far * 0.9, pull), (x + far * 0.9, pull), (x + far, plate - far)), curve.close(mode: "straight"),
    ))
    place(top + left, polygon(fill: luma(215), stroke: heavy, ..corner(1)))
    place(top + left, polygon(fill: white, stroke: fine, ..corner(0.78)))
    on(x, plate - reach, circle(radius: base * 0.42, fill: luma(215), stroke: fine))
    on(x, plate - reach, rect(width: base * 0.4, height: base * 0.1, fill: white, stroke: fine))
    for ((bx, by), name) in corner(1).slice(1).zip(("1st", "2nd", "3rd")) {
      on(bx, by, rotate(45deg, square(size: base, fill: white, stroke: heavy, radius: base / 14)))
      on(bx, by, text(size: base * 0.33, weight: "bold", name))
    }
    let half = base * 0.58
    on(x, plate, polygon(fill: white, stroke: heavy, (0mm, 0mm), (2 * half, 0mm), (2 * half, half), (half, 2 * half), (0mm, half)))
    on(x, plate - half * 0.25, text(size: base * 0.3, weight: "bold")[Home])
  })
}

#let ballpark() = layout(room => block(width: 100%, height: 100%, {
  field(room.width, room.height)
  place(bottom + left, align(left, bubbles("Outs", data.outs, if data.outs > 3 { 4.5mm } else { 5.5mm })))
  if data.pitches {
    place(bottom + right, align(right, stack(spacing: 2mm, bubbles("Strikes", 2, 3.5mm), bubbles("Balls", 3, 3.5mm))))
  }
}))

#let team-cell(side, size: 12pt) = table.cell(inset: (x: 1.5mm, y: 0.7mm), grid(
  columns: 100%, rows: (auto, 1fr), align: left + horizon,
  text(size: 6.5pt, fill: grey, smallcaps(("Visitors", "Home").at(side))), fitted(data.teams.at(side).name, size: size, weight: "bold"),
))

// A line score over these innings. `inning` is what goes in each of their boxes.
#let box-score(innings, totals, row: 10mm, inning: []) = {
  let starts = data.head_start.any(runs => runs > 0) and innings.first() == 1
  let heads = if starts { ([Start],) } + innings.map(str) + totals
  let first-total = heads.len() - totals.len() + 1
  framed(table(
    columns: (38mm,) + (1fr,) * heads.len(), rows: (5mm, row, row), align: center + horizon, inset: 0pt,
    stroke: (x, _) => (top: fine, left: if x in (1, first-total) { heavy } else { fine }),
    heading-cell[Inning], ..heads.map(heading-cell),
    ..range(2).map(side => (
      team-cell(side), if starts { (text(size: 13pt, str(data.head_start.at(side))),) } else { () },
      (inning,) * innings.len(), ([],) * totals.len(),
    )).flatten(),
  ))
}

// Where each side keeps its place in the batting order, with a coin or a pencil tick.
#let batting-orders() = framed(table(
  columns: (38mm,) + (1fr,) * data.players, rows: 9mm, stroke: fine, align: center + horizon, inset: 0.7mm,
  ..range(2).map(side => (
    heading-cell(("Visitors’ next batter", "Home’s next batter").at(side)),
    data.teams.at(side).players.enumerate().map(((at, name)) => if name == "" {
      text(size: 13pt, fill: luma(150), str(at + 1))
    } else {
      grid(columns: 100%, rows: (auto, 1fr), align(left, text(size: 6pt, fill: grey, str(at + 1))), fitted(name, size: 9pt))
    }),
  )).flatten(),
))

// An inning's box for a game without outs: hits above the line, runs below, and the dot.
#let split-box = block(width: 100%, height: 100%, {
  place(top + left, line(start: (0%, 100%), end: (100%, 0%), stroke: faint))
  place(top + left, dx: 0.7mm, dy: 0.7mm, circle(radius: 0.95mm, stroke: fine))
})

#let split-scores(page) = layout(room => {
  let each = 27mm * page.innings.len()
  let count = calc.max(1, calc.floor((room.height + gap) / (each + gap)))
  let row = calc.min(16mm, ((room.height + gap) / count / page.innings.len() - gap - 5mm) / 2)
  stack(spacing: gap, ..(page.innings * count).map(innings => box-score(innings, ([Hits], [Runs]), row: row, inning: split-box)))
})

#let split-key() = grid(
  columns: (20mm, 1fr, 54mm), column-gutter: 5mm, align: horizon,
  block(width: 20mm, height: 17mm, stroke: fine, {
    split-box
    place(top + left, dx: 4mm, dy: 3mm, caption[hits])
    place(bottom + right, dx: -2mm, dy: -2.5mm, caption[runs])
  }),
  [
    Tally an inning’s hits above the line, and write its runs below. While a side has had no hit
    all game, fill in the dot for each of its innings: a full row of dots is a no-hitter.
    Coins on the diamond will do for runners.
  ],
  field(54mm, 42mm),
)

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
      if fitting != none {
        (chart, width) = (fitting, wide)
        break
      }
    }
  }
  let park = grid(columns: (1fr, width), rows: 100%, column-gutter: 4mm, ballpark(), align(horizon, chart))
  let body = full-page(head(page), (1fr, park), (auto, batting-orders()), (auto, scores), (auto, rules), (auto, see-overleaf(chart, rules)))
  (body, chart, rules)
}

#let split-page(page) = with-reference(page, 70mm, (auto, split-key()), (1fr, split-scores(page)))

#let scorecard-page(page) = {
  let key = marks-key(page.marks)
  let row = (page-height - 57.5mm - measure(key, width: page-width).height) / (2 * data.players)
  full-page(head(page), ..page.cards.map(card => (auto, scorecard(card, row))), (auto, key))
}

#sheets(playing: (board: board-page, split: split-page), others: (players: _ => players(), scorecard: scorecard-page))
