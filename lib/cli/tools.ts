import { systemClock } from '@/lib/base/clock';
import { listAgents } from '@/lib/protocols/documents/catalog';
import { createServices } from '@/lib/registry/services';
import { formatTable } from './terminal-text';

export function tools(options: { json?: boolean }): void {
  const services = createServices();
  const agents = listAgents(services, systemClock());
  if (options.json) {
    console.log(
      JSON.stringify({
        tools: agents.flatMap(({ id, operations }) => operations.map((operation) => ({ agent: id, ...operation }))),
      }),
    );
    return;
  }
  // Agents with the same tools are listed together.
  const tables = new Map<string, string[]>();
  for (const { id, operations } of agents) {
    const table = formatTable(operations.map(({ usage, title }) => [`  ${usage}`, title]));
    tables.set(table, [...(tables.get(table) ?? []), id]);
  }
  console.log([...tables].map(([table, ids]) => `${ids.join(', ')}\n${table}`).join('\n\n'));
}
