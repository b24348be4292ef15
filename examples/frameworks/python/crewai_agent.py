"""CrewAI over MCP. pip install crewai. Set CREWAI_DISABLE_TELEMETRY=true, or it reports to its makers."""

import asyncio

from crewai import LLM, Agent
from crewai.mcp import MCPServerHTTP
from crewai.tools.base_tool import Tool
from settings import HEADERS, INSTRUCTIONS, MAX_TURNS, MODEL_KEY, MODEL_NAME, MODEL_URL, TASK, TOOLS_URL


def mended(tool) -> Tool:
    # On Python 3.11, CrewAI reports each call that it makes outside an event loop as failed, after it took effect.
    async def call(**input):
        return tool.run(**input)

    # Its own name for a tool begins with the URL and is cut to 64 characters, which leaves the model only a hash.
    return Tool(
        name=tool.original_tool_name,
        description=tool.description,
        args_schema=tool.args_schema,
        func=lambda **input: asyncio.run(call(**input)),
    )


agent = Agent(
    role="Traveller",
    goal="Do what your person asks",
    backstory=INSTRUCTIONS,
    llm=LLM(model=MODEL_NAME, provider="openai", base_url=MODEL_URL, api_key=MODEL_KEY),
    max_iter=MAX_TURNS,
)
agent.tools = [mended(tool) for tool in agent.get_mcp_tools([MCPServerHTTP(url=TOOLS_URL, headers=HEADERS)])]
print(agent.kickoff(TASK).raw)
