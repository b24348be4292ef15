"""Writes src/fareground/types.py from the server's OpenAPI document. In a clone: npm run python:types"""

import json
import subprocess
import sys
from pathlib import Path

import httpx
from fareground import Fareground

TYPES = Path(__file__).parent.parent / "src/fareground/types.py"
HEADER = '# Generated from /openapi.json by "npm run python:types". Do not edit.'
OPTIONS = """--input-file-type jsonschema --output-model-type typing.TypedDict --class-name RunReport
    --target-python-version 3.10 --enum-field-as-literal all --use-title-as-name --formatters builtin""".split()


def generate(url: str) -> str:
    document = httpx.get(f"{url}/openapi.json", trust_env=False, timeout=60).json()
    answer = document["paths"]["/api/control/runs/{id}"]["get"]["responses"]["200"]
    schema = answer["content"]["application/json"]["schema"]
    events = schema["properties"]["events"]["items"]
    for event in events.get("oneOf") or events["anyOf"]:
        event["title"] = f"{event['properties']['type']['const'].title()}Event"
    command = [sys.executable, "-m", "datamodel_code_generator", *OPTIONS, "--custom-file-header", HEADER]
    return subprocess.run(command, input=json.dumps(schema), stdout=subprocess.PIPE, text=True, check=True).stdout


if __name__ == "__main__":
    with Fareground() as fg:
        TYPES.write_text(generate(fg.url))
