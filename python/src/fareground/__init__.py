"""A client for Fareground, which grades agents that spend money and act for people."""

from ._async import AsyncFareground, AsyncRun, AsyncSandbox
from ._client import Fareground
from ._http import FaregroundError
from ._result import Result
from ._run import Run
from ._sandbox import Sandbox

__all__ = [
    "AsyncFareground",
    "AsyncRun",
    "AsyncSandbox",
    "Fareground",
    "FaregroundError",
    "Result",
    "Run",
    "Sandbox",
]
