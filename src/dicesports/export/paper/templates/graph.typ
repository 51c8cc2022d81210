// The win chance through a game. The first side is winning above the middle line.

#import "style.typ": *

#let graph(chances, names, height) = {
  let width = page-width - 9mm
  let point((along, chance)) = (width * along, height * (1 - chance))
  let points = chances.points.map(point)
  let plot = block(width: width, height: height, stroke: fine, {
    place(top + left, polygon(fill: ink.lighten(86%), (0mm, height / 2), ..points, (points.last().first(), height / 2)))
    for part in (0.25, 0.5, 0.75) {
      place(top + left, line(start: (0mm, height * part), length: width, stroke: if part == 0.5 { fine } else { faint }))
    }
    for span in chances.spans {
      let (from, to) = (width * span.start, width * span.end)
      place(top + left, line(start: (from, 0mm), end: (from, height), stroke: faint))
      if to - from > 3mm {
        place(top + left, dx: from, dy: height + 0.8mm, box(width: to - from, height: 2.6mm, align(center, fitted(span.label, size: 7.5pt))))
      }
    }
    place(top + left, curve(stroke: (thickness: 1.2pt, paint: ink, join: "round"), curve.move(points.first()), ..points.slice(1).map(curve.line)))
    for (x, y) in chances.marks.map(point) {
      place(top + left, dx: x - 0.7mm, dy: y - 0.7mm, circle(radius: 0.7mm, fill: white, stroke: 0.7pt + ink))
    }
    for (name, edge) in names.zip((top, bottom)) {
      place(edge + left, box(width: 70mm, height: 6mm, inset: 1.2mm, align(edge, fitted(name + " winning", size: 8.5pt, style: "italic"))))
    }
  })
  let scale = grid(rows: (1fr,) * 3, align: (_, y) => right + (top, horizon, bottom).at(y), ..("100%", "50%", "100%").map(text.with(size: 7pt)))
  block(breakable: false, {
    block(below: 1.5mm, caption(size: 10pt)[Chance of winning] + h(1fr) + hint(chances.note))
    grid(columns: (8mm, 1fr), rows: (height, 3.5mm), column-gutter: 1mm, align(right, scale), plot)
  })
}
