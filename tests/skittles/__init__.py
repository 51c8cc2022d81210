"""A third sport, which only the tests know of. It shows the least that a sport must supply.

A side has three throws a turn, and a foul ends the turn early. To catch shared code that assumes
too much, the sides go in the order A B B A, and the second side may have a table of its own.
"""
