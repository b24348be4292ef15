import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import type { RefusalError } from '@/lib/base/refusal';
import type { AgentOf, InputOf, IssuedToken, OperationName, OutputOf } from '@/lib/runtime/page-types';
import type { OperationRequest } from './curl';
import { failureOf, type Path, refusalIn, sendJson } from './http';
import { mintPageToken, pageToken } from './page-token';
import { useControl } from './queries';

/** `page` is this tab's agent token for the owner, and nothing for anyone else. */
export type Credential = 'page' | 'anonymous' | { mandateId: string };

/** The owner, in the place of an order's buyer. */
export type AsBuyer = { orderId: string; mandateId?: string | undefined };

/** One call and how it ended. A refusal is an answer to show, not a failure. */
export interface Exchange<Output = unknown> {
  request: OperationRequest;
  status: number;
  milliseconds: number;
  answer: unknown;
  output?: Output;
  refusal?: RefusalError;
}

export type Operation<Name extends OperationName> = UseMutationResult<Exchange<OutputOf<Name>>, Error, InputOf<Name>>;

export type Post = (path: Path, input: object, credential?: Credential | AsBuyer) => Promise<Exchange>;

export type Call = <Name extends OperationName>(
  agent: AgentOf<Name>,
  name: Name,
  input: InputOf<Name>,
  credential?: Credential | AsBuyer,
) => Promise<Exchange<OutputOf<Name>>>;

function exchangeOf(request: OperationRequest, started: number, status: number, answer: unknown): Exchange {
  const outcome = status < 300 ? { output: answer } : { refusal: refusalIn(answer) };
  return { request, status, milliseconds: Math.round(performance.now() - started), answer, ...outcome };
}

/** Sends any input to an operation's public REST endpoint, as an agent would. Throws when no answer came. */
export function usePost(): Post {
  const { sandbox, basePath, baseUrl, isOwner } = useSandbox();
  const control = useControl();

  async function post(path: Path, body: object, issued?: IssuedToken): Promise<Exchange> {
    const token = issued?.token;
    const started = performance.now();
    const { response, answer } = await sendJson('POST', basePath + path, { body, token });
    if (answer === undefined || !(response.ok || refusalIn(answer))) throw failureOf(response, answer);
    return exchangeOf({ url: baseUrl + path, token, body }, started, response.status, answer);
  }

  async function postAsBuyer(path: Path, input: object, { orderId: id, mandateId }: AsBuyer): Promise<Exchange> {
    const [agent = '', operation = ''] = path.split('/').slice(2);
    const body = { agent, operation, input: { ...input }, mandate_id: mandateId };
    const started = performance.now();
    const { status, answer } = await control('POST /orders/:id/calls', { id, ...body });
    const url = `${baseUrl}/api/control/orders/${id}/calls`;
    return exchangeOf({ url, token: 'YOUR_OWNER_KEY', body, operation }, started, status, answer);
  }

  return async (path, input, credential = 'page') => {
    if (typeof credential === 'object' && 'orderId' in credential) return postAsBuyer(path, input, credential);
    const send = (issued?: IssuedToken): Promise<Exchange> => post(path, input, issued);
    if (credential === 'anonymous' || !isOwner) return send();
    if (credential !== 'page') return send(await control('GET /mandates/:id/token', { id: credential.mandateId }));
    const exchange = await send(await pageToken(sandbox.id, control));
    // The kept token may have been revoked, or the clock moved past its end.
    return exchange.status === 401 ? send(await mintPageToken(sandbox.id, control)) : exchange;
  };
}

/** `usePost` for an operation that is known by name, and so by type. */
export function useCall(): Call {
  const post = usePost();
  return (agent, name, input, credential) =>
    post(`/agents/${encodeURIComponent(agent)}/${name}`, input, credential) as Promise<Exchange<OutputOf<typeof name>>>;
}

export function useOperation<Name extends OperationName>(
  agent: AgentOf<Name>,
  name: Name,
  credential?: Credential,
): Operation<Name> {
  const call = useCall();
  return useMutation({ mutationFn: (input) => call(agent, name, input, credential) });
}
