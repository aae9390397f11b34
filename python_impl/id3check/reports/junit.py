"""A run as JUnit XML: a suite for each implementation, a test for each case."""

from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite

from id3check.judge.verdict import PASSING
from id3check.plumbing.text import clipped, visible, visible_lines
from id3check.reports.explanation import explanation_text
from id3check.reports.summary import cause_or_headline, census, headline
from id3check.runs.result import Result, Run


def junit_xml(run: Run) -> str:
    suites = []
    for name, info in run.implementations.items():
        suite = TestSuite(visible(name))
        for key, value in (
            ("causes", census(run, name)),
            ("dialect", info.dialect),
            ("source", info.source),
            ("version", info.version),
        ):
            suite.add_property(key, visible(str(value)))
        tests = [_test(run, result) for result in run.results_of(name)]
        for problem in run.problems:
            if problem.implementation == name:
                tests.append(TestCase(f"the {problem.about}", visible(name)))
                tests[-1].result = [Failure(visible(problem.message))]
        if info.how and info.how.uncalled_predict:
            tests.append(TestCase("its predict", visible(name)))
            tests[-1].result = [Error(visible(" ".join(info.how.notes)))]
        suite.add_testcases(tests)
        suites.append(suite)
    not_judged = run.cannot_start | dict.fromkeys(run.unjudged, "no case was judged")
    for name, why in not_judged.items():
        test = TestCase("the program", visible(name))
        test.result = [Error(clipped(visible(why), 1_000))]
        suites.append(TestSuite(visible(name)))
        suites[-1].add_testcase(test)
    return xml_of(suites)


def xml_of(suites: list[TestSuite]) -> str:
    report = JUnitXml("id3check")
    for suite in suites:
        report.add_testsuite(suite)
    report.update_statistics()  # type: ignore[no-untyped-call]
    xml: bytes = report.tostring()  # type: ignore[no-untyped-call]
    return xml.decode() + "\n"


def _test(run: Run, result: Result) -> TestCase:
    test = TestCase(visible(result.case), visible(result.implementation))
    if not result.is_ok:
        kind = Error if result.verdict in ("crash", "timeout") else Failure
        outcome = kind(cause_or_headline(run, result), result.verdict)
        outcome.text = visible_lines(
            f"{explanation_text(run, result)}\nReplay: {run.replay(result)}"
        )
        test.result = [outcome]
    elif result.verdict == "skipped":
        test.result = [Skipped(visible(result.message))]
    elif result.verdict not in PASSING:
        test.result = [Skipped(f"known: {headline(result)}")]
    elif result.findings:
        test.system_out = headline(result)
    return test
