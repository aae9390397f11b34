"""Accuracy and the confusion matrix."""

from collections import Counter

from rich.console import Console

from id3check.plumbing.text import shown
from id3check.reports.console import grid, show

# With more classes, a list of the commonest mistakes reads better than a matrix.
MAX_MATRIX_CLASSES = 12


def print_accuracy(console: Console, confusion: Counter[tuple[str, str | None]]) -> None:
    right = sum(rows for (true, given), rows in confusion.items() if true == given)
    console.print(f"accuracy: {right:,} of {confusion.total():,} ({right / confusion.total():.1%})")
    classes = sorted({true for true, _ in confusion})
    answers = sorted(
        {*classes, *(given for _, given in confusion)}, key=lambda a: (a is None, a or "")
    )
    if len(answers) <= MAX_MATRIX_CLASSES:
        rows = [
            [shown(true), *(str(confusion[true, given]) for given in answers)] for true in classes
        ]
        show(
            console,
            grid(
                ["true \\ predicted", *map(shown, answers)], rows, right=range(1, len(answers) + 1)
            ),
        )
        return
    mistakes = [
        [shown(true), shown(given), str(times)]
        for (true, given), times in confusion.most_common()
        if true != given
    ]
    if mistakes:
        show(console, grid(["true", "predicted", "rows"], mistakes[:20], right=[2]))
