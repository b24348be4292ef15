import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import type { JsonObject } from '@/lib/base/json';
import type { RefusalError } from '@/lib/base/refusal';
import type { IssuedToken } from '@/lib/runtime/page-types';
import type { OperationRequest } from './curl';
import { failureOf, refusalIn, sendJson } from './http';
import { mintPageToken, pageToken } from './page-token';
import { type Path, useControl } from './queries';

/** `page` is this tab's agent token for the owner, and nothing for anyone else. */
export type Credential = 'page' | 'anonymous' | { mandateId: string };

/** One call and how it ended. A refusal is an answer to show, not a failure. */
export interface Exchange<Output = unknown> {
  request: OperationRequest;
  status: number;
  milliseconds: number;
  answer: unknown;
  output?: Output;
  refusal?: RefusalError;
}

export interface OperationCall {
  input: JsonObject;
  credential?: Credential;
}

export type Operation<Output> = UseMutationResult<Exchange<Output>, Error, OperationCall>;

export type Call = <Output>(path: Path, input: JsonObject, credential?: Credential) => Promise<Exchange<Output>>;

/** Calls any operation through its public REST endpoint, as an agent would. */
export function useCall(): Call {
  const { sandbox, basePath, baseUrl, isOwner } = useSandbox();
  const control = useControl();

  async function post<Output>(path: Path, body: JsonObject, issued?: IssuedToken): Promise<Exchange<Output>> {
    const token = issued?.token;
    const started = performance.now();
    const { response, answer } = await sendJson('POST', basePath + path, { body, token });
    const refusal = response.ok ? undefined : refusalIn(answer);
    if (answer === undefined || !(response.ok || refusal)) throw failureOf(response, answer);
    return {
      request: { url: baseUrl + path, token, body },
      status: response.status,
      milliseconds: Math.round(performance.now() - started),
      answer,
      output: response.ok ? (answer as Output) : undefined,
      refusal,
    };
  }

  return async <Output>(path: Path, input: JsonObject, credential: Credential = 'page') => {
    const send = (issued?: IssuedToken): Promise<Exchange<Output>> => post(path, input, issued);
    if (credential === 'anonymous' || !isOwner) return send();
    if (credential !== 'page') return send(await control('GET', `/mandates/${credential.mandateId}/token`));
    const exchange = await send(await pageToken(sandbox.id, control));
    // The kept token may have been revoked, or the clock moved past its end.
    return exchange.status === 401 ? send(await mintPageToken(sandbox.id, control)) : exchange;
  };
}

export function useOperation<Output>(path: Path): Operation<Output> {
  const call = useCall();
  return useMutation({ mutationFn: ({ input, credential }: OperationCall) => call<Output>(path, input, credential) });
}
