"""Lesson 00: a first answer, and shapes."""

import numpy as np

from linreg_grader.authoring.exercise import Common, Exercise, Wrong

to_kilograms = Exercise(
    examples=[([2000, 3500, 4250],), ([3725, 6300, 2850, 4075, 950],)],
    inputs=lambda draw: (abs(draw.vector("m")),),
    hints=(
        "A penguin of 4500 grams weighs 4.5 kilograms. What did you do to the number?",
        "Arithmetic between an array and one number acts on every entry, with no loop.",
        "Write one line, indented like the one it replaces: the word `return`, then the argument "
        "divided by the number of grams in a kilogram.",
    ),
    takeaway="That is the whole routine: write the function, run its cell, run the check.",
    right=[
        lambda grams: [g * 0.001 for g in grams],
        """
        kg = grams.copy()
        kg /= 1e3
        print(kg)
        return kg
        """,
        lambda grams: np.divide(grams, 1000),
    ],
    wrong=[
        Wrong(
            "multiplied_for_divided",
            "You multiply by 1000. A kilogram is the larger unit, so the numbers must get smaller.",
            lambda grams: grams * 1000,
        ),
        Wrong(
            "not_converted",
            "Those are still grams. Python reads `1.000` as one: a thousand is `1000`.",
            lambda grams: grams / 1.000,
            code=r"/ 1\.0\b",
        ),
        Wrong(
            "not_converted",
            "Those are still grams. A division makes a new array: is that the one you return?",
            """
            grams / 1000
            return grams
            """,
        ),
        Wrong(
            "wrong_power_of_ten",
            "That is a division by 100, but a kilogram is 1000 grams. If you multiply, a "
            "thousandth is `1e-3`, while `10e-3` is ten times as much.",
            lambda grams: grams / 100,
            lambda grams: grams * 10e-3,
        ),
        Wrong(
            "wrong_power_of_ten",
            "You divide by 10,000. A kilogram is 1000 grams. In Python that is `1e3`, while `10e3` "
            "is ten times as much.",
            lambda grams: grams / 10e3,
        ),
        Wrong(
            "division_reversed",
            "You divide 1000 by the masses. Divide the masses by 1000.",
            lambda grams: 1000 / grams,
        ),
        Wrong(
            "remainder_for_quotient",
            "`%` gives the remainder of a division. Divide with `/`.",
            lambda grams: grams % 1000,
        ),
        Wrong(
            "last_example_only",
            "Only the last mass comes back. Return all of them: NumPy divides a whole array at "
            "once, with no loop.",
            """
            for g in grams:
                kg = g / 1000
            return kg
            """,
        ),
        Wrong(
            "comma_in_number",
            "Python reads the comma in `1,000` as the gap between two values. Write the number "
            "without it.",
            "return grams / 1,000",
        ),
        Wrong(
            "array_for_number",
            "`float` and `int` take one number, and `grams` is a whole array. It needs no "
            "converting: divide it as it is.",
            lambda grams: float(grams) / 1000,
            error="can be converted to Python scalars",
            line=r"\b(float|int)\(",
        ),
        Wrong(
            "typed_in_answer",
            "It returns the result of the first example whatever it is given. Compute the result "
            "from `grams`.",
            lambda grams: [2, 3.5, 4.25],
        ),
        Common(
            "changed_input",
            """
            grams /= 1000
            return grams
            """,
        ),
        Common("print_for_return", "print(grams / 1000)"),
        Common("missing_return", "kilograms = grams / 1000"),
        Common("notebook_global", "return three_penguins / 1000"),
        Common("floor_division", lambda grams: grams // 1000),
        Common("rounded", lambda grams: np.round(grams / 1000, 1)),
        Common("undefined_name", "return gram / 1000"),
        Common(
            "return_in_loop",
            """
            for g in grams:
                return g / 1000
            """,
        ),
    ],
)


mass_gain = Exercise(
    examples=[
        ([[35], [42], [50]], [31, 44, 47]),
        ([[3.5], [4.25], [5], [2.75], [6]], [3, 4.5, 3.75, 2.75, 4]),
    ],
    inputs=lambda draw: (abs(draw.at_least(m=2).matrix("m", 1)), abs(draw.vector("m"))),
    hints=(
        "Which shape does each argument have, and which shape should the result have?",
        "Two arrays of the same shape subtract entry by entry. Make the shapes equal first.",
        "Turn the column into a flat array of shape (m,). Subtract the earlier masses from that, "
        "and return the result.",
    ),
    takeaway="When a result looks odd, print the `.shape` of each step first.",
    right=[
        lambda after, before: after[:, 0] - before,
        lambda after, before: [a[0] - b for a, b in zip(after, before)],
        lambda after, before: (after - before[:, None]).reshape(-1),
        lambda after, before: after.squeeze() - before,
    ],
    wrong=[
        Wrong(
            "column_minus_row",
            "A column of shape (m, 1) still meets an array of shape (m,), so NumPy pairs every "
            "entry with every other. Make `after` flat before you subtract. `.ravel()` returns the "
            "flat array and leaves `after` as it was, so use what it returns.",
            lambda after, before: after - before,
            """
            after.ravel()
            return after - before
            """,
            when=lambda got, case: got.shape == (case.m, case.m),
        ),
        Wrong(
            "flattened_too_late",
            "You flatten after subtracting, when the m × m table has already been made. Flatten "
            "`after` first.",
            lambda after, before: (after - before).ravel(),
            when=lambda got, case: got.shape == (case.m**2,),
        ),
        Wrong(
            "reversed_sign",
            "That is before minus after. A gain is positive when the penguin has grown heavier.",
            lambda after, before: before - after.ravel(),
        ),
        Wrong(
            "row_for_column",
            "Every gain uses the first penguin's new mass. `after[0]` is the first row, while "
            "`after[:, 0]` is the first column.",
            lambda after, before: after[0] - before,
        ),
        Wrong(
            "column_of_table",
            "Every gain uses the first penguin's old mass. You take one column of the m × m table: "
            "flatten `after` before you subtract instead.",
            lambda after, before: (after - before)[:, 0],
        ),
        Wrong(
            "table_averaged",
            "You average the m × m table, which mixes different penguins. Flatten `after` before "
            "you subtract, and there is no table.",
            lambda after, before: (after - before).mean(axis=1),
            lambda after, before: (after - before).mean(axis=0),
        ),
        Wrong(
            "absolute_error",
            "The signs are gone. A penguin that lost mass has a negative gain.",
            lambda after, before: abs(after.ravel() - before),
        ),
        Wrong(
            "size_typed_in",
            "The number of penguins is typed in, so it fits only one example. `.ravel()` works for "
            "any number.",
            lambda after, before: after.reshape(3) - before,
            error="cannot reshape array of size 5 into shape .3,",
            code=r"reshape\(\(?3\b",
        ),
        Common("not_called", lambda after, before: after.ravel - before),
        Common(
            "extra_axis",
            lambda after, before: after - before.reshape(-1, 1),
            lambda after, before: after.T - before,
        ),
        Common(
            "changed_input",
            """
            gain = after.ravel()
            gain -= before
            return gain
            """,
        ),
    ],
)
