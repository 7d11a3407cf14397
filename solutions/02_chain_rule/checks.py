"""Lesson 02: the chain rule, partial derivatives and the gradient."""

import numpy as np

from linreg_grader.authoring.exercise import Common, Exercise, Function, Line, Wrong, same
from linreg_grader.authoring.mistakes import (
    BROADCAST,
    LAST_ONLY,
    LENGTH_OF_NUMBER,
    M_UNDEFINED,
    MEAN_OF_ONE,
    MEAN_OF_SUM,
    NO_SUM,
    SKIPS_FIRST,
    STAR_FOR_AT,
    WX_UNDEFINED,
    mean_mistakes,
    undefined,
    wrong_count_mistakes,
)

X_SMALL = [[1, 2], [1, 5], [1, 3]]
X_WIDE = [[1, 2, -1], [1, 0.5, 3], [1, -2, 2], [1, 4, 0], [1, 1, 1.5]]
Y_WIDE = [-3, 3.5, 6.5, -5, 0.5]
CUBIC = Function("lambda w: w[0] ** 3 + w[0] * w[1]")
MIXED = Function("lambda w: w[0] * w[1] * w[2] + w[2] ** 3")

NOT_DIFFERENTIATED = "That is the square itself. The exercise asks for its derivative."
STILL_SQUARED = "The residual is still squared. Differentiating lowers the power from 2 to 1."
CONSTANT_KEPT = (
    "The target has survived in the inner derivative. It does not move when w does, so its "
    "derivative is 0."
)
UNDEFINED_NAME = "This function is not given `r`. Work it out first: prediction minus target."
REVERSED = (
    "The sign is reversed. A residual is prediction minus target. If you subtract the other way "
    "round, the inner derivative gains a minus sign too."
)
INNER_MISSING = (
    "The inner derivative is missing. The chain rule multiplies each residual by the rate at which "
    "that residual changes with the weight."
)
WEIGHT_FOR_FEATURE = (
    "You use the weight as the inner derivative. The weight is the variable, so the inner "
    "derivative is whatever multiplies it in the residual."
)
TARGET_MISSING = (
    "You use the prediction where the residual belongs. The target drops out of the inner "
    "derivative, but stays in the outer one."
)
FEATURE_MISSING = "Inside the residual, the prediction is w times x. Yours is w alone."
SUMMED_FIRST = (
    "You combine the residuals and the features separately, and multiply afterwards. Multiply each "
    "residual by its own example's feature first, then add."
)
MISSING_HALF = (
    "Your derivative is twice the right one. The 2 from the square cancels the ½ in J, so neither "
    "is left."
)
EXTRA_HALF = (
    "Your derivative is half the right one. The ½ in J is cancelled by the 2 that comes down from "
    "the square."
)
SUM_OF_SQUARES = "You have differentiated the plain sum of squares. J divides that sum by 2m."
SIGNS_LOST = (
    "The residuals have lost their signs. The derivative needs them, to tell a prediction that is "
    "too high from one that is too low."
)
FEATURE_OUTSIDE = (
    "The feature is outside your sum. It differs from one example to the next, so it must multiply "
    "each residual before you add."
)
OTHERS_DROPPED = (
    "Your residuals use one weight only. The other weights drop out of the inner derivative, but "
    "the residual is still the whole prediction minus the target."
)
ROW_FOR_COLUMN = (
    "`X[j]` is row j, which is one example. Feature j of every example is a column: `X[:, j]`."
)


outer_derivative = Exercise(
    examples=[(5.0,), (-1.5,), (0.25,)],
    inputs=lambda draw: (draw.number(),),
    line=Line(r"\frac{ds}{dr}", ("r",)),
    hints=(
        "What is the derivative of x²? The letter makes no difference.",
        "The power rule: the power comes down as a factor, and the new power is one lower.",
        "Multiply out (r + d)² − r² for a nudge d. Divide by d, then let d shrink to 0.",
    ),
    takeaway="The larger the miss, the faster its square changes.",
    right=[
        lambda r: r + r,
        lambda r: np.multiply(r, 2.0),
        lambda r: 2 * r ** (2 - 1),
    ],
    wrong=[
        Wrong("not_differentiated", NOT_DIFFERENTIATED, lambda r: r**2),
        Wrong(
            "extra_half",
            "The factor from the power is missing. There is no ½ to cancel it yet: this is the "
            "plain square.",
            lambda r: r,
        ),
        Wrong("power_not_lowered", STILL_SQUARED, lambda r: 2 * r**2),
        Wrong(
            "variable_dropped",
            "A constant slope belongs to a straight line. The square gets steeper as r grows, so "
            "its derivative has r in it.",
            lambda r: 2,
        ),
        Wrong(
            "integrated", "That is the integral. A derivative lowers the power.", lambda r: r**3 / 3
        ),
        Wrong(
            "absolute_error",
            "The sign is lost. Where r is negative, raising it makes the square smaller, so the "
            "derivative is negative there.",
            lambda r: 2 * abs(r),
        ),
        Wrong(
            "inner_factor_included",
            "The 3 is section 1's inner derivative, which comes in the next line. Here r itself is "
            "the variable.",
            lambda r: 2 * r * 3,
        ),
        Common("reversed_sign", lambda r: -2 * r),
        Common("typed_in_answer", lambda r: 10),
    ],
)


inner_derivative = Exercise(
    examples=[(4.0, 3.0, 7.0), (0.5, -2.0, 1.5), (-3.0, 2.5, 4.0)],
    inputs=lambda draw: (draw.number(), draw.number(), draw.number()),
    line=Line(r"\frac{dr}{dw}", ("w", "x", "y")),
    may_ignore=("w", "y"),
    hints=(
        "In section 1 the residual was 3w − 7. What is its slope, and why?",
        "As a function of w, the residual is a straight line. Its derivative is its slope.",
        "Take the two terms in turn. A constant times w leaves the constant. A term with no w in "
        "it leaves 0.",
    ),
    takeaway="The feature says how strongly the weight moves this example's residual.",
    right=[
        lambda w, x, y: 1 * x - 0,
        lambda w, x, y: float(x),
        lambda w, x, y: ((w + 1) * x - y) - (w * x - y),
    ],
    wrong=[
        Wrong(
            "wrong_variable",
            "That is the derivative with respect to x. Here x is a constant, and the variable is "
            "w.",
            lambda w, x, y: w,
        ),
        Wrong(
            "wrong_variable",
            "That is the derivative with respect to y. The variable is w.",
            lambda w, x, y: -1,
        ),
        Wrong("constant_kept", CONSTANT_KEPT, lambda w, x, y: x - y),
        Wrong(
            "constant_kept",
            "y is a constant, so its derivative is 0, not 1.",
            lambda w, x, y: x - 1,
        ),
        Wrong(
            "wrong_variable",
            "You treat x as the variable, and keep y. The variable is w, and a term with no w in "
            "it has the derivative 0.",
            lambda w, x, y: w - y,
        ),
        Wrong(
            "not_differentiated",
            "That is the residual itself. The exercise asks for its derivative.",
            lambda w, x, y: w * x - y,
        ),
        Wrong(
            "weight_kept",
            "The target has rightly gone, but w x is not differentiated yet. By how much does it "
            "grow when w grows by 1?",
            lambda w, x, y: w * x,
        ),
        Wrong(
            "feature_as_variable",
            "You differentiate both factors of w x. But x is a constant: only w moves.",
            lambda w, x, y: w + x,
        ),
        Wrong(
            "feature_missing",
            "1 is the derivative of w alone. A constant that multiplies w stays as a factor.",
            lambda w, x, y: 1,
        ),
        Wrong(
            "all_constant",
            "0 would mean that the weight has no effect on the residual. A constant that is added "
            "drops out, but one that multiplies w stays.",
            lambda w, x, y: 0,
        ),
        Wrong(
            "whole_chain",
            "That is the derivative of the square, which is the next exercise. Here, differentiate "
            "the residual alone.",
            lambda w, x, y: 2 * (w * x - y) * x,
        ),
        Wrong(
            "outer_for_inner",
            "That is the outer derivative. The inner one is about the residual alone, with no "
            "square.",
            lambda w, x, y: 2 * (w * x - y),
        ),
        Wrong(
            "reversed_residual",
            "The sign is reversed. The residual is w x − y, and its minus belongs to y only.",
            lambda w, x, y: -x,
        ),
        Common("typed_in_answer", lambda w, x, y: 3),
    ],
)


example_derivative = Exercise(
    examples=[(4.0, 3.0, 7.0), (0.5, -2.0, 1.5), (-3.0, 2.5, 4.0)],
    inputs=lambda draw: (draw.number(), draw.number(), draw.number()),
    line=Line(r"\frac{ds}{dw}", ("w", "x", "y")),
    hints=(
        "In section 1, how did the rates 10 and 3 make 30?",
        "Multiply line 1 by line 2. Line 1 is in terms of r, which this function is not given.",
        "Work out the residual from the three arguments. Take the outer derivative at that "
        "residual, and multiply it by the inner derivative.",
    ),
    takeaway="Outer times inner: twice the residual, times the feature.",
    right=[
        lambda w, x, y: 2 * w * x**2 - 2 * x * y,
        lambda w, x, y: -2 * x * (y - w * x),
        lambda w, x, y: np.prod([2 * (w * x - y), x]),
    ],
    wrong=[
        Wrong(
            "extra_half",
            "The 2 of the outer derivative is missing. There is no ½ to cancel it yet.",
            lambda w, x, y: (w * x - y) * x,
        ),
        Wrong("reversed_residual", REVERSED, lambda w, x, y: 2 * (y - w * x) * x),
        Wrong("inner_factor_missing", INNER_MISSING, lambda w, x, y: 2 * (w * x - y)),
        Wrong("wrong_variable", WEIGHT_FOR_FEATURE, lambda w, x, y: 2 * (w * x - y) * w),
        Wrong("residual_squared", STILL_SQUARED, lambda w, x, y: 2 * (w * x - y) ** 2 * x),
        Wrong(
            "residual_squared",
            "The residual is still squared. Differentiating lowers the power from 2 to 1. The old "
            "power becomes a factor.",
            lambda w, x, y: (w * x - y) ** 2 * x,
        ),
        Wrong(
            "residual_missing",
            "The residual is missing. The outer derivative is taken at r, which is w x − y.",
            lambda w, x, y: 2 * x,
        ),
        Wrong("not_differentiated", NOT_DIFFERENTIATED, lambda w, x, y: (w * x - y) ** 2),
        Wrong("target_missing", TARGET_MISSING, lambda w, x, y: 2 * w * x * x),
        Wrong("feature_missing", FEATURE_MISSING, lambda w, x, y: 2 * (w - y) * x),
        Wrong("constant_kept", CONSTANT_KEPT, lambda w, x, y: 2 * (w * x - y) * (x - y)),
        Wrong(
            "weight_kept",
            "There is a factor w too many. The inner derivative has no w in it.",
            lambda w, x, y: 2 * (w * x - y) * w * x,
        ),
        Wrong(
            "brackets_missing",
            "`*` comes before `-`, so a factor reaches only part of the residual. Put the whole "
            "residual in brackets, with its factors outside.",
            lambda w, x, y: 2 * w * x - y * x,
            lambda w, x, y: (2 * w * x - y) * x,
        ),
        Wrong(
            "outer_at_weight",
            "You take the outer derivative at w. It is the residual that is squared, so take it at "
            "w x − y.",
            lambda w, x, y: 2 * w * x,
        ),
        undefined("r", UNDEFINED_NAME),
        WX_UNDEFINED,
        Wrong(
            "target_for_feature",
            "You multiply by the target. The inner derivative is the number that multiplies w.",
            lambda w, x, y: 2 * (w * x - y) * y,
        ),
        Common(
            "missing_operator",
            """
            k = 2
            return k(w * x - y) * x
            """,
        ),
    ],
)


sum_derivative = Exercise(
    examples=[(1.0,), (3.0,), (-0.5,)],
    inputs=lambda draw: (draw.number(),),
    line=Line(r"\frac{dS}{dw}", ("w",)),
    hints=(
        "Start with the middle term alone. What are its x and its y?",
        "Use line 3 three times. Each example has its own residual and its own inner factor.",
        "For each bracket, multiply 2, the bracket, and the number in front of w in it. Add the "
        "three results.",
    ),
    takeaway="Each example adds one term, made from its own residual and its own feature.",
    right=[
        lambda w: 28 * w - 58,
        lambda w: sum(2 * (w * x - y) * x for x, y in [(1, 2), (2, 3), (3, 7)]),
        lambda w: 2 * np.array([1, 2, 3]) @ (w * np.array([1, 2, 3]) - np.array([2, 3, 7])),
    ],
    wrong=[
        Wrong(
            "extra_half",
            "That is half the derivative. S has no ½, so each term keeps its 2.",
            lambda w: w - 2 + 2 * (2 * w - 3) + 3 * (3 * w - 7),
        ),
        Wrong(
            "extra_mean",
            "You divide by 3. S is a plain sum, with no mean yet.",
            lambda w: 2 * (w - 2 + 2 * (2 * w - 3) + 3 * (3 * w - 7)) / 3,
        ),
        Wrong(
            "loss_for_sum",
            "That is the derivative of J, which comes next. S is not divided by 2m.",
            lambda w: (w - 2 + 2 * (2 * w - 3) + 3 * (3 * w - 7)) / 3,
        ),
        Wrong(
            "reversed_residual", REVERSED, lambda w: 2 * (2 - w) + 4 * (3 - 2 * w) + 6 * (7 - 3 * w)
        ),
        Wrong(
            "inner_factor_missing",
            INNER_MISSING,
            lambda w: 2 * (w - 2) + 2 * (2 * w - 3) + 2 * (3 * w - 7),
        ),
        Wrong(
            "wrong_variable",
            WEIGHT_FOR_FEATURE,
            lambda w: 2 * (w - 2 + (2 * w - 3) + (3 * w - 7)) * w,
        ),
        Wrong(
            "summed_before_product",
            SUMMED_FIRST,
            lambda w: 2 * (w - 2 + (2 * w - 3) + (3 * w - 7)) * (1 + 2 + 3),
        ),
        Wrong(
            "target_for_feature",
            "You multiply each residual by its target. The inner derivative is the number that "
            "multiplies w in that bracket.",
            lambda w: 2 * (2 * (w - 2) + 3 * (2 * w - 3) + 7 * (3 * w - 7)),
        ),
        Wrong(
            "residual_squared",
            STILL_SQUARED,
            lambda w: 2 * ((w - 2) ** 2 + 2 * (2 * w - 3) ** 2 + 3 * (3 * w - 7) ** 2),
        ),
        Wrong(
            "not_differentiated",
            "That is S itself. The exercise asks for its derivative.",
            lambda w: (w - 2) ** 2 + (2 * w - 3) ** 2 + (3 * w - 7) ** 2,
        ),
        Wrong(
            "feature_missing", FEATURE_MISSING, lambda w: 2 * (w - 2) + 4 * (w - 3) + 6 * (w - 7)
        ),
        Wrong(
            "brackets_missing",
            "Only the first term has the 2 of the outer derivative. All three need it.",
            lambda w: 2 * (w - 2) + (2 * w - 3) * 2 + (3 * w - 7) * 3,
        ),
        Wrong("last_example_only", LAST_ONLY, lambda w: 2 * (3 * w - 7) * 3),
        Wrong(
            "target_slip",
            "Your term in w is right, but the constant is not. Check the targets 2, 3 and 7, their "
            "signs, and that each is multiplied by both factors of its bracket.",
            lambda w: 28 * w - 56,
        ),
        Common("missing_sum", lambda w: [2 * (w - 2), 4 * (2 * w - 3), 6 * (3 * w - 7)]),
    ],
)


slope_derivative = Exercise(
    examples=[(3.0, [1, 2, 4], [1, 7, 6]), (-0.5, [2, -1, 0.5, 4, 3], [1, -2, 0.75, -3, 0.5])],
    inputs=lambda draw: (draw.number(), draw.vector("m"), draw.vector("m")),
    line=Line(
        r"\frac{dJ}{dw}",
        ("w", ("{x^{(1)}}", "{x^{(2)}}", "{x^{(3)}}"), ("{y^{(1)}}", "{y^{(2)}}", "{y^{(3)}}")),
    ),
    hints=(
        "Line 4 gave dS/dw for three examples. How is J made from S?",
        "Every term of dS/dw has a factor 2, and the constant in front has a 2 below the bar.",
        "Form the array of residuals. Multiply it by the features, entry by entry. Add up, and "
        "divide by what is left of 2m.",
    ),
    takeaway="The 2 has cancelled the ½, and the 1/m has stayed.",
    right=[
        lambda w, x, y: (w * x - y) @ x / len(y),
        lambda w, x, y: w * np.mean(x**2) - np.mean(x * y),
        """
        total = 0
        for a, b in zip(x, y):
            total += 2 * (w * a - b) * a
        return total / (2 * len(x))
        """,
    ],
    wrong=[
        Wrong(
            "missing_mean", MEAN_OF_ONE, lambda w, x, y: np.mean((w * x - y) @ x), code=MEAN_OF_SUM
        ),
        *mean_mistakes("derivative"),
        Wrong("missing_half", MISSING_HALF, lambda w, x, y: np.mean(2 * (w * x - y) * x)),
        Wrong("extra_half", EXTRA_HALF, lambda w, x, y: (w * x - y) @ x / (2 * len(y))),
        Wrong("sum_of_squares", SUM_OF_SQUARES, lambda w, x, y: 2 * (w * x - y) @ x),
        Wrong("reversed_residual", REVERSED, lambda w, x, y: np.mean((y - w * x) * x)),
        Wrong("inner_factor_missing", INNER_MISSING, lambda w, x, y: np.mean(w * x - y)),
        Wrong("residual_squared", STILL_SQUARED, lambda w, x, y: np.mean((w * x - y) ** 2 * x)),
        Wrong("absolute_error", SIGNS_LOST, lambda w, x, y: np.mean(abs(w * x - y) * x)),
        Wrong("target_missing", TARGET_MISSING, lambda w, x, y: np.mean(w * x * x)),
        Wrong(
            "brackets_missing",
            "The weight meets x only once in your line. It should twice: in the prediction w x, "
            "and again when x multiplies the whole residual, in brackets.",
            lambda w, x, y: np.mean((w - y) * x),
        ),
        Wrong(
            "summed_before_product",
            SUMMED_FIRST,
            lambda w, x, y: (w * x - y).mean() * x.mean(),
            lambda w, x, y: (w * x - y).sum() * x.sum() / len(y),
        ),
        Wrong("last_example_only", LAST_ONLY, lambda w, x, y: (w * x - y)[-1] * x[-1] / len(y)),
        Wrong("wrong_variable", WEIGHT_FOR_FEATURE, lambda w, x, y: np.mean((w * x - y) * w)),
        Wrong(
            "not_differentiated",
            "That is the loss itself. The exercise asks for its derivative.",
            lambda w, x, y: np.mean((w * x - y) ** 2) / 2,
        ),
        Wrong("feature_outside_sum", FEATURE_OUTSIDE, lambda w, x, y: np.mean(w * x - y) * x),
        Wrong(
            "missing_sum",
            NO_SUM,
            lambda w, x, y: (w * x - y) * x,
            when=lambda got, case: got.shape == (case.m,),
        ),
        LENGTH_OF_NUMBER,
        M_UNDEFINED,
        WX_UNDEFINED,
        Common("size_typed_in", lambda w, x, y: (w * x - y) @ x / 3),
        Common("missing_sum", lambda w, x, y: (w * x - y) * x / len(y)),
    ],
)


partial_derivative = Exercise(
    examples=[
        (X_SMALL, [5, 14, 5], [3, 2], 1),
        (X_WIDE, Y_WIDE, [0.5, -1, 2], 2),
        (X_WIDE, Y_WIDE, [0.5, -1, 2], 0),
    ],
    inputs=lambda draw: (
        draw.design(),
        draw.vector("m"),
        draw.vector("n"),
        int(draw.order("n")[0]),
    ),
    hints=(
        "Look at one line of the expansion in numbers. Which two lists of numbers meet in it?",
        "The residuals use all the weights, whatever j is. Only the boxed factors depend on j.",
        "Form the m residuals from the whole of `X` and `w`. Multiply them by column j, entry by "
        "entry, and take the mean.",
    ),
    takeaway="All the weights make the residuals. Column j turns them into the slope for w[j].",
    right=[
        lambda X, y, w, j: (X.T @ (X @ w - y))[j] / len(X),
        """
        total = 0
        for i in range(len(y)):
            total += (X[i] @ w - y[i]) * X[i][j]
        return total / len(y)
        """,
        lambda X, y, w, j: np.mean([(np.dot(w, row) - t) * row[j] for row, t in zip(X, y)]),
    ],
    wrong=[
        Wrong(
            "missing_mean",
            MEAN_OF_ONE,
            lambda X, y, w, j: np.mean((X @ w - y) @ X[:, j]),
            code=MEAN_OF_SUM,
        ),
        *mean_mistakes("derivative"),
        Wrong("missing_half", MISSING_HALF, lambda X, y, w, j: 2 * np.mean((X @ w - y) * X[:, j])),
        Wrong("extra_half", EXTRA_HALF, lambda X, y, w, j: (X @ w - y) @ X[:, j] / (2 * len(X))),
        Wrong("sum_of_squares", SUM_OF_SQUARES, lambda X, y, w, j: 2 * (X @ w - y) @ X[:, j]),
        Wrong("reversed_residual", REVERSED, lambda X, y, w, j: np.mean((y - X @ w) * X[:, j])),
        *wrong_count_mistakes(),
        Wrong("inner_factor_missing", INNER_MISSING, lambda X, y, w, j: (X @ w - y).mean()),
        Wrong(
            "residual_squared",
            STILL_SQUARED,
            lambda X, y, w, j: np.mean((X @ w - y) ** 2 * X[:, j]),
        ),
        Wrong("absolute_error", SIGNS_LOST, lambda X, y, w, j: np.mean(abs(X @ w - y) * X[:, j])),
        Wrong("target_missing", TARGET_MISSING, lambda X, y, w, j: np.mean(X @ w * X[:, j])),
        Wrong(
            "summed_before_product",
            "Every residual meets every example's feature, where it should meet only its own. "
            "Either you add up before you multiply, or an array has shape (m, 1) in place of (m,).",
            lambda X, y, w, j: (X @ w - y).mean() * X[:, j].mean(),
            lambda X, y, w, j: (X @ w - y).sum() * X[:, j].sum() / len(X),
        ),
        Wrong(
            "last_example_only", LAST_ONLY, lambda X, y, w, j: (X @ w - y)[-1] * X[-1, j] / len(X)
        ),
        Wrong("wrong_variable", WEIGHT_FOR_FEATURE, lambda X, y, w, j: np.mean((X @ w - y) * w[j])),
        Wrong(
            "other_weights_dropped",
            OTHERS_DROPPED,
            lambda X, y, w, j: np.mean((w[j] * X[:, j] - y) * X[:, j]),
        ),
        Wrong(
            "off_by_one",
            "You use the column before column j. Both j and Python count columns from 0.",
            lambda X, y, w, j: np.mean((X @ w - y) * X[:, j - 1]),
        ),
        Wrong(
            "off_by_one",
            SKIPS_FIRST,
            lambda X, y, w, j: sum((X @ w - y)[i] * X[i, j] for i in range(1, len(X))) / len(X),
        ),
        Wrong(
            "column_typed_in",
            "You always use column 1. The argument `j` picks it.",
            lambda X, y, w, j: np.mean((X @ w - y) * X[:, 1]),
        ),
        Wrong(
            "feature_outside_sum", FEATURE_OUTSIDE, lambda X, y, w, j: np.mean(X @ w - y) * X[:, j]
        ),
        Wrong(
            "whole_gradient",
            "You return one number for each weight. Here only the one for weight j is wanted.",
            lambda X, y, w, j: X.T @ (X @ w - y) / len(X),
            when=lambda got, case: got.shape == (case.n,),
        ),
        Wrong(
            "missing_sum",
            NO_SUM,
            lambda X, y, w, j: (X @ w - y) * X[:, j],
            when=lambda got, case: got.shape == (case.m,),
        ),
        Wrong(
            "row_for_column",
            ROW_FOR_COLUMN,
            lambda X, y, w, j: np.mean((X @ w - y) * X[j]),
            lambda X, y, w, j: X[j, :] @ (X @ w - y) / len(X),
            error="broadcast|matmul: .*mismatch|not aligned",
            line=r"X\[j(, *:)?\](?!\[)|X\[:\]\[j\]",
        ),
        Wrong(
            "star_for_matmul",
            STAR_FOR_AT,
            lambda X, y, w, j: np.mean((X * w - y) * X[:, j]),
            error=r"shapes \(3,2\) \(3,\)|shapes \(3,\) \(3,2\)",
            line=r"\bX *\* *w\b|\bw *\* *X\b(?!\[)",
        ),
        M_UNDEFINED,
        undefined("r", UNDEFINED_NAME),
        Common("size_typed_in", lambda X, y, w, j: (X @ w - y) @ X[:, j] / 3),
        Common("missing_sum", lambda X, y, w, j: (X @ w - y) * X[:, j] / len(X)),
    ],
)


gradient = Exercise(
    examples=[
        (X_SMALL, [5, 14, 5], [3, 2]),
        (X_WIDE, Y_WIDE, [0.5, -1, 2]),
        (X_SMALL, [5, 14, 5], np.array([3, 2])),
    ],
    inputs=lambda draw: (draw.design(), draw.vector("m"), draw.vector("n")),
    hints=(
        "The result needs one entry for each weight. Which product of `X` and the residuals has "
        "that shape?",
        "Entry j is column j dotted with the residuals, over m. The transpose turns columns into "
        "rows, so that one matrix product does them all.",
        "Form the residuals. Multiply the transposed matrix by them. Divide by the number of "
        "examples.",
    ),
    takeaway="One product makes the residuals, and one more makes every partial derivative.",
    right=[
        lambda X, y, w: (X @ w - y) @ X / len(X),
        lambda X, y, w: [
            sum((X @ w - y)[i] * X[i, j] for i in range(len(X))) / len(X) for j in range(X.shape[1])
        ],
        lambda X, y, w: np.einsum("ij,i->j", X, X @ w - y) / len(X),
        lambda X, y, w: (X * (X @ w - y)[:, None]).mean(axis=0),
        lambda X, y, w: (X.T @ X @ w - X.T @ y) / len(X),
    ],
    wrong=[
        Wrong(
            "integer_truncation",
            "Your code is right for floats, but here `w` holds integers. So do `w.copy()` and "
            "`np.zeros_like(w)`, and they cut off every fraction stored in them. Collect the "
            "results in `np.zeros(len(w))`.",
            """
            g = np.zeros_like(w)
            for j in range(len(w)):
                g[j] = np.mean((X @ w - y) * X[:, j])
            return g
            """,
            when=lambda got, case: case.args[2].dtype.kind == "i",
        ),
        *mean_mistakes("gradient"),
        Wrong(
            "missing_half",
            "Your gradient is twice the right one. The 2 from the square cancels the ½ in J, so "
            "neither is left.",
            lambda X, y, w: 2 / len(X) * X.T @ (X @ w - y),
        ),
        Wrong(
            "extra_half",
            "Your gradient is half the right one. The ½ in J is cancelled by the 2 that comes down "
            "from the square.",
            lambda X, y, w: X.T @ (X @ w - y) / (2 * len(X)),
        ),
        Wrong("sum_of_squares", SUM_OF_SQUARES, lambda X, y, w: 2 * X.T @ (X @ w - y)),
        Wrong("reversed_residual", REVERSED, lambda X, y, w: X.T @ (y - X @ w) / len(y)),
        *wrong_count_mistakes(),
        Wrong(
            "inner_factor_missing",
            INNER_MISSING,
            lambda X, y, w: np.full(X.shape[1], (X @ w - y).mean()),
            lambda X, y, w: (X @ w - y) / len(X),
        ),
        Wrong("residual_squared", STILL_SQUARED, lambda X, y, w: X.T @ (X @ w - y) ** 2 / len(X)),
        Wrong("absolute_error", SIGNS_LOST, lambda X, y, w: X.T @ abs(X @ w - y) / len(X)),
        Wrong("target_missing", TARGET_MISSING, lambda X, y, w: X.T @ X @ w / len(y)),
        Wrong(
            "summed_before_product",
            SUMMED_FIRST,
            lambda X, y, w: (X @ w - y).mean() * X.mean(axis=0),
        ),
        Wrong("last_example_only", LAST_ONLY, lambda X, y, w: (X @ w - y)[-1] * X[-1] / len(X)),
        Wrong("wrong_variable", WEIGHT_FOR_FEATURE, lambda X, y, w: (X @ w - y).mean() * w),
        Wrong(
            "other_weights_dropped",
            OTHERS_DROPPED,
            lambda X, y, w: ((X * w - y[:, None]) * X).mean(axis=0),
        ),
        Wrong(
            "inner_factor_missing",
            "That is the mean residual, which is the entry for the bias only. Each weight has an "
            "entry of its own, made with its own column of `X`.",
            lambda X, y, w: (X @ w - y).mean(),
        ),
        Wrong(
            "accumulator_not_reset",
            "Each entry includes all those before it. Start the total again from 0 for every "
            "weight.",
            lambda X, y, w: np.cumsum(X.T @ (X @ w - y)) / len(X),
        ),
        Wrong(
            "bias_missing",
            "The entry for the bias is left out. Every column of `X` takes part, the ones "
            "included.",
            lambda X, y, w: X[:, 1:].T @ (X @ w - y) / len(X),
            when=lambda got, case: (
                same(got, case.expected[1:]) or same(got, [0, *case.expected[1:]])
            ),
        ),
        Wrong(
            "averaged_to_scalar",
            "Your mean runs over the weights too, which leaves one number. The matrix product has "
            "already added up the examples: divide it by m, and keep all n entries.",
            lambda X, y, w: np.mean(X.T @ (X @ w - y)),
            when=lambda got, case: any(same(got, k * case.expected.mean()) for k in (1, case.m)),
        ),
        Wrong(
            "summed_wrong_axis",
            "You add over the features, which gives one number per example. The gradient adds over "
            "the examples, which gives one number per weight.",
            lambda X, y, w: (X.T * (X @ w - y)).sum(axis=0) / len(X),
        ),
        Wrong(
            "star_for_matmul",
            "Those are the separate terms, not yet added up over the examples. `*` multiplies "
            "entry by entry, while the matrix product `@` also adds.",
            lambda X, y, w: X.T * (X @ w - y) / len(X),
            when=lambda got, case: (
                got.shape == (case.n, case.m)
                and any(same(got.sum(axis=1) / k, case.expected) for k in (1, case.m))
            ),
        ),
        Wrong("column_minus_row", BROADCAST, lambda X, y, w: X.T @ (X @ w[:, None] - y) / len(y)),
        Wrong(
            "star_for_matmul",
            STAR_FOR_AT,
            lambda X, y, w: X.T @ (X * w - y) / len(y),
            error=r"shapes \(3,2\) \(3,\)|shapes \(3,\) \(3,2\)",
            line=r"\bX *\* *w\b|\bw *\* *X\b(?!\[)",
        ),
        Wrong(
            "missing_transpose",
            "The rows of `X` have n entries, so they cannot meet the m residuals. It is the "
            "columns that must: is the transpose missing?",
            lambda X, y, w: X @ (X @ w - y) / len(X),
            lambda X, y, w: np.dot(X, X @ w - y) / len(y),
            error=r"size 3 is different from 2\)|shapes \(3,2\) and \(3,\) not aligned",
            line=r"^(?!.*(@ *X\b(?! *@)|\.dot\(X\)|, *X\)|\.T\b))",
        ),
        Wrong(
            "brackets_missing",
            "`@` comes before `-`, so the targets are subtracted too late. Put the residuals in "
            "brackets, so that they are formed first.",
            lambda X, y, w: (X.T @ X @ w - y) / len(y),
            error=r"broadcast together with shapes \(2,\) \(3,\)",
            line=r"X\.T *@ *X *@ *w *- *y",
        ),
        M_UNDEFINED,
        undefined("r", UNDEFINED_NAME),
        Wrong(
            "row_for_column",
            ROW_FOR_COLUMN,
            lambda X, y, w: [np.mean((X @ w - y) * X[j]) for j in range(len(w))],
            error="broadcast|matmul: .*mismatch|not aligned",
            line=r"X\[j(, *:)?\](?!\[)|X\[:\]\[j\]",
        ),
        Common(
            "misaligned_product",
            lambda X, y, w: (w @ X - y) @ X / len(y),
            lambda X, y, w: (X @ w - y) @ X.T / len(X),
        ),
        Common("summed_to_scalar", lambda X, y, w: np.sum(X.T * (X @ w - y)) / len(X)),
        Common("extra_axis", lambda X, y, w: X.T @ (X @ w - y)[:, None] / len(X)),
        Common("size_typed_in", lambda X, y, w: X.T @ (X @ w - y) / 3),
    ],
)


def function_and_nudge(draw):
    w = draw.vector("n")
    f = Function("lambda w: np.sum(w**3) - 40 * w[0] * w[-1]")
    return f, w, draw.between(0.05, 0.5) * float(abs(w).max())


numerical_gradient = Exercise(
    examples=[(CUBIC, [2, 3], 0.5), (MIXED, [3, -2, 1], 0.1), (MIXED, np.array([3, -2, 1]), 0.1)],
    inputs=function_and_nudge,
    hints=(
        "How many times must you call `f` for one entry of the gradient, and with what?",
        "For weight j, make two arrays of floats that equal `w` except at j: one ε higher there, "
        "and one ε lower.",
        "Loop over j. In each round make two fresh float copies of `w`, and nudge entry j up in "
        "one and down in the other. Divide the difference of their `f` values by 2ε, and collect "
        "the results.",
    ),
    takeaway="You can now test the gradient of any function, with no calculus at all.",
    right=[
        lambda f, w, eps: [(f(w + e) - f(w - e)) / (2 * eps) for e in eps * np.eye(len(w))],
        """
        v = w.astype(float)
        g = np.zeros(len(w))
        for j in range(len(w)):
            v[j] += eps
            up = f(v)
            v[j] -= 2 * eps
            g[j] = (up - f(v)) / (2 * eps)
            v[j] += eps
        return g
        """,
        """
        v = w.astype(float)
        g = np.zeros(len(w))
        for j in range(len(w)):
            up, down = list(w), list(w)
            up[j] += eps
            down[j] -= eps
            g[j] = (f(up) - f(down)) / 2 / eps
        return g
        """,
    ],
    wrong=[
        Wrong(
            "integer_truncation",
            "Your code is right for floats, but here `w` holds integers. So do `w.copy()` and "
            "`np.zeros_like(w)`, and they cut off every fraction stored in them. Use floats for "
            "the nudged weights and for the result. `w.astype(float)` returns a copy, so give that "
            "a name.",
            """
            v = w.copy()
            g = np.zeros(len(w))
            for j in range(len(w)):
                v[j] += eps
                up = f(v)
                v[j] -= 2 * eps
                g[j] = (up - f(v)) / (2 * eps)
                v[j] += eps
            return g
            """,
            """
            v = w.astype(float)
            g = np.zeros_like(w)
            for j in range(len(w)):
                v[j] += eps
                up = f(v)
                v[j] -= 2 * eps
                g[j] = (up - f(v)) / (2 * eps)
                v[j] += eps
            return g
            """,
            when=lambda got, case: case.args[1].dtype.kind == "i",
        ),
        Wrong(
            "missing_half",
            "Your slopes are twice the right ones. The two points are 2ε apart, not ε.",
            lambda f, w, eps: [(f(w + e) - f(w - e)) / eps for e in eps * np.eye(len(w))],
        ),
        Wrong(
            "multiplied_by_eps",
            "Python reads `/ 2 * eps` as halving, then multiplying by `eps`. Put all of the "
            "denominator in brackets.",
            lambda f, w, eps: [(f(w + e) - f(w - e)) / 2 * eps for e in eps * np.eye(len(w))],
        ),
        Wrong(
            "not_divided",
            "A slope is rise over run. Divide the change in `f` by the whole run, which is 2ε.",
            lambda f, w, eps: [f(w + e) - f(w - e) for e in eps * np.eye(len(w))],
            lambda f, w, eps: [(f(w + e) - f(w - e)) / 2 for e in eps * np.eye(len(w))],
        ),
        Wrong(
            "reversed_difference",
            "The sign is reversed. Start from the value at w + ε, and subtract the one at w − ε.",
            lambda f, w, eps: [(f(w - e) - f(w + e)) / (2 * eps) for e in eps * np.eye(len(w))],
        ),
        Wrong(
            "one_sided",
            "That is a one-sided difference. A central difference nudges the weight both ways.",
            lambda f, w, eps: [(f(w + e) - f(w)) / eps for e in eps * np.eye(len(w))],
            lambda f, w, eps: [(f(w) - f(w - e)) / eps for e in eps * np.eye(len(w))],
        ),
        Wrong(
            "nudge_undone",
            "Your lower point is w itself, not w − ε. If you add ε and then take ε off the same "
            "array, you are only back where you began.",
            lambda f, w, eps: [(f(w + e) - f(w)) / (2 * eps) for e in eps * np.eye(len(w))],
        ),
        Wrong(
            "nudge_not_reset",
            "A nudge is still in place when you move on to the next weight. Start every round from "
            "the original weights, with only one of them nudged.",
            """
            v = w.astype(float)
            g = np.zeros(len(w))
            for j in range(len(w)):
                v[j] += eps
                up = f(v)
                v[j] -= 2 * eps
                g[j] = (up - f(v)) / (2 * eps)
            return g
            """,
            """
            e = np.zeros(len(w))
            g = np.zeros(len(w))
            for j in range(len(w)):
                e[j] = eps
                g[j] = (f(w + e) - f(w - e)) / (2 * eps)
            return g
            """,
        ),
        Wrong(
            "all_nudged_at_once",
            "You nudge all the weights at once: adding a number to an array adds it to every "
            "entry. Nudge one weight at a time, and hold the others still.",
            lambda f, w, eps: (f(w + eps) - f(w - eps)) / (2 * eps),
            """
            v = w.astype(float)
            g = np.zeros(len(w))
            for j in range(len(w)):
                g[j] = (f(w + eps) - f(w - eps)) / (2 * eps)
            return g
            """,
        ),
        Wrong(
            "eps_typed_in",
            "That is the true gradient, or what a tiny nudge would give. Nudge by the `eps` that "
            "you are given, even when it is large.",
            """
            eps = 1e-5
            v = w.astype(float)
            g = np.zeros(len(w))
            for j in range(len(w)):
                v[j] += eps
                up = f(v)
                v[j] -= 2 * eps
                g[j] = (up - f(v)) / (2 * eps)
                v[j] += eps
            return g
            """,
        ),
        Wrong(
            "all_zero",
            "Every slope is 0. Either the results are never stored, or `f` is given the same "
            "weights both times. `b = a` is only a second name for one array, so each point needs "
            "its own copy.",
            """
            v = w.astype(float)
            g = np.zeros(len(w))
            for j in range(len(w)):
                up = down = v
                up[j] += eps
                down[j] -= eps
                g[j] = (f(up) - f(down)) / (2 * eps)
            return g
            """,
        ),
        Wrong(
            "off_by_one",
            "Your loop skips the first weight. Python counts from 0.",
            """
            v = w.astype(float)
            g = np.zeros(len(w))
            for j in range(1, len(w)):
                v[j] += eps
                up = f(v)
                v[j] -= 2 * eps
                g[j] = (up - f(v)) / (2 * eps)
                v[j] += eps
            return g
            """,
        ),
        Wrong(
            "one_weight_passed",
            "`f` needs the whole array of weights, with one of them nudged. It was given a single "
            "number.",
            lambda f, w, eps: [(f(v + eps) - f(v - eps)) / (2 * eps) for v in w],
            error="invalid index to scalar|'(float|int)' object is not subscriptable",
            line=r"^(?!.*\)\[).*\bf\(",
        ),
        Common(
            "changed_input",
            """
            v = w
            g = np.zeros(len(w))
            for j in range(len(w)):
                v[j] += eps
                up = f(v)
                v[j] -= 2 * eps
                g[j] = (up - f(v)) / (2 * eps)
            return g
            """,
        ),
    ],
)
