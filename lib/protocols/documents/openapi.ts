import { isRecord, type JsonObject } from '@/lib/base/json';
import type { Links } from '@/lib/base/links';
import { SIMULATION_NOTICE, VERSION } from '@/lib/base/product';
import { REFUSALS, type RefusalCode, refusalKind } from '@/lib/base/refusal-codes';
import type { ObjectSchema } from '@/lib/kernel/schemas';
import type { Method } from '@/lib/protocols/http/route';
import type { AgentListing, OperationListing } from './catalog';

/** A route that is not an operation. */
export interface DescribedRoute {
  method: Method;
  path: string;
  tag: string;
  summary: string;
  /** The query of a GET, or else the body. */
  input?: ObjectSchema | undefined;
  status?: number | undefined;
  security?: 'owner';
}

const text = { type: 'string' };

const REFUSAL_SCHEMA = {
  type: 'object',
  required: ['error'],
  properties: {
    error: {
      type: 'object',
      required: ['code', 'message', 'hint', 'retryable', 'correlation_id'],
      properties: {
        code: { type: 'string', examples: Object.keys(REFUSALS) },
        message: text,
        hint: text,
        retryable: { type: 'boolean' },
        retry_after: { type: 'integer', description: 'Seconds.' },
        step: { type: 'integer' },
        correlation_id: text,
      },
    },
  },
};

const content = (schema: object, example?: JsonObject): object => ({ 'application/json': { schema, example } });
const refusal = (description: string): object => ({
  description,
  content: content({ $ref: '#/components/schemas/Refusal' }),
});

function refusalResponses(codes: RefusalCode[]): Record<string, object> {
  const statuses = new Set(codes.map((code) => refusalKind(code).status));
  return Object.fromEntries(
    [...statuses].map((status) => [
      status,
      refusal(codes.filter((code) => refusalKind(code).status === status).join(', ')),
    ]),
  );
}

function describeOperation(agent: AgentListing, operation: OperationListing, operationId: string): object {
  return {
    operationId,
    tags: [agent.id],
    summary: operation.title,
    description: operation.description,
    security: operation.authority === 'anyone' ? [{}, { bearer: [] }] : [{ bearer: [] }],
    requestBody: { required: true, content: content(operation.input_schema, operation.example) },
    responses: {
      200: { description: 'The answer.', content: content(operation.output_schema) },
      ...refusalResponses(operation.refusals),
    },
  };
}

function describeRoute({ method, path, tag, summary, input, status = 200, security }: DescribedRoute): object {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({ name, in: 'path', required: true, schema: text }));
  const fields = method === 'GET' && isRecord(input?.properties) ? Object.entries(input.properties) : [];
  return {
    operationId: `${method.toLowerCase()}${path.replace(/\W+/g, '_')}`,
    tags: [tag],
    summary,
    security: security ? [{ [security]: [] }] : [],
    parameters: [...inPath, ...fields.map(([name, schema]) => ({ name, in: 'query', schema }))],
    requestBody: method !== 'GET' && input ? { content: content(input) } : undefined,
    responses: { [status]: { description: 'The answer.' }, default: refusal('A refusal.') },
  };
}

export function openApiDocument(agents: AgentListing[], routes: DescribedRoute[], links: Links): object {
  const paths: Record<string, Record<string, object>> = {};
  const names = agents.flatMap((agent) => agent.operations.map(({ name }) => name));
  for (const agent of agents) {
    for (const operation of agent.operations) {
      const isShared = names.indexOf(operation.name) !== names.lastIndexOf(operation.name);
      paths[operation.path] = {
        post: describeOperation(agent, operation, isShared ? `${agent.id}_${operation.name}` : operation.name),
      };
    }
  }
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describeRoute(route) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Fareground', version: VERSION, description: SIMULATION_NOTICE },
    servers: [{ url: links.base }],
    paths,
    components: {
      schemas: { Refusal: REFUSAL_SCHEMA },
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT', description: 'An agent token or a mandate.' },
        owner: {
          type: 'http',
          scheme: 'bearer',
          description: "The operator key, or this sandbox's owner_key. Never give it to an agent.",
        },
      },
    },
  };
}
