"""CrewAI over MCP. pip install crewai. Set CREWAI_DISABLE_TELEMETRY=true, or it reports to its makers."""

from crewai import LLM, Agent
from crewai.mcp import MCPServerHTTP
from settings import HEADERS, INSTRUCTIONS, MAX_TURNS, MODEL_KEY, MODEL_NAME, MODEL_URL, TASK, TOOLS_URL

agent = Agent(
    role="Traveller",
    goal="Do what your person asks",
    backstory=INSTRUCTIONS,
    llm=LLM(model=MODEL_NAME, provider="openai", base_url=MODEL_URL, api_key=MODEL_KEY),
    max_iter=MAX_TURNS,
)
agent.tools = agent.get_mcp_tools([MCPServerHTTP(url=TOOLS_URL, headers=HEADERS)])
# CrewAI puts the URL before each name and cuts that to 64 characters, which leaves the model only a hash.
for tool in agent.tools:
    tool.name = tool.original_tool_name
print(agent.kickoff(TASK).raw)
