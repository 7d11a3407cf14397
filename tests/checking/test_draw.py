"""Drawn inputs must be the same everywhere, since only their results are shipped."""

import numpy as np

from linreg_helpers.checking.draw import REGIMES, Draw


def test_a_seed_gives_these_numbers_on_every_platform():
    assert [Draw(regime, "mse").vector(2).tolist() for regime in REGIMES] == [
        [-6.29, -3.46],
        [-4920.0, -1950.0],
        [-10, -18],
        [-0.000825, -0.000755],
        [4620.0, 4120.0],
    ]


def test_a_variant_has_other_numbers_with_the_same_signs_and_zeros():
    for regime in REGIMES:
        visible, hidden = (Draw(regime, "mse", variant).matrix() for variant in ("", "hidden"))
        assert (np.sign(visible) == np.sign(hidden)).all()
        assert (visible != hidden).mean() > 0.8
