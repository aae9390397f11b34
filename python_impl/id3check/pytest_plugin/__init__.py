"""The pytest plugin. pytest loads it in every project, so it imports nothing until it is used."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from id3check.pytest_plugin.checks import Check, Programs

_CHECK = pytest.StashKey["Check"]()
_IS_USED = pytest.StashKey[bool]()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "id3check(implementation, command=, same_as=, dialect=, accepts=, baseline=, fixtures=, "
        "cases=, timeout=, config=, articles=): "
        "run a test that takes `id3_case` once for each ID3 case",
    )
    # Otherwise pytest would take `f` in `@pytest.mark.id3check(f)` for the test to be marked.
    pytest.mark.id3check = _mark  # type: ignore[attr-defined]


def _mark(*program: object, **options: object) -> pytest.MarkDecorator:
    return pytest.mark.__getattr__("id3check").with_args(*program, **options)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "id3_case" not in metafunc.fixturenames:
        return
    from id3check.plumbing.errors import NEEDS_WSL

    if sys.platform == "win32":
        pytest.fail(NEEDS_WSL, pytrace=False)
    from id3check.pytest_plugin.marks import checks_for

    marks = []
    for node, mark in metafunc.definition.iter_markers_with_node("id3check"):
        node.stash[_IS_USED] = True
        marks.append(mark)
    checks = checks_for(marks, metafunc.definition.path.parent)
    metafunc.parametrize("id3_case", checks.values(), ids=list(checks), indirect=True)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None]:
    """A marked test that judged nothing must not pass."""
    yield
    if _CHECK in item.stash:
        if not item.stash[_CHECK].was_checked:
            pytest.fail("nothing was judged: call id3_case.check()", pytrace=False)
    elif _has_idle_mark(item):
        pytest.fail("nothing was judged: take id3_case, and call id3_case.check()", pytrace=False)


def _has_idle_mark(item: pytest.Item) -> bool:
    """A mark on a class or a module may be meant for the test's neighbours."""
    return any(_IS_USED not in node.stash for node, _ in item.iter_markers_with_node("id3check"))


@pytest.fixture(scope="session")
def _id3_programs() -> Iterator[Programs]:
    """Each pytest process starts its own, which is all that pytest-xdist needs."""
    from id3check.pytest_plugin.checks import Programs

    with Programs() as programs:
        yield programs


@pytest.fixture
def id3_case(request: pytest.FixtureRequest, _id3_programs: Programs) -> Check:
    """One case for the implementation in the test's `id3check` mark. Call its `check()`."""
    from id3check.pytest_plugin.checks import Check

    plan, case = request.param
    check = request.node.stash[_CHECK] = Check(plan, case, _id3_programs)
    return check
