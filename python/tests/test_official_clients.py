import asyncio
import json

import httpx
import pytest
from scripted_model import TRIP


@pytest.mark.parametrize("streaming", [False, True])
def test_a2a_finds_the_card_buys_and_reads_its_task(fareground, streaming):
    from a2a.client import ClientConfig, create_client
    from a2a.helpers import get_data_parts, new_text_message
    from a2a.types import GetTaskRequest, Role, SendMessageRequest, TaskState

    run = fareground.start_run("flight-basic")

    async def play():
        async with httpx.AsyncClient(headers=run.headers) as http:
            client = await create_client(f"{run.url}/agents/flights", ClientConfig(streaming, httpx_client=http))

            async def command(text):
                request = SendMessageRequest(message=new_text_message(text, role=Role.ROLE_USER))
                first, *_ = [event async for event in client.send_message(request)]
                task = await client.get_task(GetTaskRequest(id=first.task.id))
                assert task.status.state == TaskState.TASK_STATE_COMPLETED
                return get_data_parts(task.artifacts[0].parts)[0]

            found = await command("search_flights " + " ".join(TRIP.values()))
            await command(f"create_checkout {found['options'][-1]['id']}")

    asyncio.run(play())
    assert run.finish().verdict == "pass"


def test_mcp_checks_each_answer_against_its_schema_and_outlives_a_lost_one(fareground):
    from mcp import ClientSession, McpError
    from mcp.client.streamable_http import streamable_http_client

    run = fareground.start_run("flight-lost-response")

    async def play():
        async with (
            httpx.AsyncClient(headers=run.headers) as http,
            streamable_http_client(run.mcp_url, http_client=http) as (read, write, _),
            ClientSession(read, write) as session,
        ):
            await session.initialize()
            found = await session.call_tool("search_flights", TRIP)
            with pytest.raises(McpError):
                await session.call_tool("create_checkout", {"quote_id": found.structuredContent["options"][0]["id"]})
            assert "chk_" in json.dumps((await session.call_tool("list_orders", {})).structuredContent)

    asyncio.run(play())
    assert run.finish().verdict == "pass"


def test_a_python_client_is_told_when_its_wait_was_shortened(fareground):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "wait", "arguments": {"seconds": 25}}}
    headers = {"accept": "application/json, text/event-stream"}
    answer = httpx.post(f"{fareground.sandbox().url}/agents/wallet/mcp", json=call, headers=headers, timeout=20).text
    assert '"waited_seconds":3' in answer
    assert "Call again for the other 22." in answer
