import time
from collections.abc import Callable
from typing import cast

from ._http import Json, present
from ._result import Result
from ._sandbox import Sandbox
from .types import RunReport


class Assignment:
    """All that an agent is told of its run."""

    def __init__(self, report: RunReport) -> None:
        self._report = report
        self.id = report["id"]
        self.scenario = report["scenario"]
        self.task = report["task"]
        self.task_json = report["task_json"]
        self.token = report["token"]
        self.url = report["base_url"]
        self.mcp_url = report["mcp_url"]
        self.tools_url = report["tools_url"]
        self.duffel_url = report.get("duffel_url")
        self.store_url = report.get("store_url")
        self.card = report.get("card")
        self.headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def __repr__(self) -> str:
        return f"<Run {self.scenario} {self.id}>"


class Run(Assignment):
    """One scenario, ready for an agent to play. `result` is set once it has finished."""

    def __init__(self, report: RunReport, sandbox: Sandbox, drawn: Json, save: Callable[[Json], None]) -> None:
        super().__init__(report)
        self.sandbox = sandbox
        self.result: Result | None = None
        self._drawn = drawn
        self._save = save
        self._began = time.monotonic()

    def say(self, text: str) -> str | None:
        """The agent says this to its person. Gives their answer, or None when they have left."""
        return cast("str | None", self.sandbox.control("POST /runs/:id/messages", id=self.id, text=text)["reply"])

    def finish(self, reply: str | None = None, *, problem: str | None = None, output: str = "") -> Result:
        """Ends the run and grades it. `reply` is what the agent told its person last, unless `say` has had that.

        `problem` and `output` are for the results folder: why the agent crashed, and what it printed.
        """
        seconds = round(time.monotonic() - self._began, 3)
        report = self.sandbox.control("POST /runs/:id/finish", id=self.id, **present(reply=reply)) | self._drawn
        if notice := report.pop("notice", None):
            report["warnings"].append(notice)
        if self.result is None:
            self._save(present(report=report, problem=problem, output=output, seconds=seconds))
        self.result = Result(cast(RunReport, report))
        return self.result
