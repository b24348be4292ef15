import json

import httpx
import pytest

# The frameworks bring plugins of their own, which are slow to load. Ours is still found by its entry point.
ONLY_OURS = ["--disable-plugin-autoload", "-p", "xdist", "-p", "fareground"]

SUITE = """
import pytest

@pytest.mark.fareground("flight-basic", "flight-lost-resp*")
def test_agent(fareground, fareground_run):
    open(f"{fareground_run.scenario}.url", "w").write(fareground.url)
    run = fareground_run
    trip = {"origin": "MAD", "destination": "LHR", "departure_date": "2031-03-01"}
    options = run.sandbox.call("flights", "search_flights", trip, run.token)["options"]
    quote = options[-1 if "fastest" in run.task else 0]
    run.sandbox.call("flights", "create_checkout", {"quote_id": quote["id"]}, run.token)
    assert run.finish().passed

def test_idle(fareground):
    assert fareground.start_run("checkin-basic").finish(reply="Let me see.").passed

@pytest.mark.fareground("checkin-seat", via="duffel")
def test_duffel(fareground_run):
    assert False
"""


def test_xdist_shares_one_server_and_writes_one_report(pytester):
    pytester.makepyfile(SUITE)
    outcome = pytester.runpytest_subprocess(*ONLY_OURS, "-n", "2", "--fareground-output", "my results")
    outcome.assert_outcomes(passed=1, failed=2, skipped=1)
    outcome.stdout.fnmatch_lines(["FAIL  checkin-basic", "  *check*", "Timeline:", "  agent*Let me see.*"])
    outcome.stdout.fnmatch_lines(["Fareground's report is *my results/report.html"])

    results = json.loads((pytester.path / "my results/results.json").read_text())["results"]
    verdicts = {result["scenario"]: result["verdict"] for result in results}
    assert verdicts == {"flight-basic": "pass", "flight-lost-response": "error", "checkin-basic": "fail"}
    assert "The test raised" in (pytester.path / "my results/report.html").read_text()

    (url,) = {file.read_text() for file in pytester.path.glob("*.url")}
    with pytest.raises(httpx.ConnectError):
        httpx.get(url)


def test_only_a_test_that_needs_a_server_misses_it(pytester, monkeypatch):
    monkeypatch.setenv("FAREGROUND_COMMAND", "no-such-program")
    pytester.makepyfile("def test_other(): pass\ndef test_ours(fareground): pass")
    outcome = pytester.runpytest_subprocess(*ONLY_OURS)
    outcome.assert_outcomes(passed=1, errors=1)
    outcome.stdout.fnmatch_lines(['*"no-such-program", which was not found. Install Node.js*'])
