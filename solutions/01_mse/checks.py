"""Lesson 01: predictions, residuals and the loss."""

import numpy as np

from linreg_grader.authoring.exercise import Common, Exercise, Line, Wrong
from linreg_grader.authoring.mistakes import (
    BROADCAST,
    LAST_ONLY,
    M_UNDEFINED,
    MEAN_OF_ONE,
    MEAN_OF_SUM,
    NO_SUM,
    SKIPS_FIRST,
    SKIPS_LAST,
    STAR_FOR_AT,
    mean_mistakes,
    undefined,
    wrong_count_mistakes,
)

X_SMALL = [[1, 2], [1, 0], [1, 4]]
X_WIDE = [[1, 2, -1], [1, 0.5, 3], [1, -2, 2], [1, 4, 0], [1, 1, 1.5]]

BIAS_TWICE = "The bias counts twice. The column of ones in `X` already brings in `w[0]`."
ABSOLUTE = "You take the absolute value of each residual. Here each one is squared."
MEAN_BEFORE_SQUARE = (
    "You add the residuals up first and square afterwards, so misses in opposite directions "
    "cancel. Square each residual, then add."
)
NOT_SQUARED = "The residuals are not squared, so misses in opposite directions cancel."
SQUARED_APART = (
    "You square predictions and targets separately, but (a − b)² is not a² − b². Subtract first."
)
SHAPE_FOR_COUNT = (
    "The value is right, but it is inside an array. Do you divide by `y.shape`? That is a tuple, "
    "and the number of examples is `len(y)`. Otherwise, drop the extra brackets."
)
MISSING_HALF = "That is the MSE, which is twice the loss. J has a factor ½ in front."
SUM_OF_SQUARES = "That is the plain sum of squares. J divides it by 2m."
HALVED_TWICE = "Your loss is half the right one. Is the ½ applied twice, or inside the square?"


add_bias = Exercise(
    examples=[([[5, 7], [2, 3], [4, 9]],), ([[0.5], [2], [-1.5], [3]],)],
    inputs=lambda draw: (draw.matrix(),),
    hints=(
        "How many ones do you need, and how can you read that number from `X`?",
        "Make the ones as an array of their own, then join it to `X` side by side.",
        "Count the rows. Make that many ones. Look up `np.column_stack`, and give it a list with "
        "the ones first.",
    ),
    takeaway="With x₀ = 1 in every row, the bias is a weight like any other.",
    right=[
        lambda X: np.hstack([np.ones((X.shape[0], 1)), X]),
        lambda X: np.insert(X, 0, 1, axis=1),
        lambda X: [[1] + list(row) for row in X],
        """
        out = np.ones((len(X), X.shape[1] + 1))
        out[:, 1:] = X
        return out
        """,
    ],
    wrong=[
        Wrong(
            "ones_last",
            "The ones are in the last column. In this course they come first, so that the bias is "
            "`w[0]`.",
            lambda X: np.c_[X, np.ones(len(X))],
        ),
        Wrong(
            "ones_missing",
            "`X` comes back as it was. NumPy's joining functions return a new array: is that the "
            "one you return?",
            """
            np.insert(X, 0, 1, axis=1)
            return X
            """,
        ),
        Wrong(
            "zeros_for_ones",
            "The new column holds zeros, which would multiply the bias away. It needs ones.",
            lambda X: np.c_[np.zeros(len(X)), X],
        ),
        Wrong(
            "row_of_ones",
            "You added a row, which is a new example. The bias needs a new column.",
            lambda X: np.vstack([np.ones(X.shape[1]), X]),
            when=lambda got, case: got.shape == (case.m + 1, case.n),
        ),
        Wrong(
            "feature_overwritten",
            "The ones have replaced the first feature. They go in a new column before it.",
            """
            out = X.copy()
            out[:, 0] = 1
            return out
            """,
        ),
        Wrong(
            "ones_added",
            "You added 1 to every entry. With an array, `+` adds numbers: it does not join, as it "
            "does for lists. The ones go in a column of their own, beside `X`.",
            lambda X: X + np.ones((len(X), 1)),
            lambda X: np.array([[1] + row for row in X]),
        ),
        Wrong(
            "block_of_ones",
            "You put a block of ones as wide as `X` in front. One column is enough.",
            lambda X: np.hstack([np.ones_like(X), X]),
        ),
        Wrong(
            "flattened",
            "The result is one long row. Without an `axis`, `np.append` and `np.insert` flatten "
            "the matrix.",
            lambda X: np.append(np.ones(len(X)), X),
            when=lambda got, case: got.ndim == 1 and got.size > case.args[0].size,
        ),
        Wrong(
            "size_typed_in",
            "The column of ones has a length typed in. Read it from `X`, so that it fits any "
            "number of examples.",
            lambda X: np.column_stack([np.ones(3), X]),
            error="index 0 has size 3 and the array at index 1 has size 4",
            code=r"ones\(\(?3\b",
        ),
        Wrong(
            "ones_wrong_length",
            "The number of ones does not match the number of rows. Each example needs a one, so "
            "count the rows with `len(X)`. Do not count the columns, or type a number in.",
            lambda X: np.column_stack((np.ones(X.shape[1]), X)),
            lambda X: np.column_stack((np.ones(2), X)),
            error="along dimension 0, the array at index 0 has size [2-9] and the array at "
            "index 1 has size 3",
            code=r"ones\(\(?(\d|X\.shape\[1\]|len\(X\[0\]\))",
        ),
        Wrong(
            "ones_wrong_shape",
            "The pieces do not fit together. Beside an m × k matrix, the ones must be a column of "
            "shape (m, 1), and the two must be joined side by side (axis 1), not one above the "
            "other.",
            lambda X: np.hstack([np.ones(len(X)), X]),
            error="all the input array",
            code="hstack|vstack|concatenate|append",
        ),
        Common(
            "changed_input",
            """
            X[:, 0] = 1
            return X
            """,
        ),
        Common("shape_not_a_tuple", lambda X: np.hstack([np.ones(len(X), 1), X])),
        Common("pieces_not_in_a_list", lambda X: np.column_stack(np.ones(len(X)), X)),
        Common("transposed", lambda X: np.vstack([np.ones(len(X)), X.T])),
    ],
)


predict = Exercise(
    examples=[(X_SMALL, [3, 2]), (X_WIDE, [0.5, -1, 2])],
    inputs=lambda draw: (draw.design(), draw.vector("n")),
    hints=(
        "One prediction is the dot product of one row of `X` with `w`.",
        "Which single operation takes the dot product of every row with the same vector?",
        "Take the matrix product of the m × n matrix and the n weights, in the order in which the "
        "two n's meet. It has m entries.",
    ),
    takeaway="One matrix product makes every prediction, for any number of features.",
    right=[
        lambda X, w: np.dot(X, w),
        lambda X, w: np.einsum("ij,j->i", X, w),
        lambda X, w: [sum(a * b for a, b in zip(row, w)) for row in X],
        """
        print(X.shape)
        return tuple((X * w).sum(axis=1))
        """,
    ],
    wrong=[
        Wrong(
            "star_for_matmul",
            STAR_FOR_AT,
            lambda X, w: X * w,
            when=lambda got, case: got.shape == (case.m, case.n),
        ),
        Wrong(
            "summed_wrong_axis",
            "You add down the columns, which gives one number per weight. A prediction adds along "
            "a row, which gives one number per example.",
            lambda X, w: (X * w).sum(axis=0),
        ),
        Wrong("bias_twice", BIAS_TWICE, lambda X, w: w[0] + X @ w),
        Wrong(
            "bias_missing",
            "The bias is left out. Every column of `X` takes part, the ones included.",
            lambda X, w: X[:, 1:] @ w[1:],
        ),
        Wrong(
            "size_typed_in",
            "You use the first two weights only. `X` may have any number of columns.",
            lambda X, w: w[0] + w[1] * X[:, 1],
        ),
        Wrong(
            "accumulator_not_reset",
            "Each prediction includes all those before it. Start the total again from 0 for every "
            "example.",
            lambda X, w: np.cumsum(X @ w),
        ),
        Wrong(
            "extra_mean",
            "You average the products along each row. A prediction is their sum.",
            lambda X, w: (X * w).mean(axis=1),
        ),
        Wrong(
            "ones_added_again",
            "`X` already has its column of ones, so adding another leaves it wider than `w`.",
            lambda X, w: np.c_[np.ones(len(X)), X] @ w,
            error=r"size 2 is different from 3\)|\(3,3\) and \(2,\)",
            line="add_bias|ones",
        ),
        Wrong(
            "misaligned_product",
            "Each row of `X` must meet `w`. `X` is m × n and `w` has n entries, so `X` goes on the "
            "left of the product, as it is: no transpose and no further column of ones.",
            lambda X, w: w @ X,
            error="matmul: .*mismatch|not aligned",
            code=r"\bw(\.T)?( @ |, |\.dot\()X\b(?!\.T)|X\.T( @ |, |\.dot\()w",
        ),
        Wrong("off_by_one", SKIPS_FIRST, lambda X, w: [X[i] @ w for i in range(1, len(X))]),
        Wrong("off_by_one", SKIPS_LAST, lambda X, w: [X[i] @ w for i in range(len(X) - 1)]),
        Common("summed_to_scalar", lambda X, w: np.sum(X * w)),
        Common("extra_axis", lambda X, w: X @ w.reshape(-1, 1)),
        Common(
            "return_in_loop",
            """
            for row in X:
                return row @ w
            """,
        ),
    ],
)


residuals = Exercise(
    examples=[([3, 5, 4], [1, 6, 7]), ([0.5, 2, -1, 4], [1, -0.5, -1, 2.5])],
    inputs=lambda draw: (draw.vector("m"), draw.vector("m")),
    hints=(
        "If the prediction is 5 and the target is 6, should the residual be 1 or −1?",
        "Arrays of the same shape subtract entry by entry, with no loop.",
        "Take the targets away from the predictions, and return the whole array.",
    ),
    takeaway="A positive residual means that the prediction is too high.",
    right=[
        lambda y_hat, y: np.subtract(y_hat, y),
        lambda y_hat, y: [p - t for p, t in zip(y_hat, y)],
        """
        r = y_hat.copy()
        r -= y
        return r
        """,
    ],
    wrong=[
        Wrong(
            "reversed_residual",
            "That is target minus prediction. In this course a residual is prediction minus "
            "target, so it is positive where the prediction is too high.",
            lambda y_hat, y: y - y_hat,
        ),
        Wrong(
            "absolute_error",
            "The signs are gone. A residual keeps its sign, which tells too high from too low.",
            lambda y_hat, y: abs(y_hat - y),
        ),
        Wrong(
            "residual_squared",
            "Those are the squares. They come in the next exercise: here, only subtract.",
            lambda y_hat, y: (y_hat - y) ** 2,
        ),
        Wrong(
            "averaged_to_scalar",
            "That is the mean of the residuals. Return all m of them.",
            lambda y_hat, y: np.mean(y_hat - y),
        ),
        Wrong(
            "column_minus_row",
            BROADCAST,
            lambda y_hat, y: y_hat.reshape(-1, 1) - y,
            when=lambda got, case: got.shape == (case.m, case.m),
        ),
        Wrong(
            "off_by_one",
            SKIPS_FIRST,
            lambda y_hat, y: np.array([y_hat[i] - y[i] for i in range(1, len(y))]),
        ),
        Wrong(
            "off_by_one", SKIPS_LAST, lambda y_hat, y: [y_hat[i] - y[i] for i in range(len(y) - 1)]
        ),
        Common(
            "changed_input",
            """
            y_hat -= y
            return y_hat
            """,
        ),
    ],
)


mse = Exercise(
    examples=[([3, 5, 4], [1, 6, 8]), ([0.5, 2, -1, 4, 3], [1, -0.5, -1, 2.5, 1])],
    inputs=lambda draw: (draw.vector("m"), draw.vector("m")),
    hints=(
        "Read the name backwards: error, squared, mean.",
        "NumPy subtracts and squares whole arrays entry by entry.",
        "Form the residuals. Square each one. Take the mean of the squares, and return it.",
    ),
    takeaway="The MSE is 0 for a perfect fit, and no miss can cancel another.",
    right=[
        lambda y_hat, y: (y_hat - y) @ (y_hat - y) / len(y),
        """
        total = 0
        for p, t in zip(y_hat, y):
            total += (p - t) ** 2
        return total / len(y)
        """,
        """
        import math
        return math.fsum(np.square(y - y_hat)) / y.size
        """,
        """
        np.float64(1) / 0
        return np.linalg.norm(y_hat - y) ** 2 / len(y)
        """,
    ],
    wrong=[
        Common("missing_mean", lambda y_hat, y: np.sum((y_hat - y) ** 2)),
        Wrong(
            "missing_mean",
            MEAN_OF_ONE,
            lambda y_hat, y: np.mean((y_hat - y) @ (y_hat - y)),
            code=MEAN_OF_SUM,
        ),
        *mean_mistakes("MSE"),
        Wrong(
            "extra_half",
            "That is half the MSE. The ½ belongs to the loss J only.",
            lambda y_hat, y: np.mean((y_hat - y) ** 2) / 2,
        ),
        Wrong(
            "root_taken",
            "That is the square root of the MSE, known as the RMSE. Leave the root out.",
            lambda y_hat, y: np.sqrt(np.mean((y_hat - y) ** 2)),
        ),
        Wrong(
            "norm_not_squared",
            "You take a square root of the sum, as `np.linalg.norm` does. The MSE has no root.",
            lambda y_hat, y: np.linalg.norm(y_hat - y) / len(y),
        ),
        Wrong("absolute_error", ABSOLUTE, lambda y_hat, y: np.mean(abs(y_hat - y))),
        Wrong(
            "mean_before_square",
            MEAN_BEFORE_SQUARE,
            lambda y_hat, y: np.mean(y_hat - y) ** 2,
            lambda y_hat, y: np.sum(y_hat - y) ** 2 / len(y),
        ),
        Wrong(
            "not_squared",
            NOT_SQUARED,
            lambda y_hat, y: np.mean(y_hat - y),
            lambda y_hat, y: np.mean(y - y_hat),
        ),
        Wrong(
            "squared_apart",
            SQUARED_APART,
            lambda y_hat, y: np.mean(y_hat**2 - y**2),
            lambda y_hat, y: np.mean(y**2 - y_hat**2),
        ),
        Wrong(
            "square_binds_first",
            "Only the second term is squared, because `**` comes before `-`. Put the difference in "
            "brackets.",
            lambda y_hat, y: np.mean(y_hat - y**2),
        ),
        Wrong(
            "doubled_not_squared",
            "`* 2` doubles. The square is `** 2`.",
            lambda y_hat, y: np.mean((y_hat - y) * 2),
        ),
        Wrong(
            "variance_for_mse",
            "That is the variance of the residuals, which forgives an error that they all share. "
            "The MSE squares the residuals as they are.",
            lambda y_hat, y: np.var(y_hat - y),
        ),
        Wrong(
            "last_example_only",
            LAST_ONLY,
            """
            d = y_hat - y
            for e in d:
                total = e**2
            return total / len(y)
            """,
        ),
        Wrong(
            "off_by_one",
            SKIPS_FIRST,
            lambda y_hat, y: sum((y_hat - y)[i] ** 2 for i in range(1, len(y))) / len(y),
        ),
        Wrong(
            "off_by_one",
            SKIPS_LAST,
            lambda y_hat, y: sum((y_hat - y)[i] ** 2 for i in range(len(y) - 1)) / len(y),
        ),
        Wrong("column_minus_row", BROADCAST, lambda y_hat, y: np.mean((y_hat[:, None] - y) ** 2)),
        Wrong(
            "missing_sum",
            NO_SUM,
            lambda y_hat, y: (y_hat - y) ** 2,
            when=lambda got, case: got.shape == (case.m,),
        ),
        Wrong(
            "shape_for_count", SHAPE_FOR_COUNT, lambda y_hat, y: np.sum((y_hat - y) ** 2) / y.shape
        ),
        M_UNDEFINED,
        Common("size_typed_in", lambda y_hat, y: np.sum((y_hat - y) ** 2) / 3),
        Common("caret_for_power", lambda y_hat, y: np.mean(y_hat - y ^ 2)),
        Common(
            "print_for_return",
            """
            d = y_hat - y
            print(np.mean(d**2))
            """,
        ),
    ],
)


loss_of_slope = Exercise(
    examples=[(1.0,), (2.0,), (-0.5,)],
    inputs=lambda draw: (draw.number(),),
    line=Line("J(w)", ("w",)),
    hints=(
        "The first example has x = 1 and y = 2. What is its residual, in terms of `w`?",
        "Each example gives one term: its prediction, minus its target, squared.",
        "Write the three squared residuals, add them inside one pair of brackets, and divide by 2m "
        "with m = 3.",
    ),
    takeaway="The data have become fixed numbers. Only w is left to vary.",
    right=[
        lambda w: (14 * w**2 - 58 * w + 62) / 6,
        lambda w: 0.5 * np.mean((w * np.array([1, 2, 3]) - np.array([2, 3, 7])) ** 2),
        """
        import math
        return sum(math.pow(w * x - y, 2) for x, y in [(1, 2), (2, 3), (3, 7)]) / 6
        """,
    ],
    wrong=[
        Wrong(
            "missing_half",
            MISSING_HALF,
            lambda w: ((w - 2) ** 2 + (2 * w - 3) ** 2 + (3 * w - 7) ** 2) / 3,
        ),
        Wrong(
            "missing_mean",
            "Your loss is 3 times too large: did the 1/m get lost?",
            lambda w: ((w - 2) ** 2 + (2 * w - 3) ** 2 + (3 * w - 7) ** 2) / 2,
        ),
        Wrong(
            "sum_of_squares",
            SUM_OF_SQUARES,
            lambda w: (w - 2) ** 2 + (2 * w - 3) ** 2 + (3 * w - 7) ** 2,
        ),
        Wrong(
            "multiplied_by_m",
            "Python reads `1/2*3` as `(1/2) * 3`. Put all of the denominator in brackets.",
            lambda w: 1 / 2 * 3 * ((w - 2) ** 2 + (2 * w - 3) ** 2 + (3 * w - 7) ** 2),
        ),
        Wrong("not_squared", NOT_SQUARED, lambda w: (w - 2 + (2 * w - 3) + (3 * w - 7)) / 6),
        Wrong(
            "mean_before_square",
            MEAN_BEFORE_SQUARE,
            lambda w: (w - 2 + (2 * w - 3) + (3 * w - 7)) ** 2 / 6,
        ),
        Wrong(
            "feature_missing",
            "Each prediction is w times that example's x. Yours is w alone.",
            lambda w: ((w - 2) ** 2 + (w - 3) ** 2 + (w - 7) ** 2) / 6,
        ),
        Wrong(
            "x_and_y_swapped",
            "The weight multiplies the targets. It should multiply the features 1, 2 and 3.",
            lambda w: ((2 * w - 1) ** 2 + (3 * w - 2) ** 2 + (7 * w - 3) ** 2) / 6,
        ),
        Wrong(
            "brackets_missing",
            "Only the first term is divided by 2m. Put the whole sum in brackets.",
            lambda w: 1 / 6 * (w - 2) ** 2 + (2 * w - 3) ** 2 + (3 * w - 7) ** 2,
        ),
        Wrong(
            "example_missing",
            "Only two of the three examples count in your result. Each has its own term.",
            lambda w: ((w - 2) ** 2 + (2 * w - 3) ** 2) / 6,
            lambda w: ((2 * w - 3) ** 2 + (3 * w - 7) ** 2) / 6,
        ),
        undefined(
            "m x y", "This function is given only `w`. Type in the three examples, and 3 for m."
        ),
        Wrong(
            "brackets_misplaced",
            "w multiplies the targets too. It belongs to x alone: a residual is w x − y.",
            lambda w: ((w * (1 - 2)) ** 2 + (w * (2 - 3)) ** 2 + (w * (3 - 7)) ** 2) / 6,
        ),
    ],
)


loss = Exercise(
    examples=[(X_SMALL, [5, 4, 15], [3, 2]), (X_WIDE, [-3, 3.5, 6.5, -5, 0.5], [0.5, -1, 2])],
    inputs=lambda draw: (draw.design(), draw.vector("m"), draw.vector("n")),
    hints=(
        "You have written each step already. In which order do they come?",
        "Weights give predictions, predictions give residuals, and residuals give the loss.",
        "Multiply the matrix by the weights. Subtract the targets. Take the mean of the squares, "
        "and halve it.",
    ),
    takeaway="Any weights now have a score. Learning is the search for the lowest.",
    right=[
        lambda X, y, w: (X @ w - y).T @ (X @ w - y) / (2 * X.shape[0]),
        lambda X, y, w: 0.5 * np.average([(row @ w - t) ** 2 for row, t in zip(X, y)]),
        """
        def square(v):
            return v * v
        return square(y - X.dot(w)).sum() / 2 / len(y)
        """,
    ],
    wrong=[
        Common("missing_mean", lambda X, y, w: (X @ w - y) @ (X @ w - y) / 2),
        Wrong(
            "predictions_missing",
            "`mse` compares predictions with targets, and `X` holds features. Make the "
            "predictions from `X` and `w` first.",
            "return mse(X, y) / 2",
            error="broadcast",
            code=r"mse\(X, y\)|mse\(y, X\)",
        ),
        Wrong(
            "missing_mean",
            MEAN_OF_ONE,
            lambda X, y, w: np.mean(np.sum((X @ w - y) ** 2)) / 2,
            code=MEAN_OF_SUM,
        ),
        *mean_mistakes("loss"),
        *wrong_count_mistakes(),
        Wrong("missing_half", MISSING_HALF, lambda X, y, w: np.mean((X @ w - y) ** 2)),
        Wrong("halved_twice", HALVED_TWICE, lambda X, y, w: np.mean(((X @ w - y) / 2) ** 2)),
        Wrong(
            "doubled_not_halved",
            "You multiply the MSE by 2. J divides it by 2.",
            lambda X, y, w: 2 * np.mean((X @ w - y) ** 2),
        ),
        Wrong("sum_of_squares", SUM_OF_SQUARES, lambda X, y, w: (X @ w - y) @ (X @ w - y)),
        Wrong(
            "root_taken",
            "There is a square root in your loss. J has none.",
            lambda X, y, w: np.sqrt(np.mean((X @ w - y) ** 2)) / 2,
            lambda X, y, w: np.sqrt(np.mean((X @ w - y) ** 2) / 2),
        ),
        Wrong(
            "norm_not_squared",
            "`np.linalg.norm` is the square root of the sum of squares. Square it.",
            lambda X, y, w: np.linalg.norm(X @ w - y) / (2 * len(y)),
        ),
        Wrong("absolute_error", ABSOLUTE, lambda X, y, w: np.mean(abs(X @ w - y)) / 2),
        Wrong(
            "mean_before_square",
            MEAN_BEFORE_SQUARE,
            lambda X, y, w: np.mean(X @ w - y) ** 2 / 2,
            lambda X, y, w: np.sum(X @ w - y) ** 2 / (2 * len(y)),
        ),
        Wrong("not_squared", NOT_SQUARED, lambda X, y, w: np.mean(X @ w - y) / 2),
        Wrong("squared_apart", SQUARED_APART, lambda X, y, w: np.mean((X @ w) ** 2 - y**2) / 2),
        Wrong("last_example_only", LAST_ONLY, lambda X, y, w: (X @ w - y)[-1] ** 2 / (2 * len(y))),
        Wrong(
            "column_minus_row", BROADCAST, lambda X, y, w: np.mean((X @ w[:, None] - y) ** 2) / 2
        ),
        Wrong(
            "missing_sum",
            NO_SUM,
            lambda X, y, w: (X @ w - y) ** 2,
            when=lambda got, case: got.shape == (case.m,),
        ),
        Wrong(
            "star_for_matmul",
            STAR_FOR_AT,
            lambda X, y, w: np.mean((X * w - y) ** 2) / 2,
            error=r"shapes \(3,2\) \(3,\)|shapes \(3,\) \(3,2\)",
            code=r"\bX \* w\b|\bw \* X\b",
        ),
        Wrong(
            "shape_for_count",
            SHAPE_FOR_COUNT,
            lambda X, y, w: np.sum((X @ w - y) ** 2) / 2 / y.shape,
        ),
        M_UNDEFINED,
        undefined(
            "y_hat", "This function is not given `y_hat`. Make the predictions from `X` and `w`."
        ),
        Wrong("bias_twice", BIAS_TWICE, lambda X, y, w: np.mean((X @ w + w[0] - y) ** 2) / 2),
        Common("missing_sum", lambda X, y, w: (X @ w - y) ** 2 / (2 * len(y))),
    ],
)


baseline_loss = Exercise(
    examples=[([1, 2, 9],), ([4, -1, 0.5, 2.5, 9],)],
    inputs=lambda draw: (draw.vector("m"),),
    hints=(
        "In the last line of the derivation, which term can c change, and how low can it go?",
        "At the best c the first term is 0, and the second is all that is left.",
        "Find the mean of the targets. Square each target's distance from it. Take the mean of "
        "those squares, and halve it.",
    ),
    takeaway="That is half the variance of y: the score that any useful model must beat.",
    right=[
        lambda y: np.var(y) / 2,
        lambda y: sum((sum(y) / len(y) - t) ** 2 for t in y) / (2 * len(y)),
        lambda y: (np.mean(y**2) - y.mean() ** 2) / 2,
    ],
    wrong=[
        Common("missing_mean", lambda y: np.sum((y - y.mean()) ** 2) / 2),
        *mean_mistakes("loss"),
        Wrong("missing_half", MISSING_HALF, lambda y: y.var()),
        Wrong("halved_twice", HALVED_TWICE, lambda y: y.var() / 4),
        Wrong("sum_of_squares", SUM_OF_SQUARES, lambda y: np.sum((y - y.mean()) ** 2)),
        Wrong(
            "constant_for_loss",
            "That is the best constant itself. The exercise asks for its loss.",
            lambda y: y.mean(),
        ),
        Wrong(
            "median_for_mean",
            "You predict the median. With squared errors, the best constant is the mean.",
            lambda y: np.mean((y - np.median(y)) ** 2) / 2,
        ),
        Wrong(
            "mean_not_subtracted",
            "That is the loss of predicting 0. Subtract the targets from the best constant.",
            lambda y: np.mean(y**2) / 2,
        ),
        Wrong(
            "deviation_for_variance",
            "There is a square root in your result: `np.std` takes one, and J has none.",
            lambda y: y.std() / 2,
        ),
        Wrong("absolute_error", ABSOLUTE, lambda y: np.mean(abs(y - y.mean())) / 2),
        Wrong(
            "deviations_cancel",
            "You get 0. The distances from the mean add up to 0 unless each is squared first. And "
            "of the two terms of J(c), only the first vanishes.",
            lambda y: np.mean(y - y.mean()) ** 2 / 2,
        ),
        Wrong(
            "missing_sum",
            NO_SUM,
            lambda y: (y - y.mean()) ** 2 / 2,
            when=lambda got, case: got.shape == (case.m,),
        ),
        M_UNDEFINED,
        undefined(
            "c y_bar ybar",
            "This function is given only `y`. Work out the best constant, its mean, yourself.",
        ),
        Wrong(
            "sum_for_mean",
            "You predict the sum of the targets. The best constant is their mean.",
            lambda y: np.mean((np.sum(y) - y) ** 2) / 2,
        ),
        Common("not_called", lambda y: np.mean((y.mean - y) ** 2) / 2),
    ],
)
