"""The same client for asyncio. Each call waits in a thread, so that the agent's loop goes on."""

import os
from asyncio import to_thread

from typing_extensions import Self

from ._client import Fareground, Scenario
from ._http import FaregroundError, Json
from ._result import Result
from ._run import Assignment, Run
from ._sandbox import Sandbox


class AsyncSandbox:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sync = sandbox
        self.id = sandbox.id
        self.url = sandbox.url

    async def control(self, route: str, /, **fields: object) -> Json:
        return await to_thread(self._sync.control, route, **fields)

    async def call(self, agent: str, operation: str, input: Json | None = None, token: str | None = None) -> Json:
        return await to_thread(self._sync.call, agent, operation, input, token)


class AsyncRun(Assignment):
    def __init__(self, run: Run) -> None:
        super().__init__(run._report)
        self._sync = run
        self.sandbox = AsyncSandbox(run.sandbox)

    async def say(self, text: str) -> str | None:
        return await to_thread(self._sync.say, text)

    async def finish(self, reply: str | None = None, *, problem: str | None = None, output: str = "") -> Result:
        return await to_thread(self._sync.finish, reply, problem=problem, output=output)


class AsyncFareground:
    """`Fareground` for `async with`, which starts or joins the server."""

    def __init__(
        self, url: str | None = None, operator_key: str | None = None, *, output: str | os.PathLike[str] | None = None
    ) -> None:
        self._open = lambda: Fareground(url, operator_key, output=output)
        self._opened: Fareground | None = None

    async def __aenter__(self) -> Self:
        self._opened = await to_thread(self._open)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def _sync(self) -> Fareground:
        if self._opened is None:
            raise FaregroundError('Open it first, with "async with AsyncFareground() as fg".')
        return self._opened

    @property
    def url(self) -> str:
        return self._sync.url

    @property
    def operator_key(self) -> str:
        return self._sync.operator_key

    async def scenarios(self, *patterns: str | os.PathLike[str], suite: str | None = None) -> list[str]:
        return await to_thread(self._sync.scenarios, *patterns, suite=suite)

    async def start_run(
        self,
        scenario: Scenario,
        *,
        vary: str | int | None = None,
        via: str | None = None,
        agent_token_id: str | None = None,
    ) -> AsyncRun:
        run = await to_thread(self._sync.start_run, scenario, vary=vary, via=via, agent_token_id=agent_token_id)
        return AsyncRun(run)

    async def draw(self, scenario: Scenario, *, vary: str | int | None = None) -> Json:
        return await to_thread(self._sync.draw, scenario, vary=vary)

    async def sandbox(self, **settings: object) -> AsyncSandbox:
        return AsyncSandbox(await to_thread(self._sync.sandbox, **settings))

    async def remove(self, made: AsyncRun | AsyncSandbox) -> None:
        await to_thread(self._sync.remove, made._sync)

    async def close(self) -> None:
        await to_thread(self._sync.close)
