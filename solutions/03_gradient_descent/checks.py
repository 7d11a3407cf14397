"""Lesson 03: the step, the loop around it, and when to stop."""

import numpy as np

from linreg_grader.authoring.exercise import Common, Exercise, Function, Line, Wrong, change, same
from linreg_grader.authoring.mistakes import (
    GAMMA_UNDEFINED,
    LAST_ONLY,
    LENGTH_OF_NUMBER,
    M_UNDEFINED,
    undefined,
)

SECTION_1 = Function("lambda w: 4 * w - 12")
ROUND = Function("lambda w: 2 * w - 2")
UNEVEN = Function("lambda w: w * [1, 2, 4] - 2")
GENTLE = Function("lambda w: w / 4 + 1")

UNDEFINED_NAME = (
    "That function is in an earlier lesson's notebook, and this one does not know it. Write its "
    "formula out here."
)
LEARNING_RATE_MISSING = "You subtract the whole derivative. Multiply it by `lr` first."
DIVIDED_BY_LEARNING_RATE = (
    "You divide by `lr`. A smaller learning rate should give a shorter step: multiply."
)
STEP_ASSIGNED = (
    "That is only the move. Start from the old `w`, and subtract `lr` times the derivative from it."
)
WEIGHTS_UNCHANGED = "`w` comes back as it was. Do you return the updated value, or the old one?"
WEIGHT_AVERAGED = (
    "The old weight is divided by m too. Only the derivative has the 1/m: check your brackets."
)
ASCENT = (
    "You move uphill, by the right amount. The step is subtracted, and the residual in a "
    "derivative is prediction minus target: one of those two signs is reversed."
)
MISSING_MEAN = "Your step is m times too long: did the derivative's 1/m get lost?"
DIVIDED_TWICE = (
    "Your step is m times too short. `np.mean` already divides by m: do you divide a second time?"
)
SIZE_TYPED_IN = "You divide by 3, which is right only for 3 examples. Read m from the arguments."
MISSING_HALF = "Your step is twice too long. The 2 from the square cancels the ½ in J."
EXTRA_HALF = (
    "Your step is half as long as it should be. J has a ½, but the 2 from the square cancels it in "
    "the derivative."
)
BRACKETS = (
    "`lr` multiplies the old weight too. It should multiply only the derivative: check your "
    "brackets."
)
TWO_WEIGHTS = "Only the first two weights move. There may be any number of them."


downhill_direction = Exercise(
    examples=[([4, -3, 0],), ([-0.25, 0.005, 12, 0, -7],), ([-2, -0.5],)],
    inputs=lambda draw: (draw.vector("n"),),
    hints=(
        "The derivative is +4. If that weight rises a little, what happens to the loss?",
        "Only the sign of each entry matters, and the weight goes the opposite way.",
        "Look up `np.sign`, or loop over the entries with three cases: positive, negative and "
        "zero. Reverse each sign.",
    ),
    takeaway="The gradient points uphill, so every weight moves against it.",
    right=[
        lambda grad: np.sign(-grad),
        lambda grad: [1 if g < 0 else -1 if g > 0 else 0 for g in grad],
        lambda grad: (grad < 0).astype(int) - (grad > 0),
        lambda grad: np.where(grad == 0, 0, -grad / abs(grad)),
    ],
    wrong=[
        Wrong(
            "ascent",
            "Those directions lead uphill. A positive derivative means that raising the weight "
            "raises the loss, so that weight should go down.",
            lambda grad: np.sign(grad),
            lambda grad: np.where(grad > 0, 1, -1),
            when=lambda got, case: same(got * (case.args[0] != 0), -case.expected),
        ),
        Wrong(
            "size_kept",
            "The directions are right, but they still carry the derivatives' sizes. Return only 1, "
            "−1 or 0 for each weight.",
            lambda grad: -grad,
            lambda grad: -grad / np.linalg.norm(grad),
            when=lambda got, case: same(np.sign(got), case.expected),
        ),
        Wrong(
            "gradient_returned",
            "That is the gradient itself. Return 1, −1 or 0 for each entry, against its sign.",
            lambda grad: grad,
        ),
        Wrong(
            "zero_divided",
            "A derivative of 0 gives `nan`, since 0/0 has no value. That weight should get 0.",
            lambda grad: -grad / abs(grad),
            when=lambda got, case: np.isnan(got).any() and same(np.nan_to_num(got), case.expected),
        ),
        Wrong(
            "zero_moves",
            "A weight whose derivative is 0 should stay, but yours moves. There are three cases.",
            lambda grad: np.where(grad > 0, -1, 1),
            lambda grad: [1 if g < 0 else -1 for g in grad],
            when=lambda got, case: same(got * (case.args[0] != 0), case.expected),
        ),
        Wrong(
            "never_down",
            "The weights that should go down get 0 or `False`, which means stay. They need −1.",
            lambda grad: grad < 0,
        ),
        Wrong(
            "never_up",
            "The weights that should go up get 0, which means stay. A negative derivative needs 1.",
            lambda grad: np.where(grad > 0, -1, 0),
        ),
        Wrong(
            "small_taken_for_zero",
            "A small derivative counts as 0 in your result. However small it is, its sign still "
            "gives a direction.",
            lambda grad: -np.sign(grad.astype(int)),
            lambda grad: -np.sign(np.round(grad)),
            when=lambda got, case: same(got, case.expected * (abs(case.args[0]) >= 1)),
        ),
        Wrong(
            "masks_in_sequence",
            "Every weight that moves goes the same way. If you overwrite the entries in two "
            "passes, the second sees what the first wrote. Test `grad` itself both times.",
            """
            d = grad.copy()
            d[d > 0] = -1
            d[d < 0] = 1
            return d
            """,
            when=lambda got, case: any(same(s * got, abs(case.expected)) for s in (1, -1)),
        ),
        Wrong(
            "zeros_left_out",
            "The weights that should stay are left out. Each still needs its entry, which is 0.",
            lambda grad: [-1 if g > 0 else 1 for g in grad if g != 0],
        ),
        Wrong(
            "one_direction_for_all",
            "You return one direction, but each weight needs its own. If you use a loop, collect "
            "the directions in a list, and `return` only after the loop has ended.",
            lambda grad: -np.sign(grad.sum()),
            """
            for g in grad:
                if g > 0:
                    return -1
                elif g < 0:
                    return 1
                else:
                    return 0
            """,
            when=lambda got, case: got.shape == (),
        ),
        Wrong(
            "array_in_if",
            "`if` can test one number, and `grad` holds several. Test each entry in a loop, or use "
            "a NumPy function that works entry by entry.",
            """
            if grad > 0:
                return -1
            return 1
            """,
            error="truth value of an array",
            code=r"\b(if|while)\b",
        ),
        Common(
            "return_in_loop",
            """
            for g in grad:
                return -np.sign(g)
            """,
        ),
    ],
)


weight_update = Exercise(
    examples=[
        (2.0, [1, 2, 4], [3, 1, 6], 0.1),
        (-0.5, [2, -1, 0.5, 3, 1], [1, 4, -2, 0.5, 2], 0.3),
    ],
    inputs=lambda draw: (
        draw.number(),
        draw.vector("m"),
        draw.vector("m"),
        draw.between(0.01, 0.5),
    ),
    line=Line(
        r"w_{\text{new}}",
        ("w", ("x^{(1)}", "x^{(2)}", "x^{(3)}"), ("y^{(1)}", "y^{(2)}", "y^{(3)}"), r"\gamma"),
    ),
    hints=(
        "There are two parts: find the derivative at `w`, then take the step.",
        "The derivative is a mean over the examples. Each contributes its residual times its "
        "feature.",
        "Form the predictions, and subtract the targets. Multiply by the features, and take the "
        "mean. Scale that by the learning rate, and take it away from the old weight.",
    ),
    takeaway="That is the update rule: a derivative, a learning rate and a minus sign.",
    right=[
        lambda w, x, y, lr: w - lr / len(x) * np.dot(w * x - y, x),
        """
        total = 0
        for a, b in zip(x, y):
            total += (b - w * a) * a
        return w + lr * total / len(y)
        """,
        """
        w -= lr * (w * np.mean(x**2) - np.mean(x * y))
        return w
        """,
    ],
    wrong=[
        GAMMA_UNDEFINED,
        Wrong(
            "learning_rate_missing",
            LEARNING_RATE_MISSING,
            lambda w, x, y, lr: w - np.mean((w * x - y) * x),
        ),
        Wrong(
            "divided_by_learning_rate",
            DIVIDED_BY_LEARNING_RATE,
            lambda w, x, y, lr: w - np.mean((w * x - y) * x) / lr,
        ),
        Wrong(
            "step_assigned",
            STEP_ASSIGNED,
            lambda w, x, y, lr: -lr * np.mean((w * x - y) * x),
            lambda w, x, y, lr: lr * np.mean((w * x - y) * x),
        ),
        Wrong("weights_unchanged", WEIGHTS_UNCHANGED, lambda w, x, y, lr: w),
        M_UNDEFINED,
        Wrong(
            "weight_averaged",
            WEIGHT_AVERAGED,
            lambda w, x, y, lr: (w - lr * np.sum((w * x - y) * x)) / len(x),
        ),
        Wrong(
            "ascent",
            ASCENT,
            lambda w, x, y, lr: w + lr * np.mean((w * x - y) * x),
            lambda w, x, y, lr: w - lr * np.mean((y - w * x) * x),
        ),
        Wrong("missing_mean", MISSING_MEAN, lambda w, x, y, lr: w - lr * np.sum((w * x - y) * x)),
        Wrong(
            "divided_twice",
            DIVIDED_TWICE,
            lambda w, x, y, lr: w - lr * np.mean((w * x - y) * x) / len(x),
        ),
        Wrong("size_typed_in", SIZE_TYPED_IN, lambda w, x, y, lr: w - lr * (w * x - y) @ x / 3),
        Wrong(
            "missing_half", MISSING_HALF, lambda w, x, y, lr: w - 2 * lr * np.mean((w * x - y) * x)
        ),
        Wrong("extra_half", EXTRA_HALF, lambda w, x, y, lr: w - lr * np.mean((w * x - y) * x) / 2),
        Wrong(
            "inner_factor_missing",
            "The chain rule's inner factor is missing. Multiply each residual by its example's x "
            "before taking the mean.",
            lambda w, x, y, lr: w - lr * np.mean(w * x - y),
        ),
        Wrong(
            "wrong_inner_factor",
            "You multiply the residuals by w. The inner derivative of wx − y with respect to w is "
            "x.",
            lambda w, x, y, lr: w - lr * np.mean((w * x - y) * w),
        ),
        Wrong(
            "residual_squared",
            "The residuals are still squared. Differentiating took the square away.",
            lambda w, x, y, lr: w - lr * np.mean((w * x - y) ** 2 * x),
        ),
        Wrong(
            "loss_for_derivative",
            "You subtract a multiple of the loss. The step uses the loss's derivative.",
            lambda w, x, y, lr: w - lr * np.mean((w * x - y) ** 2) / 2,
        ),
        Wrong(
            "derivative_returned",
            "That is the derivative. Now use it to take the step, and return the new weight.",
            lambda w, x, y, lr: np.mean((w * x - y) * x),
        ),
        Wrong(
            "feature_missing",
            "The weight meets x only once in your line. It should twice: in the prediction wx, and "
            "again when x multiplies the whole residual, in brackets.",
            lambda w, x, y, lr: w - lr * np.mean((w - y) * x),
            lambda w, x, y, lr: w - lr * np.mean(w * x - y * x),
        ),
        Wrong(
            "target_missing",
            "The targets are missing from your step. A residual is the prediction minus the target "
            "y.",
            lambda w, x, y, lr: w - lr * np.mean(w * x * x),
        ),
        Wrong(
            "mean_before_product",
            "You average the residuals and the features separately. Multiply each residual by its "
            "own x first, then take the mean.",
            lambda w, x, y, lr: w - lr * np.mean(w * x - y) * np.mean(x),
        ),
        Wrong("weight_scaled", BRACKETS, lambda w, x, y, lr: lr * (w - np.mean((w * x - y) * x))),
        Wrong(
            "last_example_only",
            LAST_ONLY,
            lambda w, x, y, lr: w - lr * (w * x[-1] - y[-1]) * x[-1] / len(x),
        ),
        Wrong(
            "missing_sum",
            "You return one weight for each example. The mean must enclose the whole product of "
            "residual and feature, so that the derivative is one number.",
            lambda w, x, y, lr: w - lr * (w * x - y) * x,
            lambda w, x, y, lr: w - lr * np.mean(w * x - y) * x,
            when=lambda got, case: got.shape == (case.m,),
        ),
        LENGTH_OF_NUMBER,
        undefined("slope_derivative partial_derivative gradient predict residuals", UNDEFINED_NAME),
    ],
)


step = Exercise(
    examples=[
        ([1, 5, -2], [4, -10, 30], 0.1),
        ([0.5, 2, -1, 3], [-2, 0.4, 0, 6], 0.25),
        (np.array([3, 0]), [1, -5], 0.5),
    ],
    inputs=lambda draw: (draw.vector("n"), draw.vector("n"), draw.between(0.01, 0.5)),
    hints=(
        "With w = 1, a derivative of 4 and a learning rate of 0.1, where should the weight end up?",
        "NumPy does the same arithmetic on every entry at once. `a - b` makes a new array, while "
        "`a -= b` changes `a`.",
        "Scale the gradient by the learning rate. Take the result away from the weights, and "
        "return the new array.",
    ),
    takeaway="One line moves every weight, each by its own derivative.",
    right=[
        lambda w, grad, lr: np.subtract(w, lr * grad),
        lambda w, grad, lr: [a - lr * g for a, g in zip(w, grad)],
        """
        new = w.astype(float)
        new -= lr * grad
        return new
        """,
    ],
    wrong=[
        Wrong(
            "size_typed_in",
            TWO_WEIGHTS,
            lambda w, grad, lr: [w[0] - lr * grad[0], w[1] - lr * grad[1]],
            lambda w, grad, lr: [w[0] - lr * grad[0], w[1] - lr * grad[1], *w[2:]],
        ),
        Wrong(
            "ascent",
            "You add the step, which leads uphill. The gradient points up the slope, so subtract.",
            lambda w, grad, lr: w + lr * grad,
        ),
        GAMMA_UNDEFINED,
        Wrong("learning_rate_missing", LEARNING_RATE_MISSING, lambda w, grad, lr: w - grad),
        Wrong(
            "divided_by_learning_rate", DIVIDED_BY_LEARNING_RATE, lambda w, grad, lr: w - grad / lr
        ),
        Wrong("step_assigned", STEP_ASSIGNED, lambda w, grad, lr: -lr * grad),
        Wrong(
            "weights_unchanged",
            WEIGHTS_UNCHANGED,
            """
            w - lr * grad
            return w
            """,
        ),
        Wrong(
            "divided_twice",
            "You divide the step by the number of weights. `grad` is the finished gradient, with "
            "its 1/m already inside.",
            lambda w, grad, lr: w - lr * grad / len(w),
        ),
        Wrong("weight_scaled", BRACKETS, lambda w, grad, lr: lr * (w - grad)),
        Wrong(
            "sign_only",
            "Every weight moves by exactly `lr`. Keep the size of each derivative as well as its "
            "sign.",
            lambda w, grad, lr: w - lr * np.sign(grad),
        ),
        Wrong(
            "gradient_normalised",
            "You scale the gradient to length 1. Use it as it is, so that the steps shrink near "
            "the minimum.",
            lambda w, grad, lr: w - lr * grad / np.linalg.norm(grad),
        ),
        Wrong(
            "same_move_for_all",
            "Every weight moves by the same amount. Each should move by `lr` times its own entry "
            "of `grad`.",
            lambda w, grad, lr: w - lr * grad.sum(),
            lambda w, grad, lr: w - lr * grad.mean(),
            when=lambda got, case: (
                got.shape == case.expected.shape and np.ptp(got - case.args[0]) < 1e-09
            ),
        ),
        Wrong(
            "step_times_weight",
            "Your step is also multiplied by the weights. It is only `lr` times the gradient.",
            lambda w, grad, lr: w - lr * grad * w,
        ),
        Wrong(
            "updated_in_place",
            "`-=` writes into an existing array. One that holds integers has no room for "
            "fractions, and the caller's `w` must stay as it is anyway. Build a new array instead.",
            """
            w -= lr * grad
            return w
            """,
            """
            new = w.copy()
            new -= lr * grad
            return new
            """,
            error="Cannot cast ufunc",
            line="-=",
        ),
        Wrong(
            "array_called",
            "`grad` is the gradient itself, an array that has already been worked out at `w`. Use "
            "it as it is, with no brackets after it.",
            lambda w, grad, lr: w - lr * grad(w),
            error="object is not callable",
            line=r"\bgrad *\(",
        ),
        Common("reversed_sign", lambda w, grad, lr: lr * grad - w),
        Common(
            "changed_input",
            """
            for j in range(len(w)):
                w[j] -= lr * grad[j]
            return w
            """,
        ),
        Common(
            "integer_truncation",
            """
            new = w.copy()
            for j in range(len(w)):
                new[j] -= lr * grad[j]
            return new
            """,
        ),
    ],
)


simultaneous_step = Exercise(
    examples=[
        ([[1, 2], [1, 0], [1, 4]], [2, 3, 4], [1, 2], 0.1),
        (
            [[1, 2, -1], [1, 0.5, 3], [1, -2, 2], [1, 4, 0], [1, 1, 1.5]],
            [-3, 3.5, 6.5, -5, 0.5],
            [0.5, -1, 2],
            0.2,
        ),
    ],
    inputs=lambda draw: (
        draw.design(),
        draw.vector("m"),
        draw.vector("n"),
        draw.between(0.01, 0.5),
    ),
    floats=True,
    hints=(
        "Follow the loop by hand for two weights. When j is 1, what is in `new_w`?",
        "All n partial derivatives belong to one point: the weights from before the step.",
        "Compute the residuals once, from the old weights, before any weight moves. Use those same "
        "residuals for every j.",
    ),
    takeaway="First measure every slope, then move every weight.",
    right=[
        lambda X, y, w, lr: w - lr * X.T @ (X @ w - y) / len(y),
        """
        new = w.copy()
        for j in range(len(w)):
            r = X @ w - y
            new[j] -= lr * (r @ X[:, j]) / len(y)
        return new
        """,
        lambda X, y, w, lr: [w[j] - lr * np.mean((X @ w - y) * X[:, j]) for j in range(len(w))],
        lambda X, y, w, lr: w + lr * np.einsum("i,ij->j", y - X @ w, X) / len(X),
    ],
    wrong=[
        Wrong(
            "size_typed_in",
            TWO_WEIGHTS,
            change("range(n)", "range(2)"),
            lambda X, y, w, lr: (w - lr * X.T @ (X @ w - y) / len(y))[:2],
        ),
        Wrong(
            "updated_one_at_a_time",
            "`w[1]` is moved with residuals from a `w[0]` that has already moved. Every "
            "partial derivative must be taken at the old `w`, and there may be more than two.",
            """
            new_w = w.copy()
            for j in (0, 1):
                new_w[j] -= lr * (X @ new_w - y) @ X[:, j] / len(y)
            return new_w
            """,
        ),
        Wrong(
            "updated_one_at_a_time",
            "`w[0]` is right, but the later weights are not. Their residuals are computed from "
            "weights that have already moved. Every partial derivative must be taken at the old "
            "`w`.",
            """
            new = w.copy()
            for j in range(len(w)):
                r = X @ new - y
                new[j] -= lr * (r @ X[:, j]) / len(y)
            return new
            """,
        ),
        Wrong(
            "updated_one_at_a_time",
            "Going through the weights backwards only moves the bug: some residuals still come "
            "from weights that have already moved. Every partial derivative must be taken at the "
            "old `w`.",
            """
            new = w.copy()
            for j in range(len(w) - 1, -1, -1):
                r = X @ new - y
                new[j] -= lr * (r @ X[:, j]) / len(y)
            return new
            """,
        ),
        GAMMA_UNDEFINED,
        Wrong(
            "learning_rate_missing",
            LEARNING_RATE_MISSING,
            lambda X, y, w, lr: w - X.T @ (X @ w - y) / len(y),
        ),
        Wrong(
            "divided_by_learning_rate",
            DIVIDED_BY_LEARNING_RATE,
            lambda X, y, w, lr: w - X.T @ (X @ w - y) / len(y) / lr,
        ),
        Wrong("step_assigned", STEP_ASSIGNED, lambda X, y, w, lr: -lr * X.T @ (X @ w - y) / len(y)),
        Wrong(
            "weights_unchanged",
            WEIGHTS_UNCHANGED,
            """
            new = w.copy()
            for j in range(len(w)):
                r = X @ new - y
                new[j] -= lr * (r @ X[:, j]) / len(y)
            return w
            """,
        ),
        M_UNDEFINED,
        Wrong(
            "weight_averaged",
            WEIGHT_AVERAGED,
            lambda X, y, w, lr: (w - lr * X.T @ (X @ w - y)) / len(y),
        ),
        Wrong(
            "ascent",
            ASCENT,
            lambda X, y, w, lr: w + lr * X.T @ (X @ w - y) / len(y),
            """
            new = w.copy()
            for j in range(len(w)):
                r = y - X @ w
                new[j] -= lr * (r @ X[:, j]) / len(y)
            return new
            """,
        ),
        Wrong("missing_mean", MISSING_MEAN, lambda X, y, w, lr: w - lr * X.T @ (X @ w - y)),
        Wrong(
            "divided_twice",
            DIVIDED_TWICE,
            lambda X, y, w, lr: w - lr * X.T @ (X @ w - y) / len(y) ** 2,
        ),
        Wrong("size_typed_in", SIZE_TYPED_IN, lambda X, y, w, lr: w - lr * X.T @ (X @ w - y) / 3),
        Wrong(
            "missing_half",
            MISSING_HALF,
            lambda X, y, w, lr: w - 2 * lr * X.T @ (X @ w - y) / len(y),
        ),
        Wrong(
            "extra_half", EXTRA_HALF, lambda X, y, w, lr: w - lr * X.T @ (X @ w - y) / (2 * len(y))
        ),
        Wrong(
            "divided_by_n",
            "You divide by n, the number of weights. The mean is over the m examples, which are "
            "the rows of `X`.",
            lambda X, y, w, lr: w - lr * X.T @ (X @ w - y) / len(w),
        ),
        Wrong(
            "inner_factor_missing",
            "Every weight moves by the mean residual. The derivative for weight j multiplies each "
            "residual by column j of `X`.",
            lambda X, y, w, lr: w - lr * np.mean(X @ w - y),
        ),
        Wrong(
            "last_weight_only",
            "Only the last weight moves. Is the update outside the loop, or is the copy made "
            "afresh inside it?",
            """
            for j in range(len(w)):
                new = w.copy()
                new[j] -= lr * (X @ w - y) @ X[:, j] / len(y)
            return new
            """,
        ),
        Wrong(
            "off_by_one",
            "The bias does not move. It is a weight like the others, so start at j = 0.",
            """
            new = w.copy()
            for j in range(1, len(w)):
                r = X @ w - y
                new[j] -= lr * (r @ X[:, j]) / len(y)
            return new
            """,
        ),
        Wrong(
            "gradient_returned",
            "That is the gradient. Use it to take the step, and return the new weights.",
            lambda X, y, w, lr: X.T @ (X @ w - y) / len(y),
        ),
        undefined("slope_derivative partial_derivative gradient predict residuals", UNDEFINED_NAME),
        Wrong(
            "row_for_column",
            "`X[j]` is row j, which is one example. Feature j of every example is a column: `X[:, "
            "j]`.",
            """
            m, n = X.shape
            new_w = w.copy()
            for j in range(n):
                r = X @ w - y
                new_w[j] = w[j] - lr * (r @ X[j]) / m
            return new_w
            """,
            error="broadcast|matmul: .*mismatch|not aligned",
            line=r"X\[j(, *:)?\](?!\[)|X\[:\]\[j\]",
        ),
        Common(
            "changed_input",
            """
            new = w
            for j in range(len(w)):
                r = X @ new - y
                new[j] -= lr * (r @ X[:, j]) / len(y)
            return new
            """,
        ),
        Common("misaligned_product", lambda X, y, w, lr: w - lr * X @ (X @ w - y) / len(y)),
    ],
)


def bowl_and_start(draw):
    grad_fn = Function(f"lambda w: {draw.between(1, 2)} * w + {draw.number()}")
    return grad_fn, draw.vector("n"), draw.between(0.1, 0.4), draw.steps


gradient_descent = Exercise(
    examples=[
        (ROUND, [9, -3], 0.25, 3),
        (UNEVEN, [4, -1, 2.5], 0.1, 4),
        (SECTION_1, np.array([1]), 0.125, 3),
    ],
    inputs=bowl_and_start,
    hints=(
        "Three steps visit four places. Which of them is known before the loop begins?",
        "Keep the current weights in one variable and the path in a list. The gradient must be "
        "computed afresh in every round.",
        "Start a list with the starting weights. Repeat `steps` times: call `grad_fn` on the "
        "current weights, make the new weights as a new array, and add them to the list. Turn the "
        "list into an array.",
    ),
    takeaway="This loop can descend any loss whose gradient you can compute.",
    right=[
        """
        path = np.zeros((steps + 1, len(w0)))
        path[0] = w0
        for k in range(steps):
            path[k + 1] = path[k] - lr * grad_fn(path[k])
        return path
        """,
        """
        w = w0.astype(float)
        path = [w.copy()]
        for _ in range(steps):
            w -= lr * grad_fn(w)
            path.append(w.copy())
        return np.array(path)
        """,
        """
        w = list(w0)
        path = [w]
        for _ in range(steps):
            w = [a - lr * g for a, g in zip(w, grad_fn(w))]
            path.append(w)
        return path
        """,
        """
        if steps == 0:
            return [w0]
        rest = gradient_descent(grad_fn, w0 - lr * grad_fn(w0), lr, steps - 1)
        return [w0, *rest]
        """,
    ],
    wrong=[
        Wrong(
            "off_by_one",
            "The last row is still zeros. The loop must fill rows 1 to `steps`, that one included.",
            """
            w = w0
            path = np.zeros((steps + 1, len(w0)))
            path[0] = w
            for k in range(1, steps):
                w = w - lr * grad_fn(w)
                path[k] = w
            return np.array(path)
            """,
        ),
        Wrong(
            "last_weights_only",
            "Those are the final weights alone. Return the whole path: one row for the start, and "
            "one for each step.",
            change("return np.array(path)", "return w"),
        ),
        Wrong(
            "start_missing",
            "The first row should be `w0`, and it is missing. Store the start before the loop.",
            change("path = [w]", "path = []"),
        ),
        Wrong(
            "off_by_one",
            "The last row is missing. `steps` steps visit `steps + 1` places: take every step, and "
            "store the weights that the last one reaches.",
            change("for _ in range(steps):", "for _ in range(steps - 1):"),
            """
            w = w0
            path = []
            for _ in range(steps):
                path.append(w)
                w = w - lr * grad_fn(w)
            return np.array(path)
            """,
        ),
        Wrong(
            "off_by_one",
            "You take one step too many. The start is a row of the path, but it is not a step.",
            change("for _ in range(steps):", "for _ in range(steps + 1):"),
        ),
        Wrong(
            "start_missing",
            "The number of rows is right, but they begin after the first step. Store `w0` first, "
            "then take only `steps` steps.",
            """
            w = w0
            path = []
            for _ in range(steps + 1):
                w = w - lr * grad_fn(w)
                path.append(w)
            return np.array(path)
            """,
        ),
        Wrong(
            "start_missing",
            "The first row is still zeros. It should hold `w0`.",
            """
            w = w0
            path = np.zeros((steps + 1, len(w0)))
            for k in range(steps):
                w = w - lr * grad_fn(w)
                path[k + 1] = w
            return np.array(path)
            """,
        ),
        Wrong(
            "stored_before_step",
            "`w0` appears twice, and the last weights are missing. Inside the loop, take the step "
            "first and store the result afterwards.",
            """
            w = w0
            path = [w]
            for _ in range(steps):
                path.append(w)
                w = w - lr * grad_fn(w)
            return np.array(path)
            """,
        ),
        Wrong(
            "rows_all_same",
            "`-=` changes an array in place. The rows that you stored are that same array, so they "
            "all end up as the last weights. Nor can it put fractions into an array of integers. "
            "Make a new array at each step.",
            """
            w = w0.astype(float)
            path = [w]
            for _ in range(steps):
                w -= lr * grad_fn(w)
                path.append(w)
            return np.array(path)
            """,
            change("w = w - lr * grad_fn(w)", "w -= lr * grad_fn(w)"),
            """
            w = w0.astype(float)
            path = [w0]
            for _ in range(steps):
                w -= lr * grad_fn(w)
                path.append(w)
            return np.array(path)
            """,
            """
            w = w0.copy()
            path = [w0]
            for _ in range(steps):
                w -= lr * grad_fn(w)
                path.append(w)
            return np.array(path)
            """,
        ),
        Wrong(
            "gradient_at_start_only",
            "Every step is the same as the first, so the gradient is only ever taken at `w0`. "
            "Compute it again inside the loop, at the current weights.",
            change("w = w - lr * grad_fn(w)", "w = w - lr * grad_fn(w0)"),
        ),
        Wrong(
            "restarts_each_step",
            "Every step sets off from `w0` again. Each should start where the one before ended.",
            change("w = w - lr * grad_fn(w)", "w = w0 - lr * grad_fn(w0)"),
            change("w = w - lr * grad_fn(w)", "w = w0 - lr * grad_fn(w)"),
        ),
        Wrong(
            "weights_unchanged",
            "The weights never move. Do you assign the result of each step to the name that you "
            "store?",
            change("w = w - lr * grad_fn(w)", "new = w - lr * grad_fn(w)"),
        ),
        Wrong(
            "ascent",
            "You add each step, so the path climbs. Subtract it.",
            change("w = w - lr * grad_fn(w)", "w = w + lr * grad_fn(w)"),
        ),
        Wrong(
            "learning_rate_missing",
            "You subtract the whole gradient. Multiply it by `lr` first.",
            change("w = w - lr * grad_fn(w)", "w = w - grad_fn(w)"),
        ),
        Wrong(
            "step_assigned",
            "The weights are replaced by the move. Subtract `lr` times the gradient from the old "
            "weights.",
            change("w = w - lr * grad_fn(w)", "w = -lr * grad_fn(w)"),
        ),
        Wrong(
            "start_ignored",
            "The path starts at zero. It should start at `w0`.",
            """
            w = np.zeros(len(w0))
            path = [w]
            for _ in range(steps):
                w = w - lr * grad_fn(w)
                path.append(w)
            return path
            """,
        ),
        Wrong(
            "flattened",
            "The values are right, but they form one long row. `np.append` flattens unless it is "
            "given an `axis`. Collect the rows in a list instead.",
            change("path.append(w)", "path = np.append(path, w)"),
        ),
        Wrong(
            "integer_truncation",
            "When `w0` holds integers, so does an array made from it, and the fractions are cut "
            "off. Keep the path in floats.",
            """
            path = np.tile(w0, (steps + 1, 1))
            for k in range(steps):
                path[k + 1] = path[k] - lr * grad_fn(path[k])
            return path
            """,
        ),
        Wrong(
            "not_called",
            "`grad_fn` is a function, not a gradient. Call it on the current weights to get one.",
            change("w = w - lr * grad_fn(w)", "w = w - lr * grad_fn"),
            error="unsupported operand.*'(Function|function)'",
            code=r"grad_fn\b(?!\()",
        ),
        Wrong(
            "stored_after_loop",
            "Only the start and the end are stored. Store the weights inside the loop, after every "
            "step.",
            """
            w = w0
            path = [w]
            for _ in range(steps):
                w = w - lr * grad_fn(w)
            path.append(w)
            return np.array(path)
            """,
        ),
        GAMMA_UNDEFINED,
        Common(
            "return_in_loop",
            """
            path = [w0]
            for k in range(steps):
                path.append(path[k] - lr * grad_fn(path[k]))
                return path
            """,
        ),
        Common("transposed", change("return np.array(path)", "return np.array(path).T")),
        Common(
            "changed_input",
            """
            w = w0
            path = [w]
            for _ in range(steps):
                w[:] = w - lr * grad_fn(w)
                path.append(w.copy())
            return np.array(path)
            """,
        ),
        Common(
            "integer_array",
            """
            w = w0.copy()
            path = [w0]
            for _ in range(steps):
                w -= lr * grad_fn(w)
                path.append(w.copy())
            return np.array(path)
            """,
        ),
        Common("append_assigned", change("path.append(w)", "path = path.append(w)")),
        Common("append_to_array", change("path = [w]", "path = np.array([w])")),
    ],
)


def enough_and_too_few_steps(draw):
    """Each step leaves a share of the gradient, and `tol` lies midway between two steps."""
    w0, bend, share = draw.vector("n"), draw.between(2, 4), 0.99 if draw.steps > 100 else 0.8
    tol = float(bend * np.linalg.norm(w0) * share ** (draw.steps - 0.5))
    start = Function(f"lambda w: {bend} * w"), w0, (1 - share) / bend, tol
    return [(*start, draw.steps + 3), (*start, min(draw.steps // 2, 12))]


steps_until_converged = Exercise(
    examples=[
        (ROUND, [4, -3], 0.25, 1.0, 20),
        (GENTLE, [4, -12, 0], 0.2, 0.1, 100),
        (ROUND, [1.1, 1], 0.25, 0.5, 20),
        (GENTLE, [4, -12, 0], 0.2, 0.1, 5),
        (ROUND, [9, -3], 0.25, 3.5, 20),
    ],
    inputs=enough_and_too_few_steps,
    floats=True,
    hints=(
        "There are two ways for the loop to end. What should each of them return?",
        "It is the loop of `gradient_descent`, with a test before the step and a count in place of "
        "the path.",
        "Loop as often as the limit allows. In each round, compute the gradient. If it is short "
        "enough, return the number of steps so far, and otherwise take a step. After the loop, "
        "return the limit.",
    ),
    takeaway="A result of `max_steps` is a warning: descent may not have converged.",
    right=[
        change("return max_steps", "return max_steps"),
        """
        w, k = w0.copy(), 0
        while k < max_steps and np.linalg.norm(grad_fn(w)) >= tol:
            w -= lr * grad_fn(w)
            k += 1
        return k
        """,
        """
        w = w0
        for taken in range(max_steps + 1):
            grad = grad_fn(w)
            if grad @ grad <= tol**2:
                return taken
            w = w - lr * grad
        return max_steps
        """,
    ],
    wrong=[
        Wrong(
            "or_for_and",
            "Your loop goes on until both reasons to stop hold, but either is enough. Keep going "
            "only while the gradient is long `and` there are steps left.",
            """
            w = w0
            k = 0
            while np.linalg.norm(grad_fn(w)) >= tol or k < max_steps:
                w = w - lr * grad_fn(w)
                k += 1
            return k
            """,
        ),
        Wrong(
            "len_for_length",
            "`len` counts the gradient's entries. Compare `tol` with the gradient's length, which "
            "is the square root of its sum of squares.",
            change("if np.linalg.norm(grad) < tol:", "if len(grad) < tol:"),
        ),
        Wrong(
            "never_stops_early",
            "You test the length of the weights, which need not be small at the minimum. Test the "
            "length of the gradient.",
            change("if np.linalg.norm(grad) < tol:", "if np.linalg.norm(w) < tol:"),
        ),
        Wrong(
            "limit_ignored",
            "You go on past `max_steps`. Stop there, even if the gradient is still too long.",
            """
            w, k = w0, 0
            while np.linalg.norm(grad_fn(w)) >= tol:
                w, k = w - lr * grad_fn(w), k + 1
            return k
            """,
        ),
        Wrong(
            "off_by_one",
            "When the steps run out, your count is off by one. It should then be exactly "
            "`max_steps`.",
            change("return max_steps", "return taken"),
            """
            w = w0
            for taken in range(max_steps + 1):
                grad = grad_fn(w)
                if np.linalg.norm(grad) < tol:
                    return taken
                w = w - lr * grad
            return taken + 1
            """,
        ),
        Wrong(
            "limit_not_returned",
            "When the steps run out, return `max_steps`: that is how many were taken.",
            change("return max_steps", "return -1"),
        ),
        Wrong(
            "off_by_one",
            "Your count is one too high. Count the steps taken, not the gradients looked at: a "
            "start that is good enough takes 0.",
            change("return taken", "return taken + 1"),
        ),
        Wrong(
            "tested_after_step",
            "You always take one step, even when `w0` is good enough already. Look at the gradient "
            "before each step.",
            """
            w = w0
            for taken in range(max_steps):
                grad = grad_fn(w := w - lr * grad_fn(w))
                if np.linalg.norm(grad) < tol:
                    return taken + 1
                pass
            return max_steps
            """,
        ),
        Wrong(
            "off_by_one",
            "Your count is one too low, and the start is never tested. Look at the gradient before "
            "each step, and count every step that you take.",
            """
            w = w0
            for taken in range(max_steps):
                grad = grad_fn(w := w - lr * grad_fn(w))
                if np.linalg.norm(grad) < tol:
                    return taken
                pass
            return max_steps
            """,
        ),
        Wrong(
            "never_converges",
            "Your loop always runs to the limit. Print the gradient in each round. If it stays the "
            "same, it is not taken at the new weights. If it grows, the step has the wrong sign.",
            change("grad = grad_fn(w)", "grad = grad_fn(w0)"),
            change("w = w - lr * grad", "w = w + lr * grad"),
            change("w = w - lr * grad", "new = w - lr * grad"),
        ),
        Wrong(
            "never_stops_early",
            "You always return `max_steps`, even from a start that is good enough. Leave the loop "
            "as soon as the gradient's length is below `tol`, and return the count so far.",
            change("return taken", "return max_steps"),
            """
            w = w0
            for taken in range(max_steps):
                w = w - lr * grad_fn(w)
            return taken + 1
            """,
        ),
        Wrong(
            "comparison_reversed",
            "You stop while the gradient is long. Stop once it is shorter than `tol`.",
            change("if np.linalg.norm(grad) < tol:", "if np.linalg.norm(grad) > tol:"),
        ),
        Wrong(
            "norm_squared",
            "You test the sum of squares, without its root. Compare `tol` with the gradient's "
            "length, which is the square root of its sum of squares.",
            change("if np.linalg.norm(grad) < tol:", "if grad @ grad < tol:"),
        ),
        Wrong(
            "largest_entry_for_length",
            "You test the entries one by one. Compare `tol` with the gradient's length, which is "
            "the square root of its sum of squares.",
            change("if np.linalg.norm(grad) < tol:", "if np.all(abs(grad) < tol):"),
        ),
        Wrong(
            "sum_for_length",
            "You add up the entries' absolute values. Compare `tol` with the gradient's length, "
            "which is the square root of its sum of squares.",
            change("if np.linalg.norm(grad) < tol:", "if abs(grad).sum() < tol:"),
        ),
        Wrong(
            "signs_cancel",
            "You add up the entries with their signs, so they can cancel. Compare `tol` with the "
            "gradient's length, which is the square root of its sum of squares.",
            change("if np.linalg.norm(grad) < tol:", "if abs(grad.sum()) < tol:"),
        ),
        Wrong(
            "step_for_gradient",
            "You test the length of the step, which is `lr` times the gradient. Test the gradient "
            "itself.",
            change("if np.linalg.norm(grad) < tol:", "if np.linalg.norm(lr * grad) < tol:"),
        ),
        Wrong(
            "weights_for_count",
            "You return an array. The exercise asks for the number of steps taken.",
            """
            w = w0
            for taken in range(max_steps):
                grad = grad_fn(w)
                if np.linalg.norm(grad) < tol:
                    return w
                w = w - lr * grad
            return w
            """,
            when=lambda got, case: got.ndim > 0,
        ),
        Wrong(
            "array_in_if",
            "The gradient has several entries, and a condition needs one number. Compare `tol` "
            "with the gradient's length, which is the square root of its sum of squares.",
            change("if np.linalg.norm(grad) < tol:", "if abs(grad) < tol:"),
            error="truth value of an array",
            code=r"\b(if|while)\b",
        ),
        Common(
            "missing_return",
            """
            w = w0
            for taken in range(max_steps):
                grad = grad_fn(w)
                if np.linalg.norm(grad) < tol:
                    return taken
                w = w - lr * grad
            """,
        ),
        Common("changed_input", change("w = w - lr * grad", "w -= lr * grad")),
    ],
)
