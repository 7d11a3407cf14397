"""Which written answers are listed together."""

from random import Random

import pytest

from linreg_grader.similarity.phrases import highlighted, phrases
from linreg_grader.similarity.written import written_groups
from tests.similarity.texts import ENGLISH, LANGUAGES, OTHER


def groups(*answers):
    found = written_groups([sorted(phrases(answer)) for answer in answers])
    return [[match.one for match in group] for group in found]


def filler(seed, count=40):
    random = Random(seed)
    return " ".join("".join(random.choices("abcdefghijklmnop", k=5)) for _ in range(count))


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_edited_copy_is_listed_and_the_same_points_in_other_words_are_not(language):
    answer, other = LANGUAGES[language]
    middle = len(answer) // 2
    assert groups(answer, other, answer[:middle] + answer[middle + 3 :]) == [[0, 2]]


def test_case_punctuation_and_layout_hide_nothing():
    assert groups(ENGLISH, f"**{ENGLISH.upper()}**".replace(", ", ";\n- ")) == [[0, 1]]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Positive and negative residuals cancel, and a constant factor does not move the minimum.",
        "正负残差互相抵消，常数不改变最小值的位置。",
        r"$$\text{the gradient of the loss} = \frac{1}{m} \sum_i (\hat y_i - y_i) x_i$$" * 9,
        "".join(f"dloss/d{n} = sum(error*{n})/count(rows) " for n in filler(0).split()),
        f"```\n{filler(0)}\n```",
        "![a photo of my working](attachment:image.png)" * 9,
    ],
)
def test_short_answers_formulas_code_and_pictures_are_no_evidence(text):
    assert groups(text, text) == []


def test_a_long_passage_is_listed_inside_longer_answers():
    passage = f"{ENGLISH} {OTHER}"
    assert groups(f"{filler(1, 200)} {passage}", f"{passage} {filler(2, 200)}") == [[0, 1]]


def test_a_sentence_that_many_quote_is_no_evidence():
    quoting = [f"{ENGLISH} {filler(seed, 30)}" for seed in range(30)]
    assert groups(*quoting[:3]) == [[0, 1, 2]]
    assert groups(*quoting) == []


def test_500_copies_are_one_group_of_500_matches():
    copies = [ENGLISH if n % 2 else f"{ENGLISH} {filler(n, 2)}" for n in range(500)]
    assert groups(*copies, OTHER) == [list(range(500))]


@pytest.mark.parametrize("language", LANGUAGES)
def test_highlighting_marks_the_shared_part_and_loses_nothing(language):
    answer, _ = LANGUAGES[language]
    pieces = highlighted(text := f"$x$ {answer} {filler(0)}", phrases(answer))
    assert "".join(piece for piece, _ in pieces) == text
    assert [piece for piece, is_shared in pieces if is_shared] == [answer.rstrip(".。।")]
