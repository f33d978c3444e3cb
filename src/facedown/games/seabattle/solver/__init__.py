"""Counts or samples the fleets that fit the marks on a board, and finds fleets that hide well.

`counting` is exact, and uses `decision_diagram` and `paths`. `openings` remembers its slowest
counts. `sampling` estimates where counting is too slow or ships may touch. `hiding` places fleets
in styles that `selfplay` has weighted. Until the kernels are compiled, `counting_fallback` and
`sampling_fallback` give the same answers more slowly.
"""
