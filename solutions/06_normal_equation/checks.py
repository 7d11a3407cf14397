"""Lesson 06: the normal equation, its geometry and its limits."""

import numpy as np

from linreg_grader.authoring.exercise import Common, Exercise, Line, Wrong, change
from linreg_grader.authoring.mistakes import X_AS_SQUARE, undefined

X_SMALL = [[1, 0], [1, 1], [1, 3], [1, 4]]
Y_SMALL = [2, 1, 7, 6]
X_WIDE = [[1, 2, -1], [1, 0.5, 3], [1, -2, 2], [1, 4, 0], [1, 1, 1.5]]
Y_WIDE = [-3, 3.5, 6.5, -5, 0.5]

ONES_AGAIN = "`X` already has its column of ones. You add a second, which makes a weight too many."
LSTSQ_TUPLE = "`np.linalg.lstsq` returns four things. The weights are the first of them."
PREDICTIONS = "Those are the best predictions. Return the weights that produce them."
VECTOR_FOR_MATRIX = (
    "NumPy was given a vector where it needs a matrix. `solve` takes the matrix first and the "
    "right side second, and the brackets of `inv` go round the matrix alone."
)
RIGHT_SIDE_MISMATCH = (
    "The right side that you give to `solve` needs one entry per weight. `y` has one per example: "
    "what multiplies it in the equation?"
)


def symmetric_system(draw):
    half = draw.matrix("n", "n")
    return abs(half) + abs(half.T), draw.vector("n"), draw.positive(), draw.vector("n")


expanded_sum_of_squares = Exercise(
    examples=[
        ([[3, 6], [6, 14]], [12, 29], 62.0, [2, 1]),
        ([[4, 2, 1], [2, 6, -1], [1, -1, 3]], [3, 5, -2], 15.0, [0.5, -1, 2]),
    ],
    inputs=symmetric_system,
    hints=(
        "Find XᵀX, Xᵀy and yᵀy in the line with four terms.",
        "The third term equals the second, and both are subtracted.",
        "The first term has A between two copies of the weights. Take away the cross term, a dot "
        "product, twice. Add the constant.",
    ),
    takeaway="However many examples there are, A, b and c hold all that the loss needs.",
    right=[
        lambda A, b, c, w: w.T @ A @ w - w.T @ b - b.T @ w + c,
        lambda A, b, c, w: np.dot(w, A.dot(w) - 2 * b) + c,
        lambda A, b, c, w: (A * np.outer(w, w)).sum() - 2 * sum(b * w) + c,
    ],
    wrong=[
        Wrong(
            "one_cross_term",
            "You keep one cross term. There are two, and they are equal.",
            lambda A, b, c, w: w @ A @ w - w @ b + c,
        ),
        Wrong(
            "cross_terms_cancelled",
            "The cross terms are missing. Both have a minus sign, so they add up and do not "
            "cancel.",
            lambda A, b, c, w: w @ A @ w + c,
        ),
        Wrong(
            "cross_term_sign",
            "The cross terms are added. Each comes with a minus sign.",
            lambda A, b, c, w: w @ A @ w + 2 * w @ b + c,
        ),
        Wrong(
            "constant_missing",
            "The last term, yᵀy, is missing. It does not depend on w, but it is part of S.",
            lambda A, b, c, w: w @ A @ w - 2 * w @ b,
        ),
        Wrong(
            "matrix_squared",
            "`A` is in your first term twice. It is XᵀX already, so it stands once, between wᵀ and "
            "w.",
            lambda A, b, c, w: (A @ w) @ (A @ w) - 2 * w @ b + c,
        ),
        Wrong(
            "extra_half",
            "That is half of S. The ½ belongs to the loss J only.",
            lambda A, b, c, w: (w @ A @ w - 2 * w @ b + c) / 2,
        ),
        Wrong(
            "star_for_matmul",
            "You return a matrix. `*` multiplies entry by entry: wᵀAw needs two matrix products, "
            "`@`.",
            lambda A, b, c, w: w * A * w - 2 * w * b + c,
            when=lambda got, case: got.shape == (case.n, case.n),
        ),
        Wrong(
            "term_not_a_number",
            "One of your terms is still a vector. Each must be a single number: wᵀb is a dot "
            "product, and wᵀAw has a w on each side of A.",
            lambda A, b, c, w: w @ A @ w - 2 * w * b + c,
            lambda A, b, c, w: A @ w**2 - 2 * w @ b + c,
            when=lambda got, case: got.shape == (case.n,),
        ),
        Wrong(
            "weights_squared",
            "You square each weight, as in 14w². With several weights, wᵀAw also multiplies "
            "different ones together: put one w on each side of A.",
            lambda A, b, c, w: np.sum(A @ w**2) - 2 * w @ b + c,
        ),
        Common("product_of_scalar", lambda A, b, c, w: w @ A @ w - 2 @ w @ b + c),
        Common("undefined_name", "return w @ A @ w - 2 * w @ b + y @ y"),
    ],
)


quadratic_form_partial = Exercise(
    examples=[(1.0, 2.0, 5.0, 4.0, 2.0, 3.0), (-1.5, 3.0, 0.5, 2.0, 5.0, -3.0)],
    inputs=lambda draw: tuple(draw.number() for _ in range(6)),
    line=Line(
        r"\frac{\partial}{\partial x_0}\left(x^\top A x\right)",
        ("A_{00}", "A_{01}", "A_{10}", "A_{11}", "x_0", "x_1"),
    ),
    may_ignore=("A11",),
    hints=(
        "Which of the four terms contain x₀?",
        "Treat x₁ as a fixed number, like the entries of A.",
        "The first term is a constant times a square. The next two are each a constant times x₀. "
        "The last is constant. Differentiate each, and add.",
    ),
    takeaway="Both A₀₁ and A₁₀ appear: one from row 0 of A, and one from column 0.",
    right=[
        lambda A00, A01, A10, A11, x0, x1: 2 * A00 * x0 + (A01 + A10) * x1,
        lambda A00, A01, A10, A11, x0, x1: (A00 * x0 + A01 * x1) + (A00 * x0 + A10 * x1),
        lambda A00, A01, A10, A11, x0, x1: np.dot([A00 + A00, A10 + A01], [x0, x1]),
    ],
    wrong=[
        Wrong(
            "assumed_symmetric",
            "You count one cross term twice, as if A₀₁ = A₁₀. Here they may differ.",
            lambda A00, A01, A10, A11, x0, x1: 2 * A00 * x0 + 2 * A01 * x1,
            lambda A00, A01, A10, A11, x0, x1: 2 * A00 * x0 + 2 * A10 * x1,
        ),
        Wrong(
            "one_cross_term",
            "One cross term is missing. Both A₀₁x₀x₁ and A₁₀x₁x₀ contain x₀.",
            lambda A00, A01, A10, A11, x0, x1: 2 * A00 * x0 + A01 * x1,
            lambda A00, A01, A10, A11, x0, x1: 2 * A00 * x0 + A10 * x1,
        ),
        Wrong(
            "cross_terms_dropped",
            "Only the first term is there. The two middle terms contain x₀ as well.",
            lambda A00, A01, A10, A11, x0, x1: 2 * A00 * x0,
        ),
        Wrong(
            "missing_two",
            "The 2 is missing: the derivative of x₀² is 2x₀.",
            lambda A00, A01, A10, A11, x0, x1: A00 * x0 + (A01 + A10) * x1,
        ),
        Wrong(
            "other_variable",
            "That is the derivative with respect to x₁. Let x₀ vary, and hold x₁ still.",
            lambda A00, A01, A10, A11, x0, x1: 2 * A11 * x1 + (A01 + A10) * x0,
        ),
        Wrong(
            "wrong_factor_kept",
            "The derivative of x₀x₁ with respect to x₀ is x₁. You kept x₀.",
            lambda A00, A01, A10, A11, x0, x1: 2 * A00 * x0 + (A01 + A10) * x0,
        ),
        Wrong(
            "constant_factor_dropped",
            "The middle terms have lost their x₁. A constant factor stays when you differentiate.",
            lambda A00, A01, A10, A11, x0, x1: 2 * A00 * x0 + A01 + A10,
        ),
        Wrong(
            "constant_term_kept",
            "The term A₁₁x₁² has no x₀ in it. It is a constant here, and its derivative is 0.",
            lambda A00, A01, A10, A11, x0, x1: 2 * A00 * x0 + (A01 + A10) * x1 + A11 * x1**2,
            lambda A00, A01, A10, A11, x0, x1: 2 * A00 * x0 + (A01 + A10) * x1 + 2 * A11 * x1,
        ),
        Wrong(
            "not_differentiated",
            "That is the quadratic form itself. Return its derivative.",
            lambda A00, A01, A10, A11, x0, x1: A00 * x0**2 + (A01 + A10) * x0 * x1 + A11 * x1**2,
        ),
    ],
)


quadratic_form_gradient = Exercise(
    examples=[([[1, 2, 0], [5, 4, 1], [3, 0, 2]], [2, 1, -1]), ([[0.5, -1], [4, 3]], [-3, 0.5])],
    inputs=lambda draw: (draw.matrix("n", "n"), draw.vector("n")),
    hints=(
        "Which product lists every row of A dotted with x?",
        "The columns of a matrix are the rows of its transpose.",
        "Multiply the vector by the matrix, and also by the transposed matrix. Add the two "
        "results.",
    ),
    takeaway="The shortcut 2Ax would have been wrong here, since this A is not symmetric.",
    right=[
        lambda A, x: A @ x + x @ A,
        lambda A, x: [A[k] @ x + A[:, k] @ x for k in range(len(x))],
        lambda A, x: np.einsum("kl,l->k", A, x) + np.einsum("jk,j->k", A, x),
    ],
    wrong=[
        Wrong(
            "assumed_symmetric",
            "That is the gradient only if A is symmetric, and this A is not. One sum runs along a "
            "row of A and the other down a column. If you wrote two products, they are the same "
            "one twice: moving `x` to the other side of A already transposes it.",
            lambda A, x: 2 * A @ x,
            lambda A, x: A @ x + x @ A.T,
            lambda A, x: A.T @ x + x @ A,
        ),
        Wrong(
            "rows_only",
            "That is the first sum, over the rows of A. Add the one over its columns.",
            lambda A, x: A @ x,
        ),
        Wrong(
            "columns_only",
            "That is the second sum, over the columns of A. Add the one over its rows.",
            lambda A, x: A.T @ x,
        ),
        Wrong(
            "extra_half",
            "That is half the gradient. The two sums are added, not averaged.",
            lambda A, x: (A + A.T) @ x / 2,
        ),
        Wrong(
            "extra_two",
            "That is twice the gradient. The two sums together already make the 2.",
            lambda A, x: 2 * (A + A.T) @ x,
        ),
        Wrong(
            "not_differentiated",
            "That is the quadratic form itself. Return its gradient.",
            lambda A, x: x @ A @ x,
        ),
        Wrong(
            "vector_missing",
            "That is the right matrix, but it has yet to multiply `x`.",
            lambda A, x: A + A.T,
        ),
        Wrong(
            "star_for_matmul",
            "`*` multiplies entry by entry and adds nothing up. A matrix times a vector is `@`.",
            lambda A, x: (A + A.T) * x,
        ),
        Wrong(
            "matrices_multiplied",
            "You multiply A by its transpose. The two sums are added.",
            lambda A, x: A @ A.T @ x,
        ),
        Common(
            "changed_input",
            """
            A += A.T
            return A @ x
            """,
        ),
    ],
)


normal_system = Exercise(
    examples=[(X_SMALL, Y_SMALL), (X_WIDE, Y_WIDE)],
    inputs=lambda draw: (draw.design(), draw.vector("m")),
    hints=(
        "In the boxed equation, what multiplies w, and what stands alone?",
        "The transpose of `X` is `X.T`. Two values with a comma between them make a pair.",
        "Multiply the transposed matrix by the matrix, and then by the targets. Return both "
        "products, in that order.",
    ),
    takeaway="A million examples or four, the system has just one equation per weight.",
    right=[
        lambda X, y: [np.dot(X.T, X), y @ X],
        lambda X, y: (np.einsum("ij,ik->jk", X, X), np.einsum("ij,i->j", X, y)),
        lambda X, y: ([[u @ v for v in X.T] for u in X.T], [u @ y for u in X.T]),
    ],
    wrong=[
        Wrong(
            "pair_swapped",
            "Both parts are right, but the matrix comes first.",
            lambda X, y: (X.T @ y, X.T @ X),
        ),
        Wrong(
            "extra_mean",
            "Both parts are divided by m. The solution is the same, but the normal equation has no "
            "1/m: we multiplied it away.",
            lambda X, y: (X.T @ X / len(y), X.T @ y / len(y)),
        ),
        Wrong(
            "extra_two",
            "Both parts are doubled. The 2 of ∇S cancels, and is not in the normal equation.",
            lambda X, y: (2 * (X.T @ X), 2 * (X.T @ y)),
        ),
        Wrong(
            "right_side_sign",
            "The vector's sign is reversed. It loses its minus when it moves to the right side.",
            lambda X, y: (X.T @ X, -(X.T @ y)),
        ),
        Wrong(
            "inverted_early",
            "You return the inverse of the matrix. Return the matrix itself.",
            lambda X, y: (np.linalg.inv(X.T @ X), X.T @ y),
        ),
        Wrong(
            "solved_early",
            "Those are the weights, which come next. Here, return the matrix and the right side.",
            lambda X, y: np.linalg.solve(X.T @ X, X.T @ y),
        ),
        Wrong(
            "half_of_the_pair",
            "That is the matrix alone. Return the vector too, after a comma.",
            lambda X, y: X.T @ X,
        ),
        Wrong(
            "transpose_misplaced",
            "Your matrix is m × m, as XXᵀ is. There is one equation per weight, so the transpose "
            "goes on the first factor.",
            lambda X, y: (X @ X.T, X.T @ y),
        ),
        Wrong(
            "star_for_matmul",
            "One part is still as large as `X`. `*` and `**` work entry by entry and add nothing "
            "up: both parts are matrix products, `@`.",
            lambda X, y: (X.T @ X, X.T * y),
            lambda X, y: (X**2, X.T @ y),
        ),
        Wrong(
            "extra_axis",
            "Your right side is a column of shape (n, 1). Keep it of shape (n,): no reshape is "
            "needed.",
            lambda X, y: (X.T @ X, X.T @ y[:, None]),
        ),
        Wrong(
            "ones_added_again",
            ONES_AGAIN,
            lambda X, y: (
                np.c_[np.ones(len(X)), X].T @ np.c_[np.ones(len(X)), X],
                np.c_[np.ones(len(X)), X].T @ y,
            ),
        ),
        Wrong(
            "targets_unchanged",
            "Your right side is `y` itself. Both sides of the equation begin with Xᵀ.",
            lambda X, y: (X.T @ X, y),
        ),
        undefined(
            "w",
            "w is the unknown, so it has no value yet. Return only the matrix that multiplies it, "
            "and the right side.",
            id="unknown_included",
        ),
        Common("misaligned_product", lambda X, y: (X.T @ X, X @ y)),
        Common("mismatched_shapes", lambda X, y: (X.T * X, X.T * y)),
    ],
)


normal_equation = Exercise(
    examples=[(X_SMALL, Y_SMALL), (X_WIDE, Y_WIDE)],
    inputs=lambda draw: (draw.design(full_rank=True), draw.vector("m")),
    hints=(
        "The normal equation has the form Mw = v. What are M and v?",
        "They are the pair from the last exercise. Form them again here.",
        "Form the n × n matrix and the right side, and hand them to `np.linalg.solve` in that "
        "order.",
    ),
    takeaway="The best weights at once, with no learning rate and no steps.",
    right=[
        lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y,
        lambda X, y: np.linalg.lstsq(X, y, rcond=None)[0],
        lambda X, y: tuple(np.linalg.pinv(X).dot(y)),
        """
        Q, R = np.linalg.qr(X)
        return np.linalg.solve(R, Q.T @ y)
        """,
    ],
    wrong=[
        Wrong("lstsq_tuple", LSTSQ_TUPLE, lambda X, y: np.linalg.lstsq(X, y)),
        Wrong(
            "ones_added_again",
            ONES_AGAIN,
            lambda X, y: np.linalg.lstsq(np.c_[np.ones(len(X)), X], y)[0],
            when=lambda got, case: got.shape == (case.n + 1,),
        ),
        Wrong(
            "predictions_for_weights",
            PREDICTIONS,
            lambda X, y: X @ np.linalg.solve(X.T @ X, X.T @ y),
        ),
        Wrong(
            "vector_for_matrix",
            VECTOR_FOR_MATRIX,
            lambda X, y: np.linalg.solve(X.T @ y, X.T @ X),
            lambda X, y: np.linalg.inv(X.T @ X @ X.T @ y),
            error="LinAlgError: 1-dimensional array given",
            code=r"(solve|inv)\(",
        ),
        Wrong(
            "right_side_mismatch",
            RIGHT_SIDE_MISMATCH,
            lambda X, y: np.linalg.solve(X.T @ X, y),
            error="ValueError: solve1?: .*mismatch",
            code=r"solve\(.*, y\)",
        ),
        Wrong(
            "inverse_missing",
            "You multiply by XᵀX, where its inverse is needed. Use either `inv` or `solve`, once: "
            "`solve` takes the matrix as it is.",
            lambda X, y: X.T @ X @ (X.T @ y),
            lambda X, y: np.linalg.solve(np.linalg.inv(X.T @ X), X.T @ y),
        ),
        Wrong(
            "entrywise_inverse",
            "`** -1` and `1 /` take the reciprocal of each entry, which is not the inverse of the "
            "matrix.",
            lambda X, y: (X.T @ X) ** (-1) @ (X.T @ y),
        ),
        Wrong(
            "divided_by_matrix",
            "`/` divides entry by entry, and there is no dividing by a matrix. Solve the equation "
            "with `np.linalg.solve`.",
            lambda X, y: X.T @ y / (X.T @ X),
        ),
        Wrong(
            "star_for_matmul",
            "`*` multiplies entry by entry. The inverse meets the right side in a matrix product, "
            "`@`.",
            lambda X, y: np.linalg.inv(X.T @ X) * (X.T @ y),
        ),
        Wrong(
            "mean_on_one_side",
            "The 1/m is on one side of the equation only. It belongs on both, or on neither.",
            lambda X, y: np.linalg.solve(X.T @ X, X.T @ y / len(y)),
            lambda X, y: np.linalg.solve(X.T @ X / len(y), X.T @ y),
        ),
        Wrong(
            "not_square",
            "Only a square matrix can be inverted or given to `solve`. `X` is not square, but the "
            "matrix of the normal equation is.",
            lambda X, y: np.linalg.solve(X, y),
            lambda X, y: np.linalg.inv(X) @ np.linalg.inv(X.T) @ X.T @ y,
            error="must be square",
            code=X_AS_SQUARE,
        ),
        Wrong(
            "singular_matrix",
            "Your matrix has no inverse, though XᵀX has one here. Have you formed XXᵀ instead, or "
            "added a second column of ones?",
            lambda X, y: X.T @ np.linalg.inv(X @ X.T) @ y,
            lambda X, y: np.linalg.solve(
                np.c_[np.ones(len(X)), X].T @ np.c_[np.ones(len(X)), X],
                np.c_[np.ones(len(X)), X].T @ y,
            ),
            error="Singular matrix",
            code=r"X( @ |, |\.dot\()X\.T|ones",
        ),
        Wrong(
            "right_side_mismatch",
            "Your inverse meets `y`, which has one entry per example. It must multiply the whole "
            "right side of the equation, which has one per weight.",
            lambda X, y: np.linalg.inv(X.T @ X) @ y,
            error="matmul: .*size 4 is different from 2",
            line=r"inv\(.*\)\s*@\s*y\b",
        ),
        Common("misaligned_product", lambda X, y: np.linalg.inv(X.T @ X) @ X @ y),
        Common("reversed_sign", lambda X, y: np.linalg.solve(X.T @ X, -(X.T @ y))),
        Common("extra_axis", lambda X, y: np.linalg.solve(X.T @ X, (X.T @ y)[:, None])),
    ],
)


projection_weight = Exercise(
    examples=[([1, 2, 5], [4, 3, 7]), ([0.5, -1, 2, 4], [3, 1, -2, 5])],
    inputs=lambda draw: (draw.vector("m"), draw.vector("m")),
    line=Line("w", (("x^{(1)}", "x^{(2)}", "x^{(3)}"), ("y^{(1)}", "y^{(2)}", "y^{(3)}"))),
    hints=(
        "The residuals are wx − y. What must their dot product with x be?",
        "Multiply out xᵀ(wx − y) = 0. The number w can move to the front of its term.",
        "You are left with w times one dot product, equal to another dot product. Divide.",
    ),
    takeaway="That is the normal equation for one column, found from a right angle alone.",
    right=[
        lambda x, y: np.sum(x * y) / np.sum(x**2),
        lambda x, y: np.dot(y, x) / np.linalg.norm(x) ** 2,
        lambda x, y: np.linalg.lstsq(x.reshape(-1, 1), y)[0][0],
    ],
    wrong=[
        Wrong(
            "fraction_upside_down",
            "The fraction is upside down. Divide by whatever multiplies w in your equation.",
            lambda x, y: (x @ x) / (x @ y),
        ),
        Wrong(
            "x_and_y_swapped",
            "That weight predicts x from y. Here w multiplies `x`, so yᵀy does not appear.",
            lambda x, y: (x @ y) / (y @ y),
        ),
        Wrong(
            "orthogonal_to_targets",
            "That makes the residuals orthogonal to `y`. They must be orthogonal to the column, "
            "`x`.",
            lambda x, y: (y @ y) / (x @ y),
        ),
        Wrong(
            "orthogonal_to_ones",
            "That makes the residuals add up to 0, so they are orthogonal to a column of ones. "
            "Here the column is `x`.",
            lambda x, y: y.sum() / x.sum(),
        ),
        Wrong(
            "mean_of_ratios",
            "You average the ratios y/x. Take the dot products first, and divide once.",
            lambda x, y: np.mean(y / x),
        ),
        Wrong(
            "norm_not_squared",
            "You divide by the length of `x`. xᵀx is the square of that length.",
            lambda x, y: x @ y / np.linalg.norm(x),
        ),
        Wrong(
            "sum_before_square",
            "You add up `x` and square the total. xᵀx squares each entry first.",
            lambda x, y: x @ y / x.sum() ** 2,
        ),
        Wrong(
            "division_missing",
            "That is xᵀy, one side of your equation. Divide by whatever multiplies w.",
            lambda x, y: x @ y,
        ),
        Wrong(
            "slope_with_bias",
            "That is the best slope for a line with a bias. This model has none, so subtract no "
            "means.",
            lambda x, y: np.polyfit(x, y, 1)[0],
        ),
        Wrong(
            "predictions_for_weights",
            "Those are the best predictions, w times `x`. Return the number w.",
            lambda x, y: x * (x @ y) / (x @ x),
        ),
        Wrong(
            "star_for_matmul",
            "That is y/x for each example. A dot product adds up its products, so `x` cannot be "
            "cancelled from it: use `@`.",
            lambda x, y: (x * y) / (x * x),
        ),
        Common("reversed_sign", lambda x, y: -(x @ y) / (x @ x)),
    ],
)
# The last column is a change of units, and so redundant, though rounding hides that.
CONVERTED = [
    ([[1, length, length * unit + shift] for length in lengths],)
    for lengths in ([1.7, 2.3, 0.9, 3.1], [0.3, 1.1, 2.9, 1.3, 0.7])
    for unit, shift in [(0.1, 0), (2.54, 0), (0.3, 0.7), (1.8, 3.2)]
]


def with_and_without_redundancy(draw):
    """Doubling is exact, so no verdict here depends on rounding."""
    X = draw.design(full_rank=True)
    redundant = np.column_stack([X, 2 * X[:, -2:]])
    return [(X,), (redundant[:, : draw.n + 1],), (redundant,)]


has_unique_solution = Exercise(
    examples=[
        (X_SMALL,),
        ([[1, 0, 0], [1, 2, 2], [1, 2, 2], [1, 0, 0]],),
        ([[1, 1, 0], [1, 0, 1], [1, 1, 0], [1, 0, 1]],),
        ([[1, 0, 2], [1, 1, 0], [1, 3, 1]],),
        ([[1, 1, 0, 2], [1, 0, 1, 0], [1, -1, -1, 2]],),
        ([[1, 0.001, 0], [1, 0, 0.002], [1, 0.002, 0.001], [1, 0.001, 0.001]],),
        ([[1, 2, 4, -2], [1, 0, 0, 0], [1, 1, 2, -1], [1, 3, 6, -3], [1, 5, 10, -5]],),
        *CONVERTED,
    ],
    inputs=with_and_without_redundancy,
    hints=(
        "The solution is unique exactly when no column is redundant.",
        "The rank counts the columns that are left once the redundant ones are dropped.",
        "Find the rank, read the number of columns from the shape, and return whether the two are "
        "equal.",
    ),
    takeaway="Uniqueness depends on the columns of X alone. The targets play no part.",
    right=[
        """
        rank = np.linalg.matrix_rank(X)
        m, n = X.shape
        if rank < n:
            return False
        return True
        """,
        lambda X: bool(np.linalg.matrix_rank(X.T @ X) == len(X.T)),
        """
        s = np.linalg.svd(X, compute_uv=False)
        return len(s) == X.shape[1] and s[-1] > 1e-10 * s[0]
        """,
    ],
    wrong=[
        Wrong(
            "short_by_one",
            "You test whether the rank is short by exactly one. It can be short by more: "
            "compare it with the number of columns itself.",
            lambda X: np.linalg.matrix_rank(X) == X.shape[1] - 1,
            lambda X: np.linalg.matrix_rank(X) != X.shape[1] - 1,
        ),
        Wrong(
            "answer_reversed",
            "Every answer is the wrong way round. Return `True` when no column is redundant.",
            lambda X: np.linalg.matrix_rank(X) < X.shape[1],
        ),
        Wrong(
            "rank_for_verdict",
            "That is the rank. Compare it with the rank that `X` would need, and return `True` or "
            "`False`.",
            lambda X: np.linalg.matrix_rank(X),
        ),
        Wrong(
            "rank_against_rows",
            "You say `True` only when the rank is m, the number of rows. There is one weight per "
            "column, so it is the columns that count.",
            lambda X: np.linalg.matrix_rank(X) == len(X),
        ),
        Wrong(
            "rank_against_smaller_side",
            "With fewer examples than weights, many weights fit equally well. The rank must reach "
            "the number of columns, even when there are fewer rows.",
            lambda X: np.linalg.matrix_rank(X) == min(len(X), X.shape[1]),
        ),
        Wrong(
            "shape_only",
            "You say `True` whenever there are enough rows. That is needed, but a column can still "
            "be redundant: look at the rank.",
            lambda X: len(X) >= X.shape[1],
        ),
        Wrong(
            "always_true",
            "You say `True` for every `X`. The rank never exceeds the number of columns: the "
            "question is whether it falls short.",
            lambda X: np.linalg.matrix_rank(X) <= X.shape[1],
        ),
        Wrong(
            "always_false",
            "You say `False` for every `X`. Print both sides of your comparison: each should be "
            "one whole number, and here they should be equal.",
            lambda X: np.linalg.matrix_rank(X) > X.shape[1],
        ),
        Wrong(
            "exact_zero_test",
            "The last column here is redundant, but rounding hides that from any exact test, such "
            "as a determinant of 0 or an error from `inv`. Ask for the rank, which allows for "
            "rounding.",
            lambda X: np.linalg.det(X.T @ X) != 0,
            """
            try:
                np.linalg.inv(X.T @ X)
            except np.linalg.LinAlgError:
                return False
            return True
            """,
            code=r"det\(.*[=!]= 0|inv\(",
            when=lambda got, case: got and not case.expected,
        ),
        Wrong(
            "copies_only",
            "You catch a copied column, but a column is also redundant when it is a weighted sum "
            "of others. The rank catches every kind.",
            lambda X: len({tuple(column) for column in X.T}) == X.shape[1],
        ),
        Wrong(
            "fixed_threshold",
            "These columns are small, but none is redundant. A determinant shrinks with the units, "
            "so no fixed threshold works. Ask for the rank, and leave its tolerance as it is.",
            lambda X: abs(np.linalg.det(X.T @ X)) > 1e-9,
            lambda X: not np.isclose(np.linalg.det(X.T @ X), 0),
            code=r"det\(.*[<>]|isclose\(.*det\(",
            when=lambda got, case: case.expected and not got,
        ),
        Wrong(
            "not_square",
            "`X` is not square, so it has no determinant and no inverse. A rank exists for any "
            "shape.",
            lambda X: np.linalg.det(X) != 0,
            error="must be square",
            code=X_AS_SQUARE,
        ),
        Wrong(
            "rank_against_shape",
            "You return two answers, as comparing with the whole of `X.shape` does. Pick out the "
            "number of columns.",
            lambda X: np.linalg.matrix_rank(X) == X.shape,
            when=lambda got, case: got.shape == (2,),
        ),
        Common(
            "returned_text", lambda X: "True" if np.linalg.matrix_rank(X) == X.shape[1] else "False"
        ),
    ],
)


def ordinary_and_delicate(draw):
    X, y = draw.design(full_rank=True), draw.vector("m")
    if not draw.regime.ties:
        return X, y
    # Whole numbers and a power of two keep the data exact.
    x, gap = draw.at_least(m=6).vector("m"), draw.vector("m")
    return [(X, y), (np.column_stack([x**0, x, x + gap / 2**30]), 5.0 + 2 * x + gap)]


qr_least_squares = Exercise(
    examples=[
        (X_SMALL, Y_SMALL),
        (X_WIDE, Y_WIDE),
        (
            [[1, 1, 1], [1, -1, -1], [1, 0, 2.5e-08], [1, 0, -2.5e-08], [1, 1, 1], [1, -1, -1]],
            [5, -1, 3, 1, 5, -1],
        ),
        ([[1, 1, 1], [1, 3, 3], [1, 6, 6], [1, 0, 2**-30], [1, 0, -(2**-30)]], [5, 11, 20, 3, 1]),
    ],
    inputs=ordinary_and_delicate,
    rtol=0.001,
    hints=(
        "Multiply both sides of the last line, from the left, by the inverse of Rᵀ.",
        "What is left has the form Mw = v, with a square M, and no X in it.",
        "Factorise the matrix. Multiply the targets by the transposed first factor. Solve the "
        "system that has the second factor as its matrix and that product as its right side.",
    ),
    takeaway="The same weights on paper, and far more of their digits on a computer.",
    right=[
        change("return np.linalg.solve(R, Q.T @ y)", "return np.linalg.inv(R) @ Q.T @ y"),
        """
        Q, R = np.linalg.qr(X)
        z, w = y @ Q, np.zeros(len(R))
        for j in reversed(range(len(R))):
            w[j] = (z[j] - R[j] @ w) / R[j, j]
        return list(w)
        """,
        """
        R = np.linalg.qr(np.c_[X, y], mode='r')
        n = X.shape[1]
        return np.linalg.solve(R[:n, :n], R[:n, n])
        """,
        lambda X, y: np.linalg.lstsq(X, y)[0],
        lambda X, y: np.linalg.pinv(X) @ y,
    ],
    wrong=[
        Wrong(
            "normal_matrix_formed",
            "Your algebra is right, but the result is lost to rounding when two columns are nearly "
            "equal, as here. That is the mark of going through XᵀX, or RᵀR, which is the same "
            "matrix: it squares the tiny difference. Factorise `X` itself, and cancel Rᵀ on paper "
            "before you solve. (If you have set a cut-off such as `rcond`, leave it out: it can "
            "drop the difference too.)",
            lambda X, y: np.linalg.solve(X.T @ X, X.T @ y),
            lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y,
            lambda X, y: np.linalg.pinv(X.T @ X) @ (X.T @ y),
            lambda X, y: np.linalg.lstsq(X.T @ X, X.T @ y)[0],
            """
            A, b = X.T @ X, X.T @ y
            Q, R = np.linalg.qr(A)
            return np.linalg.solve(R, Q.T @ b)
            """,
            lambda X, y: np.linalg.solve(
                np.linalg.cholesky(X.T @ X).T, np.linalg.solve(np.linalg.cholesky(X.T @ X), X.T @ y)
            ),
            lambda X, y: np.linalg.solve(X.T @ X + 1e-10 * np.eye(len(X.T @ X)), X.T @ y),
            """
            A, b = X.T @ X, X.T @ y
            try:
                return np.linalg.solve(A, b)
            except np.linalg.LinAlgError:
                return np.linalg.lstsq(X, y)[0]
            """,
            change("(R, Q.T @ y)", "(R.T @ R, R.T @ Q.T @ y)"),
            """
            s = np.linalg.norm(X, axis=0)
            Z = X / s
            return np.linalg.solve(Z.T @ Z, Z.T @ y) / s
            """,
            """
            mean = X[:, 1:].mean(axis=0)
            Z = X[:, 1:] - mean
            v = np.linalg.solve(Z.T @ Z, Z.T @ y)
            return np.r_[y.mean() - mean @ v, v]
            """,
            when=lambda got, case: np.linalg.cond(case.args[0]) > 1e6,
            error="LinAlgError",
            code=r"\b(\w+)\.T( @ |, |\.dot\()\1\b",
        ),
        Wrong("lstsq_tuple", LSTSQ_TUPLE, lambda X, y: np.linalg.lstsq(X, y)),
        Wrong(
            "ones_added_again",
            ONES_AGAIN,
            lambda X, y: np.linalg.lstsq(np.c_[np.ones(len(X)), X], y)[0],
            when=lambda got, case: got.shape == (case.n + 1,),
        ),
        Wrong(
            "predictions_for_weights",
            PREDICTIONS,
            change("return np.linalg.solve(R, Q.T @ y)", "return Q @ Q.T @ y"),
        ),
        Wrong(
            "vector_for_matrix",
            VECTOR_FOR_MATRIX,
            change("return np.linalg.solve(R, Q.T @ y)", "return np.linalg.solve(Q.T @ y, R)"),
            error="LinAlgError: 1-dimensional array given",
            code=r"(solve|inv)\(",
        ),
        Wrong(
            "right_side_mismatch",
            RIGHT_SIDE_MISMATCH,
            change("return np.linalg.solve(R, Q.T @ y)", "return np.linalg.solve(R, y)"),
            error="ValueError: solve1?: .*mismatch",
            code=r"solve\(.*, y\)",
        ),
        Wrong(
            "not_solved",
            "That is Qᵀy, the right side of the equation. It has yet to be solved for w.",
            change("return np.linalg.solve(R, Q.T @ y)", "return Q.T @ y"),
        ),
        Wrong(
            "inverse_missing",
            "You multiply by R, where its inverse is needed. Use either `inv` or `solve`, once.",
            change("return np.linalg.solve(R, Q.T @ y)", "return R @ Q.T @ y"),
        ),
        Wrong(
            "wrong_factor_cancelled",
            "You solve with Rᵀ. That is the factor which cancels: R is the one that stays.",
            change("return np.linalg.solve(R, Q.T @ y)", "return np.linalg.solve(R.T, Q.T @ y)"),
        ),
        Wrong(
            "cancelled_on_one_side",
            "Rᵀ is gone from one side of the equation only. Cancel it from both, and remember that "
            "Xᵀy is RᵀQᵀy.",
            change("return np.linalg.solve(R, Q.T @ y)", "return np.linalg.solve(R, X.T @ y)"),
            change("(R, Q.T @ y)", "(R.T @ R, Q.T @ y)"),
        ),
        Wrong(
            "diagonal_only",
            "You divide by the diagonal of R. The entries above the diagonal count too: solve the "
            "whole system.",
            change("return np.linalg.solve(R, Q.T @ y)", "return Q.T @ y / np.diag(R)"),
        ),
        Wrong(
            "divided_by_matrix",
            "You return a matrix. `/` and `*` work entry by entry: use `np.linalg.solve` for the "
            "equation, and `@` for a product.",
            change("return np.linalg.solve(R, Q.T @ y)", "return Q.T @ y / R"),
            when=lambda got, case: got.shape == (case.n, case.n),
        ),
        Wrong(
            "not_square",
            "Only a square matrix can be inverted or given to `solve`, and of X, Q and R only R is "
            "square. `np.linalg.qr(X)` returns Q first and R second.",
            """
            R, Q = np.linalg.qr(X)
            return np.linalg.inv(R) @ Q.T @ y
            """,
            error="must be square",
            code=X_AS_SQUARE,
        ),
        Wrong(
            "transpose_for_inverse",
            "That is RᵀQᵀy, which is just Xᵀy. A transpose undoes Q, but it does not undo R: "
            "cancel Rᵀ, and solve the equation that is left.",
            change("return np.linalg.solve(R, Q.T @ y)", "return R.T @ Q.T @ y"),
        ),
        Wrong(
            "misaligned_product",
            "Q is m × n, so it cannot multiply the m targets. The equation has its transpose.",
            change("return np.linalg.solve(R, Q.T @ y)", "return np.linalg.solve(R, Q @ y)"),
            error="matmul: .*mismatch|not aligned",
            line=r"\bQ\s*(@|,|\.dot\()\s*y\b",
        ),
        Wrong(
            "entrywise_inverse",
            "`** -1` and `1 /` take the reciprocal of each entry, so the zeros of R become `inf`. "
            "That is not the inverse of the matrix.",
            """
            Q,R = np.linalg.qr(X)
            return R**-1@Q.T@y
            """,
            when=lambda got, case: got.shape == (case.n,) and (not np.isfinite(got).all()),
        ),
    ],
)
