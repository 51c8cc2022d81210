// A team's cards to cut out. They touch, so that one cut parts two, and fit both sizes of paper.
#import "style.typ": caption, data, die, fitted, grey, sheet

#let (wide, tall) = (63mm, 84mm)
#let (across, down) = (3, 3)
#let corner = ((sheet.at(0) - across * wide) / 2, (sheet.at(1) - down * tall) / 2 - 3mm)
#let (red, blue, green) = (rgb("#a82a1d"), rgb("#1a549c"), rgb("#17493a"))

#set page(margin: 0pt, footer: none)

#let card(paint, title, aside, body) = box(width: wide, height: tall, inset: 2.2mm, block(
  width: 100%, height: 100%, radius: 2.5mm, stroke: 1.2pt + paint, clip: true,
  grid(
    columns: 100%, rows: (12.5mm, 1fr, 4.5mm),
    grid.cell(fill: paint.lighten(88%), stroke: (bottom: 0.8pt + paint), inset: (x: 2.5mm, y: 1.3mm), grid(
      columns: 100%, rows: (1fr, 3mm), align: left + horizon,
      pad(y: 1mm, fitted(title, size: 13.5pt, weight: "bold", fill: paint)), fitted(aside, size: 8pt),
    )),
    grid.cell(inset: (x: 2.5mm, top: 1.2mm), body),
    grid.cell(inset: (x: 2.5mm, y: 0.9mm), align: center + horizon,
      fitted((data.season + " " + data.team).trim(), size: 7.5pt, style: "italic", fill: grey)),
  ),
))

#let figures(face) = grid(
  columns: face.figures.len(), column-gutter: 1fr, rows: 2.9mm, align: center + horizon,
  ..face.figures.map(each => text(size: 6pt, fill: grey, each.at(0))),
  ..face.figures.map(each => text(size: 8pt, weight: "bold", each.at(1))),
)

#let chart(face, paint) = {
  let count = face.charts.map(each => each.at(1).len()).sum()
  let size = if count > 12 { 8.5pt } else { 10pt }
  let cells = ()
  for (heading, rows) in face.charts {
    for (at, (rolls, result)) in rows.enumerate() {
      let style = if heading == "" { (fill: if calc.odd(at) { paint.lighten(93%) }) } else {
        (stroke: (top: if at == 0 { 0.5pt + paint }))
      }
      cells += (
        text(size: 7pt, fill: paint, weight: "bold", smallcaps(if at == 0 { heading })),
        text(size: size, weight: "bold", number-width: "tabular", rolls.replace("-", "–")),
        text(size: size, result),
      ).map(each => grid.cell(..style, each))
    }
  }
  grid(
    columns: (if face.charts.len() > 1 { 8.5mm } else { 4mm }, 17mm, 1fr), rows: (1fr,) * count,
    align: left + horizon, ..cells,
  )
}

#let player(face) = {
  let paint = if face.bats { red } else { blue }
  let about = (upper(face.kind.first()) + face.kind.slice(1), face.role).filter(each => each != "")
  card(paint, face.name, about.join(" · "), grid(
    columns: 100%, rows: (auto, 1fr), row-gutter: 0.8mm,
    if face.figures != () { figures(face) },
    chart(face, paint),
  ))
}

#let names(title, listed) = grid(
  columns: (4mm, 1fr), rows: 4.9mm, align: left + horizon,
  grid.cell(colspan: 2, caption(title)),
  ..listed.enumerate().map(((at, name)) => (text(size: 7pt, fill: grey, str(at + 1)), fitted(name, size: 8pt))).flatten(),
)

#let line-up = card(green, data.team, data.title, grid(
  columns: (1fr, 1fr), column-gutter: 1mm, names("Batting order", data.order), names(data.defenders, data.defence),
))

#let how = card(green, "How to play", "With three dice that you can tell apart", {
  align(center, text(size: 11pt, box(baseline: 25%, (4, 1, 3).map(each => die(each, size: 5mm)).join(h(1mm))) + [ is *413*]))
  v(2mm)
  set text(size: 8pt)
  set par(leading: 0.38em)
  stack(spacing: 2.3mm, ..data.how.map(par))
})

#let cut-marks(rows) = {
  let (x, y) = corner
  let mark(x, y, angle) = place(top + left, dx: x, dy: y, line(length: 3mm, angle: angle, stroke: 0.4pt))
  for at in range(across + 1) {
    mark(x + at * wide, y - 3.5mm, 90deg)
    mark(x + at * wide, y + rows * tall + 0.5mm, 90deg)
  }
  for at in range(rows + 1) {
    mark(x - 3.5mm, y + at * tall, 0deg)
    mark(x + across * wide + 0.5mm, y + at * tall, 0deg)
  }
}

#let cards = (how,) + (if data.order != () { (line-up,) } else { () }) + data.faces.map(player)
#for some in cards.chunks(across * down) {
  page({
    let (x, y) = corner
    cut-marks(calc.ceil(some.len() / across))
    place(top + left, dx: x, dy: y, grid(columns: (wide,) * across, ..some))
    place(top + left, dx: x, dy: y + down * tall + 5mm, box(width: across * wide, text(size: 6.5pt, fill: grey, grid(
      columns: (1fr, auto), column-gutter: 5mm, data.credit, [dicesports],
    ))))
  })
}
