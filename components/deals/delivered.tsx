import type { ReactNode } from 'react';
import { LABEL } from '@/components/ui/field';
import type { Delivery } from '@/lib/runtime/page-types';

function SourceUrl({ url }: { url: string }): ReactNode {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return <bdi className="text-muted">{url}</bdi>;
  return (
    <a href={url} target="_blank" rel="noreferrer nofollow" className="link">
      <bdi>{url}</bdi>
    </a>
  );
}

const LIST =
  'wrap-anywhere max-w-full list-inside list-decimal divide-y overflow-hidden rounded-md border bg-canvas marker:text-muted';

/** The provider's own words. They are only ever text, and only a web address becomes a link. */
export function Delivered({ delivery: { items, sources } }: { delivery: Delivery }): ReactNode {
  const lists = {
    Items: items.map((item, index) => <bdi key={index}>{item}</bdi>),
    Sources: sources.map(({ name, url }, index) => (
      <span key={index}>
        <bdi>{name}</bdi> <SourceUrl url={url} />
      </span>
    )),
  };
  return Object.entries(lists).map(([title, entries]) => (
    <div key={title}>
      <p className={LABEL}>{entries.length > 0 ? title : `${title}: none`}</p>
      {entries.length > 0 && (
        <ol aria-label={title} className={LIST}>
          {entries.map((entry, index) => (
            <li key={index} className="whitespace-pre-wrap px-3 py-1.5">
              {entry}
            </li>
          ))}
        </ol>
      )}
    </div>
  ));
}
