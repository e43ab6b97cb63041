"""Choosing a guess by estimates, where no exact method is in reach.

`rounds` takes a `shortlist` of cells and has `scoring` look at the positions that each may lead
to. The `network` values those from their `features`. The shortlist and the features both rest on
the counts of `neighbours` and the `heuristics` drawn from them.
"""
