// The plain sheet, which has only the chart and the rules.
#import "blank.typ": sheets
#sheets()
