// A filled-in baseball scorecard: the line score, and each side's diamonds.

#import "filled.typ": *
#import "diamonds.typ": marks-key, scorecard

#let line-score = for card in data.line { block(above: 3mm, breakable: false, plain(card, first: 42mm)) }
#finished-card(summary: line-score, {
  for card in data.cards { block(above: 3.5mm, breakable: false, scorecard(card, 13.5mm) + notes(card.notes)) }
  if data.cards != () { block(above: 2.5mm, marks-key(data.marks)) }
})
