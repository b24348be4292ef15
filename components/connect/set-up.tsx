import type { ReactNode } from 'react';
import { useSampleTrip } from '@/components/flights/operations';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { CopyButton } from '@/components/ui/copy-button';
import { Facts } from '@/components/ui/facts';
import { Tabs } from '@/components/ui/tabs';
import { leanToolsPath } from '@/lib/base/links';
import { setUpSnippets } from './snippets';

const ADDRESSES = {
  'A2A agent card': '/.well-known/agent-card.json',
  'A2A base, for ADK': '/agents/flights/',
  'MCP, flights': '/mcp',
  'MCP, every tool': '/agents/all/mcp',
  'MCP, fewest tokens': leanToolsPath(['flights', 'wallet']),
  'MCP, with OAuth': '/oauth/mcp?lean=1',
  OpenAPI: '/openapi.json',
  'Guide for models': '/llms.txt',
};

export function SetUp({ token }: { token: string | undefined }): ReactNode {
  const { baseUrl } = useSandbox();
  const snippets = setUpSnippets({ baseUrl, token, date: useSampleTrip().departure_date });
  return (
    <Card
      title="2. Set up your agent"
      description={
        token
          ? 'Your token is masked here, and whole in what you copy.'
          : 'With no token, an agent can search a few times a day and cannot buy.'
      }
    >
      <Tabs
        label="Clients"
        tabs={snippets.map(({ title, instruction, place, code }) => ({
          title,
          content: (
            <>
              <p className="text-muted">{instruction}</p>
              <CodeBlock title={place} code={code} />
            </>
          ),
        }))}
      />
      <Facts
        facts={Object.entries(ADDRESSES).map(([name, path]) => [
          name,
          <span key={path} className="flex items-start justify-between gap-2">
            <code>{baseUrl + path}</code>
            <span className="-my-1 flex">
              <CopyButton variant="quiet" text={baseUrl + path} aria-label={`Copy the address: ${name}`} />
            </span>
          </span>,
        ])}
      />
    </Card>
  );
}
