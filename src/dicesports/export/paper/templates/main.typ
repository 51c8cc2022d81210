#import "style.typ": data, grey, margin

#set document(title: data.document, date: none)
// Left to itself, Typst may change font in the middle of an Urdu word, which breaks its joins.
#let joined = ("Noto Naskh Arabic", "Noto Sans Arabic", "Geeza Pro", "Segoe UI", "Arial")
#let fonts = ("Libertinus Serif", ..joined.map(name => (name: name, covers: regex("\p{scx=Arabic}"))))
#set text(font: fonts, size: 10pt, lang: "en", hyphenate: false)
#set block(spacing: 0pt)
#set par(spacing: 0pt)
#set page(
  paper: data.paper,
  margin: (rest: margin, bottom: margin + 2.9mm),
  footer-descent: 2.5mm,
  footer: text(size: 7pt, fill: grey, grid(columns: (1fr, auto), column-gutter: 5mm, data.credit, [dicesports])),
)

#include data.template
