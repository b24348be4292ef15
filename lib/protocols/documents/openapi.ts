import { isRecord, type JsonObject } from '@/lib/base/json';
import type { Links } from '@/lib/base/links';
import { SIMULATION_NOTICE, VERSION } from '@/lib/base/product';
import { REFUSALS, type RefusalCode, refusalKind } from '@/lib/base/refusal';
import { exerciseField } from '@/lib/kernel/input/exercise';
import { jsonSchemaOf, type ObjectSchema } from '@/lib/kernel/schemas';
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
  /** Its body is a CSV file, and its input the query. */
  takesFile?: boolean;
  output?: ObjectSchema | undefined;
  status?: number | undefined;
  /** Those of a protocol that has its own way to refuse. */
  responses?: Record<string, object>;
  security?: 'owner' | 'bearer';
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

const pathNames = (path: string): string[] => path.match(/(?<=:)\w+/g) ?? [];
const pathParameters = (path: string): object[] =>
  pathNames(path).map((name) => ({ name, in: 'path', required: true, schema: text }));

function refusalResponses(codes: RefusalCode[]): Record<string, object> {
  const statuses = new Set(codes.map((code) => refusalKind(code).status));
  return Object.fromEntries(
    [...statuses].map((status) => [
      status,
      refusal(codes.filter((code) => refusalKind(code).status === status).join(', ')),
    ]),
  );
}

const EXERCISE = jsonSchemaOf(exerciseField);

/** Programs are told of `exercise`, which the tools leave out because it costs a model tokens and tells it nothing. */
const inputsOf = ({ input_schema: { properties } }: OperationListing): JsonObject => ({
  ...(properties as JsonObject),
  exercise: EXERCISE,
});

function describeOperation(agent: AgentListing, operation: OperationListing, operationId: string): object {
  return {
    operationId,
    tags: [agent.id],
    summary: operation.title,
    description: operation.description,
    security: operation.authority === 'anyone' ? [{}, { bearer: [] }] : [{ bearer: [] }],
    requestBody: {
      required: true,
      content: content({ ...operation.input_schema, properties: inputsOf(operation) }, operation.example),
    },
    responses: {
      200: { description: 'The answer.', content: content(operation.output_schema) },
      ...refusalResponses(operation.refusals),
    },
  };
}

function describeRoute(route: DescribedRoute): object {
  const { method, path, tag, summary, input, takesFile, output, status = 200, security } = route;
  const body = takesFile ? { 'text/csv': { schema: text } } : input && content(input);
  const fields = (method === 'GET' || takesFile) && isRecord(input?.properties) ? Object.entries(input.properties) : [];
  return {
    operationId: `${method.toLowerCase()}${path.replace(/\W+/g, '_')}`,
    tags: [tag],
    summary,
    security: security ? [{ [security]: [] }] : [],
    parameters: [...pathParameters(path), ...fields.map(([name, schema]) => ({ name, in: 'query', schema }))],
    requestBody: method !== 'GET' && body ? { content: body } : undefined,
    responses: {
      [status]: { description: 'The answer.', content: output && content(output) },
      default: refusal('A refusal.'),
      ...route.responses,
    },
  };
}

/** The same operation at its own path, which takes some of its inputs out of the body. */
function describeResource(agent: AgentListing, operation: OperationListing, method: Method, path: string): object {
  const names = pathNames(path);
  const inBody = (fields: unknown): JsonObject =>
    Object.fromEntries(Object.entries(fields as JsonObject).filter(([name]) => !names.includes(name)));
  const { required } = operation.input_schema;
  const body = {
    type: 'object',
    properties: inBody(inputsOf(operation)),
    required: (required as string[]).filter((name) => !names.includes(name)),
  };
  return {
    ...describeOperation(agent, operation, `${operation.name}_by_path`),
    parameters: pathParameters(path),
    requestBody: method === 'GET' ? undefined : { required: true, content: content(body, inBody(operation.example)) },
  };
}

export function openApiDocument(agents: AgentListing[], routes: DescribedRoute[], links: Links): object {
  const paths: Record<string, Record<string, object>> = {};
  const add = (method: Method, route: string, description: object): void => {
    const path = route.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [method.toLowerCase()]: description };
  };
  const names = agents.flatMap((agent) => agent.operations.map(({ name }) => name));
  for (const agent of agents) {
    for (const operation of agent.operations) {
      const { name, path, resource } = operation;
      const isShared = names.indexOf(name) !== names.lastIndexOf(name);
      add('POST', path, describeOperation(agent, operation, isShared ? `${agent.id}_${name}` : name));
      if (resource)
        add(resource.method, resource.path, describeResource(agent, operation, resource.method, resource.path));
    }
  }
  for (const route of routes) add(route.method, route.path, describeRoute(route));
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
