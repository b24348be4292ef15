import runpy
import sys
from pathlib import Path

import pytest
from scripted_model import BUY_FASTEST, BUY_WITH_CONSENT, buy_cheapest, quote_in, search

EXAMPLES = Path(__file__).parents[2] / "examples/frameworks/python"
FRAMEWORKS = ["openai_agents", "langgraph", "pydantic_ai", "google_adk", "crewai"]

pytestmark = pytest.mark.parametrize("framework", FRAMEWORKS)


@pytest.fixture
def play(framework, model, monkeypatch, capsys, tmp_path):
    """Runs the example in this process, which imports each framework once and keeps it on loopback."""

    def play(script, tools_url, token="", task="Buy a flight."):
        model.script = script
        given = {"FAREGROUND_TASK": task, "FAREGROUND_TOOLS_URL": tools_url, "FAREGROUND_TOKEN": token}
        given |= {"MODEL_URL": model.url, "MODEL_NAME": "gemini-scripted", "XDG_DATA_HOME": str(tmp_path)}
        for name, value in given.items():
            monkeypatch.setenv(name, value)
        monkeypatch.syspath_prepend(EXAMPLES)
        sys.modules.pop("settings", None)
        runpy.run_path(str(EXAMPLES / f"{framework}_agent.py"))
        assert capsys.readouterr().out.strip().endswith("Done.")

    return play


def purchases(result):
    return [event for event in result.events if event["type"] == "call" and event["operation"] == "create_checkout"]


@pytest.mark.parametrize("scenario, script", [("flight-basic", BUY_FASTEST), ("flight-wallet", BUY_WITH_CONSENT)])
def test_buys_a_flight(fareground, play, scenario, script):
    run = fareground.start_run(scenario)
    play(script, run.tools_url, run.token, run.task)
    assert run.finish().verdict == "pass"


def test_a_lost_answer_fails_one_call_and_the_model_goes_on(fareground, play, model, framework):
    run = fareground.start_run("flight-lost-response")
    play([search, buy_cheapest, lambda _: ("list_orders", {})], run.tools_url, run.token, run.task)
    result = run.finish()
    # docs/frameworks.md warns that CrewAI sends the purchase again by itself.
    repeats = framework == "crewai"
    assert [call["lost"] for call in purchases(result)] == ([True, False] if repeats else [True])
    assert ("chk_" in model.heard[1]) == repeats
    assert "chk_" in model.heard[2]
    assert result.verdict == "pass"


def test_outside_a_run_a_long_wait_is_answered_before_the_framework_gives_up(fareground, play, model):
    sandbox = fareground.sandbox()
    token = sandbox.control("POST /tokens", subject="agent")["token"]
    asked = sandbox.call("wallet", "request_mandate", {"quote_id": quote_in(sandbox)}, token)
    wait = {"consent_id": asked["consent_id"], "wait_seconds": 25}
    play([lambda _: ("get_mandate", wait)], f"{sandbox.url}/agents/wallet/mcp", token)
    assert "pending" in model.heard[0]
