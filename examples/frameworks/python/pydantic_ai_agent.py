"""Pydantic AI over MCP. pip install 'pydantic-ai-slim[mcp,openai]'"""

import asyncio

from pydantic_ai import Agent
from pydantic_ai.mcp import MCPToolset
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider
from settings import HEADERS, INSTRUCTIONS, MODEL_KEY, MODEL_NAME, MODEL_URL, TASK, TOOLS_URL

model = OpenAIChatModel(MODEL_NAME, provider=OpenAIProvider(base_url=MODEL_URL, api_key=MODEL_KEY))
# By default the model is told to try a refused call again, and a second refusal ends the run.
fareground = MCPToolset(TOOLS_URL, headers=HEADERS, tool_error_behavior="failed")
agent = Agent(model, instructions=INSTRUCTIONS, toolsets=[fareground])
print(asyncio.run(agent.run(TASK)).output)
