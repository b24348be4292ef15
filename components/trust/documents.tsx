import type { ReactNode } from 'react';
import { useDocument } from '@/components/api/queries';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { FoldRow } from '@/components/ui/fold';
import { prettyJson } from '@/components/ui/format';
import { QueryView } from '@/components/ui/states';

const DOCUMENTS: [path: `/${string}`, about: string][] = [
  ['/.well-known/agent-card.json', "The flight seller's signed card"],
  ['/.well-known/jwks.json', 'The keys of tokens, quotes, receipts and deals'],
  ['/.well-known/spiffe-bundle.json', "The domain's keys, which sign badges"],
  ['/.well-known/spiffe-svid.json', "This instance's badge"],
  ['/.well-known/ard.json', 'The catalog of every agent'],
  ['/.well-known/did.json', "The seller's did:web document"],
  ['/.well-known/dns-aid-jwks.json', 'The key that signs its DNS records'],
  ['/test-vectors.json', 'What the auditor tries, and what must happen'],
];

function Document({ path }: { path: `/${string}` }): ReactNode {
  const { baseUrl } = useSandbox();
  return (
    <QueryView query={useDocument(path)} what="the document">
      {(document) => <CodeBlock title={baseUrl + path} code={prettyJson(document)} />}
    </QueryView>
  );
}

export function Documents(): ReactNode {
  return (
    <Card flush title="Published documents" description="None needs an account.">
      <ul className="divide-y">
        {DOCUMENTS.map(([path, about]) => (
          <FoldRow
            key={path}
            summary={
              <>
                <code className="wrap-anywhere w-64 max-w-full">{path}</code>
                <span className="text-muted">{about}</span>
              </>
            }
          >
            <Document path={path} />
          </FoldRow>
        ))}
      </ul>
    </Card>
  );
}
