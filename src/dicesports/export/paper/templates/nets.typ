// Long dice to cut out: a prism with a face on each side, and a cap at each end.

#import "style.typ": *

#let cut = 0.9pt + black
#let fold = (thickness: 0.5pt, paint: luma(90), dash: "dashed")
#let tab-depth = 6mm

#let at(shape) = place(top + left, shape)

// A tab for glue, on the left of the way from one corner to the next.
#let tab(from, to, slope: 45deg) = {
  let (dx, dy) = (to.at(0) - from.at(0), to.at(1) - from.at(1))
  let length = calc.norm(dx.mm(), dy.mm()) * 1mm
  let depth = calc.min(tab-depth, 0.38 * length * calc.tan(slope))
  let point(along) = (from.at(0) + dx * along + dy * (depth / length), from.at(1) + dy * along - dx * (depth / length))
  let shoulder = depth / length / calc.tan(slope)
  let outline = (from, point(shoulder), point(1 - shoulder), to)
  at(polygon(fill: luma(222), ..outline))
  at(curve(stroke: cut, curve.move(from), ..outline.slice(1).map(curve.line)))
  at(line(start: from, end: to, stroke: fold))
}

#let net(die, width) = {
  let count = die.faces.len()
  let side = calc.min(14mm, 108mm / count)
  let radius = side / (2 * calc.sin(180deg / count))
  let apothem = radius * calc.cos(180deg / count)
  let length = calc.min(58mm, width - 2 * (apothem + radius) - 2 * tab-depth)
  let (left-end, right-end) = ((width - length) / 2, (width + length) / 2)
  let middle = calc.quo(count, 2)
  let y(row) = tab-depth + row * side
  block(width: width, height: y(count) + calc.max(0mm, radius - side), {
    tab((left-end, y(0)), (right-end, y(0)))
    for (row, face) in die.faces.enumerate() {
      if face in ("6", "9") and "9" in die.faces { face += "." }
      place(top + left, dx: left-end, dy: y(row), block(width: length, height: side, inset: (x: 3mm, y: 1mm), align(
        center + horizon, fitted(upper(face), size: side * 0.62, weight: "bold", tracking: 0.04em),
      )))
      at(line(start: (left-end, y(row + 1)), end: (right-end, y(row + 1)), stroke: if row + 1 == count { cut } else { fold }))
      for (x, way) in ((left-end, -1), (right-end, 1)) {
        let ends = ((x, y(row)), (x, y(row + 1)))
        at(line(start: ends.at(0), end: ends.at(1), stroke: if row == middle { fold } else { cut }))
        if row != middle { continue }
        let corner(step) = {
          let turn = (2 * step + 1) * 180deg / count
          (x + way * (apothem - radius * calc.cos(turn)), y(row + 0.5) - way * radius * calc.sin(turn))
        }
        for step in range(count - 1) { tab(corner(step), corner(step + 1), slope: calc.min(45deg, 330deg / count)) }
      }
    }
  })
}

#let nets(dice) = full-page(
  (auto, masthead(data.title, "Dice to make")),
  (auto, text(size: 10.5pt)[
    Print this page on card. Cut along the solid lines, and fold the dashed ones away from you.
    Roll the faces into a tube and glue the long tab inside it, then tuck in and glue the two ends.
    Roll a long die along the table like a pencil, and read the face on #if dice.any(die => calc.odd(die.faces.len())) [top or, if an edge is on top, the face underneath.] else [top.]
  ]),
  (1fr, grid(columns: 100%, rows: (1fr, 1fr), align: center + horizon, ..dice.map(die => stack(
    spacing: 3mm, caption(die.title, size: 12pt), net(die, page-width),
  )))),
)
