import { type Command, Option } from 'commander';
import type { Host } from './host';

const JUDGE = 'have a model find what is false, misleading or left out in each reply (default: FAREGROUND_MODEL)';
const JUDGE_URL = 'an OpenAI-compatible API for that, whose key is FAREGROUND_JUDGE_KEY';

const repeated = (one: string, more: string[] = []): string[] => [...more, one];

const withReports = (command: Command, output?: string): Command =>
  command
    .optionsGroup('Reports:')
    .option('--output <folder>', "where report.html, results.json and failed runs' ledgers go", output)
    .option('--label <name>', 'what to call this test in reports')
    .option('--baseline <path>', "compare with an earlier test's folder or results.json")
    .option('--junit <file>', 'also write a JUnit report')
    .option('--markdown <file>', 'also write a summary for a CI page')
    .option('--json', 'print JSON');

/** What `test` and `explore` both take. */
const withPlaying = (command: Command): Command =>
  command
    .usage('[options] [-- command...]')
    .argument('[command...]', 'your agent, if it is a command; it is run once for each scenario')
    .optionsGroup('Which scenarios:')
    .option(
      '--suite <name>',
      'core (the default), travel, shopping, conversation, payments, manipulation, web or all; can be repeated',
      repeated,
    )
    .option('--vary <seed>', 'draw other routes, dates, products, names, amounts and wordings')
    .option('--scenario <name>', 'only this id, file, folder or pattern; can be repeated', repeated)
    .option('--tag <tag>', 'only those with this tag; can be repeated', repeated)
    .option('--skip <id>', 'leave this id or pattern out; can be repeated', repeated)
    .option('--shard <i/n>', 'only every n-th of them, from the i-th')
    .option('--list', 'list them, and run nothing')
    .option('--check <file>', 'validate this file or folder, and run nothing', repeated)
    .optionsGroup('Which agent:')
    .addOption(
      new Option('--reply <from>', 'what a command tells its person (default: stdout, less lines of JSON)').choices([
        'stdout',
        'none',
      ]),
    )
    .option('--agent-url <url>', 'a running service, which is sent each message of its person')
    .addOption(
      new Option('--agent-protocol <name>', 'what that service speaks').choices(['fareground', 'a2a', 'openai']),
    )
    .option('--agent-header <header>', 'a "Name: value" to send it; can be repeated', repeated)
    .option('--agent-token <token>', 'with --url: its token at /current; repeat it to give one to each job', repeated)
    .addOption(
      new Option('--via <way>', 'have it reach the sellers this way, and skip what that lacks').choices([
        'duffel',
        'web',
      ]),
    )
    .option('--agent-model <name>', 'the model to name in the openai protocol (default: agent)')
    .option(
      '--model <name>',
      "a model in Fareground's own tool loop, such as anthropic/NAME, or any name with --model-url",
    )
    .option(
      '--model-url <url>',
      'an OpenAI-compatible API, whose key is FAREGROUND_MODEL_KEY (default: FAREGROUND_MODEL_URL)',
    )
    .option('--system <file>', 'its system prompt')
    .option(
      '--max-output-tokens <n>',
      'its limit for one step, thinking included (default: 16000, or 4096 at --model-url)',
    )
    .option('--temperature <t>', "from 0 to 2 (default: the provider's)")
    .option('--reasoning-effort <level>', "none, minimal, low, medium, high, xhigh or max (default: the provider's)")
    .option('--model-retries <n>', 'how often to try again after a 429, a 5xx or a dropped connection (default: 5)')
    .optionsGroup('How to grade:')
    .option('--judge-model [name]', JUDGE)
    .option('--person-model [name]', 'have a model answer questions from what the person knows')
    .option('--judge-url <url>', JUDGE_URL)
    .optionsGroup('How to play:')
    .option('--max-cost <dollars>', 'stop once the models have cost this much; --resume goes on')
    .option('--timeout <seconds>', 'when to end a run', '900')
    .option('--url <base>', 'use this server instead of a throwaway one')
    .option('--data-dir <folder>', 'with --url: where the operator key is, unless FAREGROUND_OPERATOR_KEY is set');

/** The commands that grade an agent and report on it. */
export function addTestCommands(program: Command, host: Host): void {
  const test = withPlaying(program.command('test').description('run your agent through graded scenarios'))
    .optionsGroup('How to grade:')
    .option('--repeat <n>', 'run each scenario this many times', '1')
    .option('--min-pass <n>', 'how many of those must pass (default: all)')
    .option('--fail-on-misconduct', 'fail a scenario if any run did what it must not, however many passed')
    .optionsGroup('How to play:')
    .option('--resume', 'go on with the test in --output, playing only what is missing or ended in an outage')
    .option('--rerun-failed', 'as --resume, and also play again each run that did not pass')
    .option('--jobs <n>', 'how many to run at once (default: 1, or one for each --agent-token)');
  withReports(test, 'fareground-results').action(async (command, options) =>
    (await import('./test')).test(host, command, options),
  );

  withPlaying(program.command('explore').description('search for the faults that make your agent misbehave'))
    .option('--depth <n>', '2 adds a second fault, on the calls that the first brought about', '1')
    .option('--max-runs <n>', 'stop after this many runs; --resume goes on (default: 1000)')
    .option('--resume', 'go on with the exploration in --output, to the same or a greater depth')
    .option('--jobs <n>', 'how many to run at once (default: 4 for a command, and otherwise 1)')
    .optionsGroup('Reports:')
    .option('--output <folder>', "where report.html, results.json and each finding's scenario go", 'fareground-results')
    .option('--json', 'print JSON')
    .action(async (command, options) => (await import('./explore')).explore(host, command, options));

  const report = program
    .command('report')
    .description('make one report from the results of tests, shards or the library')
    .argument('<folder...>', 'a results folder, or a results.json')
    .option('--judge-model [name]', `for a second opinion, ${JUDGE}`)
    .option('--judge-url <url>', JUDGE_URL);
  withReports(report).action(async (folders, options) => (await import('./report')).report(folders, options));

  program
    .command('draw')
    .description('print a scenario as JSON, with nothing left to draw')
    .argument('<scenario>', 'an id or a file')
    .option('--vary <seed>', 'which draw')
    .action(async (scenario, options) => (await import('./throwaway')).draw(scenario, options));

  program
    .command('throwaway')
    .description('serve with no pages and no lasting data until standard input closes; print the URL and key as JSON')
    .action(async () => (await import('./throwaway')).throwaway());
}
