"""A lesson on chance: an experiment, a class's pooled scores, and a worksheet.

Each is about the runs in one whole turn of the side that bats first, with no target.
"""
