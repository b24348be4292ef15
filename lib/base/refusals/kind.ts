export interface RefusalKind {
  status: number;
  /** Its place among the ordered checks, if it is one of them. */
  step?: number;
  retryable?: true;
  meaning: string;
  hint: string;
}

export const GET_A_TOKEN = 'The owner issues one on the Connect page. Send it as "Authorization: Bearer <token>".';
