"""How many of Cosmic Ray's mutants of three correct ID3s do the shipped cases catch?

Run it with `make mutation`. It exits with 1 if the fuzzer exposes a mutant that they all pass.
"""

import ast
import difflib
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from benchmarks.mutation.trial import Trial, first_failure, limit_resources, load
from id3check.spec.case import Case
from id3check.suite.generators import generate
from id3check.suite.loading import load_suite

PROGRAMS = ("textbook", "objects", "counting")
WRONG, CRASH, MISSED, UNEXPOSED = COLUMNS = (
    "caught as `wrong`",
    "caught by a crash or hang",
    "exposed by the fuzzer only",
    "exposed by nothing",
)


def mutants_of(source: str) -> Iterator[str]:
    """One for each place where an operator applies. Operators that need configuring are out."""
    nodes = list(ast_nodes(get_ast(source)))
    for name in operator_names():
        operator = get_operator(name)
        if operator.arguments():
            continue
        places = sum(len(list(operator().mutation_positions(node))) for node in nodes)
        for occurrence in range(places):
            yield mutate_code(source, operator(), occurrence)


def is_python(source: str) -> bool:
    try:
        ast.parse(source)
    except SyntaxError:
        return False
    return True


def changed_line(source: str, mutant: str) -> str:
    lines = difflib.ndiff(source.splitlines(), mutant.splitlines())
    return " ".join(line[2:].strip() for line in lines if line.startswith("+ "))


def measure(program: str, cases: list[Case], fuzzed: list[Case]) -> Counter[str]:
    source = Path(__file__).with_name(f"{program}.py").read_text("utf-8")
    original = load(source)
    case_trials = [Trial(case, original) for case in cases]
    fuzz_trials = [Trial(case, original) for case in fuzzed]
    tally: Counter[str] = Counter()
    for mutant in filter(is_python, dict.fromkeys(mutants_of(source))):
        if failure := first_failure(mutant, case_trials):
            tally[WRONG if failure[1] == "wrong" else CRASH] += 1
            continue
        failure = first_failure(mutant, fuzz_trials)
        tally[MISSED if failure else UNEXPOSED] += 1
        outcome = f"EXPOSED by {failure[0].id}" if failure else "survives"
        print(f"{program}: {outcome}: {changed_line(source, mutant)}", file=sys.stderr)
    return tally


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


@click.command(help=__doc__)
@click.option("--tables", default=3000, show_default=True, help="Fuzzed tables for each survivor.")
@click.option(
    "--fixtures",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Measure these cases in place of the shipped ones.",
)
def main(tables: int, fixtures: tuple[Path, ...]) -> None:
    limit_resources()
    warnings.simplefilter("ignore", SyntaxWarning)  # for mutants such as `best is -1`
    categorical = (case for case in load_suite(fixtures) if not case.table.numeric)
    cases = sorted(categorical, key=lambda c: len(c.table) * len(c.table.features))
    fuzzed = [generate("mutation", index) for index in range(tables)]
    tallies = {program: measure(program, cases, fuzzed) for program in PROGRAMS}
    tallies["all"] = sum(tallies.values(), Counter())
    print_row("program", "mutants", *COLUMNS)
    print_row(*["---"] * (2 + len(COLUMNS)))
    for program, tally in tallies.items():
        print_row(program, tally.total(), *(tally[column] for column in COLUMNS))
    if tallies["all"][MISSED]:
        sys.exit("The fuzzer exposes mutants that every case passes; they are named above.")


if __name__ == "__main__":
    main()
