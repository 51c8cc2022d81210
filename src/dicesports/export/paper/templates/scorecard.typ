// The plain scorecard, which has the result, the graph and the grids.
#import "filled.typ": finished-card
#finished-card(none)
