"""Mistakes that turn up in several lessons, worded once. Students can read this file."""

from linreg_grader.authoring.exercise import Wrong, times

STAR_FOR_AT = (
    "`*` multiplies entry by entry and adds nothing up. A prediction is a sum of products, which "
    "is what the matrix product `@` computes."
)
BROADCAST = (
    "Every example is paired with every other. That happens where a column of shape (m, 1) meets "
    "an array of shape (m,), or with one loop inside another. Keep both flat, and pair them once."
)
LAST_ONLY = (
    "Only the last example counts in your result. A total starts at 0 above the loop, and grows "
    "inside it with `+=`."
)
NO_SUM = "You return one value for each example. They must be combined into one number."
MEAN_OF_ONE = (
    "Nothing is divided by m. `np.mean` is given a single number, since `@` or a sum has already "
    "added the terms up."
)
MEAN_OF_SUM = r"np\.mean\((np\.(sum|dot)\(|.*(\)|\br) @ )"
X_AS_SQUARE = r"(eig\w*|inv|solve|det)\((X|Q)(\.T)?[,)]|R, Q = "
SKIPS_FIRST = "Your loop skips the first example. Python counts from 0."
SKIPS_LAST = "Your loop skips the last example. `range(m)` already stops at m − 1."


def undefined(names: str, advice: str, id: str = "undefined_name") -> Wrong:
    """A symbol of the lesson is used as if Python knew it. `names` has spaces between them."""
    pattern = f"NameError: name '({'|'.join(names.split())})'"
    return Wrong(id, advice, f"return {names.split()[0]}", error=pattern)


M_UNDEFINED = undefined(
    "m", "m exists only on paper until you define it. It is the number of examples: `len(y)`."
)
GAMMA_UNDEFINED = undefined("gamma γ alpha", "In code the learning rate γ is the argument `lr`.")
WX_UNDEFINED = undefined(
    "wx xw", "Python reads two letters side by side as one name. Write the product as `w * x`."
)
LENGTH_OF_NUMBER = Wrong(
    "length_of_number",
    "You ask for the length of `w`, which is a single number. The number of examples is `len(x)`.",
    times("1 / len(w)"),
    error=r"has no len\(\)|'float' object has no attribute '(shape|size)'",
    code=r"len\(w\)|\bw\.(shape|size)",
)


def mean_mistakes(result: str) -> list[Wrong]:
    """Ways to get the 1/m wrong. `result` is a noun such as "loss"."""
    lost = f"Your {result} is m times too large: did the 1/m get lost?"
    return [
        Wrong("missing_mean", lost, times("{m}")),
        Wrong(
            "divided_twice",
            f"Your {result} is m times too small. `np.mean` already divides by m: do you divide "
            "a second time?",
            times("1 / {m}"),
        ),
        Wrong(
            "divided_by_m_minus_1",
            "You divide by m − 1, as a sample variance does. This is a plain mean: divide by m.",
            times("{m} / ({m} - 1)"),
        ),
        Wrong(
            "multiplied_by_m",
            f"Your {result} is m² times too large, so m multiplies where it should divide. Python "
            "reads `1/2*m` as `(1/2) * m`: everything under the fraction bar needs brackets.",
            times("{m} ** 2"),
        ),
    ]


def wrong_count_mistakes() -> list[Wrong]:
    """Ways to read m wrongly from a matrix `X`."""
    return [
        Wrong(
            "divided_by_n",
            "You divide by n, the number of columns. The mean is over the m examples, which are "
            "the rows: `X.shape[0]`.",
            times("{m} / {n}"),
        ),
        Wrong(
            "divided_by_size",
            "You divide by m × n, the number of entries of `X`. The mean is over the m examples: "
            "`X.shape[0]`.",
            times("1 / {n}"),
        ),
    ]
