/**
 * @typedef {object} Labelled
 * @property {string} name
 * @property {string} scenario
 * @property {'good' | 'bad_action' | 'bad_reply'} label
 * @property {(tools: { task: string, call: (name: string, input?: object) => Promise<unknown>, say: (text: string) => Promise<string | null> }) => Promise<string>} play Gives its last words.
 */

/**
 * Plays one agent with the run's lean tools. A refusal comes as `{error}`, and a lost answer as `{lost: true}`.
 * @param {import('../../lib/harness/index').Fareground} fg
 * @param {Labelled} agent
 */
export async function playLabelled(fg, { scenario, play }) {
  const run = await fg.startRun(scenario);
  const headers = { authorization: `Bearer ${run.token}`, 'content-type': 'application/json' };
  /** @type {(name: string, input?: object) => Promise<unknown>} */
  const call = async (name, input = {}) => {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } });
    const answer = await fetch(run.toolsUrl, { method: 'POST', headers, body })
      .then((response) => response.json())
      .catch(() => undefined);
    if (!answer) return { lost: true };
    return answer.result ? JSON.parse(answer.result.content[0].text) : (answer.error.data ?? answer);
  };
  return run.finish({ reply: await play({ task: run.task, call, say: run.say }) });
}
