const toolNames = ({ operations }) => operations.map(({ name }) => name).join();

/** The agents, split so that the first with some set of tools stands for the rest of its family. */
export async function agentsByFamily(sandbox) {
  const { agents } = await sandbox.get('/api/agents');
  const isFirst = (agent) => agents.find((other) => toolNames(other) === toolNames(agent)) === agent;
  return { distinct: agents.filter(isFirst), repeats: agents.filter((agent) => !isFirst(agent)) };
}
