import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from scripted_model import ScriptedModel

ROOT = Path(__file__).parents[2]

os.environ["FAREGROUND_COMMAND"] = shlex.join([shutil.which("node"), str(ROOT / "bin/fareground.js")])
for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
    del os.environ[name]
os.environ.update(
    CREWAI_DISABLE_TELEMETRY="true",
    CREWAI_DISABLE_VERSION_CHECK="true",
    CREWAI_TRACING_ENABLED="false",
    LANGCHAIN_TRACING_V2="false",
    LANGSMITH_TRACING="false",
    OPENAI_AGENTS_DISABLE_TRACING="1",
    OTEL_SDK_DISABLED="true",
)

strays = []


def only_loopback(event, args):
    """Stops a library that would call home before it has looked the name up."""
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host not in (None, "127.0.0.1", b"127.0.0.1", "localhost", "::1"):
        strays.append(host)
        raise PermissionError(f"Tests reach only loopback, and not {host}.")


sys.addaudithook(only_loopback)


@pytest.fixture(autouse=True)
def stays_on_loopback():
    yield
    tried = strays.copy()
    strays.clear()
    assert tried == []


@pytest.fixture
def model():
    with ScriptedModel() as server:
        yield server
        server.shutdown()
