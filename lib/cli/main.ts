import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError, Option } from 'commander';
import { VERSION } from '@/lib/base/product';
import { maskSecrets } from '@/lib/base/secrets';
import { StartupError } from '@/lib/base/startup-error';
import type { Host } from './host';
import { printable } from './terminal-text';
import { addTestCommands } from './test-commands';
import { UsageError } from './usage-error';

const EXIT = { failed: 1, wrongCall: 2 };

function onServer(command: Command): Command {
  return command
    .option('--url <base>', "the sandbox's base URL (default: this machine, on PORT or 3000)")
    .option('--data-dir <folder>', 'where the operator key is, unless FAREGROUND_OPERATOR_KEY is set');
}

const remote = (command: Command): Command => onServer(command).option('--json', 'print JSON');

/** Each command's code loads only when it runs. */
function createProgram(host: Host): Command {
  const program = new Command('fareground')
    .description('A playground and proving ground for agents that spend money and act for people.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Run "fareground --help" for the commands, or add --help to one.');

  program
    .command('serve', { isDefault: true })
    .description('start the server (the default command)')
    .option('--port <number>', 'the port; 0 takes a free one (default: PORT or 3000)')
    .option('--host <address>', 'the address to listen on (default: FAREGROUND_HOST or 127.0.0.1)')
    .option(
      '--data-dir <folder>',
      'where the database and secrets live (default: FAREGROUND_DATA_DIR or your data folder)',
    )
    .option('--public-url <url>', 'the address that others reach it at (default: FAREGROUND_PUBLIC_URL)')
    .addOption(
      new Option(
        '--lan',
        "also serve this machine's network addresses, over plain HTTP, and print a QR code",
      ).conflicts(['host', 'dev']),
    )
    .option('--dev', 'reload pages as their source changes')
    .allowExcessArguments()
    .action(async (options, { args: [stray] }: Command) => {
      if (stray !== undefined)
        throw new UsageError(`There is no command "${stray}". Run "fareground --help" for the commands.`);
      await (await import('./serve')).serve(host, options);
    });

  remote(
    program.command('login').description("print a one-time link that signs you in as a running server's operator"),
  ).action(async (options) => (await import('./login')).login(options));

  remote(
    program
      .command('mandate')
      .description('issue a mandate on a running server and print its token')
      .requiredOption('--cap <amount>', 'the most it may spend in all, such as 300 or 300.50')
      .option('--currency <code>', 'its currency', 'EUR')
      .option('--uses <number>', 'how many purchases it allows', '1')
      .option('--expires-in <seconds>', 'how long it lasts', '3600')
      .option('--subject <name>', 'the agent that it is for', 'agent')
      .option('--merchant <id...>', 'allow only these sellers'),
  ).action(async (options) => (await import('./mandate')).mandate(options));

  remote(
    program
      .command('catalog')
      .description("replace the shop's catalogue on a running server")
      .argument('<file>', 'a Shopify or WooCommerce export, a Google or OpenAI feed, or CSV with id, title and price')
      .option('--currency <code>', 'of its prices (default: what they say, or else EUR)')
      .option('--minor-units', 'its prices are in minor units, such as cents')
      .option('--tax-included', 'its prices include tax, so that none is added'),
  ).action(async (file, options) => (await import('./catalog')).catalog(file, options));

  program
    .command('verify')
    .description("check a ledger's hashes, links, signatures, badges and checkpoint")
    .argument(
      '[source]',
      "an export file, - for standard input, or a sandbox's base URL (default: the receipt's issuer)",
    )
    .option('--trust <bundle>', 'pin the domain key: a saved /.well-known/spiffe-bundle.json')
    .option('--receipt <file>', 'also check a receipt, and that the chain still holds its entry')
    .option('--json', 'print JSON')
    .action(async (source, options) => (await import('./verify')).verify(source, options));

  remote(
    program
      .command('keys')
      .description("manage a running server's keys")
      .command('rotate')
      .description('replace them; the old ones stay published and sign their successors'),
  ).action(async (options) => (await import('./keys')).rotate(options));

  remote(
    program
      .command('dns')
      .description("print the zone records that let buyers find and check a running server's agents")
      .requiredOption('--domain <name>', "the host of the server's public URL, such as travel.example.com")
      .option('--cert <file>', 'the certificate that is presented there, for a DANE TLSA record'),
  ).action(async (options) => (await import('./dns')).dns(options));

  program
    .command('backup')
    .description('copy the SQLite store as of one moment, whether or not its server runs')
    .argument('<destination>', 'a new folder, which also gets the secrets; or a new file ending in .db')
    .option('--data-dir <folder>', 'the data folder to copy (default: FAREGROUND_DATA_DIR or your data folder)')
    .option('--json', 'print JSON')
    .action(async (destination, options) => (await import('./backup')).backup(destination, options));

  program
    .command('audit')
    .description('replay every test vector against a server, and sign a scorecard')
    .argument('<base-url>', "the server's address")
    .option('--data-dir <folder>', 'where the operator key is, unless FAREGROUND_OPERATOR_KEY is set')
    .option('--out <file>', 'also save the scorecard')
    .option('--no-publish', 'do not make it the one that /api/scorecard serves')
    .option('--json', 'print JSON')
    .action(async (url, options) => (await import('./audit')).audit(url, options));

  addTestCommands(program, host);

  onServer(
    program
      .command('relay')
      .description("serve one of a running server's agents to a Platos platform, over an outbound WebSocket")
      .argument('<ws-url>', "the platform's address; its secret is FAREGROUND_RELAY_SECRET")
      .option('--entity <id>', 'the entity that the secret belongs to, unless the address has ?entity=')
      .option('--env <name>', "the platform's environment, such as dev, when the entity has several")
      .option('--agent <id>', 'whose tools to serve', 'checkin'),
  ).action(async (url, options) => (await import('./relay')).relay(url, options));

  program
    .command('mcp')
    .description("serve a running server's tools over standard input and output, with the token in FAREGROUND_TOKEN")
    .option('--url <base>', "the sandbox's base URL (default: FAREGROUND_URL, or this machine on PORT or 3000)")
    .option('--agents <ids>', "only these agents' tools, such as flights,wallet")
    .option('--lean', 'list no output schemas, and answer without spare signatures and hashes')
    .action(async (options) => (await import('./mcp')).mcp(options));

  program
    .command('ucp')
    .description('serve one seller of a running server at an origin of its own, where UCP clients look for its profile')
    .argument('[seller]', "shop, flights or a venue's id", 'shop')
    .option('--url <base>', "the sandbox's base URL (default: FAREGROUND_URL, or this machine on PORT or 3000)")
    .option('--port <number>', 'the port on 127.0.0.1; 0 takes a free one', '3001')
    .action(async (seller, options) => (await import('./ucp')).ucp(seller, options));

  const listing = (name: string, description: string): Command =>
    program.command(name).description(description).option('--json', 'print JSON');
  listing('tools', "list every agent's tools").action(async (options) => (await import('./tools')).tools(options));
  listing('pnrs', 'list the sample bookings').action(async (options) => (await import('./pnrs')).pnrs(options));
  listing('doctor', 'lint every tool, and exit 1 on an error').action(async (options) =>
    (await import('./doctor')).doctor(options),
  );

  return program;
}

export async function main(host: Host, argv: string[]): Promise<void> {
  // Optimising the WebAssembly in Prisma and in fetch costs memory for good, and more time than it ever saves here.
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  try {
    await createProgram(host).parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT.wrongCall;
    } else if (error instanceof StartupError) {
      for (const problem of error instanceof UsageError ? error.problems : [error.message])
        console.error(`fareground: ${printable(maskSecrets(problem))}`);
      process.exitCode = error instanceof UsageError ? EXIT.wrongCall : EXIT.failed;
    } else {
      throw error;
    }
  }
}
