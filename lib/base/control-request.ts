/** Leaves out what is undefined. It is empty, or begins with `?`. */
export function queryString(fields: object): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : '';
}

/** Spells out a control route such as `GET /mandates/:id`: `id` fills the path, and the rest is the query or the body. */
export function controlRequest(route: string, input: object = {}): { method: string; path: string; body?: object } {
  const [method = '', pattern = ''] = route.split(' ');
  const { id, ...fields }: { id?: string } = input;
  const path = `/api/control${pattern.replace(':id', encodeURIComponent(id ?? ''))}`;
  return method === 'GET' ? { method, path: path + queryString(fields) } : { method, path, body: fields };
}
