"""Finding cases: the shipped ones, and those in the user's files and folders."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from id3check.base.errors import UserError
from id3check.base.files import SHIPPED, STDIN
from id3check.base.schema import suggestion
from id3check.base.yaml_text import Document
from id3check.cases.case import Case
from id3check.cases.file import read_case
from id3check.tables.options import AS_FOUND, TableOptions
from id3check.tables.read import read_table

FIXTURES = SHIPPED / "fixtures"
YAML_SUFFIXES = (".yaml", ".yml")


@cache
def shipped_files() -> dict[str, Path]:
    """The file of each shipped case, by id. A shipped case's id is its file's stem."""
    return {path.stem: path for path in sorted(FIXTURES.glob("*/*.yaml"))}


@cache
def shipped_case(case_id: str) -> Case:
    return replace(read_case(Document(shipped_files()[case_id])), is_shipped=True)


def load_suite(paths: Sequence[Path] = (), options: TableOptions = AS_FOUND) -> list[Case]:
    """The cases in files and folders, or the shipped ones if none is named."""
    if not paths:
        return [shipped_case(case_id) for case_id in shipped_files()]
    cases: dict[str, Case] = {}
    for path in paths:
        for case in _cases_in(path) if path.is_dir() else [find_case(str(path), options)]:
            first = cases.setdefault(case.id, case)
            if case.path and first.path and case.path.resolve() != first.path.resolve():
                is_yaml = case.path.suffix.lower() in YAML_SUFFIXES
                where = Document(case.path).where(("id",)) if is_yaml else case.path
                raise UserError(f"{where}: the id {case.id!r} is repeated: {first.path} has it")
    return list(cases.values())


def is_case(name: str) -> bool:
    """Does a word on the command line mean a case, rather than a table?"""
    path = Path(name)
    return path.suffix.lower() in YAML_SUFFIXES or (name in shipped_files() and not path.is_file())


def find_case(name: str, options: TableOptions = AS_FOUND) -> Case:
    """The case that a word on the command line means: a file, a table or a shipped id."""
    path = Path(name)
    if is_case(name):
        return (
            shipped_case(name)
            if name in shipped_files()
            else _recognised(read_case(Document(path)))
        )
    if path != STDIN and not path.exists():
        hint = suggestion(name, list(shipped_files()))
        raise UserError(f"{name}: there is no such file, and no such shipped case{hint}")
    case_id = "stdin" if path == STDIN else path.stem
    return Case(case_id, read_table(path, options), path=path, options=options.as_words())


def matching(cases: Sequence[Case], patterns: Sequence[str]) -> list[Case]:
    """The cases whose id fits one of the shell-style patterns; all of them if there is none."""
    chosen: set[str] = set()
    ids = [case.id for case in cases]
    for pattern in patterns or ["*"]:
        fitting = [pattern] if pattern in ids else [i for i in ids if fnmatchcase(i, pattern)]
        if not fitting:
            raise UserError(f"no case has the id {pattern!r}{suggestion(pattern, ids)}")
        chosen.update(fitting)
    return [case for case in cases if case.id in chosen]


def _cases_in(folder: Path) -> list[Case]:
    cases = []
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in YAML_SUFFIXES and not is_hidden:
            document = Document(path)
            # Baselines and id3check.yaml often lie among the cases.
            if not (isinstance(document.data, dict) and "implementations" in document.data):
                cases.append(_recognised(read_case(document)))
    if not cases:
        raise UserError(f"{folder}: holds no case (*.yaml), so there is nothing to judge")
    return cases


def _recognised(case: Case) -> Case:
    """A faithful copy of a shipped case is that case; one that only shares its id is not."""
    if case.id not in shipped_files():
        return case
    shipped = shipped_case(case.id)
    is_copy = (case.table, case.given_queries) == (shipped.table, shipped.given_queries)
    return replace(case, is_shipped=is_copy)
