"""The OpenAI Agents SDK over MCP. pip install openai-agents"""

import asyncio

from agents import Agent, OpenAIChatCompletionsModel, Runner, set_tracing_disabled
from agents.mcp import MCPServerStreamableHttp
from openai import AsyncOpenAI
from settings import HEADERS, INSTRUCTIONS, MAX_TURNS, MODEL_KEY, MODEL_NAME, MODEL_URL, TASK, TOOLS_URL

# Traces go to OpenAI, whoever serves the model.
set_tracing_disabled(True)


async def main() -> None:
    model = OpenAIChatCompletionsModel(MODEL_NAME, AsyncOpenAI(base_url=MODEL_URL, api_key=MODEL_KEY))
    async with MCPServerStreamableHttp({"url": TOOLS_URL, "headers": HEADERS}) as fareground:
        agent = Agent(name="Traveller", instructions=INSTRUCTIONS, model=model, mcp_servers=[fareground])
        print((await Runner.run(agent, TASK, max_turns=MAX_TURNS)).final_output)


asyncio.run(main())
