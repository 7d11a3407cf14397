"""A whole study of the penguins, run by the student's own functions."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_helpers import datasets
from linreg_helpers.datasets import PENGUINS
from linreg_helpers.errors import LinregError
from linreg_helpers.plots.answers import Array
from linreg_helpers.plots.output import live, still
from linreg_helpers.plots.sliders import Slider
from linreg_helpers.plots.stages import (
    SPECIES,
    TEST_SIZE,
    Stages,
    all_finite,
    feature_table,
    shuffled,
    species_numbers,
)
from linreg_helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, figure, panels

Function = Callable[..., Any]

_FEATURES = ("flipper length", "bill length", "bill depth")
_SPECIES_STYLES = (("o", BLUE), ("^", ORANGE), ("s", GREEN))
_SHUFFLES = 10


def _measurements() -> Any:
    penguins = datasets.penguins()
    return np.column_stack([penguins.flipper_length, penguins.bill_length, penguins.bill_depth])


def _best_weights() -> Array:
    """For the training rows of the first shuffle, in grams per standard deviation."""
    rows = shuffled(0)[:-TEST_SIZE]
    mass = datasets.penguins().body_mass[rows]
    correlations = np.corrcoef(_measurements()[rows].T, mass)
    slopes = np.linalg.solve(correlations[:3, :3], correlations[:3, 3])
    return np.array([mass.mean(), *(slopes * mass.std())])


@figure
def held_out_rows() -> None:
    """Which penguins the last fifth of the rows holds, before and after shuffling."""
    mass, species = datasets.penguins().body_mass, species_numbers()
    fig, axes = panels(2)
    orders = {"In the file's order": np.arange(PENGUINS), "Shuffled": shuffled(0)}
    counts = []
    for ax, (title, order) in zip(axes, orders.items(), strict=True):
        ax.axvspan(PENGUINS - TEST_SIZE - 0.5, PENGUINS, color=GREY, alpha=0.15, lw=0)
        ax.text(PENGUINS - TEST_SIZE / 2, 6750, "held out", ha="center")
        for number, (marker, colour) in enumerate(_SPECIES_STYLES):
            (places,) = np.nonzero(species[order] == number)
            ax.plot(places, mass[order][places], marker, ms=3, color=colour, label=SPECIES[number])
        ax.set(title=title, xlabel="row", xlim=(-3, PENGUINS), ylim=(2500, 7100))
        held_out = np.bincount(species[order[-TEST_SIZE:]], minlength=len(SPECIES))
        counts.append(", ".join(f"{n} {name}" for n, name in zip(held_out, SPECIES, strict=True)))
    axes[0].set_ylabel("body mass (g)")
    axes[0].legend(loc="upper left")
    still(
        fig,
        "Body mass against row number, with the last 68 rows shaded. In the file's order the "
        "species come in three blocks, and the shaded rows are exactly the Chinstraps. After "
        "shuffling, all three species are on both sides of the cut.",
        f"Held out on the left: {counts[0]}. On the right: {counts[1]}.",
    )


@figure
def prepared_columns(split_rows: Function, design_matrix: Function) -> None:
    """The three measurements of both parts, before and after scaling."""
    stages = Stages(split_rows=split_rows, design_matrix=design_matrix)
    train, test = stages.prepare(_measurements())
    fig, (before, after) = panels(2, height=3.0)
    tables = [stages.split(_measurements(), 0), (train.X[:, 1:], test.X[:, 1:])]
    for ax, (upper, lower) in zip((before, after), tables, strict=True):
        for rows, shift, marker, colour, label in [
            (upper, -0.14, "o", BLUE, "training rows"),
            (lower, 0.14, "^", ORANGE, "test rows"),
        ]:
            heights = np.tile(np.arange(3) + shift, len(rows))
            ax.plot(rows.ravel(), heights, marker, ms=4, alpha=0.45, mew=0, c=colour, label=label)
        ax.set_ylim(2.5, -0.5)
    before.set_yticks(range(3), _FEATURES)
    after.set_yticks(range(3), [""] * 3)
    before.set(title="From your split_rows", xlabel="millimetres")
    after.set(title="From your design_matrix", xlabel="standard deviations from the training mean")
    after.axvline(0, color=GREY, linewidth=1)
    before.legend(loc="lower right")
    train_means, test_means = (
        ", ".join(f"{mean:z.2f}" for mean in part.X[:, 1:].mean(axis=0)) for part in (train, test)
    )
    still(
        fig,
        "Left: flipper length, bill length and bill depth in millimetres, in three separate "
        "ranges. Right: after scaling, all three spread over the same range around zero, for the "
        "training rows and the test rows alike.",
        f"Means of the scaled columns. Training rows: {train_means}. Test rows: {test_means}.",
        stages.answers,
    )


@figure
def descent_against_exact(
    split_rows: Function, design_matrix: Function, fit_by_descent: Function, gap_to_exact: Function
) -> None:
    """The weights after any number of steps, beside those of the normal equation."""
    stages = Stages(
        split_rows=split_rows,
        design_matrix=design_matrix,
        fit_by_descent=fit_by_descent,
        gap_to_exact=gap_to_exact,
    )
    train, _ = stages.prepare(_measurements())
    weights = {steps: stages.fit(train.X, train.y, steps) for steps in range(0, 121, 3)}
    gaps = {steps: stages.gap(train.X, train.y, w) for steps, w in weights.items()}
    fig, (left, right) = panels(2)
    names = ["bias", *(name.replace(" ", "\n") for name in _FEATURES)]
    bars = left.bar(names, 0, color=ORANGE, alpha=0.45, label="your descent")
    (marks,) = left.plot(_best_weights(), "_", ms=44, mew=2, color=GREEN)
    left.plot([], [], color=GREEN, label="normal equation")
    left.axhline(0, color=GREY, linewidth=0.6)
    left.set(title="Two routes to the weights", ylabel="weight (g)", ylim=(-500, 4600))
    left.legend(loc="upper right")
    # Powers of ten on a plain axis, since a logarithmic one cannot take a wrong answer's values.
    powers = {steps: np.log10(gap) for steps, gap in gaps.items()}
    right.plot(list(powers), list(powers.values()), color=GREY)
    (point,) = right.plot([], [], "o", ms=8, color=ORANGE)
    right.set_yticks([-4, -2, 0, 2, 4], ["0.0001", "0.01", "1", "100", "10,000"])
    right.set(title="The largest gap between them", xlabel="steps", ylabel="gap (g, log scale)")
    right.set(xlim=(-4, 124), ylim=(-4.5, 4.2))

    def move(steps: int) -> str:
        for bar, weight in zip(bars, weights[steps], strict=True):
            bar.set_height(weight)
        point.set_data([steps], [powers[steps]])
        shown = ", ".join(f"{weight:z.0f}" for weight in weights[steps])
        return f"After {steps} steps your weights are {shown}. The gap is {gaps[steps]:,.4f} g."

    live(
        fig,
        "Left: the four weights from descent as bars, with those of the normal equation marked. "
        "Right: the largest gap between them against the number of steps. On a logarithmic "
        "scale it soon falls in a straight line, to under a gram within 60 steps.",
        move,
        [*bars, marks, point],
        [Slider("steps", 0, 120, 3, 3)],
        stages.answers,
    )


@figure
def held_out_predictions(
    split_rows: Function, design_matrix: Function, fit_by_descent: Function, r_squared: Function
) -> None:
    """Predictions against true masses for both parts, for any shuffle."""
    stages = Stages(
        split_rows=split_rows,
        design_matrix=design_matrix,
        fit_by_descent=fit_by_descent,
        r_squared=r_squared,
    )
    table, limits = _measurements(), (2500, 6500)
    fig, axes = panels(2, height=3.5)
    dots = []
    for ax, title, marker, colour in [
        (axes[0], "Training rows: the weights saw these", "o", BLUE),
        (axes[1], "Test rows: they never saw these", "^", ORANGE),
    ]:
        ax.plot(limits, limits, "--", color=GREY, linewidth=1, label="a perfect prediction")
        dots += ax.plot([], [], marker, ms=4, alpha=0.7, mew=0, color=colour)
        ax.set(title=title, xlabel="true mass (g)", xlim=limits, ylim=limits)
    axes[0].set_ylabel("your prediction (g)")
    axes[0].legend(loc="upper left")

    def move(seed: int) -> str:
        train, test = stages.prepare(table, seed)
        w = stages.fit(train.X, train.y)
        for line, part in zip(dots, (train, test), strict=True):
            line.set_data(part.y, part.X @ w)
        seen, unseen = (stages.score(part.X @ w, part.y) for part in (train, test))
        miss = np.linalg.norm(test.X @ w - test.y) / np.sqrt(TEST_SIZE)
        return (
            f"R² is {seen:.2f} on the training rows and {unseen:.2f} on the test rows, where a "
            f"typical miss (the root of the MSE) is {miss:,.0f} g."
        )

    live(
        fig,
        "Predicted against true mass, for the 274 training rows on the left and the 68 test rows "
        "on the right. Both clouds follow the diagonal of perfect predictions, and scatter "
        "around it by some 400 g.",
        move,
        dots,
        [Slider("shuffle", 0, _SHUFFLES - 1, 1, 0)],
        stages.answers,
    )


@figure
def residuals_by_species(
    table: ArrayLike,
    split_rows: Function,
    design_matrix: Function,
    fit_by_descent: Function,
    mean_residuals: Function,
) -> None:
    """The training residuals of a model on the features in `table`."""
    stages = Stages(
        split_rows=split_rows,
        design_matrix=design_matrix,
        fit_by_descent=fit_by_descent,
        mean_residuals=mean_residuals,
    )
    train, _ = stages.prepare(feature_table(table))
    y_hat = train.X @ stages.fit(train.X, train.y)
    r, species = y_hat - train.y, species_numbers()[shuffled(0)[:-TEST_SIZE]]
    means = stages.means(y_hat, train.y, species)
    fig, (left, right) = panels(2, height=3.5)
    for number, (marker, colour) in enumerate(_SPECIES_STYLES):
        own = species == number
        style: dict[str, Any] = {"ms": 4, "alpha": 0.6, "mew": 0, "color": colour}
        left.plot(y_hat[own], r[own], marker, label=SPECIES[number], **style)
        right.plot(number + np.linspace(-0.25, 0.25, own.sum()), r[own], marker, **style)
    right.plot(means, "_", ms=64, mew=2.5, color=INK)
    right.plot([], [], color=INK, label="your mean residual")
    right.set_xticks(range(len(SPECIES)), SPECIES)
    right.set(title="By species", xlim=(-0.5, 2.5))
    left.set(title="Against the prediction", xlabel="prediction (g)")
    left.set_ylabel("residual (g): above 0 is too high")
    for ax in (left, right):
        ax.axhline(0, color=GREY, linewidth=1, linestyle="--")
        ax.set_ylim(-1400, 1500)
        ax.legend(loc="upper left", ncols=3, handletextpad=0.5, columnspacing=1)
    listed = ", ".join(f"{name} {mean:z.0f} g" for name, mean in zip(SPECIES, means, strict=True))
    still(
        fig,
        "The residuals of the training rows, with a marker for each species. Left: against the "
        "prediction. Right: in one column for each species, with a bar at its mean"
        + (f": {listed}." if all_finite(means) else "."),
        f"Mean residuals: {listed}.",
        stages.answers,
    )


@figure
def compare_features(
    tables: Mapping[str, ArrayLike],
    held_out_score: Function,
    split_rows: Function,
    design_matrix: Function,
    fit_by_descent: Function,
    r_squared: Function,
) -> None:
    """The whole study for each named table of features, on each of ten shuffles."""
    if not isinstance(tables, Mapping) or not tables:
        raise LinregError('Name each table of features, as in {"my idea": table}.')
    stages = Stages(
        split_rows=split_rows,
        design_matrix=design_matrix,
        fit_by_descent=fit_by_descent,
        r_squared=r_squared,
        held_out_score=held_out_score,
    )
    checked = [feature_table(table) for table in tables.values()]
    scores = np.array([[stages.study(t, seed) for seed in range(_SHUFFLES)] for t in checked])
    fig, (ax,) = panels(height=3.5)
    lines = ax.plot(scores, "o-", ms=3, linewidth=0.7, alpha=0.6, color=GREY)
    lines[0].set_label("one shuffle")
    ax.plot(scores.mean(axis=1), "D-", ms=7, color=PURPLE, label="mean of the ten")
    ax.set_xticks(range(len(tables)), [str(name) for name in tables], parse_math=False)
    ax.set(title="Your study, run on ten shuffles", ylabel="R² on the test rows")
    ax.set_xlim(-0.4, len(tables) - 0.6)
    ax.legend(loc="best")
    means = scores.mean(axis=1)
    listed = "; ".join(f"{name}, {mean:.2f}" for name, mean in zip(tables, means, strict=True))
    still(
        fig,
        "R squared on the test rows for each table of features, with a thin line for each of ten "
        "shuffles and a thick one for their mean" + (f": {listed}." if all_finite(means) else "."),
        f"Mean R²: {listed}.",
        stages.answers,
    )
