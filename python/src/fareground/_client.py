import json
import os
import re
from contextlib import ExitStack
from difflib import get_close_matches
from fnmatch import fnmatchcase
from glob import glob
from pathlib import Path
from typing import cast

from typing_extensions import Self

from ._command import Throwaway, run_command
from ._http import FaregroundError, Json, connect, present, send
from ._results_folder import ResultsFolder, save_run
from ._run import Run
from ._sandbox import Sandbox
from .types import RunReport

Scenario = str | os.PathLike[str] | Json

# A server has a limit on runs, so the oldest finished ones make room.
MAX_FINISHED_KEPT = 50
SCENARIO_FILE = re.compile(r"\.(ya?ml|json|m?[jt]s)$", re.IGNORECASE)


class Fareground:
    """Starts a throwaway server on loopback or, given a `url` and its `operator_key`, joins a running one.

    With `output`, `close` writes the finished runs to that results folder.
    """

    def __init__(
        self, url: str | None = None, operator_key: str | None = None, *, output: str | os.PathLike[str] | None = None
    ) -> None:
        self._made: dict[str, Run | Sandbox] = {}
        self._staging: Path | None = None
        with ExitStack() as stack:
            if output is not None:
                folder = ResultsFolder(output)
                self._staging = folder.staging
                stack.callback(folder.publish)
            is_joined = url is not None
            if url is None:
                server = Throwaway()
                stack.callback(server.stop)
                url, operator_key = server.url, server.operator_key
            self.url = url.strip().rstrip("/")
            self._http = stack.enter_context(connect(self.url))
            self.operator_key = (operator_key or os.environ.get("FAREGROUND_OPERATOR_KEY", "")).strip()
            if not self.operator_key:
                raise FaregroundError("Joining a server needs its operator_key, or FAREGROUND_OPERATOR_KEY.")
            self._home = Sandbox(self._http, "", self.url, self.operator_key)
            if is_joined:
                self._home.control("GET /faults")
                stack.callback(self._remove_all)
            self._closing = stack.pop_all()

    def scenarios(self, *patterns: str | os.PathLike[str], suite: str | None = None) -> list[str]:
        """A suite's ids, and what each pattern matches among the ids or else the files. The default is the core."""
        found = self._ids(suite or "core") if suite or not patterns else []
        known = self._ids("all") + self._ids("web") if patterns else []
        for pattern in [os.fspath(given) for given in patterns]:
            files = [pattern] if os.path.isfile(pattern) else sorted(glob(pattern, recursive=True))
            matches = [id for id in known if fnmatchcase(id, pattern)] or list(filter(SCENARIO_FILE.search, files))
            if not matches:
                hint = "".join(f" Did you mean {near}?" for near in get_close_matches(pattern, known, 1))
                raise FaregroundError(f'"{pattern}" matches no scenario\'s id and no scenario file.{hint}')
            found += matches
        return list(dict.fromkeys(found))

    def start_run(
        self,
        scenario: Scenario,
        *,
        vary: str | int | None = None,
        via: str | None = None,
        agent_token_id: str | None = None,
    ) -> Run:
        """Starts a built-in scenario's id, a file or a whole scenario in a fresh sandbox. `vary` names a draw."""
        finished = [made for made in list(self._made.values()) if isinstance(made, Run) and made.result is not None]
        for old in finished[:-MAX_FINISHED_KEPT]:
            self.remove(old)
        choice, drawn = _choose(scenario, vary)
        report = self._home.control("POST /runs", **choice, **present(via=via, agent_token_id=agent_token_id))
        run = Run(cast(RunReport, report), self._sandbox_at(report["id"]), drawn, self._save)
        self._made[run.id] = run
        return run

    def draw(self, scenario: Scenario, *, vary: str | int | None = None) -> Json:
        """Gives the same scenario with nothing left to draw, as a run would play it."""
        return cast(Json, self._home.control("POST /draws", **_choose(scenario, vary)[0])["scenario"])

    def sandbox(self, **settings: object) -> Sandbox:
        """Makes an empty sandbox, in which a test plays the person."""
        sandbox = self._sandbox_at(self._home.control("POST /sandboxes", **settings)["id"])
        self._made[sandbox.id] = sandbox
        return sandbox

    def remove(self, made: Run | Sandbox) -> None:
        """Removes a run or a sandbox now, instead of at `close`."""
        if self._made.pop(made.id, None):
            self._sandbox_at(made.id).remove()

    def close(self) -> None:
        """Stops a server that was started, or removes all that was made on one that was joined."""
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ids(self, suite: str) -> list[str]:
        listed = send(self._http, "GET", f"{self.url}/api/scenarios", None, {"suite": suite})
        return [scenario["id"] for scenario in listed["scenarios"]]

    def _sandbox_at(self, id: str) -> Sandbox:
        origin = re.sub(r"/s/[^/]+$", "", self.url)
        return Sandbox(self._http, id, f"{origin}/s/{id}", self.operator_key)

    def _save(self, played: Json) -> None:
        if self._staging:
            save_run(self._staging, played)

    def _remove_all(self) -> None:
        for made in list(self._made.values()):
            self.remove(made)


def _choose(scenario: Scenario, vary: str | int | None) -> tuple[Json, Json]:
    """What to ask the server for, and what it won't know of a scenario that was drawn on this side."""
    draw = None if vary is None else str(vary)
    if isinstance(scenario, dict) or (isinstance(scenario, str) and not SCENARIO_FILE.search(scenario)):
        return present(scenario=scenario, vary=draw), {}
    done = run_command("draw", *([] if draw is None else [f"--vary={draw}"]), "--", os.fspath(scenario))
    if done.returncode != 0:
        raise FaregroundError(done.stderr.strip().removeprefix("fareground: "))
    return {"scenario": json.loads(done.stdout.rstrip().rpartition("\n")[2])}, present(draw=draw)
