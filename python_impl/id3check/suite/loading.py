"""Finding cases: the shipped ones, and those in the user's files and folders."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from id3check.plumbing.errors import UserError
from id3check.plumbing.files import SHIPPED, STDIN, YAML_SUFFIXES
from id3check.plumbing.schema import suggestion
from id3check.plumbing.yaml_text import Document
from id3check.spec.case import Case
from id3check.suite.case_file import read_case
from id3check.tables.options import AS_FOUND, TableOptions
from id3check.tables.read import read_table

FIXTURES = SHIPPED / "fixtures"
MAX_EARLIER_FITS = 1_000
MAX_CHAIN = 50


@cache
def shipped_files() -> dict[str, Path]:
    """The file of each shipped case, by id. A shipped case's id is its file's stem."""
    return {path.stem: path for path in sorted(FIXTURES.glob("*/*.yaml"))}


@cache
def shipped_case(case_id: str) -> Case:
    return replace(_with_earlier_fits(Document(shipped_files()[case_id])), is_shipped=True)


def load_suite(paths: Sequence[Path] = (), options: TableOptions = AS_FOUND) -> list[Case]:
    """The cases in files and folders, or the shipped ones if none is named."""
    if all(path.is_dir() or is_case(str(path)) for path in paths):
        options.refuse_for_cases()
    if not paths:
        return [shipped_case(case_id) for case_id in shipped_files()]
    cases: dict[str, Case] = {}
    for path in paths:
        reading = AS_FOUND if is_case(str(path)) else options
        for case in _cases_in(path) if path.is_dir() else [find_case(str(path), reading)]:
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
        options.refuse_for_cases()
        if name in shipped_files():
            return shipped_case(name)
        return _recognised(_with_earlier_fits(Document(path)))
    if path != STDIN and not path.exists():
        hint = suggestion(name, list(shipped_files()))
        raise UserError(f"{name}: there is no such file, and no such shipped case{hint}")
    case_id = "stdin" if path == STDIN else path.stem
    return Case(case_id, read_table(path, options), path=path, options=options.as_words())


def matching(
    cases: Sequence[Case], patterns: Sequence[str], skipped: Sequence[str] = ()
) -> list[Case]:
    """The cases that fit one of the patterns (all, if there is none) and none of `skipped`."""
    chosen = _ids_fitting(cases, patterns or ["*"]) - _ids_fitting(cases, skipped)
    return [case for case in cases if case.id in chosen]


def _ids_fitting(cases: Sequence[Case], patterns: Sequence[str]) -> set[str]:
    """A pattern is an id or `folder/id`, with the shell's wildcards."""
    found: set[str] = set()
    ids = [case.id for case in cases]
    for pattern in patterns:
        fitting = [
            case.id
            for case in cases
            if fnmatchcase(case.id, pattern)
            or ("/" in pattern and fnmatchcase(f"{case.topic}/{case.id}", pattern))
        ]
        if not fitting and pattern not in ids:
            known = ids + [f"{case.topic}/*" for case in cases]
            raise UserError(f"no case has the id {pattern!r}{suggestion(pattern, known)}")
        found.update([pattern] if pattern in ids else fitting)
    return found


def _cases_in(folder: Path) -> list[Case]:
    cases = [
        _recognised(_with_earlier_fits(document)) for document in _documents_in(folder, "**/*")
    ]
    if not cases:
        raise UserError(f"{folder}: holds no case (*.yaml), so there is nothing to judge")
    return cases


def _documents_in(folder: Path, pattern: str) -> Iterator[Document]:
    for path in sorted(folder.glob(pattern)):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in YAML_SUFFIXES and not is_hidden:
            document = Document(path)
            # Baselines and id3check.yaml often lie among the cases.
            if not (isinstance(document.data, dict) and "implementations" in document.data):
                yield document


def _with_earlier_fits(document: Document, later_ids: tuple[str, ...] = ()) -> Case:
    """The case, with those that its `after` names. They lie in its folder, or are shipped."""
    case = read_case(document)
    if not document.data.get("after"):
        return case
    neighbours = {
        str(other.data.get("id", other.path.stem)): other
        for other in _documents_in(document.path.parent, "*")
        if isinstance(other.data, dict)
    }
    later_ids = (*later_ids, case.id)
    fits: list[Case] = []
    for index, case_id in enumerate(document.data["after"]):
        location = ("after", index)
        if case_id in later_ids:
            raise document.error(location, f"after: {case_id!r} would have to come before itself")
        if case_id in neighbours and len(later_ids) < MAX_CHAIN:
            earlier = _with_earlier_fits(neighbours[case_id], later_ids)
        elif case_id in neighbours:
            raise document.error(location, f"after: a chain of more than {MAX_CHAIN} cases")
        elif case_id in shipped_files():
            earlier = shipped_case(case_id)
        else:
            hint = suggestion(case_id, list(neighbours))
            raise document.error(location, f"after: no case in this folder is {case_id!r}{hint}")
        fits += [*earlier.after, replace(earlier, after=())]
        if len(fits) > MAX_EARLIER_FITS:
            raise document.error(location, f"after: more than {MAX_EARLIER_FITS:,} earlier fits")
    return replace(case, after=tuple(fits))


def _recognised(case: Case) -> Case:
    """An exact copy of a shipped case counts as shipped; one that only shares its id does not."""
    if case.id not in shipped_files():
        return case
    shipped = shipped_case(case.id)
    is_copy = (case.table, case.given_queries) == (shipped.table, shipped.given_queries)
    return replace(case, is_shipped=is_copy)
