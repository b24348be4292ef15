import { type ReactNode, useState } from 'react';
import { DEFAULT_SUBJECT } from '@/components/api/page-token';
import { useSellers } from '@/components/api/queries';
import { CopyButton } from '@/components/ui/copy-button';
import { binder, CodeField, SelectField, TextField } from '@/components/ui/field';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { formatMoney, parseAmount } from '@/lib/base/money';
import { IssueForm, useIssue } from './issue-form';
import { WhileActive } from './issued-notice';
import { SubjectField, subjectOf } from './subject-field';
import { BUDGET_GRID, useBudgetFields } from './use-budget-fields';

/** A private key is stopped here, so that it never leaves the browser. */
function keyProblem(key: unknown): string | undefined {
  if (!isRecord(key)) return 'Paste the key as a JWK, such as {"kty":"EC","crv":"P-256","x":"…","y":"…"}.';
  return 'd' in key ? 'That is the private key. Paste it without its "d".' : undefined;
}

export function OpenMandateForm(): ReactNode {
  const [typed, setTyped] = useState({ subject: DEFAULT_SUBJECT, key: '', each: '', seller: '' });
  const [problems, setProblems] = useState<{ key?: string; each?: string }>({});
  const bind = binder(typed, setTyped);
  const budget = useBudgetFields();
  const sellers = useSellers();
  const issuing = useIssue('POST /open-mandates');

  function issue(): void {
    const terms = budget.read();
    const agent_key = tryParseJson(typed.key);
    const each = terms && typed.each.trim() ? parseAmount(typed.each, terms.currency) : undefined;
    const key = keyProblem(agent_key);
    setProblems({ key, each: each?.ok === false ? each.problem : undefined });
    issuing.reset();
    if (!terms || key || each?.ok === false) return;
    const merchants = typed.seller ? [typed.seller] : undefined;
    issuing.mutate({ ...terms, subject: subjectOf(typed.subject), agent_key, merchants, max_each_minor: each?.minor });
  }

  return (
    <>
      <p className="text-muted">For UCP checkout while you are away. Only the agent that holds the key can spend it.</p>
      <IssueForm what="open mandate" issuing={issuing} className={BUDGET_GRID} onSubmit={issue}>
        {budget.fields}
        <TextField
          className="col-span-2"
          label="Most for one purchase"
          inputMode="decimal"
          placeholder="The whole cap"
          problem={problems.each}
          {...bind('each')}
        />
        <SelectField
          className="col-span-2"
          label="Seller"
          hint="Flights are sold in EUR, and stays in GBP."
          {...bind('seller')}
          options={[['', 'Any seller'], ...Object.entries(sellers)]}
        />
        <SubjectField className="col-span-2" {...bind('subject')} />
        <CodeField
          className="col-span-2"
          label="Agent's public key"
          rows={4}
          hint={
            <>
              A JWK, such as the one from <code>node examples/ucp-buyer/buyer.mjs key</code>.
            </>
          }
          problem={problems.key}
          {...bind('key')}
        />
      </IssueForm>
      {issuing.isSuccess && (
        <WhileActive
          kind="mandate"
          id={issuing.data.id}
          title={`Issued an open mandate for ${formatMoney(issuing.variables.cap_minor, issuing.variables.currency)}`}
        >
          <p>It is JSON with a checkout mandate and a payment mandate. Give it to the agent.</p>
          <CopyButton text={JSON.stringify(issuing.data)}>Copy open mandate</CopyButton>
        </WhileActive>
      )}
    </>
  );
}
