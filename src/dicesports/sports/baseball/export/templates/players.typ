// Players to cut out and stand on the board. Each kit has its own pattern, for a black-and-white printer.

#import "style.typ": *

#let red = rgb("#d7263d")
#let blue = rgb("#1450b8")
#let stripes = tiling(size: (1.7mm, 10mm), {
  place(rect(width: 1.7mm, height: 10mm, fill: rgb("#dbe8ff")))
  place(dx: 0.6mm, rect(width: 0.45mm, height: 10mm, fill: blue))
})
#let kits = (
  (name: "Red", shirt: red, sleeves: white, ink: white, badge: red),
  (name: "Blue", shirt: stripes, sleeves: blue, ink: blue, badge: white),
  (name: "Black", shirt: black, sleeves: black, ink: white, badge: black),
  (name: "Grey", shirt: luma(205), sleeves: luma(205), ink: black, badge: luma(205)),
)

#let jersey(kit, number) = block(width: 18mm, height: 17mm, {
  let shape(fill, ..corners) = place(top + left, polygon(
    fill: fill, stroke: (thickness: 0.6pt, join: "round"), ..corners.pos().map(((x, y)) => (x * 1mm, y * 1mm)),
  ))
  shape(kit.sleeves, (4, 1), (0.2, 5), (2.2, 7.6), (4, 6.4))
  shape(kit.sleeves, (14, 1), (17.8, 5), (15.8, 7.6), (14, 6.4))
  shape(kit.shirt, (4, 1), (6.6, 0.2), (7.6, 1.7), (9, 2.2), (10.4, 1.7), (11.4, 0.2), (14, 1), (14, 16.6), (4, 16.6))
  place(center + horizon, dy: 0.6mm, circle(radius: 4.2mm, fill: kit.badge, stroke: none))
  place(center + horizon, dy: 0.6mm, text(size: 23pt, weight: "bold", fill: kit.ink, str(number)))
})

#let face(kit, number, name) = grid(
  columns: 19mm, rows: (18mm, 5.5mm), align: center + horizon, jersey(kit, number),
  if name == "" { caption(kit.name, size: 8pt) } else { fitted(name, size: 8.5pt) },
)

#let stand-up(kit, number, name) = grid(
  columns: 100%, rows: (1fr, 1fr), align: center + horizon,
  grid.cell(stroke: (bottom: (thickness: 0.5pt, paint: luma(90), dash: "dashed")), rotate(180deg, face(kit, number, name))),
  face(kit, number, name),
)

#let players() = full-page(
  (auto, masthead(data.title, "Players. Cut along the solid lines, and fold each on the dashes to stand it up.")),
  (1fr, grid(
    columns: (1fr,) * data.players, rows: (1fr,) * 4, stroke: 0.7pt,
    ..kits.enumerate().map(((side, kit)) => range(data.players).map(at => stand-up(
      kit, at + 1, if side < 2 { data.teams.at(side).players.at(at) } else { "" },
    ))).flatten(),
  )),
)
