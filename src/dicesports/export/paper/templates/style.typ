// What every page is built from. Nothing relies on colour, and fills are pale to spare the ink.

#let data = json(bytes(sys.inputs.data))
#let margin = 11mm
#let sheet = if data.paper == "a4" { (210mm, 297mm) } else { (8.5in, 11in) }
#let page-width = sheet.at(0) - 2 * margin
#let page-height = sheet.at(1) - 2 * margin - 3mm

#let heavy = 1.1pt + black
#let fine = 0.45pt + luma(70)
#let faint = 0.35pt + luma(165)
#let tint = luma(236)
#let grey = luma(95)
// The scorer's pen, dark enough to print as black.
#let ink = rgb("#14306e")
#let gap = 3mm

#let caption(words, size: 8.5pt) = text(size: size, weight: "semibold", tracking: 0.03em, smallcaps(words))
#let hint(words) = text(size: 7.5pt, style: "italic", fill: grey, words)

// Text as large as its cell allows. A long name shrinks and wraps, and is never cut.
#let fitted(words, size: 11pt, ..style) = if words != "" {
  layout(room => {
    let sized(size) = text(size: size, ..style, par(leading: 0.3em, words))
    let fits(size) = {
      let longest = calc.max(..words.split(" ").map(word => measure(text(size: size, ..style, word)).width))
      longest <= room.width and measure(sized(size), width: room.width).height <= room.height
    }
    let found = (1, 0.9, 0.8, 0.7, 0.6, 0.5).map(part => part * size).find(fits)
    if found != none { return sized(found) }
    // No space to break at, so it may break anywhere.
    let loose(size) = text(size: size, ..style, par(leading: 0.3em, words.clusters().join(sym.zws)))
    let sizes = (0.7, 0.6, 0.5, 0.4, 0.3).map(part => part * size)
    let small = sizes.find(size => measure(loose(size), width: room.width).height <= room.height)
    loose(if small == none { sizes.last() } else { small })
  })
}

// A word, then a line to write on.
#let blank(label, filled: "", size: 11pt, height: 7mm) = grid(
  columns: (auto, 1fr), rows: height, column-gutter: 1.5mm, align: left + bottom, inset: (bottom: 0.9mm),
  caption(label), grid.cell(stroke: (bottom: fine), fitted(filled, size: size, weight: "bold")),
)

#let masthead(title, subtitle, aside: none) = block(width: 100%, stroke: (bottom: 1.6pt), inset: (bottom: 1.8mm), grid(
  columns: (1fr, 62mm), rows: (9mm, 4mm), column-gutter: 4mm, align: left + bottom,
  grid.cell(inset: (bottom: 1.2mm), fitted(title, size: 25pt, weight: "bold")),
  grid.cell(rowspan: 2, aside),
  fitted(subtitle, size: 10pt, style: "italic"),
))

// The frame stands outside its table, where shaded cells can't cover it.
#let framed(body) = block(width: 100%, stroke: heavy, outset: 0.3pt, body)
#let boxes(count, size: 3.6mm, stroke: fine, ..shape) = range(count).map(_ => box(width: size, height: size, stroke: stroke, ..shape)).join(h(0.9mm))
#let heading-cell(words, ..more) = table.cell(fill: tint, ..more, caption(words))

// A page that is exactly full: the one part whose height is 1fr takes what the others leave.
#let full-page(..parts) = {
  let parts = parts.pos().filter(part => part.at(1) != none)
  block(height: page-height, grid(
    columns: 100%, row-gutter: gap, rows: parts.map(part => part.at(0)), ..parts.map(part => part.at(1)),
  ))
}

#let pips = (
  (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8),
)

#let die(number, size: 6mm, dark: false) = box(
  width: size, height: size, radius: size / 6, stroke: calc.max(0.5pt, size / 26), fill: if dark { black } else { white },
  for spot in pips.at(number - 1) {
    let at(step) = size * (0.25 + 0.25 * step - 0.095)
    place(top + left, dx: at(calc.rem(spot, 3)), dy: at(calc.quo(spot, 3)), circle(radius: size * 0.095, fill: if dark { white } else { black }))
  },
)
