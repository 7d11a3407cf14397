"""Lesson 05: chords, the convexity of the loss, and its flat valleys."""

import numpy as np

from linreg_grader.authoring.exercise import Common, Exercise, Function, Line, Wrong, change, same
from linreg_grader.authoring.mistakes import mean_mistakes, undefined, wrong_count_mistakes

X_SMALL = [[1, 2], [1, 0], [1, 4]]
X_WIDE = [[1, 2, -1], [1, 0.5, 3], [1, -2, 2], [1, 4, 0], [1, 1, 1.5]]

SHARES_SWAPPED = "The shares are the wrong way round. λ goes with a, and 1 − λ goes with b."
MIDPOINT = "That is right only halfway along, at λ = ½. Use `lam`, which can be any share."
SHARE_UNBRACKETED = "1 − λ needs brackets round it, because `*` comes before `-`."
CURVE_MINUS_CHORD = "The sign is reversed. The gap is the chord minus the curve."


chord_height = Exercise(
    examples=[(1.0, 9.0, 0.75), (5.0, -2.0, 0.2), (-3.0, 4.5, 0.9)],
    inputs=lambda draw: (draw.number(), draw.number(), draw.share()),
    line=Line(r"\text{chord}", ("f(a)", "f(b)", r"\lambda")),
    hints=(
        "What must the height be at λ = 1, at λ = 0, and halfway?",
        "When you have gone a fraction λ of the way along a straight line, you have also made a "
        "fraction λ of its change in height.",
        "Start from the height at b. Work out the whole change in height from b to a, and add the "
        "fraction λ of it.",
    ),
    takeaway="Along a chord, the heights mix in the same shares as the inputs.",
    right=[
        lambda f_a, f_b, lam: f_b + lam * (f_a - f_b),
        lambda f_a, f_b, lam: np.dot([lam, 1 - lam], [f_a, f_b]),
        lambda f_a, f_b, lam: np.average([f_a, f_b], weights=[lam, 1 - lam]),
    ],
    wrong=[
        Wrong("shares_swapped", SHARES_SWAPPED, lambda f_a, f_b, lam: (1 - lam) * f_a + lam * f_b),
        Wrong("midpoint_only", MIDPOINT, lambda f_a, f_b, lam: (f_a + f_b) / 2),
        Wrong(
            "brackets_missing", SHARE_UNBRACKETED, lambda f_a, f_b, lam: lam * f_a + 1 - lam * f_b
        ),
        Wrong(
            "same_share_twice",
            "Both ends get the share λ. The two shares must add up to 1.",
            lambda f_a, f_b, lam: lam * f_a + lam * f_b,
        ),
        Wrong(
            "share_missing",
            "`f_b` counts in full. It should get only the share that `f_a` leaves over.",
            lambda f_a, f_b, lam: lam * f_a + f_b,
        ),
        Wrong(
            "start_missing",
            "That is how much the height changes on the way from b. Add the height that it starts "
            "from.",
            lambda f_a, f_b, lam: lam * (f_a - f_b),
        ),
        Wrong(
            "walks_away",
            "You start at b but move away from a. The change on the way to a is the height at a "
            "minus the height at b.",
            lambda f_a, f_b, lam: f_b + lam * (f_b - f_a),
        ),
        Wrong(
            "extra_half",
            "The shares add up to 1 already, so there is no need to divide by 2.",
            lambda f_a, f_b, lam: (lam * f_a + (1 - lam) * f_b) / 2,
        ),
        undefined(
            "f a b",
            "`f_a` and `f_b` are numbers, the heights themselves. There is no function to call "
            "here, and no `a` or `b`.",
            id="height_called",
        ),
        Wrong(
            "wrong_start",
            "You add the change from b to a, but start at a. The mix starts at b, where λ is 0.",
            lambda f_a, f_b, lam: f_a + lam * (f_a - f_b),
        ),
        Common("missing_operator", "return lam * f_a + (1 - lam)(f_b)"),
    ],
)


def numbers_and_vectors(draw):
    f = Function("lambda w: np.sum(w**3)", "Σ w³")
    return [
        (f, draw.number(), draw.number(), draw.share()),
        (f, draw.vector("n"), draw.vector("n"), draw.between(0, 1)),
    ]


chord_gap = Exercise(
    examples=[
        (Function("lambda w: w ** 2", "w²"), -1.0, 3.0, 0.75),
        (Function("lambda w: w ** 3", "w³"), -2.0, 1.0, 0.8),
        (
            Function("lambda w: w[0] * w[1] + w[2] ** 2", "w₀ w₁ + w₂²"),
            [1, 2, -1],
            [3, -2, 2],
            0.25,
        ),
    ],
    inputs=numbers_and_vectors,
    hints=(
        "You need three heights of the curve. At which three inputs?",
        "The chord applies `f` first and mixes afterwards. The curve mixes first and applies `f` "
        "afterwards. The same arithmetic works for numbers and for arrays.",
        "Mix the heights at the two ends. Mix the two inputs, and find the height there. Take the "
        "second result away from the first.",
    ),
    takeaway="Convex means that this number is never negative, whatever a, b and λ are.",
    right=[
        lambda f, a, b, lam: f(b) + lam * (f(a) - f(b)) - f(b + lam * (a - b)),
        """
        a, b = np.asarray(a), np.asarray(b)
        return float(np.dot([lam, 1 - lam, -1], [f(a), f(b), f(lam * a + (1 - lam) * b)]))
        """,
        """
        def mix(u, v):
            return lam * u + (1 - lam) * v
        print(mix(a, b))
        return mix(f(a), f(b)) - f(mix(a, b))
        """,
    ],
    wrong=[
        Wrong(
            "share_for_mix",
            "`f` is given the share `lam`. It needs the mix of `a` and `b` that this share makes.",
            change("f(lam * a + (1 - lam) * b)", "f(lam)"),
            code=r"\bf\(lam\)",
        ),
        Wrong(
            "reversed_sign",
            CURVE_MINUS_CHORD,
            lambda f, a, b, lam: f(lam * a + (1 - lam) * b) - (lam * f(a) + (1 - lam) * f(b)),
        ),
        Wrong(
            "absolute_gap",
            "The sign is gone. A negative gap is the very thing that shows a function is not "
            "convex.",
            lambda f, a, b, lam: abs(lam * f(a) + (1 - lam) * f(b) - f(lam * a + (1 - lam) * b)),
        ),
        Wrong(
            "clipped_gap",
            "A negative gap comes out as 0. Return it as it is: not every function is convex.",
            change("return chord - curve", "return max(0, chord - curve)"),
        ),
        Wrong(
            "verdict_for_gap",
            "You return whether the inequality holds. Return the difference of its two sides.",
            lambda f, a, b, lam: f(lam * a + (1 - lam) * b) <= lam * f(a) + (1 - lam) * f(b),
        ),
        Wrong(
            "shares_swapped",
            SHARES_SWAPPED,
            lambda f, a, b, lam: (1 - lam) * f(a) + lam * f(b) - f((1 - lam) * a + lam * b),
        ),
        Wrong(
            "shares_swapped",
            "In the mix, the shares are the wrong way round. λ goes with a, as it does in your "
            "chord.",
            lambda f, a, b, lam: lam * f(a) + (1 - lam) * f(b) - f((1 - lam) * a + lam * b),
        ),
        Wrong(
            "shares_swapped",
            "In the chord, the shares are the wrong way round. λ goes with f(a), as it goes with a "
            "in your mix.",
            lambda f, a, b, lam: (1 - lam) * f(a) + lam * f(b) - f(lam * a + (1 - lam) * b),
        ),
        Wrong("midpoint_only", MIDPOINT, lambda f, a, b, lam: (f(a) + f(b)) / 2 - f((a + b) / 2)),
        Wrong(
            "midpoint_only",
            "You measure the curve halfway along. Measure it at the mix, where you measure the "
            "chord.",
            lambda f, a, b, lam: lam * f(a) + (1 - lam) * f(b) - f((a + b) / 2),
        ),
        Wrong(
            "curve_missing",
            "That is the height of the chord. Subtract the height of the curve at the mix.",
            lambda f, a, b, lam: lam * f(a) + (1 - lam) * f(b),
        ),
        Wrong(
            "chord_missing",
            "That is the height of the curve at the mix. Subtract it from the height of the chord.",
            lambda f, a, b, lam: f(lam * a + (1 - lam) * b),
        ),
        Wrong(
            "mix_not_evaluated",
            "You subtract the mix itself, which is an input. Subtract the curve's height there, "
            "which `f` gives you.",
            lambda f, a, b, lam: lam * f(a) + (1 - lam) * f(b) - (lam * a + (1 - lam) * b),
        ),
        Wrong(
            "ends_not_evaluated",
            "Your chord mixes the inputs a and b. It should mix the heights at a and b, which `f` "
            "gives you.",
            lambda f, a, b, lam: lam * a + (1 - lam) * b - f(lam * a + (1 - lam) * b),
        ),
        Wrong(
            "mix_split",
            "You apply `f` to each part of the mix separately. Add the parts first, and apply `f` "
            "once.",
            lambda f, a, b, lam: lam * f(a) + (1 - lam) * f(b) - f(lam * a) - f((1 - lam) * b),
        ),
        Wrong(
            "shares_inside_f",
            "For the chord, the shares multiply the heights. They go outside `f`, not inside.",
            lambda f, a, b, lam: f(lam * a) + f((1 - lam) * b) - f(lam * a + (1 - lam) * b),
        ),
        Wrong(
            "brackets_missing",
            SHARE_UNBRACKETED,
            lambda f, a, b, lam: lam * f(a) + 1 - lam * f(b) - f(lam * a + (1 - lam) * b),
            lambda f, a, b, lam: lam * f(a) + (1 - lam) * f(b) - f(lam * a + 1 - lam * b),
            lambda f, a, b, lam: lam * f(a) + 1 - lam * f(b) - f(lam * a + 1 - lam * b),
        ),
        Wrong(
            "function_typed_in",
            "That is the gap of w², whatever `f` is. Call the `f` that you are given.",
            lambda f, a, b, lam: lam * a**2 + (1 - lam) * b**2 - (lam * a + (1 - lam) * b) ** 2,
        ),
        Wrong(
            "same_side_twice",
            "You get 0 every time, as if both sides were the same. The chord applies `f` first and "
            "then mixes. The curve mixes first and then applies `f`.",
            lambda f, a, b, lam: lam * f(a) + (1 - lam) * f(b) - (lam * f(a) + (1 - lam) * f(b)),
        ),
        Wrong(
            "function_not_called",
            "`f` is a function. Call it, with round brackets, to get a height.",
            lambda f, a, b, lam: lam * f * a + (1 - lam) * f * b - f(lam * a + (1 - lam) * b),
            error="unsupported operand.*'function'|'Function' object is not subscriptable",
            code=r"\bf\b(?!\()",
        ),
    ],
)


def refutes(got, c, s):
    """In exact fractions, so that rounding cannot make a gap of 0 negative."""
    from fractions import Fraction

    a, b, lam, c, s = map(Fraction, (*got.tolist(), c, s))
    at_a, at_b, at_mix = (w**2 + max(s - abs(w - c), 0) for w in (a, b, b + lam * (a - b)))
    return 0 <= lam <= 1 and at_mix > at_b + lam * (at_a - at_b)


def chord_fault(id, advice, test, *answers):
    """`test` holds for the first wrong chord. On other bumps it may fail for other reasons."""
    when = f"lambda got, case: (lambda a, b, lam, c, s: {test})(*got, *case.args)"
    return Wrong(id, advice, *answers, when=when)


counterexample = Exercise(
    examples=[(2.0, 0.5), (-3.0, 0.25), (7.5, 0.001)],
    inputs=lambda draw: (draw.number(), draw.between(0.001, 0.5)),
    accepts=refutes,
    wanted="`a, b, lam` with a negative chord gap, and `lam` between 0 and 1",
    hints=(
        "A negative gap means that the curve is above the chord. Where does the curve stick up "
        "most?",
        "Put the mix at the peak, and the ends where the bump adds little or nothing. Keep the "
        "chord short, because the parabola lifts a long one.",
        "Take one end at each foot of the bump, written in terms of its centre and size. Then find "
        "the share that puts the mix at the centre.",
    ),
    takeaway="One chord has settled what thousands of passed tests could not: f is not convex.",
    right=[
        lambda c, s: [c + s / 2, c - s / 2, 0.5],
        lambda c, s: np.array([c - s, c + s, 0.3]),
        lambda c, s: (c - 0.01, c + 0.01, 1 / 2),
        lambda c, s: (c - 1e-9, c + 1e-9, 0.5),
        lambda c, s: (c - s / 4, c + 3 * s / 4, 0.75),
        """
        def f(w):
            return w**2 + max(0, s - abs(w - c))
        d = 1
        while (f(c - d) + f(c + d)) / 2 >= f(c):
            d /= 2
        return c - d, c + d, 0.5
        """,
    ],
    wrong=[
        Wrong(
            "gap_for_chord",
            "You return one value. Return the three numbers that make the gap negative: `a, b, "
            "lam`.",
            lambda c, s: s**2 - s,
            when=lambda got, case: got.shape == () and np.isfinite(got),
        ),
        Wrong(
            "share_not_returned",
            "You return two numbers. A counterexample needs three: both ends, and then `lam`.",
            lambda c, s: (c - s, c + s),
            when=lambda got, case: got.shape == (2,),
        ),
        Wrong(
            "typed_in_answer",
            "You return the same chord for every bump. The bump moves with `c`, and your chord "
            "must move with it.",
            lambda c, s: (1.5, 2.5, 0.5),
            lambda c, s: (-100, 100, 0.5),
            code=r"^return [-\d., ()\[\]/]+$",
            when=lambda got, case: got.shape == (3,),
        ),
        chord_fault(
            "wrong_order",
            "Your share is not in last place. Return both ends first, and `lam` last.",
            "lam > 1 and any(0 < t < 1 and end < c < lam for t, end in ((a, b), (b, a)))",
            lambda c, s: (0.5, c - s, c + s),
            lambda c, s: (c - s, 0.5, c + s),
        ),
        Wrong(
            "mix_for_share",
            "Your third number is the place of the peak. `lam` is a share between 0 and 1: which "
            "share puts the mix there?",
            lambda c, s: (c - s, c + s, c),
            code=r", c[])]*$",
            when=lambda got, case: same(got[2], case.args[0]),
        ),
        chord_fault(
            "share_out_of_range",
            "`lam` is outside 0 to 1, so the mix is beyond the ends of the chord. The definition "
            "says nothing about that: even w² has negative gaps there.",
            "not 0 <= lam <= 1",
            lambda c, s: (c - 1, c + 1, 2),
        ),
        chord_fault(
            "ends_coincide",
            "a and b are the same point, so the gap is exactly 0. It must be below 0.",
            "a == b",
            lambda c, s: (c, c, 0.3),
        ),
        chord_fault(
            "mix_at_an_end",
            "With `lam` at 0 or 1 the mix is an end of the chord, where chord and curve meet. The "
            "gap there is exactly 0.",
            "lam in (0, 1)",
            lambda c, s: (c - s, c + s, 1),
        ),
        chord_fault(
            "peak_not_between_ends",
            "Your chord is centred on 0, but the bump is centred on `c`. Measure both ends from "
            "there.",
            "a == -b and abs(a) <= abs(c)",
            lambda c, s: (-s, s, 0.5),
        ),
        chord_fault(
            "peak_not_between_ends",
            "The peak at `c` is not between your a and b. On either side of the peak the curve is "
            "convex, so the chord needs one end on each side.",
            "not min(a, b) < c < max(a, b)",
            lambda c, s: (c, c + s, 0.5),
        ),
        chord_fault(
            "mix_misses_bump",
            "Your chord spans the peak, but the mix lies outside the bump, where the curve is "
            "plain w². Choose `lam` so that the mix is at the peak.",
            "abs(b + lam * (a - b) - c) >= s",
            lambda c, s: (c - s, c + 5 * s, 0.5),
        ),
        chord_fault(
            "mix_off_peak",
            "Your ends would do, but the mix is too far down the side of the bump. Choose `lam` so "
            "that the mix is at the peak.",
            # The chord's height above the parabola at c, against the bump's.
            "(c - a) * (b - c) + ((b - c) * max(0, s - abs(a - c)) + (c - a) * "
            "max(0, s - abs(b - c))) / (b - a) < s",
            lambda c, s: (c - s / 100, c + 2 * s, 0.6),
        ),
        chord_fault(
            "chord_too_long",
            "The mix is on the bump, but your chord does not pass below even the peak. The "
            "parabola lifts a long chord high, so bring the ends closer to `c`. The smaller `s` "
            "is, the closer they must be.",
            "abs(b + lam * (a - b) - c) < s",
            lambda c, s: (c - 1, c + 1, 0.5),
            lambda c, s: (c - 0.1, c + 0.1, 0.5),
            lambda c, s: (c - 2 * s, c + 2 * s, 0.5),
            lambda c, s: (c - s**0.5, c + s**0.5, 0.5),
        ),
    ],
)


gap_coefficients = Exercise(
    examples=[(0.25,), (0.9,), (0.4,)],
    inputs=lambda draw: (draw.share(),),
    line=Line(r"\begin{bmatrix} A \\ B \\ C \end{bmatrix}", (r"\lambda",)),
    hints=(
        "Use (u + v)² = u² + 2uv + v². What are u and v here?",
        "The square gives one term each in p², pq and q², and all three are subtracted. The chord "
        "gives terms in p² and q² only.",
        "For A, take the chord's coefficient of p² minus the square's. Do the same with q² for C. "
        "B is the square's coefficient of pq, with its sign changed.",
    ),
    takeaway="A and C are equal, and B is −2 times either. That is the pattern of a square.",
    right=[
        lambda lam: lam * (1 - lam) * np.array([1, -2, 1]),
        lambda lam: [lam * (1 - lam), -2 * (lam * (1 - lam)), lam * (1 - lam)],
        lambda lam: (lam - lam**2, 2 * lam**2 - 2 * lam, 1 - lam - (1 - 2 * lam + lam**2)),
    ],
    wrong=[
        Wrong(
            "reversed_sign",
            CURVE_MINUS_CHORD,
            lambda lam: (lam**2 - lam, 2 * lam * (1 - lam), lam**2 - lam),
        ),
        Wrong(
            "cross_term_missing",
            "B is not 0. The square of a sum has a middle term: (u + v)² = u² + 2uv + v².",
            lambda lam: (lam - lam**2, 0, lam - lam**2),
        ),
        Wrong(
            "cross_term_once",
            "B is half of what it should be. The middle term of (u + v)² is 2uv.",
            lambda lam: (lam - lam**2, -lam * (1 - lam), lam - lam**2),
        ),
        Wrong(
            "cross_term_sign",
            "B has the wrong sign. The whole square is subtracted, its middle term included.",
            lambda lam: (lam - lam**2, 2 * lam * (1 - lam), lam - lam**2),
        ),
        Wrong(
            "minus_on_first_term_only",
            "The minus in front of the square reaches only its first term. It applies to all "
            "three.",
            lambda lam: (lam - lam**2, 2 * lam * (1 - lam), 1 - lam + (1 - lam) ** 2),
        ),
        Wrong(
            "chord_missing",
            "That is the square alone, multiplied out. Now subtract it from λp² + (1 − λ)q².",
            lambda lam: (lam**2, 2 * lam * (1 - lam), (1 - lam) ** 2),
        ),
        Wrong(
            "chord_missing",
            "You subtract the square, but leave out the two terms before it, λp² + (1 − λ)q².",
            lambda lam: (-(lam**2), -2 * lam * (1 - lam), -((1 - lam) ** 2)),
        ),
        Wrong(
            "shares_not_squared",
            "A and C do not cancel to 0. The shares are squared too: (λp)² is λ²p².",
            lambda lam: (0, -2 * lam * (1 - lam), 0),
        ),
        Wrong(
            "squared_apart",
            "C has the wrong sign. Did you take (1 − λ)² to be 1 − λ²? It is 1 − 2λ + λ².",
            lambda lam: (lam - lam**2, -2 * lam * (1 - lam), 1 - lam - (1 - lam**2)),
        ),
        Wrong(
            "wrong_order",
            "The three values are right, but the coefficient of pq goes in the middle.",
            lambda lam: (lam - lam**2, lam - lam**2, -2 * lam * (1 - lam)),
        ),
        Wrong(
            "common_factor_dropped",
            "Those are what is left once a common factor is taken out. A, B and C each include it.",
            lambda lam: (1, -2, 1),
        ),
        Wrong(
            "first_coefficient",
            "Two of the three are right. Collect the terms in p² again: A has one from the chord "
            "and one from the square.",
            lambda lam: (lam, -2 * lam * (1 - lam), lam - lam**2),
            when=lambda got, case: same(np.delete(got, 0), np.delete(case.expected, 0)),
        ),
        Wrong(
            "second_coefficient",
            "Two of the three are right. Collect the terms in pq again: B comes from the middle "
            "term of the square alone.",
            lambda lam: (lam - lam**2, -2 * lam, lam - lam**2),
            when=lambda got, case: same(np.delete(got, 1), np.delete(case.expected, 1)),
        ),
        Wrong(
            "third_coefficient",
            "Two of the three are right. Collect the terms in q² again: C has one from the chord "
            "and one from the square.",
            lambda lam: (lam - lam**2, -2 * lam * (1 - lam), 1 - lam),
            when=lambda got, case: same(np.delete(got, 2), np.delete(case.expected, 2)),
        ),
        undefined(
            "p q",
            "Return only the numbers that stand in front of p², pq and q². They hold no p or q.",
            id="residuals_in_coefficients",
        ),
    ],
)


loss_chord_gap = Exercise(
    examples=[(X_SMALL, [1, 3], [3, 1], 0.25), (X_WIDE, [0.5, -1, 2], [2, 1, 1.5], 0.6)],
    inputs=lambda draw: (draw.design(), draw.vector("n"), draw.vector("n"), draw.between(0, 1)),
    hints=(
        "p and q are residuals of the same example. What do they have in common?",
        "The target cancels in p − q. What is left is the prediction under a minus the prediction "
        "under b.",
        "Find that difference for every example, with a matrix product. Square each and add them "
        "up. Multiply by both shares, and divide by 2m.",
    ),
    takeaway="No factor of this gap can be negative, and that covers every chord at once.",
    right=[
        lambda X, a, b, lam: (
            lam * (1 - lam) * np.linalg.norm(X @ b - X @ a) ** 2 / (2 * X.shape[0])
        ),
        """
        def J(w):
            return np.mean((X @ w) ** 2) / 2
        return lam * J(a) + (1 - lam) * J(b) - J(lam * a + (1 - lam) * b)
        """,
        """
        total = 0
        for row in X:
            total += (row @ a - row @ b) ** 2
        return (lam - lam**2) * total / 2 / len(X)
        """,
        lambda X, a, b, lam: lam * (1 - lam) / 2 * (a - b) @ X.T @ X @ (a - b) / len(X),
    ],
    wrong=[
        *mean_mistakes("gap"),
        *wrong_count_mistakes(),
        Wrong(
            "missing_half",
            "That is the gap of the MSE. J has a factor ½, and so has its gap.",
            lambda X, a, b, lam: lam * (1 - lam) * np.mean((X @ (a - b)) ** 2),
        ),
        Wrong(
            "halved_twice",
            "Your gap is half the right one. Is the ½ applied twice?",
            lambda X, a, b, lam: lam * (1 - lam) * np.mean((X @ (a - b)) ** 2) / 4,
        ),
        Wrong(
            "sum_of_squares",
            "That is the gap of the plain sum of squares. J divides by 2m.",
            lambda X, a, b, lam: lam * (1 - lam) * (X @ (a - b) @ (X @ (a - b))),
        ),
        Wrong(
            "reversed_sign",
            "The sign is reversed. The gap is the chord minus the curve. Its factor is λ(1 − λ), "
            "not λ(λ − 1).",
            lambda X, a, b, lam: lam * (lam - 1) * np.mean((X @ (a - b)) ** 2) / 2,
        ),
        Wrong(
            "share_missing",
            "Step 2 has two factors in front of the square, λ and 1 − λ. Both are missing.",
            lambda X, a, b, lam: np.mean((X @ (a - b)) ** 2) / 2,
        ),
        Wrong(
            "share_missing",
            "Step 2 has two factors in front of the square, λ and 1 − λ. You have only λ.",
            lambda X, a, b, lam: lam * np.mean((X @ (a - b)) ** 2) / 2,
        ),
        Wrong(
            "share_missing",
            "Step 2 has two factors in front of the square, λ and 1 − λ. You have only 1 − λ.",
            lambda X, a, b, lam: (1 - lam) * np.mean((X @ (a - b)) ** 2) / 2,
        ),
        Wrong(
            "shares_squared",
            "λ(1 − λ) is squared along with the differences. It belongs outside the square.",
            lambda X, a, b, lam: np.mean((lam * (1 - lam) * (X @ (a - b))) ** 2) / 2,
        ),
        Wrong(
            "brackets_missing",
            SHARE_UNBRACKETED,
            lambda X, a, b, lam: lam * 1 - lam * np.mean((X @ (a - b)) ** 2) / 2,
        ),
        Wrong(
            "norm_not_squared",
            "`np.linalg.norm` is the square root of the sum of squares. Square it.",
            lambda X, a, b, lam: lam * (1 - lam) * np.linalg.norm(X @ (a - b)) / (2 * len(X)),
        ),
        Wrong(
            "data_missing",
            "You square the differences of the weights. p − q is a difference of predictions, so "
            "`X` must come into it.",
            lambda X, a, b, lam: lam * (1 - lam) * np.sum((a - b) ** 2) / (2 * len(X)),
        ),
        Wrong(
            "mean_before_square",
            "You add up first and square afterwards. Square each example's difference, then add.",
            lambda X, a, b, lam: lam * (1 - lam) * np.sum(X @ (a - b)) ** 2 / (2 * len(X)),
        ),
        Wrong(
            "mean_before_square",
            "You take the mean first and square afterwards. Square each example's difference "
            "first.",
            lambda X, a, b, lam: lam * (1 - lam) * np.mean(X @ (a - b)) ** 2 / 2,
        ),
        Wrong(
            "not_squared",
            "The differences p − q are not squared, so they can cancel.",
            lambda X, a, b, lam: lam * (1 - lam) * np.mean(X @ (a - b)) / 2,
        ),
        Wrong(
            "squared_apart",
            "You square the two sets of predictions separately, but (p − q)² is not p² − q². "
            "Subtract first.",
            lambda X, a, b, lam: lam * (1 - lam) * np.mean((X @ a) ** 2 - (X @ b) ** 2) / 2,
        ),
        Wrong(
            "star_for_matmul",
            "`*` multiplies entry by entry, so you square each product by itself. A prediction "
            "adds the products first, which is what `@` does.",
            lambda X, a, b, lam: lam * (1 - lam) * np.sum((X * (a - b)) ** 2) / (2 * len(X)),
        ),
        Wrong(
            "last_example_only",
            "Only the last example counts in your result. A total starts at 0 above the loop, and "
            "grows inside it with `+=`.",
            lambda X, a, b, lam: lam * (1 - lam) * (X @ (a - b))[-1] ** 2 / (2 * len(X)),
        ),
        Wrong(
            "missing_sum",
            "You return one value for each example. Add them up into one number.",
            lambda X, a, b, lam: lam * (1 - lam) * (X @ (a - b)) ** 2,
            when=lambda got, case: got.shape == (case.m,),
        ),
        undefined(
            "y",
            "There is no `y` here, and you need none. Write out p − q for one example, and see "
            "what becomes of its target.",
            id="targets_needed",
        ),
        Common(
            "missing_sum", lambda X, a, b, lam: lam * (1 - lam) * (X @ (a - b)) ** 2 / (2 * len(X))
        ),
    ],
)


hessian = Exercise(
    examples=[(X_SMALL,), (X_WIDE,)],
    inputs=lambda draw: (draw.design(),),
    hints=(
        "The sum for one entry runs down two columns of `X`. Which operation on two vectors is "
        "that?",
        "A matrix product dots the rows of its left factor with the columns of its right factor. "
        "How can you turn the columns of `X` into rows?",
        "Multiply the transpose, which is n × m, by the matrix, which is m × n. Divide by the "
        "number of examples.",
    ),
    takeaway="The Hessian of J depends on neither the weights nor the targets.",
    right=[
        lambda X: np.einsum("ij,ik->jk", X, X) / X.shape[0],
        lambda X: [[np.mean(u * v) for v in X.T] for u in X.T],
        """
        m, n = X.shape
        H = np.zeros((n, n))
        for row in X:
            H += np.outer(row, row) / m
        return H
        """,
    ],
    wrong=[
        *mean_mistakes("Hessian"),
        *wrong_count_mistakes(),
        Wrong(
            "extra_half",
            "Your Hessian is half the right one. The ½ of J was cancelled by the first derivative.",
            lambda X: X.T @ X / (2 * len(X)),
        ),
        Wrong(
            "extra_two",
            "That is the Hessian of the MSE. In J, the ½ cancels the 2.",
            lambda X: 2 * X.T @ X / len(X),
        ),
        Wrong(
            "rows_for_columns",
            "Your matrix is m × m, with an entry for each pair of examples. The Hessian has one "
            "for each pair of weights, so it pairs up the columns of `X`. Is the transpose on the "
            "wrong factor?",
            lambda X: X @ X.T / len(X),
            when=lambda got, case: got.shape == (case.m, case.m),
        ),
        Wrong(
            "star_for_matmul",
            "You square each entry of `X`. An entry of the Hessian is a sum of products of two "
            "columns, which takes a matrix product.",
            lambda X: X * X / len(X),
            when=lambda got, case: any(
                same(got * count, case.args[0] ** 2) for count in (1, case.m)
            ),
        ),
        Wrong(
            "diagonal_only",
            "Those are only the entries with j = k. The Hessian also has one for each pair of "
            "different weights.",
            lambda X: np.mean(X**2, axis=0),
            lambda X: np.diag(np.mean(X**2, axis=0)),
        ),
        Wrong(
            "triangle_only",
            "Only one triangle is filled in. The entry for j and k equals the one for k and j.",
            lambda X: np.triu(X.T @ X) / len(X),
            when=lambda got, case: any(
                same(got, half(case.expected)) for half in (np.triu, np.tril)
            ),
        ),
        Wrong(
            "bias_missing",
            "The bias is left out. It is a weight like the others, with a row and a column of its "
            "own.",
            lambda X: X[:, 1:].T @ X[:, 1:] / len(X),
        ),
        Wrong(
            "ones_added_again",
            "`X` already has its column of ones. Do not add another.",
            lambda X: np.c_[np.ones(len(X)), X].T @ np.c_[np.ones(len(X)), X] / len(X),
            when=lambda got, case: got.shape == (case.n + 1, case.n + 1),
        ),
        Wrong(
            "averaged_to_scalar",
            "That is the mean of all the entries of the product. `np.mean` leaves one number: to "
            "divide a matrix by m, use `/`.",
            lambda X: np.mean(X.T @ X),
        ),
        Wrong(
            "covariance_for_hessian",
            "That is the covariance, which takes each column's mean off first. Use the columns as "
            "they are.",
            lambda X: np.cov(X.T),
        ),
        Wrong(
            "last_example_only",
            "Only the last example counts in your result. Each entry starts at 0, and grows inside "
            "the loop over the examples with `+=`.",
            lambda X: np.outer(X[-1], X[-1]) / len(X),
        ),
        Wrong(
            "mean_before_product",
            "You average each column first and multiply afterwards. Multiply within each example, "
            "then average.",
            lambda X: np.outer(X.mean(axis=0), X.mean(axis=0)),
        ),
        Wrong(
            "star_for_matmul",
            "`*` multiplies entry by entry and adds nothing up. The sum over the examples takes a "
            "matrix product, `@`.",
            lambda X: X.T * X / len(X),
            error=r"broadcast together with shapes (\(2,3\) \(3,2\)|\(3,2\) \(2,3\))",
            code=r"X(\.T)? \* X",
        ),
        Wrong(
            "shape_of_x",
            "Your result has the shape of `X`. The Hessian has a row and a column for each weight, "
            "so start from n × n zeros.",
            """
            H = np.zeros_like(X)
            for j in range(X.shape[1]):
                for k in range(X.shape[1]):
                    H[j,k] = np.mean(X[:,j]*X[:,k])
            return H
            """,
        ),
        Common("misaligned_product", lambda X: X @ X / len(X)),
    ],
)


valley_weights = Exercise(
    examples=[([5, 3, 1], 2.0, 4.0), ([-2, 0.5, 4], 0.1, -2.5), ([1.5, -1, -6], -3.0, 0.5)],
    inputs=lambda draw: (draw.vector(3), draw.number(), draw.number()),
    floats=True,
    line=Line(r"w_{\text{new}}", (("w_0", "w_1", "w_2"), "k", "t")),
    hints=(
        "If only w₂ rises by t, by how much does the prediction change? Write that in terms of x₁.",
        "The change is a multiple of x₁, so the weight of x₁ can cancel it.",
        "Keep the bias. Lower the middle weight by that multiple, and raise the last by t. Return "
        "the three in a new array.",
    ),
    takeaway="Different weights, the same predictions, the same loss: along this line J is flat.",
    right=[
        lambda w, k, t: w + t * np.array([0, -k, 1]),
        """
        new = w.copy()
        new[2] += t
        new[1] -= k * t
        return new
        """,
        """
        w0, w1, w2 = w
        slope = w1 + k * w2
        return w0, slope - k * (w2 + t), w2 + t
        """,
    ],
    wrong=[
        Wrong(
            "weights_unmoved",
            "The weights come back as they were. The last one must rise by `t`.",
            lambda w, k, t: w,
        ),
        Wrong(
            "not_compensated",
            "You raise w₂, which changes the prediction by t·x₂. Another weight must take that "
            "back.",
            lambda w, k, t: w + [0, 0, t],
        ),
        Wrong(
            "last_weight_unmoved",
            "w₁ is right, but w₂ has not risen by `t`.",
            lambda w, k, t: w + [0, -k * t, 0],
        ),
        Wrong(
            "compensation_added",
            "w₁ moves the wrong way, so it doubles the change in the prediction instead of undoing "
            "it.",
            lambda w, k, t: w + [0, k * t, t],
        ),
        Wrong(
            "factor_missing",
            "That works only for an exact copy, with k = 1. Here x₂ is k times x₁, so each unit of "
            "w₂ counts k times as much.",
            lambda w, k, t: w + [0, -t, t],
        ),
        Wrong(
            "factor_inverted",
            "You divide by k where you should multiply. Write x₂ as k·x₁ in the extra term t·x₂.",
            lambda w, k, t: w + [0, -t / k, t],
        ),
        Wrong(
            "distance_missing",
            "w₁ moves by k, whatever `t` is. The more w₂ rises, the more there is to make up for.",
            lambda w, k, t: w + [0, -k, t],
        ),
        Wrong(
            "bias_compensates",
            "The bias moves every prediction by the same amount, but the change to undo grows with "
            "x₁. Use the weight of x₁.",
            lambda w, k, t: w + [-k * t, 0, t],
        ),
        Wrong(
            "walks_backwards",
            "The predictions stay the same, but w₂ has gone down by `t` instead of up.",
            lambda w, k, t: w + [0, k * t, -t],
        ),
        Wrong(
            "weights_swapped",
            "You raise w₁ and make up for it with w₂. It is the last weight, `w[2]`, that rises by "
            "`t`.",
            lambda w, k, t: w + [0, t, -k * t],
        ),
        Wrong(
            "weights_swapped",
            "The predictions stay the same, but you raise w₁ by `t`. It is the last weight, "
            "`w[2]`, that rises by `t`.",
            lambda w, k, t: w + [0, t, -t / k],
        ),
        Wrong(
            "compensates_whole_weight",
            "You take k times the whole new w₂ off w₁. Only the rise, `t`, needs making up for.",
            lambda w, k, t: w + [0, -k * (w[2] + t), t],
        ),
        Wrong(
            "step_for_weights",
            "That is the change in the weights. Add it to `w`.",
            lambda w, k, t: (0, -k * t, t),
        ),
        Wrong(
            "bias_missing",
            "The bias is left out. It does not change, but it is still the first of the three "
            "weights.",
            lambda w, k, t: (w[1] - k * t, w[2] + t),
        ),
        Wrong(
            "rise_assigned",
            "You set w₂ to `t`. Raise it by `t` instead.",
            lambda w, k, t: np.array([w[0], w[1] - k * t, t]),
        ),
        Common(
            "changed_input",
            """
            w[1] -= k * t
            w[2] += t
            return w
            """,
        ),
    ],
)
