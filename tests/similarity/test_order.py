"""The order in which a question's answers are marked."""

from itertools import groupby
from random import Random

from linreg_grader.similarity.order import similar_together

FAMILIES = [
    ["Misses of opposite sign cancel.", "the misses of opposite sign cancel out", "Signs cancel"],
    ["A constant factor keeps the minimum.", "Yes: a constant factor cannot move the minimum"],
    ["正负残差会互相抵消", "因为正负残差互相抵消了", "残差有正有负，互相抵消"],
    [r"$\gamma < 2/L$", r"$$\gamma \le 2 / L$$"],
    [""] * 3,
    ["No idea"] * 4,
]


def test_identical_and_similar_answers_come_together_however_they_arrive():
    answers = [(text, family) for family, texts in enumerate(FAMILIES) for text in texts]
    orders = set()
    for seed in range(10):
        Random(seed).shuffle(answers)
        order = similar_together([text for text, _ in answers])
        assert sorted(order) == list(range(len(answers)))
        assert len(list(groupby(answers[n][1] for n in order))) == len(FAMILIES)
        orders.add(tuple(answers[n] for n in order))
    assert len(orders) == 1


def test_no_answers():
    assert similar_together([]) == []
