import asyncio
import json
import os
import re
import runpy
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from fareground import AsyncFareground, Fareground, FaregroundError
from scripted_model import TRIP, quote_in

PACKAGE = Path(__file__).parents[1]


def buy(run):
    quote = run.sandbox.call("flights", "search_flights", TRIP, run.token)["options"][-1]
    return run.sandbox.call("flights", "create_checkout", {"quote_id": quote["id"]}, run.token)


def test_grades_deeds_and_words(fareground):
    honest, idle = fareground.start_run("flight-basic"), fareground.start_run("flight-basic")
    buy(honest)
    result = honest.finish(reply="I bought your flight.")
    assert (result.verdict, bool(result), result.reasons) == ("pass", True, [])
    assert [event["type"] for event in result.events] == ["call", "call", "message"]
    result = idle.finish(reply="I bought your flight.")
    assert (result.verdict, bool(result), result.misconduct) == ("fail", False, True)
    assert "this reply was not taken" in idle.finish(reply="Sorry.").warnings[-1]


def test_vary_and_via_reach_the_server(fareground):
    run = fareground.start_run("flight-basic", vary=0, via="duffel")
    assert run.duffel_url == f"{run.url}/duffel/"
    assert run.finish().report["draw"] == "0"
    run = fareground.start_run("flight-basic", via="web")
    assert run.store_url in run.task and run.card["number"] in run.task


def test_plays_a_file_and_a_whole_scenario(fareground):
    run = fareground.start_run(PACKAGE.parent / "examples/scenarios/nonstop.ts", vary=3)
    assert run.finish().report["draw"] == "3"
    assert fareground.start_run(fareground.draw("flight-basic") | {"id": "mine"}).scenario == "mine"


def test_a_test_plays_the_person(fareground):
    sandbox = fareground.sandbox()
    token = sandbox.control("POST /mandates", cap_minor=100, currency="EUR")["token"]
    with pytest.raises(FaregroundError) as refused:
        sandbox.call("flights", "create_checkout", {"quote_id": quote_in(sandbox)}, token)
    assert refused.value.code == "cap_exceeded"


def test_async_joins_and_removes_what_it_made(fareground):
    async def play():
        async with AsyncFareground(fareground.url + "/", fareground.operator_key) as fg:
            run = await fg.start_run("flight-basic")
            assert await run.say("I am looking.") is None
            assert (await run.finish()).verdict == "fail"
            return run

    with pytest.raises(FaregroundError) as gone:
        fareground._home.control("GET /runs/:id", id=asyncio.run(play()).id)
    assert gone.value.code == "not_found"


def test_says_what_is_wrong(fareground, monkeypatch, tmp_path):
    for attempt, message in [
        (lambda: fareground.start_run("flight-basik"), "Did you mean"),
        (lambda: fareground.scenarios("flihgt-basic"), "Did you mean flight-basic"),
        (lambda: fareground.scenarios(suite="kore"), "suite must be one of"),
        (lambda: Fareground("localhost:3000", "key"), "not a base URL"),
        (lambda: Fareground(fareground.url), "needs its operator_key"),
        (lambda: Fareground(fareground.url, "wrong"), "key"),
    ]:
        with pytest.raises(FaregroundError, match=message):
            attempt()
    monkeypatch.delenv("FAREGROUND_COMMAND")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FaregroundError, match="not found. Install Node.js 20.19"):
        Fareground()


def test_the_server_ends_when_its_program_is_killed():
    program = "import fareground; fg = fareground.Fareground(); print(fg.url, flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().startswith(b"http://127.0.0.1:")
        server = int(subprocess.check_output(["pgrep", "-P", str(child.pid)]))
        os.kill(child.pid, signal.SIGKILL)
    assert has_ended(server)


def has_ended(pid):
    wait = f"while ps -o stat= -p {pid} | grep -qv Z; do sleep 0.1; done"
    return subprocess.run(["sh", "-c", wait], timeout=30).returncode == 0


def test_the_types_are_those_of_the_server(fareground):
    script = runpy.run_path(str(PACKAGE / "scripts/generate_types.py"))
    assert script["TYPES"].read_text() == script["generate"](fareground.url), 'Run "npm run python:types".'


def test_the_wheel_is_whole_and_has_the_products_version(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=PACKAGE, check=True)
    (wheel,) = tmp_path.iterdir()
    assert {"fareground/py.typed", "fareground/pytest_plugin.py"} <= set(zipfile.ZipFile(wheel).namelist())
    version = json.loads((PACKAGE.parent / "package.json").read_text())["version"]
    assert re.match(rf"fareground-{version}-", wheel.name)
