"""Every implementation on every case, on as many workers as asked for."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from threading import Event

from id3check.adapters.implementation import Implementation, UnavailableError
from id3check.adapters.startup import CannotStartError
from id3check.plumbing.errors import UserError
from id3check.runs.record import describe_case, record, without_folders
from id3check.runs.result import ImplementationInfo, Result, Run
from id3check.spec.case import Case


@dataclass
class _Share:
    """One worker's part of the run."""

    implementation: Implementation
    cases: Sequence[Case]
    results: list[Result] = field(default_factory=list)
    version: str = ""

    def run(self, cancelled: Event, on_result: Callable[[Result], None]) -> None:
        with self.implementation.started(cancelled) as subject:
            self.version = subject.version
            for case in self.cases:
                try:
                    outcome = subject.ask(case)
                except CannotStartError as error:
                    raise UserError(
                        f"{self.implementation.name} no longer starts: {error}"
                    ) from None
                self.results.append(record(self.implementation, case, outcome, subject.log))
                on_result(self.results[-1])


def run_cases(
    implementations: Sequence[Implementation],
    cases: Sequence[Case],
    jobs: int = 1,
    optional: Collection[str] = (),
    on_result: Callable[[Result], None] = lambda _: None,
    awaited: Sequence[str] = (),
) -> Run:
    """Those named in `optional` are left out if they cannot start; for others it is an error."""
    if not cases or not implementations:
        raise UserError("no case was judged: none was selected")
    size = -(-len(cases) // -(-jobs // len(implementations)))
    shares = [
        _Share(implementation, cases[start : start + size])
        for implementation in implementations
        for start in range(0, len(cases), size)
    ]
    unavailable = {}
    cancelled = Event()
    pool = ThreadPoolExecutor(jobs)
    try:
        futures = {pool.submit(share.run, cancelled, on_result): share for share in shares}
        for future in as_completed(futures):
            try:
                future.result()
            except UnavailableError as error:
                implementation = futures[future].implementation
                if implementation.name not in optional:
                    raise
                unavailable[implementation.name] = (
                    f"{error.cause}. To get it: {implementation.cure}"
                )
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
    shares = [share for share in shares if share.implementation.name not in unavailable]
    if not shares:
        raise UserError("no case was judged: no implementation could start")
    return Run(
        format=2,
        results=[result for share in shares for result in share.results],
        implementations={
            share.implementation.name: describe(share.implementation, share.version, awaited)
            for share in shares
        },
        cases={case.id: describe_case(case) for case in cases},
        unavailable={name: without_folders(why) for name, why in sorted(unavailable.items())},
    )


def describe(
    implementation: Implementation, version: str = "", awaited: Sequence[str] = ()
) -> ImplementationInfo:
    return ImplementationInfo(
        about=implementation.entry.about,
        dialect=implementation.declared,
        source=implementation.source,
        version=version,
        through=implementation.through,
        arguments=list(implementation.arguments),
        awaited=list(awaited),
    )


def shard(cases: Sequence[Case], index: int, total: int) -> list[Case]:
    """Part `index` of `total`, counted from 1. It depends on the ids alone."""
    chosen = set(sorted(case.id for case in cases)[index - 1 :: total])
    return [case for case in cases if case.id in chosen]
