export interface OperationRequest {
  url: string;
  token?: string | undefined;
  body: unknown;
  /** Given when the address does not end in it. */
  operation?: string;
}

/** One word for a POSIX shell, in which nothing is expanded. */
export function shellQuote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function shellLines(lines: (string | undefined)[]): string {
  return lines.filter(Boolean).join(' \\\n  ');
}

export function curlOf({ url, token, body }: OperationRequest): string {
  return shellLines([
    `curl -X POST ${shellQuote(url)}`,
    `-H 'content-type: application/json'`,
    token && `-H ${shellQuote(`authorization: Bearer ${token}`)}`,
    `-d ${shellQuote(JSON.stringify(body))}`,
  ]);
}
