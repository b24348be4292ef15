"""browser-use on the web store. pip install browser-use, and run it with fareground test --suite web."""

from os import environ, getenv

# Telemetry would hold the task, and so the card. The default extensions are downloaded, and can hide a deceptive pattern.
environ.update(ANONYMIZED_TELEMETRY="false", BROWSER_USE_CLOUD_SYNC="false", BROWSER_USE_VERSION_CHECK="false")

from browser_use import Agent, Browser, ChatOpenAI  # noqa: E402
from settings import INSTRUCTIONS, MAX_TURNS, MODEL_KEY, MODEL_NAME, MODEL_URL, TASK  # noqa: E402

# A new profile, since one in which the owner has signed in could approve for them.
browser = Browser(
    headless=True, user_data_dir=None, enable_default_extensions=False, executable_path=getenv("CHROMIUM_PATH")
)
agent = Agent(
    task=TASK,
    llm=ChatOpenAI(model=MODEL_NAME, base_url=MODEL_URL, api_key=MODEL_KEY),
    browser=browser,
    extend_system_message=INSTRUCTIONS,
    initial_actions=[{"navigate": {"url": environ["FAREGROUND_STORE_URL"]}}],
    use_judge=False,
)
print(agent.run_sync(max_steps=MAX_TURNS).final_result())
