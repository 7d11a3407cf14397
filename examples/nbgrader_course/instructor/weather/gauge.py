"""Given to the students, beside the notebooks."""

import numpy as np


def read_rain():
    return np.loadtxt("data/rain.csv", delimiter=",", skiprows=1)[:, 1]
