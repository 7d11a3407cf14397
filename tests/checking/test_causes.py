"""Answers that were once misjudged or misadvised. All are model-written and model-labelled."""

import time
from dataclasses import replace

import pytest

from linreg_helpers.checking import slips
from linreg_helpers.checking.diagnose import diagnose, passes
from linreg_helpers.exercises import all_exercises
from tests.course import LESSON_OF, blank, run_cell
from tests.students import definition, right, wrong


def verdict(name, body, before="", after=""):
    namespace = blank(LESSON_OF[name])
    run_cell(f"{before}\n{definition(name, body)}\n{after}", namespace)
    return diagnose(all_exercises()[name], namespace[name])


DESCENT = """
m, n = X.shape
lr = {lr}
w = {start}
for _ in range({steps}):
    w = w - lr * X.T @ (X @ w - y) / m
return w
"""
RATE = "1 / np.linalg.eigvalsh(X.T @ X / m).max()"
PATH = """
w, path = w0, [w0]
for _ in range(steps):
    if np.linalg.norm(grad_fn(w)) < 1e-12:
        break
    w = w - lr * grad_fn(w)
    path.append(w)
return path
"""
CENTRED = "(table - abs(table_train.mean(0))) / table_train.std(0)"
RANK = "np.linalg.matrix_rank(X)"


@pytest.mark.parametrize(
    ("name", "body"),
    [
        (
            "numerical_gradient",
            "return [(f(w + eps * (w == v)) - f(w - eps * (w == v))) / (2 * eps) for v in w]",
        ),
        (
            "split_rows",
            "test = rows[order][-test_size:]\n"
            "return [x for x in rows[order] if x.tolist() not in test.tolist()], test",
        ),
        (
            "slope_derivative",
            "return np.mean([(w * a - b) * a for a, b in dict(zip(x, y)).items()])",
        ),
        ("gradient", "return np.clip(X.T @ (X @ w - y) / len(y), -100, 100)"),
        ("mse", "return np.mean((y_hat - y)[:100] ** 2)"),
        ("gradient_descent", PATH),
        ("fit_by_descent", DESCENT.format(lr=RATE, start="np.zeros(n)", steps="min(steps, 100)")),
        ("fit_by_descent", DESCENT.format(lr=RATE, start="np.zeros(n)", steps="min(steps, 1000)")),
        ("baseline_loss", "return np.mean((abs(y.mean()) - y) ** 2) / 2"),
        ("standardize", "return (X - abs(X_train.mean(0))) / X_train.std(0)"),
        ("design_matrix", f"return np.c_[np.ones(len(table)), {CENTRED}]"),
        ("r_squared", "return 1 - np.sum((y_hat - y) ** 2) / np.sum((y - abs(y.mean())) ** 2)"),
        ("example_derivative", "return 2 * (w * x - abs(y)) * x"),
        ("error_factor", "return round(1 - lr * a, 2)"),
        ("to_kilograms", "kg = np.zeros_like(grams)\nkg[:] = grams / 1000\nreturn kg"),
        ("predict", "return np.squeeze(X @ w.reshape(-1, 1))"),
        ("gradient", "return np.squeeze(X.T @ (X @ w - y).reshape(-1, 1)) / len(y)"),
        ("has_unique_solution", f"return {RANK} != X.shape[1] - 1"),
    ],
)
def test_a_subtly_wrong_answer_fails_the_visible_check_on_a_readable_card(name, body):
    found = verdict(name, body)
    assert found.status == "failed"
    assert "raised" not in found.message
    assert len(found.message) < 450


LOSS = "return mse(X @ w, y) / 2"
COUNT = "w, k = w0, 0\nwhile k < max_steps and np.linalg.norm(grad_fn(w)) >= tol:\n"
CHORD = "lam * f(a) + (1 - lam) * f(b)"
SCALED = "z = (table - table_train.mean(0)) / table_train.std(0)\nones = np.ones(len(z))\n"
SKIPPING = """
Z = X.copy()
for j in range(1, X.shape[1]):
    Z[:, j] = (X[:, j] - X_train[:, j].mean()) / X_train[:, j].std()
return Z
"""
IN_TURN = """
v = w.copy()
v[0] -= lr * np.mean(X @ v - y)
v[1] -= lr * np.mean((X @ v - y) * X[:, 1])
return v
"""
AT_ONCE = "r = X @ w - y\nreturn [w[0] - lr * r.mean(), w[1] - lr * np.mean(r * X[:, 1])]"


@pytest.mark.parametrize(
    ("name", "body", "before", "mistake"),
    [
        ("loss", LOSS, "del mse", "cell_not_run"),
        ("loss", LOSS, wrong("mse", "missing_mean"), "helper_fails"),
        ("loss", LOSS, f"{right('mse')}\nmse = mse(np.ones(2), np.zeros(2))", "name_overwritten"),
        ("mse", "return sum((y_hat - y) ** 2) / len(y)", "sum = 0", "name_overwritten"),
        (
            "mse",
            "residuals = residuals(y_hat, y)\nreturn np.mean(residuals**2)",
            right("residuals"),
            "variable_hides_function",
        ),
        ("mse", "for r in y_hat - y:\n    total += r**2\nreturn total", "", "no_starting_value"),
        (
            "gradient_descent",
            "for step in range(steps):\n    w0 = step(w0, grad_fn(w0), lr)\nreturn w0",
            right("step"),
            "variable_hides_function",
        ),
        ("loss", "return mse(X, y) / 2", right("mse"), "predictions_missing"),
        ("add_bias", "return np.column_stack([np.ones(X), X])", "", "range_of_array"),
        ("design_matrix", f"{SCALED}return np.column_stack(ones, z)", "", "pieces_not_in_a_list"),
        ("valley_weights", "return np.array(w[0], w[1] - k * t, w[2])", "", "pieces_not_in_a_list"),
        ("normal_system", "return np.array([X.T @ X, X.T @ y])", "", "parts_in_one_array"),
        (
            "steps_until_converged",
            f"{COUNT}    w = w - lr * grad_fn(w)\nreturn k",
            "",
            "count_never_moves",
        ),
        (
            "fit_by_descent",
            DESCENT.format(lr=RATE, start=0, steps="steps"),
            "",
            "start_is_a_number",
        ),
        ("mse", "return (y_hat - y) ** 2 / len(y)", "", "missing_sum"),
        ("predict", "if len(X) != len(w):\n    return None\nreturn X @ w", "", "guard_fired"),
        ("predict", "n = w.shape[1]\nreturn X @ w", "", "too_many_indices"),
        ("predict", "print(w[1])\nreturn X @ w", "", "print_fails"),
        ("gradient", "return X.T @ (X @ w - y.reshape(-1, 1)) / len(y)", "", "column_minus_row"),
        ("loss", "r = X @ w - y.reshape(-1, 1)\nreturn np.mean(r**2) / 2", "", "column_minus_row"),
        ("chord_gap", f"return {CHORD} - f(lam)", "", "share_for_mix"),
        ("has_unique_solution", f"return {RANK} == X.shape[1] - 1", "", "short_by_one"),
        ("predict", "return np.squeeze(X @ w.reshape(-1, 1))", "", "axis_squeezed"),
        ("loss", "return np.mean(np.abs(X @ w - y))", "", "absolute_error"),
        ("loss", "return np.sum(np.abs(X @ w - y)) / 2", "", "absolute_error"),
        ("standardize", SKIPPING, "", "first_column_skipped"),
        ("simultaneous_step", IN_TURN, "", "updated_one_at_a_time"),
        ("simultaneous_step", AT_ONCE, "", "size_typed_in"),
        ("gradient", "r = X @ w - y\nreturn X.T @ r / len(y), r", "", "extra_values"),
        ("sum_derivative", "return 28 * w - 62", "", "constant_added"),
        ("mse", "return np.mean((y_hat - y) ** 2) + 1e-12", "", "imprecise"),
        ("mse", "return np.mean[(y_hat - y) ** 2]", "", "square_brackets_for_call"),
        (
            "fit_by_descent",
            DESCENT.format(lr="1 / 2.02", start="np.zeros(n)", steps="steps"),
            "",
            "rate_typed_in",
        ),
        (
            "partial_derivative",
            '"""Its rate while the others rest."""\nreturn np.max((X @ w - y) * X[:, j])',
            "",
            "slip",
        ),
    ],
)
def test_the_real_cause_is_named(name, body, before, mistake):
    found = verdict(name, body, before)
    assert (found.status, found.mistake) == ("failed", mistake), found


TERMS = "(w - 2) ** 2 + (2 * w - 3) ** 2"
EACH = "for i in range(len(y)):\n    "
ROWS = "for row in X:\n    "
STOP = "for k in range(max_steps):\n    if np.linalg.norm(grad_fn(w0)) < tol:\n        return k\n"
SHADOWED = """
r = -y
for j in range(len(w)):
    r = r + w[j] * X[:, j]
return np.mean(r * X[:, j])
"""


@pytest.mark.parametrize(
    ("name", "body", "before", "advice"),
    [
        ("loss_of_slope", f"return ({TERMS} + (3 * w - 5) ** 2) / 6", "", "Is the number 5 right?"),
        ("loss_of_slope", f"return ({TERMS} + (3 * w - 7)) / 6", "", "`3 * w - 7` be squared"),
        ("sum_derivative", "return 23 * w - 58", "", "Is the number 23 right?"),
        (
            "sum_derivative",
            "return 2 * (w - 2) + 4 * (2 * w - 3) + 6 * (3 * w - 5)",
            "",
            "Changing just one number",
        ),
        ("valley_weights", "return w[0], w[1] - k * t, w[2] ** t", "", "operation in `w[2] ** t`"),
        (
            "mse",
            f"t = 0\n{EACH}t += (y_hat[i] - y[i]) ** 2\n    t /= len(y)\nreturn t",
            "",
            "`t /= len(y)` is inside the loop",
        ),
        (
            "mse",
            f"t = 0\n{EACH}r = y_hat[i] - y[i]\nt += r**2\nreturn t / len(y)",
            "",
            "`t += r ** 2` is not indented under the loop",
        ),
        ("predict", f"{ROWS}p = []\n    p.append(row @ w)\nreturn p", "", "`p = []` is inside"),
        (
            "steps_until_converged",
            f"g = grad_fn(w0)\n{STOP.replace('grad_fn(w0)', 'g')}    w0 = w0 - lr * g\n"
            "return max_steps",
            "",
            "`g = grad_fn(w0)` is above the loop",
        ),
        ("steps_until_converged", f"{STOP}    w0 = w0 - lr * grad_fn(w0)", "", "No `return`"),
        ("steps_until_converged", f"{STOP}    else:\n        return max_steps", "", "Every branch"),
        ("predict", f"p = []\n{ROWS}np.append(p, row @ w)\nreturn p", "", "nothing stores"),
        ("mse", "print(y)\nnp.mean((y_hat - y) ** 2)", "", "nothing stores or returns"),
        ("step", "new = w - lr * grad\nreturn w", "", "`new`, but never use it"),
        ("step", "lr = 0.2\nreturn w - lr * grad", "", "throws away the `lr`"),
        ("partial_derivative", SHADOWED, "", "overwrites the argument `j`"),
        ("to_kilograms", "for g in grams:\n    g = g / 1000\nreturn grams", "", "loop's variable"),
        (
            "gradient",
            "return [partial_derivative(X, w, y, j) for j in range(len(w))]",
            right("partial_derivative"),
            "are `w` and `y` in the right order?",
        ),
        (
            "qr_least_squares",
            "R, Q = np.linalg.qr(X)\nreturn np.linalg.solve(R, Q.T @ y)",
            "",
            "are `R` and `Q` in the right order?",
        ),
        ("mse", "for i in y:\n    t = y_hat[i]\nreturn t", "", "`range(len(y))`"),
        ("residuals", f"r = []\n{EACH}r[i] = y_hat[i] - y[i]\nreturn r", "", "an empty list"),
        ("mse", "return math.fsum(y)", "", "`import math`"),
        ("mse", "return numpy.mean(y)", "", "under the name `np`"),
        ("mse", "return np.mean(y)", "np = 342", "`np` was overwritten"),
        ("hessian", "return X.T @ X / m", "m = 342", "reads `m` from the notebook"),
        ("add_bias", "return np.c_[np.ones(m), X]", "m = 342", "reads `m` from the notebook"),
        (
            "fit_by_descent",
            DESCENT.format(lr=RATE, start="np.zeros(n)", steps="1, steps + 1").replace(
                "_ in", "m in"
            ),
            "",
            "overwrites the `m`",
        ),
        ("max_learning_rate", "return 2 / L", "L = 1.988", "reads `L` from the notebook"),
    ],
)
def test_the_advice_points_at_the_cause(name, body, before, advice):
    assert advice in verdict(name, body, before).advice


@pytest.mark.parametrize(
    ("name", "body", "before", "mistake"),
    [
        ("loss_of_slope", "return np.sum((w * x - [2, 3, 7]) ** 3) / 6", "x = np.r_[1:4]", "slip"),
        ("to_kilograms", "return grams - per_kilo", "per_kilo = 1000", ""),
        (
            "mse",
            f"t = 0\n{EACH}t += (y_hat[i] - y[i]) ** 2\n    i = i + 1\nreturn t",
            "",
            "missing_mean",
        ),
        (
            "gradient",
            "return [partial_derivative(X, w, y, j) / 7 for j in range(len(w))]",
            right("partial_derivative"),
            "misaligned_product",
        ),
    ],
)
def test_a_harmless_line_or_global_is_not_blamed(name, body, before, mistake):
    assert verdict(name, body, before).mistake == mistake


def test_a_name_overwritten_under_its_def():
    found = verdict("mse", "return 0.0", after="mse = mse(1, 2)")
    assert found.advice.startswith("The name `mse` was overwritten")


def test_np_mean_is_blamed_only_where_it_stands():
    assert "np.mean" not in verdict("mse", "return np.sum((y_hat - y) ** 2)").advice
    assert "np.mean" in verdict("mse", "return np.mean((y_hat - y) @ (y_hat - y))").advice
    assert "mean" not in verdict("mse", "return (y_hat - y) ** 2 / len(y)").advice


def test_an_error_with_no_known_cause_gets_its_symptom_and_the_shapes():
    found = verdict("loss", "r = y - w\nreturn np.sum(r) + 5")
    assert found.mistake == "mismatched_shapes"
    assert found.advice.endswith("On that line `y` has shape (3,), `w` has shape (2,).")


def test_a_large_case_is_described():
    message = verdict("residuals", "return np.minimum(y_hat - y, 5000)").message
    assert "many rows of values in the thousands" in message
    assert "y_hat=an array of shape (342,)" in message


def test_integers_may_be_refused_unless_the_task_promises_them():
    assert verdict("to_kilograms", "kg = grams.copy()\nkg /= 1000\nreturn kg").status == "passed"
    assert verdict("step", "v = w.copy()\nv -= lr * grad\nreturn v").status == "failed"


def test_the_search_survives_edits_that_make_a_loop_endless(monkeypatch):
    monkeypatch.setattr(slips, "_SECONDS", 60)
    body = "i = t = 0\nwhile i < len(y):\n    t += (y_hat[i] - y[i]) ** 3\n    i += 1\nreturn t / i"
    assert "Is the number 3 right?" in verdict("mse", body).advice


def test_a_slow_answer_is_not_run_again_in_search_of_a_cause(monkeypatch):
    clock = []
    monkeypatch.setattr(time, "perf_counter", lambda: float(len(clock)))
    namespace = blank("01_mse") | {"tick": lambda: clock.append(1)}
    run_cell(definition("mse", "tick()\nreturn np.mean((y_hat - y) ** 3)"), namespace)
    assert diagnose(all_exercises()["mse"], namespace["mse"]).status == "failed"
    assert len(clock) == len(all_exercises()["mse"].examples)


@pytest.mark.parametrize(
    ("before", "call"),
    [
        ("", "np.linalg.lstsq"),
        ("from numpy.linalg import lstsq as fit", "fit"),
        ("def fit(X, y):\n    return np.linalg.lstsq(X, y)", "fit"),
    ],
)
def test_an_exercise_can_rule_out_a_call(before, call):
    exercise = replace(all_exercises()["qr_least_squares"], forbids=["lstsq"])
    namespace = blank("06_normal_equation")
    run_cell(f"{before}\n{definition(exercise.name, f'return {call}(X, y)[0]')}", namespace)
    assert not passes(exercise, namespace[exercise.name])
    assert diagnose(exercise, namespace[exercise.name]).advice.startswith("`lstsq` skips")
    run_cell(right(exercise.name), namespace)
    assert passes(exercise, namespace[exercise.name])


def test_a_stray_column_is_not_blamed_on_the_order_of_its_shape():
    advice = verdict("loss", "y = y.reshape(-1, 1)\nreturn ((X @ w - y) ** 2).mean() / 2").advice
    assert "flat" in advice
    assert "order" not in advice


@pytest.mark.parametrize("condition", ["abs(v) < 1e-3", "small"])
def test_a_swap_that_only_switches_a_condition_off_is_not_the_cause(condition):
    body = f"v = beta * v + grad\nsmall = abs(v) < 1e-3\nv = np.where({condition}, 0, v)\n"
    found = verdict("momentum_step", f"{body}return w - lr * v, v")
    assert found.status == "failed"
    assert "order" not in found.advice
