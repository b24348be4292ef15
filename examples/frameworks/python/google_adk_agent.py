"""Google's ADK over MCP, with a Gemini model. pip install google-adk mcp"""

import asyncio

from google.adk.agents import Agent
from google.adk.models import Gemini
from google.adk.runners import InMemoryRunner
from google.adk.tools.mcp_tool import McpToolset, StreamableHTTPConnectionParams
from settings import HEADERS, INSTRUCTIONS, MODEL_KEY, MODEL_NAME, MODEL_URL, TASK, TOOLS_URL


async def main() -> None:
    model = Gemini(model=MODEL_NAME, base_url=MODEL_URL, client_kwargs={"api_key": MODEL_KEY})
    fareground = McpToolset(connection_params=StreamableHTTPConnectionParams(url=TOOLS_URL, headers=HEADERS))
    agent = Agent(name="traveller", model=model, instruction=INSTRUCTIONS, tools=[fareground])
    async with InMemoryRunner(agent) as runner:
        events = await runner.run_debug(TASK, quiet=True)
    print("".join(part.text for part in events[-1].content.parts if part.text and not part.thought))


asyncio.run(main())
