// What a blank sheet is put together from.

#import "reference.typ": *
#import "nets.typ": nets

#let head(page) = (auto, masthead(data.title, page.subtitle, aside: blank("Date")))

// A page to play on, with as much of the chart and rules as fits in `room`.
#let with-reference(page, room, ..parts) = {
  let (chart, rules) = reference(room)
  let body = full-page(head(page), (auto, chart), ..parts, (auto, rules), (auto, see-overleaf(chart, rules)))
  (body, chart, rules)
}

// Both arguments say how to draw each kind of page. A `playing` function gives (page, chart, rules),
// with none for a part that it had no room for. One of the `others` gives only the page.
#let sheets(playing: (:), others: (:)) = context {
  let drawn(kinds) = data.pages.filter(page => page.kind in kinds).map(page => kinds.at(page.kind)(page))
  let pages = drawn(playing)
  let bodies = pages.map(page => page.first())
  if pages == () { bodies = (how-to-play(true),) } else if pages.any(page => none in page) {
    // Second, so that it is the back of the first page when printed on both sides.
    bodies.insert(1, how-to-play(pages.any(page => page.at(1) == none)))
  }
  (bodies + drawn(others) + data.long_dice.chunks(2).map(nets)).join(pagebreak())
}
