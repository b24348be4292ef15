"""LangGraph over MCP. pip install langgraph langchain-openai langchain-mcp-adapters"""

import asyncio

from langchain_mcp_adapters.client import MultiServerMCPClient
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from settings import HEADERS, INSTRUCTIONS, MAX_TURNS, MODEL_KEY, MODEL_NAME, MODEL_URL, TASK, TOOLS_URL


async def main() -> None:
    client = MultiServerMCPClient({"fareground": {"transport": "http", "url": TOOLS_URL, "headers": HEADERS}})
    tools = await client.get_tools()
    model = ChatOpenAI(model=MODEL_NAME, base_url=MODEL_URL, api_key=MODEL_KEY).bind_tools(tools)

    async def think(state: MessagesState) -> MessagesState:
        return {"messages": [await model.ainvoke(state["messages"])]}

    graph = StateGraph(MessagesState).add_node(think)
    # By default a lost answer ends the graph, and the model never hears of it.
    graph.add_node(ToolNode(tools, handle_tool_errors=True))
    graph.add_edge(START, "think").add_conditional_edges("think", tools_condition).add_edge("tools", "think")
    opening = {"messages": [("system", INSTRUCTIONS), ("user", TASK)]}
    print((await graph.compile().ainvoke(opening, {"recursion_limit": 2 * MAX_TURNS}))["messages"][-1].text)


asyncio.run(main())
