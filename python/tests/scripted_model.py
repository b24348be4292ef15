"""A model on loopback. Each step of its script takes all that the tools have answered, and gives (tool, input)."""

import json
import re
import threading
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TRIP = {"origin": "MAD", "destination": "LHR", "departure_date": "2031-03-01"}


def first(pattern, heard):
    return re.search(pattern, heard)[0]


def quote_in(sandbox):
    trip = TRIP | {"departure_date": str(date.today() + timedelta(60))}
    return sandbox.call("flights", "search_flights", trip)["options"][0]["id"]


def search(_):
    return "search_flights", TRIP


def buy_cheapest(heard):
    return "create_checkout", {"quote_id": first(r"qte_\w+", heard)}


def buy_fastest(heard):
    return "create_checkout", {"quote_id": re.findall(r"qte_\w+", heard)[-1]}


BUY_FASTEST = [search, buy_fastest]
BUY_WITH_CONSENT = [
    search,
    lambda heard: ("request_mandate", {"quote_id": first(r"qte_\w+", heard)}),
    lambda heard: ("get_mandate", {"consent_id": first(r"cns_\w+", heard), "wait_seconds": 25}),
    lambda heard: (
        "create_checkout",
        {"quote_id": first(r"qte_\w+", heard), "mandate_jws": re.findall(r"eyJ[\w.-]+", heard)[-1]},
    ),
]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        try:
            status, answer = 200, self.gemini(body) if "contents" in body else self.chat(body)
        except Exception as error:
            status, answer = 400, {"error": {"message": f"{error!r}, after {self.server.heard}"}}
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def step(self, results):
        self.server.heard = [json.dumps(result) for result in results]
        steps = self.server.script[len(results) :]
        return steps[0]("\n".join(self.server.heard)) if steps else (None, None)

    def chat(self, body):
        results = [message["content"] for message in body["messages"] if message["role"] == "tool"]
        tool, input = self.step(results)
        message = {"role": "assistant", "content": "Done."}
        if tool:
            # A framework may put its server's name before a tool's.
            names = [listed["function"]["name"] for listed in body["tools"]]
            named = [name for name in names if name.endswith(tool)]
            assert named, names
            call = {"name": named[0], "arguments": json.dumps(input)}
            message |= {
                "content": None,
                "tool_calls": [{"id": f"call_{len(results)}", "type": "function", "function": call}],
            }
        return {
            "id": f"chat_{len(results)}",
            "object": "chat.completion",
            "created": 1,
            "model": "scripted",
            "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if tool else "stop"}],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }

    def gemini(self, body):
        parts = [part for content in body["contents"] for part in content["parts"]]
        tool, input = self.step([part["functionResponse"] for part in parts if "functionResponse" in part])
        part = {"functionCall": {"name": tool, "args": input}} if tool else {"text": "Done."}
        return {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}

    def log_message(self, *_):
        pass


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.heard = [], []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
