import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import type { JsonObject } from '@/lib/base/json';
import type { RefusalError } from '@/lib/base/refusal';
import type { IssuedToken } from '@/lib/runtime/page-types';
import type { OperationRequest } from './curl';
import { failureOf, refusalIn, sendJson } from './http';
import { mintPageToken, pageToken } from './page-token';
import { useControl } from './queries';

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

/** Calls an operation through its public REST endpoint, as an agent would. */
export function useOperation<Output>(path: `/${string}`): Operation<Output> {
  const { sandbox, basePath, baseUrl, isOwner } = useSandbox();
  const control = useControl();

  async function post(body: JsonObject, issued?: IssuedToken): Promise<Exchange<Output>> {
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

  return useMutation({
    async mutationFn({ input, credential = 'page' }: OperationCall) {
      if (credential === 'anonymous' || !isOwner) return post(input);
      if (credential !== 'page') return post(input, await control('GET', `/mandates/${credential.mandateId}/token`));
      const exchange = await post(input, await pageToken(sandbox.id, control));
      // The kept token may have been revoked, or the clock moved past its end.
      return exchange.status === 401 ? post(input, await mintPageToken(sandbox.id, control)) : exchange;
    },
  });
}
