import { everyTool } from '@/lib/protocols/mcp/toolbox';
import { createServices } from '@/lib/registry/services';
import { diagnose, type Severity } from './lint-tools';
import { formatTable } from './terminal-text';

export function doctor(options: { json?: boolean }): void {
  const { operations } = everyTool(createServices());
  const findings = diagnose(operations);
  const count = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const [errors, warnings] = [count('error'), count('warning')];

  if (options.json) {
    console.log(JSON.stringify({ tools: operations.length, errors, warnings, findings }));
  } else {
    if (findings.length > 0)
      console.log(
        `${formatTable(findings.map(({ severity, rule, tool, message }) => [severity, rule, tool, message]))}\n`,
      );
    console.log(`${operations.length} tools checked: ${errors} errors, ${warnings} warnings.`);
  }
  process.exitCode = errors > 0 ? 1 : 0;
}
