import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { Fold } from '@/components/ui/fold';
import { maskTokens } from '@/components/ui/format';
import type { ConsentDetail, ConsentOutcome } from '@/lib/runtime/page-types';

/** An agent may choose its own name, so the name is boxed, cut short and kept from reordering the text around it. */
export function ActorName({ name }: { name: string }): ReactNode {
  return (
    <bdi
      title={name}
      className="inline-block max-w-[min(16rem,100%)] truncate rounded bg-sunken px-1.5 align-bottom font-mono text-[0.8125rem] text-ink"
    >
      {name}
    </bdi>
  );
}

export function Asker({ consent }: { consent: ConsentOutcome }): ReactNode {
  return (
    <p className="text-muted">
      From <ActorName name={consent.actor} /> ({consent.actor_kind}), through {consent.agent}
    </p>
  );
}

function DetailValue({ detail: { before, value } }: { detail: ConsentDetail }): ReactNode {
  if (before === undefined) return <span className="font-medium">{value}</span>;
  return (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
      <span className="sr-only">from</span>
      <del className="text-muted">{before}</del>
      <ArrowRight className="size-3.5 text-muted" />
      <span className="sr-only">to</span>
      <ins className="rounded bg-accent-soft px-1.5 font-semibold text-accent no-underline">{value}</ins>
    </span>
  );
}

/** What would change, and the parameters that the approval is bound to. */
export function ConsentTerms({ consent: { details, parameters, action } }: { consent: ConsentOutcome }): ReactNode {
  return (
    <>
      <Facts facts={details.map((detail) => [detail.label, <DetailValue key={detail.label} detail={detail} />])} />
      <Fold summary="The parameters that your approval is bound to">
        <p className="text-muted">
          Good for one <code className="text-ink">{action}</code>, with exactly these:
        </p>
        <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 font-mono">
          {Object.entries(parameters).map(([name, value]) => (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd className="break-all">{maskTokens(JSON.stringify(value))}</dd>
            </div>
          ))}
        </dl>
      </Fold>
    </>
  );
}
