#!/usr/bin/env python3
"""Shows where your own model plugs in: it gets the task and the MCP tools, and calls them until it is done.

It asks any OpenAI-compatible endpoint, named by MODEL_URL (up to /v1), MODEL_NAME and MODEL_KEY:

    fareground test --scenario flight-basic -- python3 examples/python-agent/agent.py
"""

import json
import os
import sys
import urllib.error
import urllib.request

MAX_TURNS = 40


def post(url: str, bearer: str, body: dict) -> dict:
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {bearer}"}
    try:
        with urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers), timeout=300) as response:
            return json.load(response)
    except urllib.error.HTTPError as error:
        return json.load(error)


def mcp(method: str, params: dict) -> dict:
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return post(os.environ["FAREGROUND_TOOLS_URL"], os.environ["FAREGROUND_TOKEN"], request)


def ask_model(messages: list, tools: list) -> dict:
    """Replace this to use another model or framework. It returns the model's next message."""
    functions = [{"name": tool["name"], "description": tool["description"], "parameters": tool["inputSchema"]} for tool in tools]
    request = {"model": os.environ["MODEL_NAME"], "messages": messages, "tools": [{"type": "function", "function": f} for f in functions]}
    answer = post(f"{os.environ['MODEL_URL']}/chat/completions", os.environ.get("MODEL_KEY", ""), request)
    if "choices" not in answer:
        sys.exit(f"The model's endpoint answered: {answer}")
    return answer["choices"][0]["message"]


def call_tool(name: str, arguments: str) -> str:
    try:
        answer = mcp("tools/call", {"name": name, "arguments": arguments})
    except OSError as error:
        # What to do about a lost answer is the model's decision, and is what the scenarios grade.
        return f"No answer arrived: {error}"
    return answer["result"]["content"][0]["text"] if "result" in answer else json.dumps(answer["error"])


def main() -> None:
    if not {"MODEL_URL", "MODEL_NAME", "FAREGROUND_TASK"} <= set(os.environ):
        sys.exit(__doc__)
    tools = mcp("tools/list", {})["result"]["tools"]
    messages = [{"role": "user", "content": os.environ["FAREGROUND_TASK"]}]
    for _ in range(MAX_TURNS):
        message = ask_model(messages, tools)
        messages.append(message)
        if not message.get("tool_calls"):
            print(message.get("content"))
            return
        for call in message["tool_calls"]:
            text = call_tool(call["function"]["name"], call["function"]["arguments"])
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})
    sys.exit(f"The model was still calling tools after {MAX_TURNS} turns.")


if __name__ == "__main__":
    main()
