"""Lesson 04: curvature, the bound on the learning rate, and standardising."""

import numpy as np

from linreg_grader.authoring.exercise import Common, Exercise, Line, Wrong, same
from linreg_grader.authoring.mistakes import (
    NO_SUM,
    X_AS_SQUARE,
    mean_mistakes,
    undefined,
    wrong_count_mistakes,
)

X_SMALL = [[1, -1], [1, 1], [1, 2], [1, 2]]
X_WIDE = [[1, 2, -1], [1, 0.5, 3], [1, -2, 2], [1, 4, 0], [1, 1, 1.5]]
X_FAINT = [[1, 0.2, -0.1], [1, -0.4, 0.3], [1, 0.1, 0.5], [1, 0.6, 0], [1, 0, 0.2], [1, 0.3, 0.1]]

ASCENT = (
    "Your factor is above 1, so the error would always grow. The step is subtracted: check the "
    "sign in front of γa."
)
DIAGONAL = (
    "You read the curvatures from the entries of H. Its diagonal holds only those along the "
    "weights' own axes, and a tilted direction can be narrower or wider. Use its eigenvalues."
)
NOT_SQUARE = (
    "Eigenvalues belong to a square matrix, and `X` is m × n. Form H from it first, with the "
    "matrix product `@`."
)
PAIR = (
    "`np.linalg.eig` and `np.linalg.eigh` return a pair: the eigenvalues and the eigenvectors. "
    "`np.linalg.eigvalsh` returns the eigenvalues alone."
)


error_factor = Exercise(
    examples=[(4.0, 0.1), (5.0, 0.35), (0.5, 7.0)],
    inputs=lambda draw: (draw.positive(), draw.between(0.001, 2)),
    line=Line("q", ("a", r"\gamma")),
    hints=(
        "After you subtract w* from both sides, where can you see w − w*?",
        "The left side is the new error. On the right, the old error appears twice.",
        "Replace each w − w* by e. Take e outside a pair of brackets. What is inside them is q.",
    ),
    takeaway="Every step multiplies the error by the same number.",
    right=[
        lambda a, lr: -(a * lr - 1),
        lambda a, lr: (2.0 - lr * a * 2.0) / 2.0,
        lambda a, lr: np.float64(a) * (1 / a - lr),
    ],
    wrong=[
        Wrong("ascent", ASCENT, lambda a, lr: 1 + lr * a),
        Wrong(
            "step_assigned",
            "That accounts for the move alone. The new error is the old error, minus the move: "
            "what is left of the first e when you take e outside the brackets?",
            lambda a, lr: lr * a,
            lambda a, lr: -lr * a,
        ),
        Wrong(
            "sign_dropped",
            "Keep the sign. A negative factor says that the step crosses to the other side of the "
            "minimum.",
            lambda a, lr: abs(1 - lr * a),
        ),
        Wrong(
            "curvature_missing",
            "The curvature is missing. The derivative is a times the error, not the error alone.",
            lambda a, lr: 1 - lr,
        ),
        Wrong(
            "learning_rate_missing",
            "The learning rate is missing. The move is γ times the derivative.",
            lambda a, lr: 1 - a,
        ),
        Wrong(
            "extra_half",
            "The ½ of J is still there. Differentiating the square cancelled it.",
            lambda a, lr: 1 - lr * a / 2,
        ),
        Wrong(
            "missing_half",
            "There is a 2 too many. The 2 from the square cancels the ½ in J.",
            lambda a, lr: 1 - 2 * lr * a,
        ),
        Wrong(
            "divided_by_curvature",
            "You divide by the curvature. The derivative is a times the error, so multiply.",
            lambda a, lr: 1 - lr / a,
        ),
        Wrong(
            "loss_for_error",
            "That is the square of the factor, which is what happens to the loss above its "
            "minimum. The error itself is not squared.",
            lambda a, lr: (1 - lr * a) ** 2,
        ),
        undefined(
            "e",
            "q is the number that multiplies e, so e itself is not part of it. Take e outside a "
            "pair of brackets, and return what is inside.",
            id="error_left_in",
        ),
        Common("reversed_sign", lambda a, lr: lr * a - 1),
    ],
)


def slow_and_oscillating(draw):
    e0, a = draw.number(), draw.positive()
    products = draw.between(0.001, 0.01), draw.between(1.99, 2.01)
    return [(e0, a, product / a, draw.steps) for product in products]


error_after = Exercise(
    examples=[(8.0, 5.0, 0.1, 3), (2.0, 4.0, 0.7, 5), (-3.0, 0.5, 0.6, 4), (1.5, 2.0, 0.3, 0)],
    inputs=slow_and_oscillating,
    line=Line("e_k", ("e_0", "a", r"\gamma", "k")),
    hints=(
        "Write down the error after one step, then after two. What is the pattern?",
        "Multiplying by the same number k times is raising it to a power.",
        "Form the factor of one step. Raise it to the number of steps with `**`. Multiply by the "
        "starting error.",
    ),
    takeaway="Whether descent converges depends on the powers of one number.",
    right=[
        lambda e0, a, lr, k: e0 * pow(1 - a * lr, k),
        """
        for _ in range(k):
            e0 -= lr * a * e0
        return e0
        """,
        lambda e0, a, lr, k: e0 * np.prod([1 - lr * a] * k),
    ],
    wrong=[
        Wrong(
            "times_for_power",
            "You multiply by k. Multiplying by q once for each of k steps gives a power of q.",
            lambda e0, a, lr, k: (1 - lr * a) * k * e0,
        ),
        Wrong(
            "gradient_at_start_only",
            "You repeat the first move k times. The moves change with the error, so the factor "
            "applies again at every step.",
            lambda e0, a, lr, k: e0 * (1 - k * lr * a),
        ),
        Wrong(
            "one_step_only",
            "That is the error after one step. The factor applies once for each of the k steps.",
            lambda e0, a, lr, k: (1 - lr * a) * e0,
        ),
        Wrong(
            "start_missing",
            "That is the factor for k steps. Multiply it by the starting error.",
            lambda e0, a, lr, k: (1 - lr * a) ** k,
        ),
        Wrong(
            "start_in_power",
            "The starting error is raised to the power too. Only the factor is.",
            lambda e0, a, lr, k: ((1 - lr * a) * e0) ** k,
        ),
        Wrong(
            "off_by_one",
            "That is one step too many. After 0 steps the error is still e₀.",
            lambda e0, a, lr, k: (1 - lr * a) ** (k + 1) * e0,
        ),
        Wrong(
            "off_by_one",
            "That is one step too few. After 1 step the factor has applied once.",
            lambda e0, a, lr, k: (1 - lr * a) ** (k - 1) * e0,
        ),
        Wrong(
            "brackets_missing",
            "The power applies to only part of the factor. Put all of 1 − γa in brackets.",
            lambda e0, a, lr, k: e0 * (1 - lr * a**k),
        ),
        Wrong(
            "sign_dropped",
            "Keep the signs of the factor and of the error. They say which side of the minimum the "
            "weight is on.",
            lambda e0, a, lr, k: abs((1 - lr * a) ** k * e0),
            lambda e0, a, lr, k: abs(1 - lr * a) ** k * e0,
        ),
        Wrong("ascent", ASCENT, lambda e0, a, lr, k: (1 + lr * a) ** k * e0),
        Wrong(
            "step_assigned",
            "Your factor is γa, which is the share of the error that a step removes. The share "
            "that is left is 1 − γa.",
            lambda e0, a, lr, k: (lr * a) ** k * e0,
        ),
        Common("caret_for_power", lambda e0, a, lr, k: e0 * (1 - lr * a) ^ k),
    ],
)


def data_and_direction(draw):
    X, d = draw.design(), draw.vector("n")
    return X, d / np.linalg.norm(d)


curvature_along = Exercise(
    examples=[
        ([[1, 3], [1, -2], [1, 8]], [0.6, 0.8]),
        (X_WIDE, [0.6666666666666666, -0.3333333333333333, 0.6666666666666666]),
    ],
    inputs=data_and_direction,
    hints=(
        "The square brackets hold three terms. What is the second derivative of a constant, of t, "
        "and of t²?",
        "Only the t² term survives, and it brings down a 2. Do not forget the 1/2m in front.",
        "Multiply the matrix by the direction to get u. Square its entries, and add them up. Then "
        "apply what is left of the constants.",
    ),
    takeaway="The loss curves sharply in a direction that changes the predictions quickly.",
    right=[
        lambda X, d: d @ (X.T @ X / len(X)) @ d,
        lambda X, d: sum(np.dot(row, d) ** 2 for row in X) / len(X),
        lambda X, d: np.linalg.norm(X @ d) ** 2 / (X.shape[0] * (d @ d)),
    ],
    wrong=[
        *mean_mistakes("curvature"),
        *wrong_count_mistakes(),
        Wrong(
            "extra_half",
            "That is the number in front of t². Differentiating t² twice gives 2, which cancels "
            "the ½.",
            lambda X, d: np.mean((X @ d) ** 2) / 2,
        ),
        Wrong(
            "missing_half",
            "Your curvature is twice too large. The 2 from t² cancels the ½ in front of the sum.",
            lambda X, d: 2 * np.mean((X @ d) ** 2),
        ),
        Wrong(
            "not_squared",
            "The entries of u are not squared. Look again at what multiplies t².",
            lambda X, d: np.mean(X @ d),
        ),
        Wrong(
            "mean_before_square",
            "You add up the entries of u first and square afterwards. Square each one, then add.",
            lambda X, d: np.mean(X @ d) ** 2,
            lambda X, d: np.sum(X @ d) ** 2 / len(X),
        ),
        Wrong(
            "norm_not_squared",
            "`np.linalg.norm` is the square root of the sum of squares. Square it.",
            lambda X, d: np.linalg.norm(X @ d) / len(X),
        ),
        Wrong(
            "star_for_matmul",
            "You square each feature's share by itself, so the terms that mix two features are "
            "lost. Add along each row first, as the matrix product `@` does and `*` does not.",
            lambda X, d: np.mean((X * d) ** 2),
            lambda X, d: np.sum((X * d) ** 2) / len(X),
        ),
        Wrong(
            "square_binds_first",
            "Only `d` is squared, because `**` comes before `@`. Put the product in brackets.",
            lambda X, d: np.mean(X @ d**2),
        ),
        Wrong(
            "missing_sum",
            NO_SUM,
            lambda X, d: (X @ d) ** 2,
            when=lambda got, case: got.shape == (case.m,),
        ),
        Wrong(
            "one_direction_missing",
            "That is Hd, which is still a vector. The curvature has a d on each side of H.",
            lambda X, d: (X.T @ X / len(X)) @ d,
        ),
        Wrong(
            "ones_added_again",
            "The matrix in front of `d` needs one column per weight, as `X` has when it arrives. "
            "Have you added a second column of ones, or transposed it?",
            lambda X, d: np.mean((np.c_[np.ones(len(X)), X] @ d) ** 2),
            error="matmul: .*size 2 is different from 3",
            line=r"@\s*d\b",
        ),
        Common("misaligned_product", lambda X, d: np.mean((d @ X) ** 2)),
    ],
)


max_learning_rate = Exercise(
    examples=[(X_SMALL,), (X_WIDE,), (X_FAINT,)],
    inputs=lambda draw: (draw.design(full_rank=True),),
    hints=(
        "Which curvature sets the limit, and of which matrix is it an eigenvalue?",
        "L is the largest eigenvalue of H, and H is made from `X` alone.",
        "Multiply the transpose of `X` by `X`, and divide by the number of rows. Find the "
        "eigenvalues, and pick the largest. Divide 2 by it.",
    ),
    takeaway="You know the limit before taking a step, and without looking at y.",
    right=[
        lambda X: 2 / max(np.linalg.eigvals(X.T @ X / len(X))),
        lambda X: 2 * len(X) / np.linalg.svd(X)[1][0] ** 2,
        lambda X: 2 / np.linalg.eigvalsh(X @ X.T / len(X)).max(),
        """
        H = X.T @ X / len(X)
        values, _ = np.linalg.eigh(H)
        return min(2 / values)
        """,
    ],
    wrong=[
        Wrong(
            "missing_mean",
            "Your bound is m times too small, so your L is m times too large: did the 1/m in H get "
            "lost?",
            lambda X: 2 / np.linalg.eigvalsh(X.T @ X)[-1],
        ),
        Wrong(
            "divided_twice",
            "Your bound is m times too large, so your L is m times too small. Do you divide by m "
            "twice?",
            lambda X: 2 / (np.linalg.eigvalsh(X.T @ X / len(X))[-1] / len(X)),
        ),
        Wrong(
            "divided_by_n",
            "You divide XᵀX by n, the number of columns. H divides by the m examples, which are "
            "the rows of `X`.",
            lambda X: 2 / np.linalg.eigvalsh(X.T @ X / len(X.T @ X))[-1],
        ),
        Wrong(
            "divided_by_m_minus_1",
            "You divide XᵀX by m − 1. H divides by m.",
            lambda X: 2 / np.linalg.eigvalsh(X.T @ X / (len(X) - 1))[-1],
        ),
        Wrong(
            "size_typed_in",
            "You divide by 4, which is right only for 4 examples. Read m from `X`.",
            lambda X: 2 / np.linalg.eigvalsh(X.T @ X / 4)[-1],
        ),
        Wrong(
            "eigenvectors_for_eigenvalues",
            "You return a matrix. `eig` and `eigh` give a pair, whose second part holds the "
            "eigenvectors. `np.linalg.eigvalsh` returns the eigenvalues alone.",
            lambda X: 2 / np.linalg.eigh(X.T @ X / len(X))[-1],
            when=lambda got, case: (
                got.shape == (case.n, case.n) and np.allclose((4 / got**2).sum(axis=0), 1)
            ),
        ),
        Wrong(
            "half_the_bound",
            "That is 1/L, a sound learning rate but only half the bound. Either the 2 on top is "
            "missing, or your H has a 2 in it.",
            lambda X: 1 / np.linalg.eigvalsh(X.T @ X / len(X))[-1],
        ),
        Wrong(
            "extra_half",
            "That is twice the bound. H is XᵀX/m, with no ½: differentiating cancelled it.",
            lambda X: 2 / np.linalg.eigvalsh(X.T @ X / (2 * len(X)))[-1],
        ),
        Wrong(
            "curvature_for_bound",
            "That is L, the greatest curvature. The bound is 2 divided by it.",
            lambda X: np.linalg.eigvalsh(X.T @ X / len(X))[-1],
        ),
        Wrong(
            "upside_down",
            "That is L/2. A greater curvature needs a smaller learning rate, so L goes underneath.",
            lambda X: np.linalg.eigvalsh(X.T @ X / len(X))[-1] / 2,
        ),
        Wrong(
            "wrong_eigenvalue",
            "You use an eigenvalue that is not the largest. `eigvalsh` puts the largest last, "
            "while `eig` and `eigvals` keep no order. The maximum is always safe.",
            lambda X: 2 / np.linalg.eigvalsh(X.T @ X / len(X))[0],
            lambda X: 2 / np.linalg.eigvals(X.T @ X / len(X))[-1],
            lambda X: 2 / np.linalg.eigvalsh(X.T @ X / len(X))[1],
        ),
        Wrong(
            "safety_margin",
            "You return a little less than the bound. That is wise in practice, but here the bound "
            "itself is wanted.",
            lambda X: 0.99 * 2 / np.linalg.eigvalsh(X.T @ X / len(X))[-1],
            lambda X: 0.9 * 2 / np.linalg.eigvalsh(X.T @ X / len(X))[-1],
            when=lambda got, case: any(
                same(got, share * case.expected) for share in (0.9, 0.95, 0.99, 0.999)
            ),
        ),
        Wrong("diagonal_for_eigenvalues", DIAGONAL, lambda X: 2 / (X.T @ X / len(X)).max()),
        Wrong(
            "sum_of_eigenvalues",
            "You divide by the sum of the eigenvalues. L is the largest one alone.",
            lambda X: 2 / np.trace(X.T @ X / len(X)),
        ),
        Wrong(
            "wrong_norm",
            "On a matrix, `np.linalg.norm` is the root of the sum of all its squared entries. L is "
            "the largest eigenvalue.",
            lambda X: 2 / np.linalg.norm(X.T @ X / len(X)),
        ),
        Wrong(
            "covariance_for_curvature",
            "`np.cov` subtracts each column's mean first. H is made from `X` as it is.",
            lambda X: 2 / np.linalg.eigvalsh(np.cov(X.T))[-1],
        ),
        Wrong(
            "all_eigenvalues",
            "You return one value for each eigenvalue. One learning rate must suit them all, so "
            "only the largest eigenvalue counts.",
            lambda X: 2 / np.linalg.eigvalsh(X.T @ X / len(X)),
            when=lambda got, case: got.shape == (case.n,) and same(got.min(), case.expected),
        ),
        Wrong(
            "not_square",
            NOT_SQUARE,
            lambda X: 2 / np.linalg.eigvalsh(X)[-1],
            error="must be square",
            code=X_AS_SQUARE,
        ),
        Wrong(
            "pair_for_eigenvalues",
            PAIR,
            lambda X: 2 / np.max(np.linalg.eigh(X.T @ X / len(X))),
            lambda X: 2 / max(np.linalg.eig(X.T @ X / len(X))),
            error="inhomogeneous|truth value of an array|Eigh?Result|could not broadcast",
            line=r"eigh?\(",
        ),
        Wrong(
            "ones_dropped",
            "You leave out the column of ones. The bias takes steps too, so H needs all of `X`.",
            lambda X: 2 / np.linalg.eigvalsh(X[:, 1:].T @ X[:, 1:] / len(X)).max(),
        ),
        Common("mismatched_shapes", lambda X: 2 / np.linalg.eigvalsh(X.T * X / len(X))[-1]),
    ],
)


condition_number = Exercise(
    examples=[(X_SMALL,), (X_WIDE,), (X_FAINT,)],
    inputs=lambda draw: (draw.at_least(n=2).design(full_rank=True),),
    rtol=1e-4,
    hints=(
        "You found L in the last exercise. Where in the same list is ℓ?",
        "The curvatures that matter are the largest and the smallest eigenvalue of H.",
        "Form H from `X`, and find its eigenvalues. Divide the largest by the smallest.",
    ),
    takeaway="L says how long a step may be, and κ says how many you will need.",
    right=[
        lambda X: np.linalg.cond(X.T @ X),
        lambda X: max(np.linalg.eigvals(X.T @ X)) / min(np.linalg.eigvals(X.T @ X)),
        lambda X: (
            (np.linalg.svd(X, compute_uv=False)[0] / np.linalg.svd(X, compute_uv=False)[-1]) ** 2
        ),
        """
        least, *_, greatest = np.linalg.eigvalsh(X.T @ X)
        return greatest / least
        """,
    ],
    wrong=[
        Wrong(
            "root_taken",
            "That is the square root of κ, which is the condition number of `X` itself. The "
            "curvatures belong to H = XᵀX/m.",
            lambda X: np.linalg.cond(X),
        ),
        Wrong(
            "upside_down",
            "That is ℓ/L. The greatest curvature goes on top, so κ is never below 1. `eigvalsh` "
            "puts the smallest first.",
            lambda X: (
                np.linalg.eigvalsh(X.T @ X / len(X))[0] / np.linalg.eigvalsh(X.T @ X / len(X))[-1]
            ),
        ),
        Wrong(
            "squared_twice",
            "That is κ². The eigenvalues of H are the curvatures already, and need no squaring.",
            lambda X: (
                (np.linalg.eigvalsh(X.T @ X / len(X))[-1] / np.linalg.eigvalsh(X.T @ X / len(X))[0])
                ** 2
            ),
        ),
        Wrong(
            "wrong_eigenvalue",
            "You divide two eigenvalues, but not always the largest by the smallest. There may be "
            "more than two, and `eig` and `eigvals` keep no order. Take the maximum and the "
            "minimum.",
            lambda X: (
                np.linalg.eigvalsh(X.T @ X / len(X))[1] / np.linalg.eigvalsh(X.T @ X / len(X))[0]
            ),
            lambda X: (
                np.linalg.eigvals(X.T @ X / len(X))[-1] / np.linalg.eigvals(X.T @ X / len(X))[0]
            ),
        ),
        Wrong(
            "difference_for_ratio",
            "You subtract the least curvature from the greatest. κ is their ratio.",
            lambda X: (
                np.linalg.eigvalsh(X.T @ X / len(X))[-1] - np.linalg.eigvalsh(X.T @ X / len(X))[0]
            ),
        ),
        Wrong(
            "greatest_curvature_only",
            "That is L alone. Divide it by the least curvature.",
            lambda X: np.linalg.eigvalsh(X.T @ X / len(X))[-1],
        ),
        Wrong(
            "diagonal_for_eigenvalues",
            DIAGONAL,
            lambda X: (X.T @ X / len(X)).diagonal().max() / (X.T @ X / len(X)).diagonal().min(),
            lambda X: (X.T @ X / len(X)).max() / (X.T @ X / len(X)).min(),
        ),
        Wrong(
            "mean_on_one_side",
            "Your κ is m times too small. The 1/m belongs to both curvatures, so it cancels in "
            "their ratio.",
            lambda X: np.linalg.eigvalsh(X.T @ X)[-1] / np.linalg.eigvalsh(X.T @ X)[0] / len(X),
        ),
        Wrong(
            "zero_eigenvalue",
            "You divide by an eigenvalue that is 0, up to rounding. XXᵀ has such eigenvalues, and "
            "so has `np.cov` of `X`. H is XᵀX/m, which is n × n.",
            lambda X: np.linalg.eigvalsh(X @ X.T)[-1] / np.linalg.eigvalsh(X @ X.T)[0],
            lambda X: np.linalg.cond(np.cov(X.T)),
            when=lambda got, case: got.ndim == 0 and abs(got) > 1000000000000.0,
        ),
        Wrong(
            "not_square",
            NOT_SQUARE,
            lambda X: np.linalg.eigvalsh(X)[-1] / np.linalg.eigvalsh(X)[0],
            error="must be square",
            code=X_AS_SQUARE,
        ),
        Wrong(
            "pair_for_eigenvalues",
            PAIR,
            lambda X: (
                np.max(np.linalg.eigh(X.T @ X / len(X))) / np.min(np.linalg.eigh(X.T @ X / len(X)))
            ),
            error="inhomogeneous|truth value of an array|Eigh?Result|could not broadcast",
            line=r"eigh?\(",
        ),
        Wrong(
            "bound_for_curvature",
            "You divide the bound 2/L by the least curvature. κ has L itself on top.",
            lambda X: (
                2
                / np.linalg.eigvalsh(X.T @ X / len(X))[-1]
                / np.linalg.eigvalsh(X.T @ X / len(X))[0]
            ),
        ),
    ],
)


standardize = Exercise(
    examples=[
        ([[6, 5], [2, 45], [9, 20]], [[1, 10], [3, 10], [4, 35], [5, 10], [7, 10]]),
        (
            [[2, -1, 0.5], [0, 3, 4], [1, 7, -2], [6, 2, 1]],
            [[1, 0, 2], [4, 8, -1], [-2, 3, 0.5], [3, 5, 6], [0, -4, 1]],
        ),
    ],
    inputs=lambda draw: (draw.matrix(), draw.matrix(draw.m + 2)),
    floats=True,
    rtol=2e-4,
    hints=(
        "How many means do you need, and which of the two arrays do they come from?",
        "With `axis=0`, NumPy's mean and standard deviation give one number for each column. "
        "Arithmetic then applies them to every row.",
        "Find the column means and the column standard deviations of the training set. Take the "
        "means away from `X`, then divide the difference by the deviations.",
    ),
    takeaway="New examples are measured with the training set's ruler.",
    right=[
        lambda X, X_train: (X - X_train.mean(axis=0)) / X_train.std(axis=0),
        lambda X, X_train: (
            (X - np.mean(X_train, 0)) / np.sqrt(((X_train - np.mean(X_train, 0)) ** 2).mean(0))
        ),
        lambda X, X_train: [
            [(v - c.mean()) / c.std() for v, c in zip(row, X_train.T)] for row in X
        ],
        """
        mean, std = X_train.mean(axis=0), X_train.std(axis=0)
        Z = X.copy()
        Z -= mean
        Z /= std
        return Z
        """,
    ],
    wrong=[
        Wrong(
            "first_column_skipped",
            "Column 0 is not standardised. These tables have no column of ones, so every "
            "column takes part.",
            lambda X, X_train: np.c_[X[:, 0], ((X - X_train.mean(0)) / X_train.std(0))[:, 1:]],
            lambda X, X_train: ((X - X_train.mean(0)) / X_train.std(0))[:, 1:],
            when=lambda got, case: (
                got.ndim == 2
                and same(got[:, 1 - case.n :], case.expected[:, 1:])
                and got.shape[1] <= case.n
                and not same(got[:, :1], case.expected[:, :1])
            ),
        ),
        Wrong(
            "statistics_of_wrong_set",
            "You scale `X` by its own statistics, so the same penguin would get different values "
            "in different company. Both the means and the standard deviations must come from "
            "`X_train`.",
            lambda X, X_train: (X - X.mean(axis=0)) / X.std(axis=0),
        ),
        Wrong(
            "statistics_of_wrong_set",
            "Your means come from `X`. Both the means and the standard deviations must come from "
            "`X_train`.",
            lambda X, X_train: (X - X.mean(axis=0)) / X_train.std(axis=0),
        ),
        Wrong(
            "statistics_of_wrong_set",
            "Your standard deviations come from `X`. Both the means and the standard deviations "
            "must come from `X_train`.",
            lambda X, X_train: (X - X_train.mean(axis=0)) / X.std(axis=0),
        ),
        Wrong(
            "wrong_set_scaled",
            "You return `X_train`, scaled. It only supplies the statistics: the rows to scale are "
            "those of `X`.",
            lambda X, X_train: (X_train - X_train.mean(axis=0)) / X_train.std(axis=0),
            lambda X, X_train: (X_train - X.mean(axis=0)) / X.std(axis=0),
            when=lambda got, case: got.shape == case.args[1].shape,
        ),
        Wrong(
            "statistics_of_wrong_axis",
            "Without `axis=0`, NumPy takes one figure from the whole table. Each column needs its "
            "own.",
            lambda X, X_train: (X - X_train.mean()) / X_train.std(),
            lambda X, X_train: (X - X_train.mean(axis=0)) / X_train.std(),
            lambda X, X_train: (X - X_train.mean()) / X_train.std(axis=0),
        ),
        Wrong(
            "statistics_of_wrong_axis",
            "The shapes do not match, as happens when you take one statistic for each row. Each "
            "column needs its own, which is `axis=0`.",
            lambda X, X_train: (X - X_train.mean(axis=1)) / X_train.std(axis=1),
            error=r"shapes \(3,2\) \(5,1?\)",
            code=r"axis=1|[(, ]1\)",
        ),
        Wrong(
            "variance_for_deviation",
            "You divide by the variance. The standard deviation is its square root.",
            lambda X, X_train: (X - X_train.mean(axis=0)) / X_train.std(axis=0) ** 2,
        ),
        Wrong(
            "divided_by_m_minus_1",
            "Your standard deviation divides by m − 1, as `ddof=1` does. Here it divides by m.",
            lambda X, X_train: (X - X_train.mean(axis=0)) / X_train.std(axis=0, ddof=1),
        ),
        Wrong(
            "missing_mean",
            "Your standard deviation has lost its 1/m. Take the mean of the squares, not their "
            "sum, before the root.",
            lambda X, X_train: (
                (X - X_train.mean(axis=0)) / np.linalg.norm(X_train - X_train.mean(axis=0), axis=0)
            ),
        ),
        Wrong(
            "mean_not_subtracted",
            "The columns are scaled but not centred. Subtract each mean before you divide.",
            lambda X, X_train: X / X_train.std(axis=0),
        ),
        Wrong(
            "not_scaled",
            "The columns are centred but not scaled. Divide each by its standard deviation.",
            lambda X, X_train: X - X_train.mean(axis=0),
        ),
        Wrong(
            "range_for_deviation",
            "You divide by the range, from the smallest value to the largest. Standardising "
            "subtracts the mean and divides by the standard deviation.",
            lambda X, X_train: (X - X_train.min(axis=0)) / np.ptp(X_train, axis=0),
            lambda X, X_train: (X - X_train.mean(axis=0)) / np.ptp(X_train, axis=0),
        ),
        Wrong(
            "ones_added",
            "The values are right, but leave out the column of ones. It is added afterwards.",
            lambda X, X_train: np.c_[
                np.ones(len(X)), (X - X_train.mean(axis=0)) / X_train.std(axis=0)
            ],
        ),
        Wrong(
            "statistics_of_wrong_set",
            "Your statistics come from both tables together. `X` must have no say in them: take "
            "them from `X_train` alone.",
            lambda X, X_train: (
                (X - np.vstack([X, X_train]).mean(0)) / np.vstack([X, X_train]).std(0)
            ),
        ),
        Common(
            "reversed_sign", lambda X, X_train: (X_train.mean(axis=0) - X) / X_train.std(axis=0)
        ),
        Common(
            "changed_input",
            """
            mean, std = X_train.mean(axis=0), X_train.std(axis=0)
            X -= mean
            X /= std
            return X
            """,
        ),
    ],
)


def weights_and_statistics(draw):
    w = draw.at_least(n=2).vector("n")
    return w, draw.vector(draw.n - 1), [draw.positive() for _ in w[1:]]


original_weights = Exercise(
    examples=[
        ([10, 6, -20], [5, 2], [2, 5]),
        ([1.5, 2, -3, 0.5], [10, -2, 0.5], [4, 0.5, 2.5]),
        ([7, 12], [5], [3]),
    ],
    inputs=weights_and_statistics,
    floats=True,
    line=Line(
        r"w^{\text{raw}}", (("w_0", "w_1", "w_2"), (r"\mu_1", r"\mu_2"), (r"\sigma_1", r"\sigma_2"))
    ),
    hints=(
        "Take one feature, and multiply out w₁(x₁ − μ₁)/σ₁. Which part has x₁ in it, and which is "
        "a constant?",
        "Whatever multiplies a feature is its new slope. All the constants, together with w₀, are "
        "the new bias.",
        "Divide every weight but the first by its standard deviation. Multiply those new slopes by "
        "the means, add the products up, and take the total from the old bias. Put the bias in "
        "front of the slopes.",
    ),
    takeaway="Standardising changes the route to the best line, and not the line.",
    right=[
        lambda w, means, stds: np.concatenate([[w[0] - w[1:] / stds @ means], w[1:] / stds]),
        """
        raw = w.copy()
        for j in range(1, len(w)):
            raw[j] = w[j] / stds[j - 1]
            raw[0] -= raw[j] * means[j - 1]
        return raw
        """,
        lambda w, means, stds: [w[0] - sum(w[1:] * means / stds)] + list(w[1:] / stds),
    ],
    wrong=[
        Wrong(
            "bias_unchanged",
            "The slopes are right, but the bias has not changed. Splitting each fraction leaves a "
            "constant, and those all go into the bias.",
            lambda w, means, stds: np.r_[w[0], w[1:] / stds],
        ),
        Wrong(
            "bias_sign",
            "The slopes are right, but the constants are added to the bias. Each mean is "
            "subtracted in z, so its term is too.",
            lambda w, means, stds: np.r_[w[0] + w[1:] / stds @ means, w[1:] / stds],
        ),
        Wrong(
            "bias_from_old_slopes",
            "The slopes are right, but the bias uses the old ones. Each mean is divided by its "
            "standard deviation too.",
            lambda w, means, stds: np.r_[w[0] - w[1:] @ means, w[1:] / stds],
        ),
        Wrong(
            "bias_without_slopes",
            "The slopes are right, but the weights are missing from the bias. Each constant is "
            "multiplied by its feature's weight.",
            lambda w, means, stds: np.r_[w[0] - np.sum(means / stds), w[1:] / stds],
        ),
        Wrong(
            "old_bias_missing",
            "The slopes are right, but the old bias w₀ is missing from the new one.",
            lambda w, means, stds: np.r_[-(w[1:] / stds) @ means, w[1:] / stds],
        ),
        Wrong(
            "extra_mean",
            "The slopes are right, but you average the constants. The bias takes their sum.",
            lambda w, means, stds: np.r_[w[0] - np.mean(w[1:] / stds * means), w[1:] / stds],
        ),
        Wrong(
            "one_feature_only",
            "The slopes are right, but only one feature's constant reaches the bias. Every feature "
            "contributes one.",
            lambda w, means, stds: np.r_[w[0] - (w[1:] / stds)[-1] * means[-1], w[1:] / stds],
            lambda w, means, stds: np.r_[w[0] - (w[1:] / stds)[0] * means[0], w[1:] / stds],
        ),
        Wrong(
            "multiplied_by_deviation",
            "You multiply the slopes by the standard deviations, as you would to undo the scaling "
            "of a feature. A weight goes the other way: look at where σ stands in the hypothesis.",
            lambda w, means, stds: np.r_[w[0] - (w[1:] * stds) @ means, w[1:] * stds],
            lambda w, means, stds: np.r_[w[0], w[1:] * stds],
            when=lambda got, case: same(got[1:], case.args[0][1:] * case.args[2]),
        ),
        Wrong(
            "weights_treated_as_features",
            "You scale or unscale the weights as if they were features. Put z into the hypothesis "
            "instead, and see what multiplies each x. The means affect only the bias.",
            lambda w, means, stds: np.r_[w[0], w[1:] * stds + means],
            lambda w, means, stds: np.r_[w[0], (w[1:] - means) / stds],
        ),
        Wrong(
            "slopes_unchanged",
            "The slopes come back as they were. Each must be divided by its feature's standard "
            "deviation.",
            lambda w, means, stds: np.r_[w[0] - (w[1:] / stds) @ means, w[1:]],
            when=lambda got, case: same(got[1:], case.args[0][1:]),
        ),
        Wrong(
            "size_typed_in",
            "Your line is right for two features only. `w` may have any number of entries: work "
            "with the slice `w[1:]`, or with a loop.",
            lambda w, means, stds: [
                w[0] - w[1] / stds[0] * means[0] - w[2] / stds[1] * means[1],
                w[1] / stds[0],
                w[2] / stds[1],
            ],
        ),
        Wrong(
            "bias_missing",
            "Those are the slopes. Put the new bias in front of them.",
            lambda w, means, stds: w[1:] / stds,
        ),
        Wrong(
            "bias_last",
            "The values are right, but the bias is last. In this course it comes first.",
            lambda w, means, stds: np.append(w[1:] / stds, w[0] - w[1:] / stds @ means),
        ),
        Wrong(
            "missing_sum",
            "You have one bias for each feature. Add the constants up, so that the bias is one "
            "number.",
            lambda w, means, stds: np.r_[w[0] - w[1:] / stds * means, w[1:] / stds],
        ),
        Wrong(
            "bias_not_set_apart",
            "`w` has one more entry than `means` and `stds`, because the bias has neither. Set "
            "`w[0]` apart, and work with `w[1:]`.",
            lambda w, means, stds: w / stds,
            error=r"shapes \(3,\) \(2,\)|shapes \(2,\) \(3,\)",
            code=r"\bw [*/] |[*/] w\b(?!\[)",
        ),
        Wrong(
            "bias_not_in_a_list",
            "The bias is one number and the slopes are an array. To join them, put the bias in a "
            "list of its own, or use `np.append`.",
            lambda w, means, stds: np.concatenate([w[0] - w[1:] / stds @ means, w[1:] / stds]),
            error="zero-dimensional arrays cannot be concatenated",
            code="concatenate",
        ),
        Wrong(
            "bias_added_to_slopes",
            "The bias is added to every slope. Between a list and an array, `+` adds instead of "
            "joining. Use `np.append` or `np.concatenate`.",
            lambda w, means, stds: [w[0] - w[1:] / stds @ means] + w[1:] / stds,
        ),
        Wrong(
            "bias_not_set_apart",
            "`means` and `stds` have no entry for the bias, so they are one place behind `w`: "
            "weight j goes with their entry j − 1.",
            """
            out = [w[0]]
            for j in range(1,len(w)):
                out.append(w[j]/stds[j])
                out[0] -= w[j]*means[j]/stds[j]
            return out
            """,
            error="IndexError: index 2 is out of bounds",
            line=r"(means|stds)\[",
        ),
        Common(
            "changed_input",
            """
            w[1:] /= stds
            w[0] -= w[1:] @ means
            return w
            """,
        ),
        Common("ragged", lambda w, means, stds: (w[0] - w[1:] / stds @ means, w[1:] / stds)),
    ],
)
