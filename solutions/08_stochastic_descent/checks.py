"""Lesson 08: batches and their noise, epochs, a decaying rate, and momentum."""

import numpy as np

from linreg_grader.authoring.exercise import Common, Exercise, Line, Wrong, change, same, times
from linreg_grader.authoring.mistakes import GAMMA_UNDEFINED, STAR_FOR_AT, undefined

X_SMALL, Y_SMALL = [[1, 1], [1, 2], [1, 3], [1, -2], [1, 4]], [2, 3, 7, 1, 5]
X_WIDE = [[1, 2, -1], [1, 0.5, 3], [1, -2, 2], [1, 4, 0], [1, 1, 1.5], [1, -1, -3]]
Y_WIDE = [-3, 3.5, 6.5, -5, 0.5, 2]

B_UNDEFINED = undefined("b", "In code the batch size b is the argument `size`.")
BETA_UNDEFINED = undefined("β", "In code the share β is the argument `beta`.")
OTHER_LESSON = undefined(
    "gradient predict residuals step",
    "That name is not defined here. A function from an earlier lesson stays in that lesson's "
    "notebook, so write its formula out again.",
)
DIVIDED_BY_M = (
    "You divide by m, the number of rows in the whole table. A batch gradient is a mean over the "
    "batch, so divide by the number of rows in the batch."
)


def table_and_batch(draw):
    return draw.design(), draw.vector("m"), draw.vector("n"), draw.order()[: 1 + 2 * draw.m // 3]


batch_gradient = Exercise(
    examples=[
        (X_SMALL, Y_SMALL, [1, 2], np.array([3, 0, 2])),
        (X_WIDE, Y_WIDE, [0.5, -1, 2], np.array([4, 1, 5, 2])),
        (X_WIDE, Y_WIDE, [2, 0.5, -1], np.array([3])),
        (X_SMALL, Y_SMALL, [0, 1], np.array([0, 1])),
    ],
    inputs=table_and_batch,
    floats=True,
    hints=(
        "If the batch's rows were the only rows that you had, what would the gradient be?",
        "Pick the same rows out of `X` and out of `y`. Then use the formula for the full gradient "
        "on that smaller table. What takes the place of m?",
        "Index `X` and `y` with `rows`. Form the batch's residuals. Multiply the transpose of the "
        "batch's table by them, and divide by the number of rows in the batch.",
    ),
    takeaway="A batch gradient is the same formula, on a smaller table.",
    right=[
        lambda X, y, w, rows: sum((w @ X[i] - y[i]) * X[i] for i in rows) / len(rows),
        lambda X, y, w, rows: (X @ w - y)[rows] @ X[rows, :] / rows.size,
        lambda X, y, w, rows: np.mean([(X[i] @ w - y[i]) * X[i] for i in rows], axis=0),
        """
        total = np.zeros_like(w)
        for i in rows:
            total += (X[i] @ w - y[i]) * X[i]
        return total / len(rows)
        """,
    ],
    wrong=[
        Wrong("divided_by_m", DIVIDED_BY_M, change("len(rows)", "len(y)")),
        Wrong(
            "missing_mean",
            "That is the sum of the batch's terms. Divide it by the number of rows in the batch.",
            change(" / len(rows)", ""),
        ),
        Wrong(
            "divided_twice",
            "Your gradient is b times too small. `np.mean` already divides by the number of rows: "
            "do you divide a second time?",
            times("1 / len(rows)"),
        ),
        Wrong(
            "divided_by_n",
            "You divide by n, the number of columns. The mean is over the rows of the batch.",
            change("len(rows)", "len(w)"),
        ),
        Wrong(
            "rows_ignored",
            "Every row of the table counts in your result. Pick the batch's rows out of `X` and "
            "`y` first.",
            lambda X, y, w, rows: X.T @ (X @ w - y) / len(y),
            lambda X, y, w, rows: X.T @ (X @ w - y) / len(rows),
        ),
        Wrong(
            "first_rows",
            "You read the first b rows of the table. The batch's row numbers are the entries of "
            "`rows`, and not their places in it.",
            change("X[rows], y[rows]", "X[: len(rows)], y[: len(rows)]"),
        ),
        Wrong(
            "targets_mismatched",
            "The features come from the batch, but the targets come from the first rows. Pick both "
            "with `rows`.",
            change("y[rows]", "y[: len(rows)]"),
        ),
        Wrong(
            "counted_from_one",
            "You read the row before each one that is asked for. `rows` already counts from 0.",
            change("X[rows], y[rows]", "X[rows - 1], y[rows - 1]"),
        ),
        Wrong(
            "residual_reversed",
            "The sign is reversed. A residual is the prediction minus the target.",
            times("-1"),
        ),
        Wrong(
            "extra_half",
            "Your gradient is half of what it should be. The 2 from the square cancels the ½ in J.",
            times("0.5"),
        ),
        Wrong(
            "missing_half",
            "Your gradient is twice too large. The 2 from the square cancels the ½ in J.",
            times("2"),
        ),
        Wrong(
            "last_example_only",
            "Only the batch's last row counts in your result. Inside a loop, add to the total with "
            "`+=` instead of replacing it.",
            lambda X, y, w, rows: (X[rows[-1]] @ w - y[rows[-1]]) * X[rows[-1]] / len(rows),
        ),
        Wrong(
            "inner_factor_missing",
            "That is the batch's mean residual. Multiply each residual by its own row of features "
            "before you take the mean.",
            lambda X, y, w, rows: np.mean(X[rows] @ w - y[rows]),
        ),
        Wrong(
            "mean_of_entries",
            "You average the entries of the gradient too, which leaves one number. Each weight "
            "needs its own. `@` already adds over the rows, and `np.mean` of a table needs "
            "`axis=0`.",
            lambda X, y, w, rows: np.mean(X[rows].T @ (X[rows] @ w - y[rows])),
            lambda X, y, w, rows: np.mean(X[rows].T * (X[rows] @ w - y[rows])),
        ),
        Wrong(
            "star_for_matmul",
            "You return a table of the batch's terms, and nothing adds them up. `*` multiplies "
            "entry by entry, while `@` also adds over the rows.",
            change("X_batch.T @", "X_batch.T *"),
        ),
        Wrong(
            "star_for_matmul",
            STAR_FOR_AT,
            change("X_batch @ w", "X_batch * w"),
            error="broadcast",
            line=r"(\bX\w*|X\[rows\])\s*\*\s*w\b",
        ),
        Wrong(
            "residuals_against_columns",
            "`*` pairs a flat array with a table's columns, but each residual belongs to a row. "
            "Multiply the transpose of the batch's table by the residuals, with `@`.",
            lambda X, y, w, rows: np.mean((X[rows] @ w - y[rows]) * X[rows], axis=0),
            error=r"broadcast together with shapes (\(3,\) \(3,2\)|\(3,2\) \(3,\))",
            line=r"\*\s*X|\bX\w*(\[rows\])?\s*\*\s*(?!\s|w\b)",
        ),
        Wrong(
            "transpose_missing",
            "The batch's table has one row for each residual, so it needs its transpose `.T` "
            "before it can multiply them.",
            change("X_batch.T", "X_batch"),
            error="size 3 is different from 2",
            line=r"\bX\w*(\[rows\])?\s*@\s*(\(|r)",
        ),
        Wrong(
            "columns_for_rows",
            "`rows` picks examples, which are the rows of `X`. It comes first in the brackets.",
            change("X[rows]", "X[:, rows]"),
            error="out of bounds for axis 1",
            line=r"\[:,\s*rows\]",
        ),
        Wrong(
            "divided_by_rows",
            "You divide by `rows`, the array of row numbers. The batch size is its length.",
            change("len(rows)", "rows"),
            error="broadcast",
            line=r"/\s*rows\b(?!\.)",
        ),
        Wrong(
            "all_targets",
            "You subtract all m targets from the batch's predictions. Pick the batch's rows out of "
            "`y` too.",
            change("- y_batch", "- y"),
            error=r"shapes \(3,\) \(5,\)",
            line=r"-\s*y\b(?!\[)",
        ),
        Wrong(
            "whole_table_transposed",
            "The residuals are the batch's, but `X.T` still holds all m rows. Transpose the "
            "batch's rows alone.",
            change("X_batch.T", "X.T"),
            error="size 3 is different from 5",
            line=r"\bX\.T\s*@",
        ),
        undefined("b m", "That letter exists only on paper. The batch size is `len(rows)`."),
        OTHER_LESSON,
    ],
)


gradient_noise = Exercise(
    examples=[
        ([[4, 6], [1, 0], [-2, 3]], [1, 2]),
        ([[0.5, 2, -1], [3, -1, 0], [1, 1, 4], [-2, 0.5, 2], [2, 5, 1]], [1.5, -1, 2]),
        ([[-1], [-2], [-12], [3]], [-5]),
    ],
    inputs=lambda draw: (draw.matrix(), draw.vector("n")),
    hints=(
        "One estimate is (4, 6), and the full gradient is (1, 2). What is the deviation, and what "
        "is its squared length?",
        "Within a row, the squares are added. Across the rows, those sums are averaged. "
        "Subtracting a flat array from a table subtracts it from every row.",
        "Subtract `full` from the estimates, and square every entry. Add all the squares up, and "
        "divide by the number of rows.",
    ),
    takeaway="The noise is a mean squared error, of gradients instead of predictions.",
    right=[
        lambda estimates, full: np.mean(np.sum((estimates - full) ** 2, axis=1)),
        lambda estimates, full: np.mean([np.linalg.norm(g - full) ** 2 for g in estimates]),
        lambda estimates, full: sum((g - full) @ (g - full) for g in estimates) / len(estimates),
    ],
    wrong=[
        Wrong(
            "divided_by_size",
            "You take the mean of all the squared entries. A squared length is the sum along a "
            "row, and only the rows are averaged.",
            lambda estimates, full: np.mean((estimates - full) ** 2),
        ),
        Wrong(
            "mean_of_one_number",
            "`np.mean` is given a single number, so it divides by nothing. `np.sum` and "
            "`np.linalg.norm` boil the whole table down, unless you give them `axis=1`.",
            lambda estimates, full: np.mean(np.linalg.norm(estimates - full) ** 2),
            code=r"np\.mean\(np\.(sum|linalg\.norm)\(",
        ),
        Wrong(
            "missing_mean",
            "That is the sum of the squared lengths. Divide it by the number of estimates.",
            change(" / len(estimates)", ""),
        ),
        Wrong(
            "divided_by_n",
            "You divide by n, the number of columns. Each row is one estimate: add along a row, "
            "which is `axis=1`, and divide by the number of rows.",
            lambda estimates, full: np.mean(np.sum((estimates - full) ** 2, axis=0)),
        ),
        Wrong(
            "divided_by_m_minus_1",
            "You divide by one less than the number of estimates. This is a plain mean.",
            change("len(estimates)", "(len(estimates) - 1)"),
        ),
        Wrong(
            "extra_half",
            "That is half the noise. Unlike the loss J, the noise has no ½.",
            times("0.5"),
        ),
        Wrong(
            "norm_not_squared",
            "The lengths are not squared. `np.linalg.norm` gives the square root of the sum of "
            "squares.",
            lambda estimates, full: np.mean(np.linalg.norm(estimates - full, axis=1)),
            lambda estimates, full: np.linalg.norm(estimates - full) / len(estimates),
        ),
        Wrong(
            "mean_length_squared",
            "That is the square of the mean length. Square each length first, then take the mean.",
            lambda estimates, full: np.mean(np.linalg.norm(estimates - full, axis=1)) ** 2,
        ),
        Wrong(
            "absolute_for_square",
            "You take the absolute values of the deviations. The noise uses their squares.",
            lambda estimates, full: np.sum(abs(estimates - full)) / len(estimates),
            lambda estimates, full: np.mean(abs(estimates - full)),
        ),
        Wrong(
            "squared_before_subtracting",
            "You square first and subtract afterwards. Subtract first, and square the difference.",
            lambda estimates, full: np.sum(estimates**2 - full**2) / len(estimates),
        ),
        Wrong(
            "root_taken",
            "That is the square root of the noise. Leave the root out.",
            lambda estimates, full: np.sqrt(np.sum((estimates - full) ** 2) / len(estimates)),
        ),
        Wrong(
            "mean_before_square",
            "You add the deviations first and square afterwards, so they can cancel. Square each "
            "entry first.",
            lambda estimates, full: np.sum(np.mean(estimates - full, axis=0) ** 2),
            lambda estimates, full: np.mean(np.sum(estimates - full, axis=1) ** 2),
            lambda estimates, full: np.mean(estimates - full) ** 2,
        ),
        Wrong(
            "own_mean",
            "You measure from the estimates' own mean. Measure from `full`.",
            lambda estimates, full: np.var(estimates, axis=0).sum(),
        ),
        Wrong(
            "full_not_subtracted",
            "Those are the estimates' own squared lengths. Subtract `full` from each one first.",
            change("estimates - full", "estimates"),
        ),
        Wrong(
            "lengths_subtracted",
            "You compare the lengths alone, so a wrong direction costs nothing. Subtract the "
            "vectors first, and then take the length.",
            lambda estimates, full: np.mean(
                (np.linalg.norm(estimates, axis=1) - np.linalg.norm(full)) ** 2
            ),
        ),
        Wrong(
            "one_for_each_row",
            "Those are the squared lengths, one for each estimate. Return their mean.",
            lambda estimates, full: np.sum((estimates - full) ** 2, axis=1),
        ),
        Common("missing_sum", lambda estimates, full: np.mean((estimates - full) ** 2, axis=0)),
    ],
)


def noise_and_sizes(draw):
    m = draw.at_least(m=2).m
    return [(draw.positive(), m, size) for size in (1 + m // 3, m - 1)]


batch_noise = Exercise(
    examples=[(36.0, 10, 4), (7.5, 6, 3), (20.0, 9, 2), (5.0, 4, 4), (3e5, 8, 1)],
    inputs=noise_and_sizes,
    line=Line("V_b", ("V_1", "m", "b")),
    hints=(
        "A batch of 2 has 2 squares and 2 cross terms. How many of each does a batch of 3 have?",
        "Each of the b examples gives one square, and one cross term with each of the others in "
        "the batch.",
        "Multiply the number of squares by the average square. Add the number of cross terms "
        "times the average cross term, which is negative. Divide the whole by b².",
    ),
    takeaway="The noise of single examples tells you the noise at every batch size.",
    right=[
        lambda noise, m, size: (size * noise - size * (size - 1) * noise / (m - 1)) / size**2,
        lambda noise, m, size: noise / size * (1 - (size - 1) / (m - 1)),
        lambda noise, m, size: noise * (m - size) / (size * (m - 1)),
    ],
    wrong=[
        Wrong(
            "cross_terms_missing",
            "That counts the squares alone. It is close when m is huge, but a batch of all m rows "
            "must have no noise. Add the cross terms.",
            lambda noise, m, size: noise / size,
        ),
        Wrong(
            "cross_terms_added",
            "Your cross terms raise the noise. Their average is negative, so they lower it.",
            lambda noise, m, size: noise / size * (1 + (size - 1) / (m - 1)),
        ),
        Wrong(
            "pairs_counted_once",
            "You have half of the cross terms. Each pair is there twice, once in each order, as "
            "4 · 3 and 3 · 4 are in the worked batch.",
            lambda noise, m, size: noise / size * (1 - (size - 1) / (m - 1) / 2),
        ),
        Wrong(
            "cross_terms_miscounted",
            "The number of cross terms is wrong. Each of the b examples meets every other one in "
            "the batch, but not itself. A batch of 3 has 6.",
            lambda noise, m, size: noise * (size - size**2 / (m - 1)) / size**2,
            lambda noise, m, size: noise * (size - size / (m - 1)) / size**2,
            lambda noise, m, size: noise * (size - (size - 1) / (m - 1)) / size**2,
            lambda noise, m, size: noise * (size - 2 / (m - 1)) / size**2,
            lambda noise, m, size: noise * (size - 2 * (size - 1) / (m - 1)) / size**2,
            lambda noise, m, size: noise * (size - size * m / (m - 1)) / size**2,
        ),
        Wrong(
            "terms_not_counted",
            "You have one square and one cross term. The brackets hold several of each: multiply "
            "each average by the number of such terms.",
            lambda noise, m, size: (noise - noise / (m - 1)) / size**2,
        ),
        Wrong(
            "factor_not_squared",
            "Your noise is b times too large. The 1/b of the mean is squared with the rest, so "
            "1/b² stands in front of the brackets.",
            times("size"),
        ),
        Wrong(
            "factor_on_squares_only",
            "The 1/b² reaches only one kind of term. Put brackets around the squares and the cross "
            "terms together.",
            lambda noise, m, size: noise / size - size * (size - 1) * noise / (m - 1),
            lambda noise, m, size: size * noise - (size - 1) * noise / (m - 1) / size,
        ),
        Wrong(
            "whole_table_counted",
            "You count the terms of all m examples. The brackets hold only those of the b examples "
            "in the batch.",
            lambda noise, m, size: (m * noise - m * (m - 1) * noise / (m - 1)) / size**2,
            lambda noise, m, size: (m * noise - size * (size - 1) * noise / (m - 1)) / size**2,
            code=r"\bm \* noise|noise \* m\b",
        ),
        Wrong(
            "factor_missing",
            "That is the inside of the square brackets. The 1/b² in front is missing.",
            times("size**2"),
        ),
        Wrong(
            "divided_by_m",
            "A cross term's average divides by m − 1, the number of other examples, and not by m.",
            lambda noise, m, size: noise / size * (1 - (size - 1) / m),
            change("(m - 1)", "m"),
        ),
        Wrong(
            "brackets_missing",
            "Python divides by m, and then subtracts 1. Put m − 1 in brackets.",
            change("(m - 1)", "m - 1"),
            lambda noise, m, size: (size * noise - size * (size - 1) * noise / m - 1) / size**2,
            lambda noise, m, size: (size * noise + size * (size - 1) * (-noise / m - 1)) / size**2,
        ),
        B_UNDEFINED,
        undefined("V1 V_1 v1 V", "In code V₁ is the argument `noise`."),
    ],
)


def table_and_order(draw):
    X = draw.design()
    lr = draw.between(0.2, 0.9) / np.max(np.sum(X**2, axis=1))
    return X, draw.vector("m"), draw.vector("n"), lr, draw.order(), 1 + draw.m // 3


BATCHES = "range(0, len(order), size)"

sgd_epoch = Exercise(
    examples=[
        ([[1, 1], [1, 2], [1, 3]], [2, 3, 7], [0, 1], 0.1, np.array([2, 0, 1]), 2),
        (X_WIDE, Y_WIDE, [0.5, -1, 2], 0.05, np.array([4, 1, 5, 2, 0, 3]), 2),
        (X_WIDE, Y_WIDE, [2, 0.5, -1], 0.1, np.array([3, 5, 0, 2, 1, 4]), 4),
        (X_SMALL, Y_SMALL, [1, 2], 0.05, np.array([3, 0, 4, 2, 1]), 1),
        (X_SMALL, Y_SMALL, [-1, 0.5], 0.1, np.array([1, 4, 0, 3, 2]), 8),
    ],
    inputs=table_and_order,
    floats=True,
    hints=(
        "With 7 rows in batches of 3, at which places in `order` do the batches start? How many "
        "rows does each have?",
        "Loop over the places where a batch starts. A slice of `order` from there gives the "
        "batch's row numbers, and the last slice comes out short by itself.",
        "For each start from 0 up to the number of rows, in jumps of `size`: slice `size` entries "
        "out of `order`, find their batch gradient at the current weights, and make the new "
        "weights as a new array. Return the weights after the loop.",
    ),
    takeaway="For the price of one full gradient, you have taken a step for every batch.",
    right=[
        """
        w = w.copy()
        while len(order):
            rows, order = order[:size], order[size:]
            w -= lr * sum((X[i] @ w - y[i]) * X[i] for i in rows) / len(rows)
        return w
        """,
        """
        X, y = X[order], y[order]
        for k in range(int(np.ceil(len(y) / size))):
            A, t = X[k * size : (k + 1) * size], y[k * size : (k + 1) * size]
            w = w - lr * A.T @ (A @ w - t) / len(t)
        return w
        """,
        """
        terms = []
        for i in order:
            terms.append((X[i] @ w - y[i]) * X[i])
            if len(terms) == size or i == order[-1]:
                w, terms = w - lr * np.mean(terms, axis=0), []
        return list(w)
        """,
    ],
    wrong=[
        Wrong(
            "short_batch_dropped",
            "The short last batch gets no step, so its rows are never read. Go on until `order` is "
            "used up.",
            change(BATCHES, "range(0, len(order) // size * size, size)"),
        ),
        Wrong(
            "last_batch_dropped",
            "The last batch gets no step. A batch may start anywhere before the end of `order`, so "
            "let the loop run that far.",
            change(BATCHES, "range(0, len(order) - size, size)"),
        ),
        Wrong(
            "last_row_dropped",
            "When the last batch has a single row, it gets no step. `range` already stops before "
            "its end, so do not subtract 1.",
            change(BATCHES, "range(0, len(order) - 1, size)"),
        ),
        Wrong(
            "short_batch_divided_by_size",
            "You divide by `size` even when the last batch is shorter. Divide by the number of "
            "rows that the batch really has.",
            change("len(rows)", "size"),
        ),
        Wrong("divided_by_m", DIVIDED_BY_M, change("len(rows)", "len(y)")),
        Wrong(
            "missing_mean",
            "Each step uses the sum of its batch's terms. It should use their mean.",
            change(" / len(rows)", ""),
        ),
        Wrong(
            "divided_twice",
            "You divide by the batch size twice. A batch gradient is a mean already.",
            change("lr * grad", "lr * grad / len(rows)"),
            change("lr * grad", "lr * grad / size"),
        ),
        Wrong(
            "order_ignored",
            "You read the rows in the order of the table. Take each batch's row numbers from "
            "`order`.",
            change("order[start", "np.arange(len(order))[start"),
        ),
        Wrong(
            "targets_mismatched",
            "The features follow `order`, but the targets do not. Pick both with the same row "
            "numbers.",
            change("y[rows]", "y[start : start + size]"),
        ),
        Wrong(
            "batches_overlap",
            "Your batches overlap, so rows are read more than once. Each batch starts `size` "
            "places after the one before.",
            change(BATCHES, "range(len(order))"),
            change(BATCHES, "range(-(-len(order) // size))"),
            change(BATCHES, "range(len(order) // size)"),
        ),
        Wrong(
            "size_ignored",
            "You take a step for every single row. Take one for each batch of `size` rows.",
            """
            for i in order:
                w = w - lr * (X[i] @ w - y[i]) * X[i]
            return w
            """,
        ),
        Wrong(
            "equal_batches",
            "Your batches are not cut every `size` rows. `np.array_split` takes a number of "
            "batches, and makes them as equal as it can. Here only the last may be short.",
            *(
                f"""
                for rows in np.array_split(order, {count}):
                    w = w - lr * X[rows].T @ (X[rows] @ w - y[rows]) / len(rows)
                return w
                """
                for count in ("size", "-(-len(order) // size)")
            ),
            code="array_split",
        ),
        Wrong(
            "gradient_at_start_only",
            "Every batch gradient is taken at the starting weights. Take each one at the weights "
            "that the step before has left.",
            """
            new = w
            for start in range(0, len(order), size):
                rows = order[start : start + size]
                new = new - lr * X[rows].T @ (X[rows] @ w - y[rows]) / len(rows)
            return new
            """,
        ),
        Wrong(
            "last_batch_only",
            "Only the last batch moves the weights. Every batch needs a step, and each step "
            "must start from the result of the one before.",
            change("    w = w - lr * grad", "w = w - lr * grad"),
        ),
        Wrong(
            "full_gradient",
            "Your steps use the full gradient. Each should use its own batch's rows alone.",
            change("order[start : start + size]", "order"),
            lambda X, y, w, lr, order, size: w - lr * X.T @ (X @ w - y) / len(y),
        ),
        Wrong(
            "ascent",
            "You move uphill. The step is subtracted, and a residual is prediction minus target: "
            "one of those two signs is reversed.",
            change("w - lr", "w + lr"),
        ),
        Wrong(
            "learning_rate_missing",
            "You subtract the whole batch gradient. Multiply it by `lr` first.",
            change("lr * grad", "grad"),
        ),
        Wrong(
            "weights_unchanged",
            "`w` comes back as it was. Do you keep the result of each step, and return it?",
            change("w = w - lr * grad", "w - lr * grad"),
        ),
        Wrong(
            "slice_ends_at_size",
            "After the first, your batches are empty. The second number of a slice is the place "
            "where it ends, and not its length, so it must move along with the start.",
            change("start + size", "size"),
            when=lambda got, case: np.isnan(got).all(),
            code=r"order\[\w+:size\]",
        ),
        Wrong(
            "empty_batch",
            "When `size` divides the number of rows, your loop goes on to an empty batch, whose "
            "mean is 0/0. Stop once `order` is used up.",
            change(BATCHES, "range(0, len(order) + 1, size)"),
        ),
        Wrong(
            "shuffled_again",
            "You shuffle the rows yourself, so the result changes from run to run. `order` has "
            "been shuffled already: use it as it is.",
            change("for start", "order = order[np.random.permutation(len(y))]\nfor start"),
            when=lambda got, case: got.shape == (case.n,),
            code=r"\.(shuffle|permutation|choice)\(",
        ),
        Wrong(
            "reshaped_into_batches",
            "`reshape` needs batches of equal size, and the last one may be short. Cut `order` "
            "with slices.",
            change(BATCHES, "range(len(order.reshape(-1, size)))"),
            error="cannot reshape",
            line=r"order\.reshape",
        ),
        Wrong(
            "path_returned",
            "You return a whole path. Only the weights at the end of the epoch are wanted.",
            """
            path = [w]
            for start in range(0, len(order), size):
                rows = order[start : start + size]
                path.append(w := w - lr * X[rows].T @ (X[rows] @ w - y[rows]) / len(rows))
            return path
            """,
            when=lambda got, case: got.ndim == 2 and same(got[-1], case.expected),
        ),
        B_UNDEFINED,
        GAMMA_UNDEFINED,
        undefined("m", "m exists only on paper until you define it. It is `len(order)`."),
        OTHER_LESSON,
        Common("return_in_loop", change("return w", "    return w")),
        Common("changed_input", change("w = w - lr * grad", "w -= lr * grad")),
    ],
)


decayed_rate = Exercise(
    examples=[(0.6, 10, 5), (0.5, 3, 4), (0.2, 0, 3), (0.9, 701, 2)],
    inputs=lambda draw: (draw.positive(), draw.steps, draw.between(0.5, 30)),
    line=Line(r"\gamma_k", (r"\gamma_0", "k", "K")),
    hints=(
        "Write down only the numbers that divide γ₀. By how much do they grow in K epochs? And in "
        "one epoch?",
        "The divisor is a straight line in k. It is 1 at k = 0, and 2 at k = K.",
        "Divide the epochs done by the pace, and add 1. Divide the starting rate by all of that, "
        "in brackets.",
    ),
    takeaway="These rates shrink to zero, and yet add up without limit.",
    right=[
        lambda lr0, k, pace: lr0 * pace / (pace + k),
        lambda lr0, k, pace: lr0 * (k / pace + 1) ** -1,
        lambda lr0, k, pace: 1 / (1 / lr0 + k / (pace * lr0)),
    ],
    wrong=[
        Wrong(
            "halved_each_time",
            "You halve the rate again and again, which is the decay that stalls. After 2K epochs "
            "it should be a third of γ₀, and not a quarter.",
            lambda lr0, k, pace: lr0 / 2 ** (k / pace),
            lambda lr0, k, pace: lr0 / 2 ** (k // pace),
        ),
        Wrong(
            "floor_division",
            "Your rate falls in jumps, once in every K epochs. It should fall a little in every "
            "epoch, so keep the fraction: use `/`, with no rounding.",
            change("k / pace", "k // pace"),
        ),
        Wrong(
            "pace_ignored",
            "Your divisor gains 1 in every epoch. It should take K epochs to gain 1.",
            change("k / pace", "k"),
        ),
        Wrong(
            "multiplied_by_pace",
            "Your divisor gains K in every epoch. It should take K epochs to gain 1.",
            change("k / pace", "k * pace"),
        ),
        Wrong(
            "one_missing",
            "Your divisor starts at 0, and nothing can be divided by that. At k = 0 it must be 1.",
            change("1 + k / pace", "k / pace"),
            change("1 + k / pace", "k * pace"),
            "return lr0 * pace / k if k else lr0",
        ),
        Wrong(
            "off_by_one",
            "You are one epoch out. At k = 0 the rate is γ₀ itself.",
            change("k / pace", "(k + 1) / pace"),
            change("k / pace", "(k - 1) / pace"),
        ),
        Wrong(
            "brackets_missing",
            "Check your brackets. Only k is divided by K, and γ₀ is divided by the whole sum.",
            lambda lr0, k, pace: lr0 / 1 + k / pace,
            lambda lr0, k, pace: lr0 / ((1 + k) / pace),
            lambda lr0, k, pace: lr0 / (1 + k) / pace,
        ),
        Wrong(
            "wrong_start",
            "At k = 0 your rate is γ₀/K, and it should be γ₀ itself. Every one of your rates is K "
            "times too small.",
            lambda lr0, k, pace: lr0 / (k + pace),
        ),
        Wrong(
            "straight_line",
            "Your rate falls in a straight line, and so reaches 0. It is the number that divides "
            "γ₀ that should follow a straight line.",
            lambda lr0, k, pace: lr0 * (1 - k / (2 * pace)),
            lambda lr0, k, pace: lr0 * (1 - k / pace),
        ),
        Wrong(
            "rate_grows",
            "Your rate grows. The growing number should divide γ₀.",
            change("lr0 /", "lr0 *"),
        ),
        Wrong(
            "start_missing",
            "That is the share of the starting rate that is left. Multiply it by `lr0`.",
            change("lr0 /", "1 /"),
        ),
        undefined("K", "In code K is the argument `pace`."),
        undefined("lr gamma gamma0 gamma_0 γ", "In code the starting rate γ₀ is `lr0`."),
    ],
)


def state_and_settings(draw):
    beta = 0.99 * draw.share()
    return draw.vector("n"), draw.vector("n"), draw.vector("n"), draw.between(0.01, 0.5), beta


momentum_step = Exercise(
    examples=[
        ([1, 5, -2], [10, 0, -20], [4, -10, 30], 0.1, 0.8),
        ([0.5, 2, -1, 3], [1, -3, 2, 0.5], [-2, 0.4, 0, 6], 0.25, 0.3),
        ([2, -1, 4], [0, 0, 1], [3, 3, -2], 0.5, 0.9),
    ],
    inputs=state_and_settings,
    floats=True,
    hints=(
        "There are two lines to compute. Which of them needs the other's result?",
        "Find the new velocity first. The weights then take an ordinary step, with that velocity "
        "where the gradient used to be.",
        "Scale the old velocity by `beta`, and add the gradient. Take `lr` times the result away "
        "from the weights. Return the new weights, a comma, and the new velocity.",
    ),
    takeaway="One more vector lets each step remember all the gradients before it.",
    right=[
        lambda w, v, grad, lr, beta: (w - lr * (beta * v + grad), beta * v + grad),
        """
        v = v.copy()
        v *= beta
        v += grad
        return [w - v * lr, v]
        """,
        """
        v = [beta * old + g for old, g in zip(v, grad)]
        return [a - lr * b for a, b in zip(w, v)], v
        """,
    ],
    wrong=[
        Wrong(
            "old_velocity",
            "The weights move by the old velocity, so this step's gradient has no say. Find the "
            "new velocity first, and step with that.",
            change("lr * v_new", "lr * v"),
        ),
        Wrong(
            "velocity_unused",
            "The weights take a plain step against the gradient. Step against the new velocity.",
            change("lr * v_new", "lr * grad"),
        ),
        Wrong(
            "old_velocity_returned",
            "The weights are right, but you return the old velocity. Return the new one.",
            change(", v_new", ", v"),
        ),
        Wrong(
            "parts_swapped",
            "Both arrays are right, but the weights must come first.",
            change("w - lr * v_new, v_new", "v_new, w - lr * v_new"),
        ),
        Wrong(
            "velocity_missing",
            "Those are the new weights. Return the new velocity too, after a comma: the next step "
            "needs it.",
            change(", v_new", ""),
        ),
        Wrong(
            "gradient_averaged",
            "You multiply the gradient by 1 − β, as some books do. In this lesson's rule, the "
            "whole gradient is added.",
            change("+ grad", "+ (1 - beta) * grad"),
        ),
        Wrong(
            "rate_in_velocity",
            "Your velocity has the learning rate inside it, as in some books. In this lesson's "
            "rule, `lr` appears only in the step of the weights.",
            lambda w, v, grad, lr, beta: (w - beta * v - lr * grad, beta * v + lr * grad),
            lambda w, v, grad, lr, beta: (w + beta * v - lr * grad, beta * v - lr * grad),
            change("+ grad", "+ lr * grad"),
        ),
        Wrong(
            "share_misplaced",
            "`beta` should multiply the old velocity, and nothing else.",
            change("beta * v + grad", "beta * (v + grad)"),
            change("beta * v + grad", "v + beta * grad"),
            change("beta * v + grad", "v + grad"),
        ),
        Wrong(
            "gradient_subtracted",
            "You subtract the gradient from the velocity. Add it: the rule's only minus sign is in "
            "the step of the weights.",
            change("+ grad", "- grad"),
        ),
        Wrong(
            "ascent",
            "You add the step, which leads uphill. The velocity is made of gradients, so subtract.",
            change("w - lr", "w + lr"),
        ),
        Wrong(
            "learning_rate_missing",
            "You subtract the whole velocity. Multiply it by `lr` first.",
            change("lr * v_new", "v_new"),
        ),
        GAMMA_UNDEFINED,
        BETA_UNDEFINED,
        Common("changed_input", change("return w - lr * v_new", "w -= lr * v_new\nreturn w")),
    ],
)


steady_velocity = Exercise(
    examples=[(3.0, 0.8), (-2.0, 0.25), (0.5, 0.99), (4.0, 0.0)],
    inputs=lambda draw: (draw.number(), draw.between(0, 0.99)),
    line=Line("v", ("g", r"\beta")),
    hints=(
        "Write the rule for the new velocity, with g for the gradient. Now call both velocities v.",
        "You have one equation, with v on both sides. Bring both of those terms to the left.",
        "Subtract βv from both sides. Take v outside a pair of brackets, and divide both sides by "
        "what is inside them.",
    ),
    takeaway="The closer β is to 1, the more speed a steady slope builds up.",
    right=[
        lambda g, beta: -g / (beta - 1),
        lambda g, beta: g * (1 - beta) ** -1,
        lambda g, beta: np.linalg.solve([[1 - beta]], [g])[0],
    ],
    wrong=[
        Wrong(
            "sign_of_share",
            "That is the size at which the velocity levels off if the gradient alternates. Here it "
            "stays the same. When βv crosses to the left side, its sign changes.",
            change("1 - beta", "1 + beta"),
        ),
        Wrong(
            "multiplied_for_divided",
            "You multiply g by the bracket. The bracket multiplies v, so divide both sides by it.",
            change("g /", "g *"),
        ),
        Wrong(
            "two_steps_only",
            "That is the velocity after two steps, and it is still growing. Find the v that one "
            "more step leaves as it is.",
            lambda g, beta: beta * g + g,
        ),
        Wrong(
            "gradient_missing",
            "That is the answer for g = 1. The velocity is in proportion to the gradient.",
            change("g /", "1 /"),
        ),
        Wrong(
            "brackets_missing",
            "Python divides by 1, and then subtracts β. Put the whole divisor in brackets.",
            change("(1 - beta)", "1 - beta"),
        ),
        Wrong(
            "divided_by_share",
            "You divide by β alone. Once both terms with v are on the left, what multiplies v?",
            change("(1 - beta)", "beta"),
        ),
        Wrong(
            "loop_cut_short",
            "A loop only comes close, and needs very many steps when β is near 1. Solve the "
            "equation for v instead.",
            """
            v = 0
            for _ in range(100):
                v = beta * v + g
            return v
            """,
            when=lambda got, case: 0 < got / case.expected < 1,
            code=r"\b(for|while)\b",
        ),
        Wrong(
            "kept_part_only",
            "That is βv, the part that is kept from the step before. Return the whole velocity.",
            times("beta"),
        ),
        undefined(
            "v",
            "v is the unknown, so it cannot be part of the answer. Solve the equation for it on "
            "paper first.",
            id="unknown_left_in",
        ),
        BETA_UNDEFINED,
        Common("reversed_sign", change("1 - beta", "beta - 1")),
    ],
)
