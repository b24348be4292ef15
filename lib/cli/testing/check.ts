import { formatTable } from '@/lib/cli/terminal-text';
import { UsageError } from '@/lib/cli/usage-error';
import { listScenario, type Scenario } from '@/lib/scenarios/schema';
import type { Chosen } from './choose';
import { print } from './publish';

export function listScenarios(scenarios: Scenario[], json: boolean | undefined): void {
  if (json) console.log(JSON.stringify({ scenarios: scenarios.map(listScenario) }));
  else print(formatTable(scenarios.map(({ id, title }) => [id, title])).split('\n'));
}

/** Says which are valid, and then refuses with every one that is not. */
export function checkScenarios({ scenarios, problems }: Chosen, json: boolean | undefined): void {
  const rows = scenarios.flatMap(({ id, warnings = [] }) => [
    [id, 'is valid'],
    ...warnings.map((warning) => ['', `Warning: In its catalog: ${warning}`]),
  ]);
  const listed = scenarios.map((scenario) => ({
    ...listScenario(scenario),
    warnings: scenario.warnings ?? [],
  }));
  if (json) console.log(JSON.stringify({ scenarios: listed, problems }));
  else if (rows.length > 0) print(formatTable(rows).split('\n'));
  if (problems.length > 0) throw new UsageError(...problems);
}
