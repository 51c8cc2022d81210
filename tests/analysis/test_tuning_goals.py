"""When a tuned figure counts as on target."""

import pytest

from dicesports.analysis.tuning.target import Goal


@pytest.mark.parametrize(("mean", "met"), [(193, False), (195, True), (205, True), (207, False)])
def test_a_mean_is_on_target_within_three_percent(mean, met):
    assert Goal("mean", "Mean score", 200).met(mean) == met
