"""Lesson 09: powers as features, the ridge penalty, and cross-validation."""

import numpy as np

from linreg_grader.authoring.exercise import Common, Exercise, Function, Line, Wrong, change, times
from linreg_grader.authoring.mistakes import M_UNDEFINED, X_AS_SQUARE, undefined

X_SMALL = [[1, 0], [1, 1], [1, 3]]
Y_SMALL = [2, 1, 5]
X_WIDE = [[1, 2, -1], [1, 0.5, 3], [1, -2, 2], [1, 4, 0], [1, 1, 1.5]]
Y_WIDE = [-3, 3.5, 6.5, -5, 0.5]
WITH_WEIGHTS = [
    (X_SMALL, Y_SMALL, [1, 3], 4.0),
    (X_WIDE, Y_WIDE, [2, -1.5, 0.5], 0.3),
    (X_SMALL, Y_SMALL, [-2, 0.5], 0.0),
]

LAM_UNDEFINED = undefined("λ lamda lambd lmbda lambda_", "In code, λ is the argument `lam`.")
FROM_OTHER_LESSON = undefined(
    "loss mse predict residuals gradient add_bias normal_equation normal_system",
    "If that is a function from another lesson, this notebook starts afresh: write its lines "
    "again here. If it is a variable, give it a value before you use it.",
    id="function_from_other_lesson",
)
BIAS_PENALISED = "The bias pays the penalty too. It should go free: the penalty starts at j = 1."
M_MISSING = (
    "λ has lost its factor m. When you multiply the equation by m to clear the 1/m, the penalty's "
    "term is multiplied too."
)
M_DIVIDES = "λ is divided by m. Clearing the 1/m multiplies every term by m, the penalty's too."


polynomial_features = Exercise(
    examples=[([2, 3, -1, 5], 2), ([0.5, -2, 3], 4), ([4, 0, 7], 0)],
    inputs=lambda draw: (draw.vector("m"), 20 if draw.m == 1 else draw.n - 1),
    floats=True,
    hints=(
        "How many columns does degree 2 need, and what is in each?",
        "`x**3` cubes every entry of `x`, which makes one whole column. `x**0` is all ones.",
        "Make a list with one array for each power, from 0 up to and including the degree. Then "
        "stack the list as columns.",
    ),
    takeaway="To the rest of the course, these are just more features.",
    right=[
        lambda x, degree: x[:, None] ** np.arange(degree + 1),
        lambda x, degree: np.vander(x, degree + 1)[:, ::-1],
        lambda x, degree: [[value**j for j in range(degree + 1)] for value in x],
        """
        X = np.ones((len(x), degree + 1))
        for j in range(1, degree + 1):
            X[:, j] = X[:, j - 1] * x
        return X
        """,
    ],
    wrong=[
        Wrong(
            "top_power_missing",
            "The highest power is missing. A range stops just before its end, and the powers must "
            "include `degree` itself.",
            lambda x, degree: x[:, None] ** np.arange(degree),
        ),
        Wrong(
            "top_power_missing",
            "The highest power is missing. A range stops just before its end, and the powers must "
            "include `degree` itself. At degree 0 that leaves you no column at all.",
            change("degree + 1", "degree"),
            error="need at least one array",
            code=r"range\((0, )?degree\)",
        ),
        Wrong(
            "ones_missing",
            "The column of ones is missing. It is x⁰, so start the powers at 0.",
            lambda x, degree: x[:, None] ** np.arange(1, degree + 1),
        ),
        Wrong(
            "ones_missing",
            "The column of ones is missing. It is x⁰, so start the powers at 0. At degree 0 it is "
            "the only column.",
            change("degree + 1", "1, degree + 1"),
            change("degree + 1", "1, degree"),
            error="need at least one array",
            code=r"range\(1, degree",
        ),
        Wrong(
            "powers_shifted",
            "Every power is one too high. The first column is x⁰, the ones.",
            change("x**power", "x ** (power + 1)"),
        ),
        Wrong(
            "ones_added_again",
            "There are two columns of ones. x⁰ is already one of them.",
            lambda x, degree: np.c_[np.ones(len(x)), x[:, None] ** np.arange(degree + 1)],
        ),
        Wrong(
            "powers_reversed",
            "The columns run from the highest power down. Here the ones come first.",
            lambda x, degree: np.vander(x, degree + 1),
        ),
        Wrong(
            "powers_as_rows",
            "Each power is a row of your result. It must be a column, with one row per example: "
            "use `np.column_stack`, or transpose.",
            change("np.column_stack", "np.array"),
        ),
        Wrong(
            "rows_and_top_power_missing",
            "There are two things to mend. Each power is a row, and must be a column. And the "
            "highest power is missing, since a range stops just before its end.",
            lambda x, degree: np.array([x**power for power in range(degree)]),
        ),
        Wrong(
            "multiplied_for_power",
            "You multiply `x` by 0, 1, 2 and so on. A power is written with `**`.",
            change("x**power", "x * power"),
        ),
        Wrong(
            "base_and_power_swapped",
            "`x` is in the exponent. It is the base: x², not 2ˣ.",
            change("x**power", "power**x"),
        ),
        Wrong(
            "same_power_throughout",
            "Every column has the power `degree`. Each needs its own power, the loop's variable.",
            change("x**power", "x**degree"),
        ),
        Wrong(
            "top_power_only",
            "That is the highest power alone. Return a column for each power up to it.",
            lambda x, degree: x**degree,
        ),
    ],
)


def weights_and_price(draw):
    """λ is about a feature's square, so that the loss and the penalty both count."""
    X = draw.design()
    return X, draw.vector("m"), draw.vector("n"), draw.between(0.2, 2) * float(np.mean(X**2))


ridge_loss = Exercise(
    examples=WITH_WEIGHTS,
    inputs=weights_and_price,
    hints=(
        "Work out the two parts on separate lines. Which weights does each part use?",
        "The predictions use every weight. The penalty leaves out the first, and has no 1/m.",
        "Find the residuals, and take half the mean of their squares. Add up the squares of the "
        "weights after the first, and multiply by half of λ. Return the sum of the two parts.",
    ),
    takeaway="A weight must now improve the fit by more than it costs.",
    right=[
        lambda X, y, w, lam: ((X @ w - y) @ (X @ w - y) / len(y) + lam * w[1:] @ w[1:]) / 2,
        lambda X, y, w, lam: (
            np.linalg.norm(y - X.dot(w)) ** 2 / (2 * len(X)) + 0.5 * lam * (w @ w - w[0] ** 2)
        ),
        """
        total = sum((row @ w - target) ** 2 for row, target in zip(X, y)) / (2 * len(y))
        for j in range(1, len(w)):
            total += lam / 2 * w[j] ** 2
        return total
        """,
    ],
    wrong=[
        Wrong("bias_penalised", BIAS_PENALISED, change("w[1:]", "w")),
        Wrong(
            "wrong_weight_free",
            "You leave the last weight out of the penalty. The bias is the first.",
            change("w[1:]", "w[:-1]"),
        ),
        Wrong(
            "one_weight_penalised",
            "Only w₁ is in your penalty. `w[1]` is one weight, and `w[1:]` is all from there on.",
            change("w[1:]", "w[1]"),
        ),
        Wrong(
            "penalty_missing",
            "That is the loss J alone. Add the penalty.",
            lambda X, y, w, lam: np.mean((X @ w - y) ** 2) / 2,
        ),
        Wrong(
            "loss_missing",
            "That is the penalty alone. Add the loss J.",
            lambda X, y, w, lam: lam / 2 * np.sum(w[1:] ** 2),
        ),
        Wrong(
            "penalty_half_missing",
            "Your penalty is twice too large. It has a ½ of its own: λ/2.",
            change("lam / 2", "lam"),
        ),
        Wrong(
            "loss_half_missing",
            "The penalty is right, but your first part is the MSE. The loss J is half of that.",
            change("np.mean(r**2) / 2", "np.mean(r**2)"),
        ),
        Wrong("missing_half", "Both parts have lost their ½.", times("2")),
        Wrong(
            "missing_mean",
            "The penalty is right, but the squared residuals are not divided by m.",
            change("np.mean", "np.sum"),
        ),
        Wrong(
            "multiplied_by_m",
            "m multiplies the squared residuals where it should divide. Python reads `1/2*m` as "
            "`(1/2) * m`: everything under the fraction bar needs brackets.",
            change("np.mean(r**2) / 2", "1 / 2 * len(y) * np.sum(r**2)"),
        ),
        Wrong(
            "penalty_divided_by_m",
            "Your penalty is divided by m. Some books do that, but here the 1/m belongs to J only.",
            change("lam / 2", "lam / (2 * len(y))"),
        ),
        Wrong(
            "penalty_averaged",
            "You take the mean of the squared weights. The penalty is their sum.",
            change("np.sum", "np.mean"),
        ),
        Wrong(
            "sum_before_square",
            "You add up the weights and square the total. Square each one first.",
            change("np.sum(w[1:] ** 2)", "np.sum(w[1:]) ** 2"),
        ),
        Wrong(
            "weights_not_squared",
            "Your penalty is not the sum of the weights' squares: a square is missing, or a root "
            "undoes it.",
            change("w[1:] ** 2", "w[1:]"),
            change("w[1:] ** 2", "abs(w[1:])"),
            change("np.sum(w[1:] ** 2)", "np.linalg.norm(w[1:])"),
        ),
        Wrong(
            "penalty_not_summed",
            "You return one value for each penalised weight. Add up their squares, to get one "
            "number.",
            change("np.sum(w[1:] ** 2)", "w[1:] ** 2"),
        ),
        Wrong(
            "penalty_subtracted",
            "You subtract the penalty, which would reward large weights. Add it.",
            change("+ lam", "- lam"),
        ),
        Wrong(
            "lam_missing",
            "Your penalty is not multiplied by `lam`.",
            change("lam / 2", "1 / 2"),
        ),
        Wrong(
            "bias_not_in_predictions",
            "Your predictions leave out the bias. Only the penalty does that.",
            change("X @ w", "X[:, 1:] @ w[1:]"),
        ),
        M_UNDEFINED,
        LAM_UNDEFINED,
        FROM_OTHER_LESSON,
    ],
)


penalty_partials = Exercise(
    examples=[(7.0, 3.0, -5.0, 4.0), (-1.5, 0.5, 6.0, 0.3)],
    inputs=lambda draw: (draw.positive(), draw.number(), draw.number(), draw.positive()),
    line=Line(r"\nabla P", ("w_0", "w_1", "w_2", r"\lambda")),
    may_ignore=("w0",),
    hints=(
        "For each of the three weights, which terms of P contain it?",
        "A term without that weight is a constant, and its derivative is 0. λ/2 is a constant "
        "factor, and stays.",
        "One weight is in no term at all. For each of the others, differentiate its square, and "
        "let the 2 meet the ½. Put the three results in square brackets.",
    ),
    takeaway="The larger a weight, the harder the penalty pulls it towards 0. The bias feels no "
    "pull.",
    right=[
        lambda w0, w1, w2, lam: (0.0, lam / 2 * 2 * w1, lam / 2 * 2 * w2),
        lambda w0, w1, w2, lam: lam * np.array([0, w1, w2]),
        lambda w0, w1, w2, lam: [0 * w0, w1 * lam, w2 * lam],
    ],
    wrong=[
        Wrong(
            "bias_penalised",
            "Your first entry treats w₀ like the others. Look at P again: is w₀ in it?",
            change("[0,", "[lam * w0,"),
        ),
        Wrong(
            "constant_kept",
            "Your first entry is not 0. P does not change when w₀ does, so it has no slope that "
            "way.",
            change("[0,", "[w0,"),
            change("[0,", "[1,"),
            change("[0,", "[lam / 2 * (w1**2 + w2**2),"),
        ),
        Wrong(
            "bias_entry_missing",
            "Those are the derivatives for w₁ and w₂. The one for w₀ needs its place too, in "
            "front.",
            change("[0, ", "["),
        ),
        Wrong(
            "missing_two",
            "The ½ is still there. The derivative of a square brings a 2, which cancels it.",
            lambda w0, w1, w2, lam: [0, lam / 2 * w1, lam / 2 * w2],
        ),
        Wrong(
            "extra_two",
            "The 2 from the square is there, but the ½ of λ/2 has been lost. They cancel.",
            lambda w0, w1, w2, lam: [0, 2 * lam * w1, 2 * lam * w2],
        ),
        Wrong(
            "lam_missing",
            "λ has been lost. A constant factor stays when you differentiate.",
            lambda w0, w1, w2, lam: [0, w1, w2],
        ),
        Wrong(
            "weight_missing",
            "The weights have been lost. The derivative of w₁² is 2w₁, not 2.",
            lambda w0, w1, w2, lam: [0, lam, lam],
        ),
        Wrong(
            "other_term_kept",
            "Each entry holds both weights. When w₁ varies, the term with w₂ is a constant, and "
            "its derivative is 0.",
            lambda w0, w1, w2, lam: [0, lam * (w1 + w2), lam * (w1 + w2)],
            lambda w0, w1, w2, lam: [0, lam * w1 + lam / 2 * w2**2, lam * w2 + lam / 2 * w1**2],
        ),
        Wrong(
            "summed_to_scalar",
            "You add the derivatives up. Return them apart, as a list of three.",
            lambda w0, w1, w2, lam: lam * w1 + lam * w2,
        ),
        Wrong(
            "not_differentiated",
            "The weights are still squared. Differentiate each square.",
            lambda w0, w1, w2, lam: [0, lam / 2 * w1**2, lam / 2 * w2**2],
            lambda w0, w1, w2, lam: [0, lam * w1**2, lam * w2**2],
            lambda w0, w1, w2, lam: lam / 2 * (w1**2 + w2**2),
        ),
        Wrong(
            "list_multiplied",
            "A Python list cannot be multiplied by a float. Multiply each entry, or make the list "
            "an array first.",
            lambda w0, w1, w2, lam: lam * [0, w1, w2],
            error="can't multiply sequence",
            line=r"\*\s*\[|\]\s*\*",
        ),
        LAM_UNDEFINED,
    ],
)


ridge_gradient = Exercise(
    examples=WITH_WEIGHTS,
    inputs=weights_and_price,
    hints=(
        "What did the penalty add to each partial derivative in the last exercise?",
        "Start from lesson 2's gradient. Entry 0 stays as it is, and each other entry gains a term "
        "with its own weight.",
        "Find the gradient of J, with its 1/m. Make a new array of λ times the weights, and set "
        "its first entry to 0. Return the sum of the two arrays.",
    ),
    takeaway="With this gradient, lesson 3's descent fits a ridge model with no other change.",
    right=[
        """
        g = X.T @ (X @ w - y) / len(y)
        g[1:] += lam * w[1:]
        return g
        """,
        lambda X, y, w, lam: (X @ w - y) @ X / len(X) + lam * np.append(0, w[1:]),
        lambda X, y, w, lam: [
            np.mean((X @ w - y) * X[:, j]) + (lam * w[j] if j else 0) for j in range(len(w))
        ],
        """
        D = np.eye(len(w))
        D[0, 0] = 0
        return (X.T @ X @ w - X.T @ y) / len(y) + lam * D @ w
        """,
    ],
    wrong=[
        Wrong("bias_penalised", BIAS_PENALISED, change("pull[0] = 0", "")),
        Wrong(
            "wrong_weight_free",
            "You leave the last weight out of the penalty. The bias is the first.",
            change("pull[0]", "pull[-1]"),
        ),
        Wrong(
            "bias_frozen",
            "Your entry for the bias is 0, so descent would never move it. Only the penalty's part "
            "is 0 there: the part from J stays.",
            """
            g = X.T @ (X @ w - y) / len(y) + lam * w
            g[0] = 0
            return g
            """,
        ),
        Wrong(
            "penalty_missing",
            "That is the gradient of J alone. Add the penalty's.",
            change(" + pull", ""),
        ),
        Wrong(
            "loss_missing",
            "That is the gradient of the penalty alone. Add that of J.",
            change("X.T @ (X @ w - y) / len(y) + ", ""),
        ),
        Wrong(
            "penalty_divided_by_m",
            "The penalty's term is divided by m. The 1/m belongs to the gradient of J only, so add "
            "the penalty's term after you divide.",
            change("lam * w", "lam * w / len(y)"),
        ),
        Wrong(
            "penalty_times_m",
            "The penalty's term is m times too large. The penalty has no m in it.",
            change("lam * w", "lam * w * len(y)"),
        ),
        Wrong(
            "missing_mean",
            "The penalty's term is right, but the gradient of J has lost its 1/m.",
            change(" / len(y)", ""),
        ),
        Wrong(
            "divided_by_n",
            "You divide by n, the number of weights. The mean is over the m examples: `len(y)`.",
            change("len(y)", "len(w)"),
        ),
        Wrong(
            "extra_half",
            "A ½ is left in one part. In each part, the 2 from the square cancels it.",
            change("lam * w", "lam / 2 * w"),
            change("len(y)", "(2 * len(y))"),
        ),
        Wrong(
            "extra_two",
            "The penalty's term is twice too large. The 2 from the square cancels the ½ of λ/2.",
            change("lam * w", "2 * lam * w"),
        ),
        Wrong(
            "penalty_subtracted",
            "You subtract the penalty's term. The gradient points uphill, and the penalty rises "
            "with the weight. The minus sign comes later, in the step.",
            change("+ pull", "- pull"),
        ),
        Wrong(
            "residual_reversed",
            "The part from J has the wrong sign. A residual is prediction minus target.",
            change("X @ w - y", "y - X @ w"),
        ),
        Wrong(
            "penalty_summed",
            "You add up the penalty's terms. Each entry of the gradient gets the term of its own "
            "weight only.",
            change("+ pull", "+ pull.sum()"),
            change("+ pull", "+ pull.sum() * (np.arange(len(w)) > 0)"),
        ),
        Wrong(
            "not_differentiated",
            "You add the penalty itself, with its squares. Add its derivatives.",
            change("+ pull", "+ lam / 2 * np.sum(w[1:] ** 2)"),
            change("lam * w", "lam / 2 * w**2"),
        ),
        Wrong(
            "bias_not_in_predictions",
            "Your predictions are made with the bias set to 0. Only the penalty leaves it out: the "
            "residuals need the whole of `w`.",
            change("X @ w", "X[:, 1:] @ w[1:]"),
        ),
        Wrong(
            "bias_entry_missing",
            "`w[1:]` is one entry shorter than the gradient. Put a 0 in front for the bias, or add "
            "it only to the entries from 1 on.",
            change("+ pull", "+ lam * w[1:]"),
            error=r"broadcast together with shapes \(3,\) \(2,\)",
            line=r"w\[1:\]",
        ),
        Common(
            "changed_input",
            """
            g = X.T @ (X @ w - y) / len(y)
            w[0] = 0
            return g + lam * w
            """,
        ),
        M_UNDEFINED,
        LAM_UNDEFINED,
        FROM_OTHER_LESSON,
    ],
)


shrunk_slope = Exercise(
    examples=[([1, 2, 5], [4, 3, 7], 4.0), ([0.5, -1, 2, 4], [3, 1, -2, 5], 0.3), ([2], [-5], 0.0)],
    inputs=lambda draw: (draw.vector("m"), draw.vector("m"), draw.positive() ** 2 / 7),
    line=Line(
        "w", (("x^{(1)}", "x^{(2)}", "x^{(3)}"), ("y^{(1)}", "y^{(2)}", "y^{(3)}"), r"\lambda")
    ),
    hints=(
        "Clear the fraction first. What does that do to the term λw?",
        "Multiply out xᵀ(wx − y). Two terms of the equation then contain the number w.",
        "Move the term without w to the right. Take w out of the other two, and divide by the "
        "whole bracket that is left.",
    ),
    takeaway="The larger λ is, the more you divide by, and the smaller the slope.",
    right=[
        lambda x, y, lam: np.mean(x * y) / (np.mean(x**2) + lam),
        lambda x, y, lam: np.dot(y, x) / (lam * x.size + np.linalg.norm(x) ** 2),
        lambda x, y, lam: sum(a * b for a, b in zip(x, y)) / sum(a * a + lam for a in x),
    ],
    wrong=[
        Wrong("m_missing", M_MISSING, change("len(x) * lam", "lam")),
        Wrong("m_divides", M_DIVIDES, change("len(x) * lam", "lam / len(x)")),
        Wrong(
            "penalty_missing",
            "That is lesson 6's slope, with no penalty. The term λw contains w too.",
            change(" + len(x) * lam", ""),
        ),
        Wrong(
            "penalty_subtracted",
            "The penalty's term has the wrong sign. It stays on the same side as xᵀx, and keeps "
            "its plus.",
            change("+ len", "- len"),
        ),
        Wrong(
            "brackets_missing",
            "The penalty's term is added after the division. It belongs under the fraction bar, so "
            "the whole divisor needs brackets.",
            lambda x, y, lam: (x @ y) / (x @ x) + len(x) * lam,
            lambda x, y, lam: (x @ y) / (x @ x) + lam,
            lambda x, y, lam: x @ y / x @ x + len(x) * lam,
        ),
        Wrong(
            "penalty_on_right_side",
            "You move λ to the right side without its w. The term is λw, so collect it with the "
            "other term that contains w.",
            lambda x, y, lam: (x @ y - len(x) * lam) / (x @ x),
            lambda x, y, lam: (x @ y - lam) / (x @ x),
        ),
        Wrong(
            "mean_on_one_side",
            "Only one of the two dot products is divided by m. The 1/m belongs on both, or is "
            "cleared from the whole equation.",
            lambda x, y, lam: (x @ y) / (x @ x / len(x) + lam),
            lambda x, y, lam: (x @ y / len(x)) / (x @ x + lam),
        ),
        Wrong(
            "fraction_upside_down",
            "The fraction is upside down. Divide by whatever multiplies w in your equation.",
            lambda x, y, lam: (x @ x + len(x) * lam) / (x @ y),
        ),
        Wrong(
            "star_for_matmul",
            "You return one value for each example. A dot product adds up its products: use `@`.",
            lambda x, y, lam: (x * y) / (x * x + len(x) * lam),
            lambda x, y, lam: (x @ y) / (x**2 + len(x) * lam),
        ),
        Common("reversed_sign", times("-1")),
        undefined(
            "w",
            "w is the unknown, so it has no value yet. Solve for it on paper, and return the other "
            "side of your equation.",
            id="unknown_included",
        ),
        M_UNDEFINED,
        LAM_UNDEFINED,
    ],
)


ridge_solution = Exercise(
    examples=[
        ([[1, 1], [1, 2], [1, 3]], [2, 3, 7], 6.0),
        (X_WIDE, Y_WIDE, 0.3),
        (X_WIDE, Y_WIDE, 0.0),
        ([[1, 2, 2, 0], [1, -1, -1, 3], [1, 4, 4, 1]], [5, -2, 6], 0.5),
    ],
    inputs=lambda draw: (draw.design(), draw.vector("m"), draw.positive() ** 2 / 7),
    floats=True,
    rtol=1e-4,
    hints=(
        "Make the moves of `shrunk_slope` again. Which two terms end in w?",
        "Multiply the whole equation by m, the penalty's term too. M is then a sum of two n × n "
        "matrices, and b is the same as in lesson 6.",
        "Make the identity matrix, and set its top left entry to 0. Multiply it by m and by λ, and "
        "add XᵀX. Hand that and Xᵀy to `np.linalg.solve`.",
    ),
    takeaway="One of those examples had a copied column and more weights than rows, and it still "
    "had one answer.",
    right=[
        change(
            "np.linalg.solve(X.T @ X + m * lam * D, X.T @ y)",
            "np.linalg.inv(X.T @ X + m * lam * D) @ X.T @ y",
        ),
        change(
            "np.linalg.solve(X.T @ X + m * lam * D, X.T @ y)",
            "np.linalg.pinv(X.T @ X / m + lam * D) @ (X.T @ y / m)",
        ),
        """
        m, n = X.shape
        A = X.T @ X
        for j in range(1, n):
            A[j, j] += m * lam
        return list(np.linalg.solve(A, y @ X))
        """,
        """
        m, n = X.shape
        tall = np.vstack([X, np.sqrt(m * lam) * np.eye(n)[1:]])
        return np.linalg.lstsq(tall, np.append(y, np.zeros(n - 1)))[0]
        """,
        """
        m, n = X.shape
        Q, R = np.linalg.qr(np.vstack([X, np.sqrt(m * lam) * np.diag([0] + [1] * (n - 1))]))
        return np.linalg.solve(R, Q[:m].T @ y)
        """,
        """
        means = X[:, 1:].mean(axis=0)
        Z = X[:, 1:] - means
        slopes = np.linalg.solve(Z.T @ Z + len(y) * lam * np.eye(len(means)), Z.T @ y)
        return np.append(y.mean() - means @ slopes, slopes)
        """,
    ],
    wrong=[
        Wrong(
            "bias_penalised",
            "The bias pays the penalty too. D is the identity with its first 1 set to 0.",
            change("D[0, 0] = 0", ""),
        ),
        Wrong("m_missing", M_MISSING, change("m * lam", "lam")),
        Wrong(
            "textbook_formula",
            "That is XᵀX + λI, as many books have it. Ours differs twice: clearing the 1/m "
            "multiplies λ by m, and D leaves the bias free.",
            change("m * lam * D", "lam * np.eye(n)"),
        ),
        Wrong("m_divides", M_DIVIDES, change("m * lam", "lam / m")),
        Wrong(
            "n_for_m",
            "λ is multiplied by n, the number of weights. The factor is m, the number of rows.",
            change("m * lam", "n * lam"),
        ),
        Wrong(
            "penalty_factor",
            "The penalty's term is out by a factor of 2. Its gradient is λDw: the 2 and the ½ have "
            "already cancelled.",
            change("m * lam", "m * lam / 2"),
            change("m * lam", "2 * m * lam"),
        ),
        Wrong(
            "wrong_weight_free",
            "Your 0 is in the wrong place on the diagonal. The bias is weight 0, at the top left.",
            change("D[0, 0]", "D[-1, -1]"),
            change("D[0, 0]", "D[1, 1]"),
        ),
        Wrong(
            "penalty_subtracted",
            "The penalty's term has the wrong sign. It stays on the same side as XᵀX, and keeps "
            "its plus.",
            change("+ m", "- m"),
        ),
        Wrong(
            "mean_on_one_side",
            "Only one of XᵀX and Xᵀy is divided by m. The 1/m belongs on both, or is cleared from "
            "the whole equation.",
            change("X.T @ X + m * lam", "X.T @ X / m + lam"),
            change("X.T @ y", "X.T @ y / m"),
        ),
        Wrong(
            "ones_for_identity",
            "Your D is 1 off its diagonal too. Start from the identity, `np.eye(n)`, not from a "
            "matrix of ones.",
            change("np.eye(n)", "np.ones((n, n))"),
            error="Singular matrix",
            code=r"np\.ones\(\(",
        ),
        Wrong(
            "added_to_every_entry",
            "The penalty is added off the diagonal too. A number or a flat array is spread over "
            "the whole matrix: it must multiply D, which is 0 off its diagonal.",
            change(" * D,", ","),
            change("D = np.eye(n)\nD[0, 0] = 0", "D = np.ones(n)\nD[0] = 0"),
            error="Singular matrix",
            code=r"\+ (m \* lam|lam \* m|lam)[,)\n]|np\.ones\(",
        ),
        Wrong(
            "penalty_missing",
            "Your matrix has no inverse here, since a column is redundant. The penalty is what "
            "mends that, and you never use `lam`.",
            lambda X, y, lam: np.linalg.solve(X.T @ X, X.T @ y),
            error="Singular matrix",
            code=r"\A(?!(?s:.*)\n.*\blam\b)",
        ),
        Wrong(
            "identity_wrong_size",
            "Your identity matrix has a row for each example. It is added to XᵀX, so it needs one "
            "for each weight: n × n.",
            change("np.eye(n)", "np.eye(m)"),
            error="broadcast",
            code=r"(eye|identity)\((m|len\([Xy]\)|X\.shape\[0\])\)",
        ),
        Wrong(
            "right_side_mismatch",
            "The right side that you give to `solve` needs one entry per weight. `y` has one per "
            "example: what multiplies it in the equation?",
            change("X.T @ y", "y"),
            error="ValueError: solve1?: .*mismatch",
            code=r"solve\(.*, y\)",
        ),
        Wrong(
            "not_square",
            "Only a square matrix can be inverted or given to `solve`. M is square, but `X` "
            "is not.",
            lambda X, y, lam: np.linalg.solve(X, y),
            error="must be square",
            code=X_AS_SQUARE,
        ),
        Wrong(
            "star_for_matmul",
            "`*` and `/` work entry by entry, and there is no dividing by a matrix. Solve the "
            "equation with `np.linalg.solve`.",
            change(
                "np.linalg.solve(X.T @ X + m * lam * D, X.T @ y)",
                "X.T @ y / (X.T @ X + m * lam * D)",
            ),
            change(
                "np.linalg.solve(X.T @ X + m * lam * D, X.T @ y)",
                "np.linalg.inv(X.T @ X + m * lam * D) * (X.T @ y)",
            ),
        ),
        Wrong(
            "system_for_solution",
            "Those are M and b. Now solve the equation, and return the weights.",
            change("np.linalg.solve", ""),
        ),
        undefined(
            "D I",
            "That matrix exists only on paper until you build it. Start from `np.eye(n)`.",
        ),
        undefined("m n", "The sizes exist only on paper until you define them: `m, n = X.shape`."),
        undefined(
            "w",
            "w is the unknown, so it has no value yet. `np.linalg.solve` needs only the matrix "
            "that multiplies it, and the right side.",
            id="unknown_included",
        ),
        LAM_UNDEFINED,
        FROM_OTHER_LESSON,
    ],
)


def rows_and_folds(draw):
    m = draw.at_least(m=2).m
    k = max(2, m // 3)
    return m + int(draw.between(0, 200)) % 7, k


fold_labels = Exercise(
    examples=[(8, 3), (10, 5), (4, 4)],
    inputs=rows_and_folds,
    hints=(
        "With 3 folds, which rows go to fold 0? What do their numbers have in common?",
        "A row's fold is what is left over when its number is divided by the number of folds.",
        "Make the row numbers from 0 to m − 1, as an array, and take the remainder of each on "
        "division by k.",
    ),
    takeaway="Every row is in exactly one fold, and the folds differ in size by one row at most.",
    right=[
        lambda m, k: [row % k for row in range(m)],
        lambda m, k: np.tile(np.arange(k), m // k + 1)[:m],
        """
        labels = np.zeros(m, dtype=int)
        for fold in range(k):
            labels[fold::k] = fold
        return labels
        """,
    ],
    wrong=[
        Wrong(
            "quotient_for_remainder",
            "You divide the row numbers by k. The fold is the remainder, `%`.",
            change("%", "//"),
            change("%", "/"),
        ),
        Wrong(
            "counted_from_one",
            "You count from 1. Both the rows and the folds are numbered from 0.",
            change("% k", "% k + 1"),
            change("np.arange(m)", "np.arange(1, m + 1)"),
        ),
        Wrong(
            "blocks_for_turns",
            "You cut the rows into blocks. That is cross-validation too, but here they are dealt "
            "in turn, so neighbours go to different folds.",
            lambda m, k: np.sort(np.arange(m) % k),
            lambda m, k: np.arange(m) * k // m,
            lambda m, k: np.repeat(np.arange(k), m // k),
        ),
        Wrong(
            "leftover_rows_dropped",
            "The last rows have no fold. When k does not divide m, the dealing stops part of the "
            "way round, and every row still gets a label.",
            lambda m, k: np.tile(np.arange(k), m // k),
        ),
        Wrong(
            "one_remainder",
            "That is the remainder of m itself. Take the remainder of each row's number, from 0 to "
            "m − 1.",
            lambda m, k: m % k,
        ),
        Wrong(
            "sizes_swapped",
            "m and k have changed places. There is one label for each of the m rows.",
            lambda m, k: np.arange(k) % m,
        ),
        Wrong(
            "off_by_one",
            "Your labels do not run from 0 to k − 1. The remainders on division by k do, with no 1 "
            "added or taken away.",
            change("% k", "% (k - 1)"),
            change("% k", "% (k + 1)"),
        ),
        Wrong(
            "range_for_array",
            "`%` does not work on a whole `range` or list. It does on an array: `np.arange`.",
            lambda m, k: range(m) % k,
            error="for %: '(range|list)'",
            line="%",
        ),
    ],
)


STAND_IN = Function("lambda X, y, lam: X.T @ y / (lam + np.vdot(X, X))", "Xᵀy / (λ + sum of X²)")


def rows_in_folds(draw):
    X, y = draw.at_least(m=2).design(), draw.vector("m")
    # Many folds in blocks, or a few in any order.
    folds = np.arange(draw.m) // 2 if draw.n > 10 else draw.order() % (3 if draw.m > 5 else 2)
    fit = Function("lambda X, y, lam: X.T @ y / (lam + np.vdot(X, X))", "Xᵀy / (λ + sum of X²)")
    return X, y, folds, draw.m * draw.positive() ** 2 / 7, fit


cross_validate = Exercise(
    examples=[
        ([[1, 1], [1, 2], [1, 3]], [2, 3, 7], np.array([0, 1, 0]), 3.0, STAND_IN),
        (X_WIDE, Y_WIDE, np.array([2, 0, 1, 1, 0]), 0.5, STAND_IN),
    ],
    inputs=rows_in_folds,
    hints=(
        "In one round, which rows may `fit` see, and which rows are scored?",
        "The number of folds is the largest label plus 1. In each round, pick rows from `X` and "
        "from `y` with the same condition.",
        "Loop over the folds. Fit to the rows that are not in the fold, predict those that are, "
        "and add the mean of their squared residuals to a list. Return the list's mean.",
    ),
    takeaway="Every row was scored once, by weights that had never seen it.",
    right=[
        """
        total = 0
        for f in np.unique(folds):
            r = y[folds == f] - X[folds == f].dot(fit(X[folds != f], y[folds != f], lam))
            total += r @ r / len(r)
        return total / len(set(folds))
        """,
        """
        errors = []
        for f in range(max(folds) + 1):
            rest = [i for i in range(len(y)) if folds[i] != f]
            w = fit(X[rest], y[rest], lam)
            errors.append(np.mean([(X[i] @ w - y[i]) ** 2 for i in np.where(folds == f)[0]]))
        return sum(errors) / len(errors)
        """,
        change("(X[held] @ w - y[held]) ** 2", "np.square(X @ w - y)[held]"),
    ],
    wrong=[
        Wrong(
            "solver_by_name",
            "You call `ridge_solution` by name. Call the argument `fit`: the check hands in a "
            "stand-in, and the figures will hand in your `ridge_solution`.",
            change("fit(", "ridge_solution("),
            when=lambda got, case: True,
            code=r"ridge_solution\(",
        ),
        Wrong(
            "fitted_on_all_rows",
            "The weights are fitted to every row, so the fold is not held out at all. `fit` may "
            "see only the rows outside it.",
            change("X[~held], y[~held]", "X, y"),
        ),
        Wrong(
            "scored_on_training_rows",
            "You score the same rows that you fit to. Fit to the rows outside the fold, and score "
            "those in it.",
            change("X[held] @ w - y[held]", "X[~held] @ w - y[~held]"),
            change("X[~held], y[~held]", "X[held], y[held]"),
        ),
        Wrong(
            "scored_on_all_rows",
            "Each round scores every row, even those that it was fitted to. Score only the fold.",
            change("X[held] @ w - y[held]", "X @ w - y"),
        ),
        Wrong(
            "parts_swapped",
            "You fit to the fold and score the rest. It is the other way round: the fold is held "
            "out.",
            change("folds == fold", "folds != fold"),
        ),
        Wrong(
            "last_fold_skipped",
            "The last fold never has its turn. A range stops just before its end, and the largest "
            "label must be included.",
            change("folds.max() + 1", "folds.max()"),
        ),
        Wrong(
            "first_fold_skipped",
            "Fold 0 never has its turn. The labels start at 0.",
            change("folds.max() + 1", "1, folds.max() + 1"),
        ),
        Wrong(
            "round_for_each_row",
            "You run a round for each row. `folds` has one entry per row, so its labels repeat: "
            "the number of folds is the largest label plus 1.",
            change("range(folds.max() + 1)", "folds"),
            change("folds.max() + 1", "len(folds)"),
            when=lambda got, case: got.shape == (),
            code=r"in folds:|in range\((len\(folds\)|folds\.(size|shape\[0\]))\):",
        ),
        Wrong(
            "rows_pooled",
            "You average over all the rows, so a larger fold counts for more. Take each round's "
            "MSE first, and then the mean of those.",
            change("scores.append(np.mean(", "scores.extend(("),
        ),
        Wrong(
            "penalty_in_score",
            "Your score includes the penalty. That is for fitting only: score with the plain MSE.",
            change("** 2))", "** 2) / 2 + lam / 2 * np.sum(w[1:] ** 2))"),
            change("** 2))", "** 2) + lam / 2 * np.sum(w[1:] ** 2))"),
            change("** 2))", "** 2) + lam * np.sum(w[1:] ** 2))"),
        ),
        Wrong("extra_half", "That is the loss J. The MSE has no ½.", times("0.5")),
        Wrong(
            "root_for_mse",
            "You take a square root. The figures do that for themselves: return the plain MSE.",
            change("np.mean(scores)", "np.mean(np.sqrt(scores))"),
            change("np.mean(scores)", "np.sqrt(np.mean(scores))"),
        ),
        Wrong(
            "sum_for_mse",
            "Each round adds up its squared residuals. Take their mean.",
            change("append(np.mean", "append(np.sum"),
        ),
        Wrong(
            "rounds_not_averaged",
            "You add up the rounds' MSEs. Divide by the number of folds.",
            change("np.mean(scores)", "np.sum(scores)"),
        ),
        Wrong(
            "divided_by_m",
            "You divide the rounds' total by the number of rows, which is also `len(folds)`. "
            "Divide by the number of folds.",
            change("np.mean(scores)", "np.sum(scores) / len(folds)"),
        ),
        Wrong(
            "scores_not_combined",
            "Those are the rounds' MSEs. Return their mean.",
            change("np.mean(scores)", "scores"),
        ),
        Wrong(
            "last_round_only",
            "Only the last round counts in your result. Keep each round's MSE, in a list or a "
            "total that starts before the loop.",
            change("np.mean(scores)", "scores[-1]"),
        ),
        Wrong(
            "targets_not_cut",
            "You pick some rows of `X`, but use the whole of `y` with them. Pick the same rows "
            "from both.",
            change("y[~held]", "y"),
            change("y[held]", "y"),
            error="mismatch|broadcast",
            line=r"fit\(X\[.*\], y,|X\[.*\] @ w - y\)",
        ),
        Wrong(
            "lam_not_passed",
            "`fit` takes three arguments: the rows, their targets and `lam`.",
            change(", lam)", ")"),
            error="missing 1 required positional argument: 'lam'",
            line=r"fit\(",
        ),
        Wrong(
            "named_argument",
            "Give `fit` its three arguments in order, with no `name=` before them.",
            change(", lam)", ", lam=lam)"),
            error="unexpected keyword argument",
            line=r"fit\(.*\w=",
        ),
        undefined(
            "k",
            "k exists only on paper until you define it. It is the largest label in `folds`, "
            "plus 1.",
        ),
        LAM_UNDEFINED,
        FROM_OTHER_LESSON,
    ],
)
