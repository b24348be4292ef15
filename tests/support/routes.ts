import { agentsByFamily } from './agents';

/** Every route in /openapi.json, so that a route added later is tested without being listed. */
export async function publishedRoutes(sandbox) {
  const { paths } = await sandbox.get('/openapi.json');
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { requestBody, parameters = [] }]) => ({
      method: method.toUpperCase(),
      path,
      isControl: path.startsWith('/api/control/'),
      content: requestBody?.content['application/json'],
      query: parameters.filter((parameter) => parameter.in === 'query').map(({ name }) => name),
    })),
  );
}

/** The same, with one agent standing for its family. */
export async function distinctRoutes(sandbox) {
  const { repeats } = await agentsByFamily(sandbox);
  return (await publishedRoutes(sandbox)).filter(({ path }) => !repeats.some(({ id }) => path.split('/')[2] === id));
}
