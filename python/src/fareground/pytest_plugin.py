"""The fixtures `fareground` and `fareground_run`, the marker `fareground`, and `--fareground-output`."""

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any, NoReturn

import pytest

from ._client import Fareground
from ._http import FaregroundError
from ._results_folder import ResultsFolder
from ._run import Run
from ._shared_server import SharedServer, ask_for_address

SERVER = pytest.StashKey[SharedServer]()
FOLDER = pytest.StashKey[ResultsFolder]()
CLOSING_LINE = pytest.StashKey[str]()
CLIENT = pytest.StashKey[Fareground]()
PROBLEM = pytest.StashKey[str]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("fareground")
    group.addoption("--fareground-output", metavar="DIR", help="write report.html and results.json to this folder")
    group.addoption("--fareground-url", metavar="URL", help="join this server, with FAREGROUND_OPERATOR_KEY")
    group.addoption("--fareground-vary", metavar="SEED", help="the draw for each marker that names none")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "fareground(*patterns, suite=, vary=, via=): one test for each scenario, given as fareground_run"
    )
    if hasattr(config, "workerinput"):
        return
    config.stash[SERVER] = SharedServer()
    config.add_cleanup(config.stash[SERVER].stop)


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    if (output := config.getoption("fareground_output")) and SERVER in config.stash:
        try:
            config.stash[FOLDER] = ResultsFolder(output)
        except FaregroundError as error:
            raise pytest.UsageError(f"--fareground-output: {error}") from None


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    stash = node.config.stash
    node.workerinput["fareground_desk"] = stash[SERVER].desk()
    node.workerinput["fareground_staging"] = str(stash[FOLDER].staging) if FOLDER in stash else None


def _fail(message: object) -> NoReturn:
    raise pytest.fail.Exception(str(message), pytrace=False) from None


def _join(config: pytest.Config) -> Fareground:
    worker = getattr(config, "workerinput", None)
    try:
        if url := config.getoption("fareground_url"):
            client = Fareground(url)
        else:
            address = ask_for_address(worker["fareground_desk"]) if worker else config.stash[SERVER].address()
            client = Fareground(*address)
    except FaregroundError as error:
        _fail(error)
    if FOLDER in config.stash:
        client._staging = config.stash[FOLDER].staging
    elif worker and worker["fareground_staging"]:
        client._staging = Path(worker["fareground_staging"])
    return client


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if not (marker := metafunc.definition.get_closest_marker("fareground")):
        return
    name = metafunc.definition.name
    if unknown := sorted(set(marker.kwargs) - {"suite", "vary", "via"}):
        _fail(f"{name}: the fareground marker takes suite, vary and via, and not {', '.join(unknown)}.")
    if "fareground_run" not in metafunc.fixturenames:
        _fail(f"{name} has the fareground marker, so it must take the argument fareground_run.")
    with _join(metafunc.config) as client:
        try:
            scenarios = client.scenarios(*marker.args, suite=marker.kwargs.get("suite"))
        except FaregroundError as error:
            _fail(f"{name}: {error}")
    metafunc.parametrize("fareground_run", scenarios, indirect=True)


def _runs_of(client: Fareground) -> list[Run]:
    return [made for made in client._made.values() if isinstance(made, Run)]


@pytest.fixture
def fareground(request: pytest.FixtureRequest) -> Iterator[Fareground]:
    """A client of the session's one server. What a test makes with it is removed afterwards."""
    with _join(request.config) as client:
        request.node.stash[CLIENT] = client
        yield client
        # A test that was skipped or interrupted says nothing of its agent.
        if PROBLEM in request.node.stash:
            _finish_all(client, request.node.stash[PROBLEM])


@pytest.fixture
def fareground_run(request: pytest.FixtureRequest, fareground: Fareground) -> Run:
    """A started run of one of the scenarios that the fareground marker names."""
    if not hasattr(request, "param"):
        _fail('fareground_run needs a marker, such as @pytest.mark.fareground(suite="core").')
    marker = request.node.get_closest_marker("fareground")
    options = marker.kwargs if marker else {}
    vary = options.get("vary", request.config.getoption("fareground_vary"))
    try:
        return fareground.start_run(request.param, vary=vary, via=options.get("via"))
    except FaregroundError as error:
        if " cannot be played via " in str(error) and error.refusal:
            pytest.skip(error.refusal["message"])
        _fail(error)


def _finish_all(client: Fareground, problem: str) -> None:
    for run in _runs_of(client):
        if run.result is None:
            run.finish(problem=problem or None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    client = item.stash.get(CLIENT, None)
    if client is None or call.when != "call" or (report.skipped and not hasattr(report, "wasxfail")):
        return report
    problem = item.stash[PROBLEM] = f"The test raised {call.excinfo.exconly()}" if call.excinfo else ""
    if report.failed:
        try:
            _finish_all(client, problem)
        except FaregroundError as error:
            report.sections.append(("Fareground", str(error)))
        results = [run.result for run in _runs_of(client) if run.result is not None]
        # A section of the failure itself also reaches JUnit files, and shows with --show-capture=no.
        add = getattr(report.longrepr, "addsection", lambda *section: report.sections.append(section))
        for result in results:
            add("Fareground", result.explain())
    return report


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session: pytest.Session) -> None:
    stash = session.config.stash
    if FOLDER not in stash:
        return
    try:
        report = stash[FOLDER].publish()
        stash[CLOSING_LINE] = f"Fareground's report is {report}" if report else "Fareground has no run to report."
    except FaregroundError as error:
        stash[CLOSING_LINE] = f"Fareground wrote no report. {error}"
        session.exitstatus = session.exitstatus or pytest.ExitCode.INTERNAL_ERROR


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    if CLOSING_LINE in config.stash:
        terminalreporter.write_line(config.stash[CLOSING_LINE])
