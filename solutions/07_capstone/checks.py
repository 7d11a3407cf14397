"""Lesson 07: the stages of a whole study, and their wiring."""

import numpy as np

from linreg_grader.authoring.exercise import Common, Exercise, Function, Wrong, change, same
from linreg_grader.authoring.mistakes import X_AS_SQUARE, undefined

X_SMALL = [[1, -1], [1, -1], [1, 2]]
X_WIDE = [[1, 2, -1], [1, 0.5, 3], [1, -2, 2], [1, 4, 0], [1, 1, 1.5]]
Y_WIDE = [-3, 3.5, 6.5, -5, 0.5]

FUNCTION_FROM_OTHER_LESSON = (
    "You wrote that function in another notebook, and this one starts afresh. Write its lines "
    "again here."
)


def table_and_targets(draw):
    order = draw.at_least(m=2).order()
    return [(draw.matrix(), order, 1 + draw.m // 3), (draw.vector("m"), order, draw.m - 1)]


split_rows = Exercise(
    examples=[
        ([10, 20, 30, 40, 50], np.array([3, 0, 4, 2, 1]), 2),
        ([[1, 7], [2, 8], [3, 9], [4, 0], [5, 1], [6, 2]], np.array([2, 5, 0, 4, 3, 1]), 1),
    ],
    inputs=table_and_targets,
    hints=(
        "In the example, which row comes first in the new order, and which two come last?",
        "Indexing an array with an array of row numbers picks those rows, in that order. A slice "
        "then cuts the result.",
        "Rearrange the rows by `order`. Work out how many are for training. Return the slice up to "
        "that place, a comma, and the slice from that place on.",
    ),
    takeaway="Split the features and the targets with the same order, and each row keeps its "
    "target.",
    right=[
        lambda rows, order, test_size: (rows[order][:-test_size], rows[order][-test_size:]),
        """
        cut = len(rows) - test_size
        return [rows[i] for i in order[:cut]], [rows[i] for i in order[cut:]]
        """,
        lambda rows, order, test_size: np.split(
            np.take(rows, order, axis=0), [len(order) - test_size]
        ),
    ],
    wrong=[
        Wrong(
            "order_ignored",
            "The rows are still in their old order. Rearrange them by `order` first, then cut.",
            lambda rows, order, test_size: (rows[:-test_size], rows[-test_size:]),
            lambda rows, order, test_size: (rows[test_size:], rows[:test_size]),
        ),
        Wrong(
            "parts_swapped",
            "The two parts are right, but the training rows must come first.",
            lambda rows, order, test_size: (rows[order][-test_size:], rows[order][:-test_size]),
        ),
        Wrong(
            "wrong_end",
            "You hold out the first rows of the new order. Here the test rows are the last.",
            lambda rows, order, test_size: (rows[order][test_size:], rows[order][:test_size]),
        ),
        Wrong(
            "size_of_wrong_part",
            "Your training part has `test_size` rows. That is the size of the test part, and "
            "training gets all the others.",
            lambda rows, order, test_size: (rows[order][:test_size], rows[order][test_size:]),
        ),
        Wrong(
            "off_by_one",
            "The cut is one row out. A slice stops just before its end index, so the two parts "
            "need the same index, with no 1 added or taken away.",
            change(":-test_size", ": -test_size - 1"),
            lambda rows, order, test_size: (
                rows[order][: len(rows) - test_size],
                rows[order][len(rows) - test_size + 1 :],
            ),
        ),
        Wrong(
            "test_rows_in_training",
            "The test rows are in the training part as well. No row may be in both.",
            lambda rows, order, test_size: (rows[order], rows[order][-test_size:]),
        ),
        Wrong(
            "indices_for_rows",
            "Those are the row numbers. Use them to pick the rows themselves out of `rows`.",
            lambda rows, order, test_size: (order[:-test_size], order[-test_size:]),
        ),
        Wrong(
            "order_inverted",
            "You send row i to place `order[i]`. It is the other way round: place i gets row "
            "`order[i]`.",
            """
            rearranged = rows.copy()
            rearranged[order] = rows
            return rearranged[:-test_size], rearranged[-test_size:]
            """,
        ),
        Wrong(
            "colon_missing",
            "The test part is a single row. A slice needs its colon, to run on to the end.",
            lambda rows, order, test_size: (rows[order][:-test_size], rows[order][-test_size]),
        ),
        Wrong(
            "size_typed_in",
            "The place of the cut is typed in, so it fits only the first example. Work it out from "
            "`test_size`.",
            lambda rows, order, test_size: (rows[order][:3], rows[order][3:]),
            lambda rows, order, test_size: (rows[order][:-2], rows[order][-2:]),
        ),
        Wrong(
            "two_indices",
            "`rows` may be flat, as `y` is, and then it takes one index only. One index picks "
            "whole rows of a table too, so leave out the `, :`.",
            change("rearranged = rows[order]", "rearranged = rows[order, :]"),
            error="too many indices",
            line=r",\s*:",
        ),
        Common("wrong_shape", lambda rows, order, test_size: rows[order]),
        Common(
            "changed_input",
            """
            rows[:] = rows[order]
            return rows[:-test_size], rows[-test_size:]
            """,
        ),
    ],
)


design_matrix = Exercise(
    examples=[
        ([[5, 10], [9, 40], [1, 25]], [[1, 10], [1, 30], [5, 10], [5, 30]]),
        ([[4], [-2], [0.5], [7]], [[1], [2], [6]]),
    ],
    inputs=lambda draw: (draw.matrix(), draw.matrix(draw.m + 2)),
    floats=True,
    rtol=2e-4,
    hints=(
        "Which of the two tables supplies the means and deviations, and which supplies the rows?",
        "There are two steps, and their order matters: a column of ones cannot be standardised.",
        "Take the mean and the standard deviation of each training column. Subtract the means from "
        "`table`, and divide by the deviations. Then join a one for each of its rows in front.",
    ),
    takeaway="Any new penguin can now be put in the units that the weights will be learnt in.",
    right=[
        change("([np.ones(len(table)), scaled])", "([np.ones(len(table)), scaled])"),
        lambda table, table_train: np.insert(
            (table - np.mean(table_train, 0)) / np.sqrt(np.var(table_train, 0)), 0, 1, axis=1
        ),
        """
        X = np.ones((len(table), table.shape[1] + 1))
        for j, c in enumerate(table_train.T):
            X[:, j + 1] = (table[:, j] - c.mean()) / c.std()
        return X
        """,
    ],
    wrong=[
        Wrong(
            "ones_missing",
            "The scaling is right. The column of ones still has to go in front.",
            lambda table, table_train: (table - table_train.mean(axis=0)) / table_train.std(axis=0),
        ),
        Wrong(
            "ones_last",
            "The ones are in the last column. In this course they come first.",
            lambda table, table_train: np.c_[
                (table - table_train.mean(axis=0)) / table_train.std(axis=0), np.ones(len(table))
            ],
        ),
        Wrong(
            "ones_scaled",
            "The first column is `nan`: the ones were scaled too. Their deviation is 0, so that "
            "divides 0 by 0. Scale first, and add the ones afterwards.",
            """
            A = np.c_[np.ones(len(table)), table]
            B = np.c_[np.ones(len(table_train)), table_train]
            return (A - B.mean(axis=0)) / B.std(axis=0)
            """,
            when=lambda got, case: np.isnan(got[:, 0]).all() and np.isfinite(got[:, 1:]).all(),
        ),
        Wrong(
            "zeros_for_ones",
            "The first column holds zeros, which would multiply the bias away. It needs ones.",
            lambda table, table_train: np.c_[
                np.zeros(len(table)), (table - table_train.mean(axis=0)) / table_train.std(axis=0)
            ],
        ),
        Wrong(
            "not_scaled",
            "The ones are there, but the features are not scaled. Is it the scaled array that you "
            "join to them?",
            lambda table, table_train: np.column_stack([np.ones(len(table)), table]),
        ),
        Wrong(
            "statistics_of_wrong_set",
            "A mean or a deviation comes from `table` itself. Both must come from `table_train`, "
            "so that every row is scaled as the training rows were.",
            change(
                "(table - table_train.mean(axis=0)) / table_train.std",
                "(table - table.mean(axis=0)) / table.std",
            ),
            change("table_train.std", "table.std"),
            change("table_train.mean", "table.mean"),
        ),
        Wrong(
            "scaled_wrong_set",
            "Your result has a row for each row of `table_train`. That only supplies the means and "
            "deviations: the rows to scale are those of `table`.",
            """
            Z = (table_train - table_train.mean(axis=0)) / table_train.std(axis=0)
            return np.c_[np.ones(len(Z)), Z]
            """,
            when=lambda got, case: got.shape == (len(case.args[1]), case.n + 1),
        ),
        Wrong(
            "statistics_of_wrong_axis",
            "A mean or a deviation is taken over the whole table. Each column needs its own: "
            "`axis=0`.",
            change("(axis=0)) / table_train.std(axis=0", "()) / table_train.std("),
            change("table_train.std(axis=0)", "table_train.std()"),
        ),
        Wrong(
            "variance_for_deviation",
            "You divide by the variance. Divide by its square root, the standard deviation.",
            change("table_train.std(axis=0)", "table_train.std(axis=0)**2"),
        ),
        Wrong(
            "sample_deviation",
            "Your deviation divides by m − 1. This course divides by m, as `np.std` does unless "
            "told otherwise.",
            change("table_train.std(axis=0)", "table_train.std(axis=0, ddof=1)"),
        ),
        Wrong(
            "mean_not_subtracted",
            "You divide by the deviations, but the means have not been subtracted.",
            change("(table - table_train.mean(axis=0))", "table"),
        ),
        Wrong(
            "not_divided",
            "You subtract the means, but do not divide by the standard deviations.",
            change(
                "(table - table_train.mean(axis=0)) / table_train.std", "table - table_train.mean"
            ),
        ),
        Wrong(
            "ones_wrong_length",
            "The ones do not match the rows beside them. There must be one for each row of "
            "`table`, which need not be as long as `table_train`.",
            lambda table, table_train: np.c_[
                np.ones(len(table_train)),
                (table - table_train.mean(axis=0)) / table_train.std(axis=0),
            ],
            error="along dimension 0, the array at index 0 has size",
            code=r"ones\(\(?(len\(table_train|table_train|\d|table\.shape\[1)",
        ),
        Wrong(
            "ones_wrong_shape",
            "`np.hstack` and `np.concatenate` need the ones as a column of shape (m, 1). "
            "`np.column_stack` takes them flat.",
            lambda table, table_train: np.hstack(
                [np.ones(len(table)), (table - table_train.mean(axis=0)) / table_train.std(axis=0)]
            ),
            error="must have same number of dimensions",
            code="hstack|vstack|concatenate|append",
        ),
        undefined(
            "add_bias standardize max_learning_rate hessian normal_equation mse",
            FUNCTION_FROM_OTHER_LESSON,
            id="function_from_other_lesson",
        ),
        Common(
            "changed_input",
            """
            table -= table_train.mean(axis=0)
            return np.c_[np.ones(len(table)), table / table_train.std(axis=0)]
            """,
        ),
    ],
)


def slow_descent(draw):
    """Large features make descent slow enough for its last step to count."""
    X = draw.design(full_rank=True)
    X[:, 1:] *= 8
    return X, 1000 * draw.vector("m"), draw.steps


fit_by_descent = Exercise(
    examples=[(X_SMALL, [1, 3, 8], 2), (X_WIDE, Y_WIDE, 3), (X_SMALL, [1, 3, 8], 0)],
    inputs=slow_descent,
    hints=(
        "What is worked out once, before the loop, and what must be worked out again in every "
        "round?",
        "The learning rate depends only on `X`. The gradient depends on the current weights.",
        "Form XᵀX/m, take its largest eigenvalue, and let γ be 1 over that. Make n zeros. Then, "
        "`steps` times: find the residuals, find the gradient, and subtract γ times it. Return the "
        "weights after the loop.",
    ),
    takeaway="No learning rate was guessed: the data supplied it.",
    right=[
        change("return w", "return w"),
        """
        m, n = X.shape
        lr = 1 / np.linalg.norm(X, 2) ** 2
        w = np.zeros(n)
        for _ in range(steps):
            w = w + lr * (y - X @ w) @ X
        return w
        """,
        """
        A, b = X.T @ X / len(y), X.T @ y / len(y)
        bound = 2 / max(np.linalg.eigvals(A))
        w = [0] * len(b)
        for _ in range(steps):
            w = w - bound / 2 * (A @ w - b)
        return w
        """,
    ],
    wrong=[
        Wrong(
            "start_is_a_number",
            "`w` starts as the single number 0. It must hold one weight for each column: start "
            "from `np.zeros(n)`.",
            change("np.zeros(n)", "0"),
            error="ValueError|TypeError",
            code=r"(?m)^w = 0(\.0)?$",
        ),
        Wrong(
            "rate_at_bound",
            "Your learning rate is twice too large, in effect the bound 2/L itself, where the "
            "weights swing for ever. Use γ = 1/L, and the gradient of J, which has no factor 2.",
            change(
                "lr = 1 / np.linalg.eigvalsh(X.T @ X / m)",
                "lr = 2 / np.linalg.eigvalsh(X.T @ X / m)",
            ),
        ),
        Wrong(
            "rate_halved_twice",
            "Your steps are half as long as they should be. 1/L is already half the bound, and the "
            "gradient has no ½.",
            change(
                "lr = 1 / np.linalg.eigvalsh(X.T @ X / m)",
                "lr = 0.5 / np.linalg.eigvalsh(X.T @ X / m)",
            ),
        ),
        Wrong(
            "rate_inverted",
            "You use L as the learning rate. More curvature needs a smaller step: γ = 1/L.",
            change("= 1 / np.linalg.eigvalsh(X.T @ X / m)", "= np.linalg.eigvalsh(X.T @ X / m)"),
        ),
        Wrong(
            "rate_typed_in",
            "Your learning rate is a fixed number. Work it out from `X`, so that it is safe for "
            "any data.",
            change("lr = 1 / np.linalg.eigvalsh(X.T @ X / m).max()", "lr = 0.1"),
            change("lr = 1 / np.linalg.eigvalsh(X.T @ X / m).max()", "lr = 0.01"),
            change("lr = 1 / np.linalg.eigvalsh(X.T @ X / m).max()", "lr = 0.5"),
        ),
        Wrong(
            "smallest_eigenvalue",
            "You use the smallest eigenvalue. L is the largest, and `np.linalg.eigvalsh` lists it "
            "last.",
            change(".max()", "[0]"),
        ),
        Wrong(
            "largest_entry",
            "You take the largest entry of XᵀX/m. L is its largest eigenvalue.",
            change("np.linalg.eigvalsh", ""),
        ),
        Wrong(
            "missing_mean",
            "Your steps are m times too long: did the gradient's 1/m get lost?",
            change("w = w - lr * X.T @ (X @ w - y) / m", "w = w - lr * X.T @ (X @ w - y)"),
        ),
        Wrong(
            "curvature_without_mean",
            "Your steps are m times too short. Is L taken from XᵀX without its 1/m, or the "
            "gradient divided by m twice?",
            change("(X.T @ X / m)", "(X.T @ X)"),
        ),
        Wrong(
            "divided_by_n",
            "The gradient is divided by n, the number of weights. Divide by m, the number of rows.",
            change("w = w - lr * X.T @ (X @ w - y) / m", "w = w - lr * X.T @ (X @ w - y) / n"),
        ),
        Wrong(
            "ascent",
            "Your steps go uphill. The residual is prediction minus target, and the step is "
            "subtracted.",
            change("w = w - lr * X.T @ (X @ w - y) / m", "w = w + lr * X.T @ (X @ w - y) / m"),
        ),
        Wrong(
            "step_assigned",
            "The step replaces the weights. Subtract it from them instead.",
            change("w = w - lr * X.T @ (X @ w - y) / m", "w = -lr * X.T @ (X @ w - y) / m"),
            change("w = w - lr * X.T @ (X @ w - y) / m", "w = lr * X.T @ (X @ w - y) / m"),
        ),
        Wrong(
            "stale_gradient",
            "Every step uses the gradient at the start. Compute the residuals and the gradient "
            "again inside the loop.",
            change("w = w - lr * X.T @ (X @ w - y) / m", "w = w + lr * X.T @ y / m"),
        ),
        Wrong(
            "off_by_one",
            "The number of steps is one out. Start from zeros, and update exactly `steps` times.",
            change("for _ in range(steps):", "for _ in range(steps - 1):"),
            change("for _ in range(steps):", "for _ in range(steps + 1):"),
        ),
        Wrong(
            "wrong_start",
            "You start from ones. Here every weight starts at 0.",
            change("w = np.zeros(n)", "w = np.ones(n)"),
        ),
        Wrong(
            "exact_for_descent",
            "Those are the best weights, which descent only approaches. Return the weights after "
            "exactly `steps` steps.",
            lambda X, y, steps: np.linalg.lstsq(X, y)[0],
        ),
        Wrong(
            "path_for_weights",
            "That is the whole path, as in lesson 3. Here, return only its last row.",
            """
            m, n = X.shape
            L, path = np.linalg.norm(X, 2) ** 2, [np.zeros(n)]
            for _ in range(steps):
                path.append(path[-1] - X.T @ (X @ path[-1] - y) / L)
            return path
            """,
            when=lambda got, case: got.shape == (case.args[2] + 1, case.n),
        ),
        Wrong(
            "column_minus_row",
            "The weights have become a matrix: a column met the flat `y`, as in lesson 0. Start "
            "from flat zeros, of shape (n,).",
            change("w = np.zeros(n)", "w = np.zeros((n, 1))"),
            when=lambda got, case: got.shape == (case.n, case.m if case.args[2] else 1),
        ),
        Wrong(
            "eigenvalues_of_x",
            "Only a square matrix has eigenvalues. L comes from XᵀX/m, not from `X`.",
            change("X.T @ X / m", "X"),
            error="must be square",
            code=X_AS_SQUARE,
        ),
        undefined(
            "add_bias standardize max_learning_rate hessian normal_equation mse",
            FUNCTION_FROM_OTHER_LESSON,
            id="function_from_other_lesson",
        ),
        Wrong(
            "misaligned_product",
            "You start with m zeros, one for each example. There is one weight for each column of "
            "`X`.",
            change("w = np.zeros(n)", "w = np.zeros(m)"),
            """
            L, w = np.linalg.norm(X, 2) ** 2, np.zeros(len(X))
            for _ in range(steps):
                w = w - X.T @ (X @ w - y) / L
            return w
            """,
        ),
        Wrong(
            "inner_factor_missing",
            "Every weight moves by the mean residual. Each needs its own feature as a factor, "
            "which is what Xᵀ supplies.",
            """
            m,n = X.shape
            L = np.linalg.eigvalsh(X.T@X/m)[-1]
            w = np.zeros(n)
            for _ in range(steps):
                w = w - np.mean(X@w-y)/L
            return w
            """,
        ),
        Wrong(
            "rate_typed_in",
            "Your learning rate is a number that is typed in. It must be 1/L for the `X` that "
            "you are given.",
            change("np.linalg.eigvalsh(X.T @ X / m).max()", "2.02"),
            when=lambda got, case: got.shape == (case.n,),
            code=r"(?m)^(lr|gamma|L) = [\d./ ]+$",
        ),
        Common(
            "misaligned_product",
            change("w = w - lr * X.T @ (X @ w - y) / m", "w = w - lr * X @ (X @ w - y) / m"),
        ),
    ],
)


gap_to_exact = Exercise(
    examples=[(X_SMALL, [1, 3, 8], [1, 4]), (X_WIDE, Y_WIDE, [-1, 3, 0.5])],
    inputs=lambda draw: (draw.design(full_rank=True), draw.vector("m"), draw.vector("n")),
    hints=(
        "Which equation do the best weights satisfy, and what are its matrix and its right side?",
        "`np.linalg.solve(A, b)` finds the vector that `A` turns into `b`. Then compare it with "
        "`w`, weight by weight.",
        "Solve the system with the matrix XᵀX and the right side Xᵀy. Subtract the solution from "
        "`w`. Take absolute values, and return the largest.",
    ),
    takeaway="Two methods that work so differently are unlikely to agree by accident.",
    right=[
        lambda X, y, w: np.abs(w - np.linalg.solve(X.T @ X, X.T @ y)).max(),
        lambda X, y, w: np.linalg.norm(np.linalg.lstsq(X, y, rcond=None)[0] - w, np.inf),
        lambda X, y, w: max((abs(a - b) for a, b in zip(w, np.linalg.inv(X.T @ X) @ X.T @ y))),
    ],
    wrong=[
        Wrong(
            "sign_kept",
            "The differences keep their signs, so a large negative one goes unseen. Take absolute "
            "values first, and then the largest.",
            lambda X, y, w: (w - np.linalg.solve(X.T @ X, X.T @ y)).max(),
            lambda X, y, w: (np.linalg.solve(X.T @ X, X.T @ y) - w).max(),
        ),
        Wrong(
            "length_for_largest",
            "That is the length of the whole difference. The exercise asks for its largest entry, "
            "in size.",
            lambda X, y, w: np.linalg.norm(w - np.linalg.solve(X.T @ X, X.T @ y)),
        ),
        Wrong(
            "sum_for_largest",
            "You add the gaps up. Return only the largest.",
            lambda X, y, w: abs(w - np.linalg.solve(X.T @ X, X.T @ y)).sum(),
        ),
        Wrong(
            "mean_for_largest",
            "You average the gaps, which lets one bad weight hide among good ones. Return the "
            "largest.",
            lambda X, y, w: abs(w - np.linalg.solve(X.T @ X, X.T @ y)).mean(),
        ),
        Wrong(
            "smallest_for_largest",
            "That is the smallest gap. Return the largest.",
            lambda X, y, w: abs(w - np.linalg.solve(X.T @ X, X.T @ y)).min(),
        ),
        Wrong(
            "absolute_apart",
            "You take absolute values before subtracting, so a weight of the wrong sign looks "
            "close. Subtract first.",
            lambda X, y, w: abs(abs(w) - abs(np.linalg.solve(X.T @ X, X.T @ y))).max(),
        ),
        Wrong(
            "predictions_for_weights",
            "You compare predictions. Compare the weights themselves.",
            lambda X, y, w: abs(X @ w - X @ np.linalg.solve(X.T @ X, X.T @ y)).max(),
        ),
        Wrong(
            "mean_on_one_side",
            "One side of your normal equation is divided by m and the other is not. Divide both, "
            "or neither.",
            lambda X, y, w: abs(w - np.linalg.solve(X.T @ X / len(y), X.T @ y)).max(),
        ),
        Wrong(
            "exact_for_gap",
            "Those are the exact weights. Now compare `w` with them.",
            lambda X, y, w: np.linalg.solve(X.T @ X, X.T @ y),
        ),
        Wrong(
            "largest_not_taken",
            "That is one gap for each weight. Return the largest, as one number.",
            lambda X, y, w: abs(w - np.linalg.solve(X.T @ X, X.T @ y)),
            when=lambda got, case: got.ndim == 1 and same(np.abs(got).max(), case.expected),
        ),
        Wrong(
            "not_square",
            "`solve` and `inv` need a square matrix, and `X` is not one. The normal equation's "
            "matrix is XᵀX.",
            lambda X, y, w: abs(w - np.linalg.solve(X, y)).max(),
            error="must be square",
            code=X_AS_SQUARE,
        ),
        undefined(
            "add_bias standardize max_learning_rate hessian normal_equation mse",
            FUNCTION_FROM_OTHER_LESSON,
            id="function_from_other_lesson",
        ),
        Wrong(
            "position_for_value",
            "That is the position of the largest gap, which `argmax` gives. Return the gap itself.",
            lambda X, y, w: np.argmax(abs(w - np.linalg.pinv(X) @ y)),
        ),
        Wrong(
            "compared_with_itself",
            "Your gap is 0 for any `w`, so you compare some weights with themselves. Have you "
            "stored the exact weights under the name `w`?",
            lambda X, y, w: abs(np.linalg.pinv(X) @ y - np.linalg.pinv(X) @ y).max(),
        ),
    ],
)


r_squared = Exercise(
    examples=[([2, 4, 6], [1, 3, 8]), ([4, 0.5, -1, 2, 6], [1, 2, 0.5, 3, 1.5])],
    inputs=lambda draw: (draw.at_least(m=2).vector("m"), draw.vector("m")),
    hints=(
        "What would the MSE be if every prediction were the mean of `y`?",
        "R² compares two mean squared errors on the same targets: the model's and that constant's.",
        "Find the MSE of the predictions. Find the mean squared distance of the targets from their "
        "own mean. Divide the first by the second, and take the result away from 1.",
    ),
    takeaway="1 is perfect, 0 is no better than the mean, and below 0 is worse than the mean.",
    right=[
        lambda y_hat, y: 1 - np.sum((y_hat - y) ** 2) / np.sum((y - y.mean()) ** 2),
        lambda y_hat, y: 1 - np.mean((y_hat - y) ** 2) / np.var(y),
        """
        c = sum(y) / len(y)
        base = sum((c - t) ** 2 for t in y) / 2
        return (base - sum((p - t) ** 2 for p, t in zip(y_hat, y)) / 2) / base
        """,
    ],
    wrong=[
        Wrong(
            "share_left",
            "That is the share of the baseline's error that is left. R² is the share removed: take "
            "yours away from 1.",
            lambda y_hat, y: np.sum((y_hat - y) ** 2) / np.sum((y - y.mean()) ** 2),
        ),
        Wrong(
            "fraction_inverted",
            "The fraction is upside down. The model's error goes on top, and the baseline's "
            "underneath.",
            lambda y_hat, y: 1 - np.sum((y - y.mean()) ** 2) / np.sum((y_hat - y) ** 2),
        ),
        Wrong(
            "mean_and_sum",
            "One side of your fraction is a sum and the other is a mean. Divide both by m, or "
            "neither.",
            lambda y_hat, y: 1 - np.sum((y_hat - y) ** 2) / y.var(),
            lambda y_hat, y: 1 - np.sum((y_hat - y) ** 2) / len(y) / np.sum((y - y.mean()) ** 2),
        ),
        Wrong(
            "half_on_one_side",
            "The ½ is on only one side of your fraction. Compare J with J, or MSE with MSE.",
            lambda y_hat, y: 1 - np.sum((y_hat - y) ** 2) / 2 / np.sum((y - y.mean()) ** 2),
            lambda y_hat, y: 1 - np.sum((y_hat - y) ** 2) / (np.sum((y - y.mean()) ** 2) / 2),
        ),
        Wrong(
            "spread_of_predictions",
            "You divide by the spread of the predictions. The baseline's error is the spread of "
            "the targets `y`.",
            lambda y_hat, y: 1 - np.sum((y_hat - y) ** 2) / len(y) / y_hat.var(),
        ),
        Wrong(
            "mean_of_predictions",
            "Your baseline predicts the mean of `y_hat`. It should predict the mean of `y`.",
            lambda y_hat, y: 1 - np.sum((y_hat - y) ** 2) / np.sum((y - y_hat.mean()) ** 2),
        ),
        Wrong(
            "mean_not_subtracted",
            "Your baseline predicts 0. It should predict the mean of `y`.",
            lambda y_hat, y: 1 - np.sum((y_hat - y) ** 2) / np.sum(y**2),
        ),
        Wrong(
            "deviation_for_variance",
            "You divide by the standard deviation of `y`. The baseline's MSE is its square, the "
            "variance.",
            lambda y_hat, y: 1 - np.sum((y_hat - y) ** 2) / len(y) / y.std(),
        ),
        Wrong(
            "divided_by_m_minus_1",
            "Your variance divides by m − 1, while the MSE divides by m. Use m for both.",
            lambda y_hat, y: 1 - np.sum((y_hat - y) ** 2) / len(y) / y.var(ddof=1),
        ),
        Wrong(
            "squared_correlation",
            "That is the squared correlation. It equals R² for a least-squares fit on its own "
            "training rows, but not in general: it forgives predictions that are all too high.",
            lambda y_hat, y: np.corrcoef(y_hat, y)[0, 1] ** 2,
        ),
        Wrong(
            "explained_spread",
            "You compare the spread of the predictions with that of the targets. That equals R² "
            "for a least-squares fit on its own training rows, but not in general. Use the "
            "residuals.",
            lambda y_hat, y: np.sum((y_hat - y.mean()) ** 2) / np.sum((y - y.mean()) ** 2),
            lambda y_hat, y: y_hat.var() / y.var(),
        ),
        Wrong(
            "variance_for_mse",
            "You use the variance of the residuals, which forgives an error that they all share. "
            "Square the residuals as they are.",
            lambda y_hat, y: 1 - np.var(y_hat - y) / np.var(y),
        ),
        Wrong(
            "absolute_error",
            "You take absolute values. Both errors in R² are squared.",
            lambda y_hat, y: 1 - abs(y_hat - y).sum() / abs(y - y.mean()).sum(),
        ),
        Wrong(
            "squared_again",
            "You square the result. R² is only a name: the formula is complete as it stands.",
            lambda y_hat, y: (1 - np.sum((y_hat - y) ** 2) / np.sum((y - y.mean()) ** 2)) ** 2,
        ),
        Wrong(
            "negative_hidden",
            "R² is negative when the predictions are worse than the mean. Return it as it is.",
            lambda y_hat, y: max(0, 1 - np.sum((y_hat - y) ** 2) / np.sum((y - y.mean()) ** 2)),
            lambda y_hat, y: abs(1 - np.sum((y_hat - y) ** 2) / np.sum((y - y.mean()) ** 2)),
        ),
        undefined(
            "add_bias standardize max_learning_rate hessian normal_equation mse",
            FUNCTION_FROM_OTHER_LESSON,
            id="function_from_other_lesson",
        ),
        Wrong(
            "baseline_against_predictions",
            "Your baseline compares the mean with the predictions. Its misses are those of the "
            "mean against the targets `y`.",
            lambda y_hat, y: 1 - sum((y_hat - y) ** 2) / sum((y.mean() - y_hat) ** 2),
        ),
        Wrong(
            "mean_before_square",
            "You average the residuals before squaring, so they cancel. Square each one first.",
            lambda y_hat, y: 1 - np.mean(y_hat - y) ** 2 / np.var(y),
        ),
    ],
)


mean_residuals = Exercise(
    examples=[
        ([5, 2, 7, 4, 6], [4, 5, 4, 5, 8], np.array([1, 0, 1, 0, 0])),
        ([3, 1, 4, 1.5, 5, 9, 2], [2, 3, 0, 2, 5.5, 8, 5], np.array([2, 0, 2, 1, 0, 3, 2])),
    ],
    inputs=lambda draw: (draw.vector("m"), draw.vector("m"), draw.order() % min(draw.m, draw.n)),
    hints=(
        "In the example, which residuals belong to group 0, and what is their mean?",
        "Comparing `groups` with one label gives an array of True and False. Indexing with it "
        "keeps the True places.",
        "Form the residuals. For each label from 0 up to and including the largest, pick that "
        "group's residuals and take their mean. Return the means in that order.",
    ),
    takeaway="A mean far from 0 marks a group that the model gets wrong in one direction.",
    right=[
        lambda y_hat, y, groups: [(y_hat - y)[groups == g].mean() for g in range(groups.max() + 1)],
        lambda y_hat, y, groups: np.bincount(groups, y_hat - y) / np.bincount(groups),
        """
        out = []
        for g in np.unique(groups):
            out.append(y_hat[groups == g].mean() - y[groups == g].mean())
        return np.array(out)
        """,
    ],
    wrong=[
        Wrong(
            "reversed_residual",
            "That is target minus prediction. A residual is prediction minus target, so it is "
            "positive where the prediction is too high.",
            lambda y_hat, y, groups: [
                -(y_hat - y)[groups == g].mean() for g in range(groups.max() + 1)
            ],
        ),
        Wrong(
            "missing_mean",
            "Those are the sums. Divide each by the number of examples in its group.",
            lambda y_hat, y, groups: [
                (y_hat - y)[groups == g].sum() for g in range(groups.max() + 1)
            ],
        ),
        Wrong(
            "divided_by_all",
            "You divide by the number of all the examples. Each mean is over its own group only.",
            lambda y_hat, y, groups: [
                np.mean((y_hat - y) * (groups == g)) for g in range(groups.max() + 1)
            ],
        ),
        Wrong(
            "absolute_error",
            "The signs are gone. Here they are the point: they tell too high from too low.",
            lambda y_hat, y, groups: [
                abs((y_hat - y)[groups == g]).mean() for g in range(groups.max() + 1)
            ],
        ),
        Wrong(
            "residual_squared",
            "You square the residuals. Keep their signs, which tell too high from too low.",
            lambda y_hat, y, groups: [
                np.mean((y_hat - y)[groups == g] ** 2) for g in range(groups.max() + 1)
            ],
        ),
        Wrong(
            "averaged_to_scalar",
            "That is the mean of all the residuals. Return one mean for each group.",
            lambda y_hat, y, groups: np.mean(y_hat - y),
        ),
        Wrong(
            "median_for_mean",
            "Those are the medians. Return the means.",
            lambda y_hat, y, groups: [
                np.median((y_hat - y)[groups == g]) for g in range(groups.max() + 1)
            ],
        ),
        Wrong(
            "off_by_one",
            "The last group is missing. The groups count from 0, so there is one more of them than "
            "the largest label.",
            lambda y_hat, y, groups: [(y_hat - y)[groups == g].mean() for g in range(groups.max())],
        ),
        Wrong(
            "size_typed_in",
            "The number of groups is typed in. Read it from `groups`.",
            lambda y_hat, y, groups: [(y_hat - y)[groups == g].mean() for g in range(3)],
            lambda y_hat, y, groups: [(y_hat - y)[groups == g].mean() for g in range(2)],
        ),
        Wrong(
            "order_of_appearance",
            "The means are right, but not their order. Group 0 comes first, then group 1, and so "
            "on.",
            lambda y_hat, y, groups: [
                (y_hat - y)[groups == g].mean() for g in dict.fromkeys(groups)
            ],
            when=lambda got, case: same(np.sort(got), np.sort(case.expected)),
        ),
        Wrong(
            "one_per_example",
            "You return a value for each example. Return one for each group: loop over the "
            "distinct labels.",
            lambda y_hat, y, groups: [(y_hat - y)[groups == g].mean() for g in groups],
            when=lambda got, case: got.shape == (case.m,),
        ),
        Wrong(
            "label_as_index",
            "You use each label as a position, which picks a single example. Pick all the examples "
            "where `groups` equals that label.",
            lambda y_hat, y, groups: [(y_hat - y)[g].mean() for g in range(groups.max() + 1)],
        ),
    ],
)
STAGES = (
    Function("lambda rows: (rows[:3].copy(), rows[3:].copy())", "rows ↦ (rows[:3], rows[3:])"),
    Function("lambda table, train: table - train.max()", "(table, train) ↦ table − max(train)"),
    Function("lambda X, y: X.T @ y", "(X, y) ↦ Xᵀy"),
    Function("lambda y_hat, y: float(np.sum(y_hat - y))", "(y_hat, y) ↦ sum(y_hat − y)"),
)


def other_stages(draw):
    return (
        draw.at_least(m=2).matrix(),
        draw.vector("m"),
        Function("lambda rows: (rows[::2].copy(), rows[1::2].copy())"),
        Function("lambda table, train: table + train.mean()"),
        Function("lambda X, y: y @ X / 7"),
        Function("lambda y_hat, y: float(y_hat @ y + y[0])"),
    )


held_out_score = Exercise(
    examples=[
        ([[1], [2], [4], [3], [7]], [2, 1, 3, 5, 4], *STAGES),
        ([[1, 2], [0, 3], [2, -1], [4, 1], [3, 5], [-2, 0]], [1, -2, 4, 0.5, 3, 2], *STAGES),
    ],
    inputs=other_stages,
    hints=(
        "Which stages may see the test rows, and which must not?",
        "`split` runs twice and so does `design`. The training rows are the second argument of "
        "`design` both times.",
        "Split the table, then the targets. Make the training matrix and the test matrix. Fit "
        "weights to the training matrix and targets. Multiply the test matrix by them, and score "
        "that against the test targets.",
    ),
    takeaway="That is a whole study in one function, and nothing in it learns from a test row.",
    right=[
        change("design(table_test, table_train) @ w", "np.dot(design(table_test, table_train), w)"),
        """
        (a, b), (ya, yb) = split(table), split(y)
        w = fit(design(a, a), ya)
        return score([row @ w for row in design(b, a)], yb)
        """,
        """
        Xa, Xb = split(design(table, split(table)[0]))
        return score(Xb.dot(fit(Xa, split(y)[0])), split(y)[1])
        """,
    ],
    wrong=[
        Wrong(
            "scored_on_training_rows",
            "That is the score on the training rows, which the weights have seen. Score the test "
            "rows.",
            change(
                "(table_test, table_train) @ w, y_test", "(table_train, table_train) @ w, y_train"
            ),
        ),
        Wrong(
            "scored_on_all_rows",
            "You score every row, the training rows included. Score only the test rows.",
            change("(table_test, table_train) @ w, y_test", "(table, table_train) @ w, y"),
        ),
        Wrong(
            "fitted_on_test_rows",
            "The weights are fitted to the test rows. `fit` may see only the training rows.",
            change("(table_train, table_train), y_train", "(table_test, table_train), y_test"),
        ),
        Wrong(
            "fitted_on_all_rows",
            "The weights are fitted to every row, so the test rows are no longer unseen. `fit` may "
            "see only the training rows.",
            change("(table_train, table_train), y_train", "(table, table_train), y"),
        ),
        Wrong(
            "statistics_of_wrong_set",
            "The test rows have leaked into `design`. Its second argument must be the training "
            "rows alone, both times.",
            change("(table_test, table_train)", "(table_test, table_test)"),
            """
            table_train, table_test = split(table)
            y_train, y_test = split(y)
            w = fit(design(table_train, table), y_train)
            return score(design(table_test, table) @ w, y_test)
            """,
        ),
        Wrong(
            "parts_swapped",
            "The two parts have changed places. `split` returns the training rows first.",
            """
            table_test, table_train = split(table)
            y_test, y_train = split(y)
            w = fit(design(table_train, table_train), y_train)
            return score(design(table_test, table_train) @ w, y_test)
            """,
        ),
        Wrong(
            "test_rows_not_scaled",
            "The test rows meet the weights as they are. They must go through `design` too.",
            change("design(table_test, table_train)", "table_test"),
        ),
        Wrong(
            "training_rows_not_scaled",
            "`fit` gets the training rows as they are. They must go through `design` first.",
            change("design(table_train, table_train)", "table_train"),
        ),
        Wrong(
            "arguments_swapped",
            "`score` gets its arguments the wrong way round. The predictions come first, then the "
            "targets.",
            change(
                "design(table_test, table_train) @ w, y_test",
                "y_test, design(table_test, table_train) @ w",
            ),
        ),
        Wrong(
            "predictions_for_score",
            "Those are the predictions. Hand them to `score` with the test targets, and return its "
            "result.",
            change(
                "score(design(table_test, table_train) @ w, y_test)",
                "design(table_test, table_train) @ w",
            ),
        ),
        Wrong(
            "weights_for_score",
            "Those are the weights. Use them to predict the test rows, and return the score.",
            change("return score(design(table_test, table_train) @ w, y_test)", "return w"),
        ),
        Wrong(
            "wrong_signature",
            "The stages take just what the exercise lists: `split` one array, and `design`, `fit` "
            "and `score` two each. The order, the test size and the number of steps are already "
            "built in.",
            change(
                "(design(table_train, table_train), y_train)",
                "(design(table_train, table_train), y_train, 500)",
            ),
            change("(table_train, table_train)", "(table_train)"),
            """
            table_train, table_test, y_train, y_test = split(table, y)
            w = fit(design(table_train, table_train), y_train)
            return score(design(table_test, table_train) @ w, y_test)
            """,
            error="<lambda>.. (takes|missing) .*positional argument",
            code=r"\b(split|design|fit|score)\(",
        ),
        Wrong(
            "rows_mismatched",
            "The predictions and the targets differ in number, so they belong to different rows. "
            "`score` needs the test rows for both, and the rows that `design` returns are those of "
            "its first argument.",
            """
            (a, b), (ya, yb) = split(table), split(y)
            return score(design(a, b) @ fit(design(a, a), ya), yb)
            """,
            error=r"broadcast together with shapes \([235],\) \([235],\)",
            line=r"\bscore\(",
        ),
        Wrong(
            "rows_mismatched",
            "`fit` gets a matrix and targets that belong to different rows. It needs the training "
            "rows for both, and the rows that `design` returns are those of its first argument.",
            """
            (a, b), (ya, yb) = split(table), split(y)
            return score(design(b, a) @ fit(design(a, a), y), yb)
            """,
            error="matmul: .*size [235] is different from [235]",
            line=r"\bfit\(",
        ),
        Common(
            "unused_argument",
            change(
                "score(design(table_test, table_train) @ w, y_test)",
                "np.mean((design(table_test, table_train) @ w - y_test) ** 2)",
            ),
        ),
    ],
)
