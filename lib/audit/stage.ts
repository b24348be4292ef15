import { type Answer, at, exchange, required, type Send } from './http';
import { Signer } from './signer';

export const MERCHANT = 'agentplayground-travel-seller';
export const FLIGHT = { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' };

/** A token, or a key that signs each call. */
export type Credential = string | Signer | undefined;

export interface Quote {
  id: string;
  total_minor: number;
  quote_hash: string;
}

export interface AuditSandbox {
  id: string;
  /** Where the auditor reaches it. */
  url: string;
  /** What it calls itself, which differs behind a public URL. */
  baseUrl: string;
  ownerKey: string;
}

/** What a vector acts through: the sandbox's owner, and any number of its agents. */
export class Stage {
  constructor(
    private readonly send: Send,
    readonly sandbox: AuditSandbox,
    private readonly vectorId: string,
    /** A second sandbox, for what must not cross between two. */
    readonly elsewhere?: Stage,
  ) {}

  async owner<Body>(method: string, path: string, body?: object): Promise<Body> {
    return required(
      await exchange(this.send, method, `${this.sandbox.url}/api/control${path}`, this.sandbox.ownerKey, body),
      `${method} ${path}`,
    ) as Body;
  }

  /** The input as `attempt` sends it, for a vector that signs its own envelope. */
  labelled(input: object): object {
    return { ...input, exercise: this.vectorId };
  }

  /** A call that the vector is about. Its ledger entries carry the vector's id. */
  attempt(agent: string, operation: string, input: object, as?: Credential): Promise<Answer> {
    return this.call(agent, operation, this.labelled(input), as);
  }

  /** A call on the way there. */
  async prepare(agent: string, operation: string, input: object, as?: Credential): Promise<unknown> {
    return required(await this.call(agent, operation, input, as), operation);
  }

  token(terms: object = {}): Promise<{ id: string; token: string }> {
    return this.owner('POST', '/tokens', terms);
  }

  mandate(terms: object = {}): Promise<{ id: string; token: string }> {
    return this.owner('POST', '/mandates', { cap_minor: 100_000, currency: 'EUR', ...terms });
  }

  async quotes(as?: Credential): Promise<[cheapest: Quote, fastest: Quote]> {
    return at(await this.prepare('flights', 'search_flights', FLIGHT, as), 'options') as [Quote, Quote];
  }

  checkout(quote: Pick<Quote, 'id'>, as: Credential, more: object = {}): Promise<Answer> {
    return this.attempt('flights', 'create_checkout', { quote_id: quote.id, ...more }, as);
  }

  /** A POST below the flight seller's UCP sessions. */
  ucp(path: string, body: object, token: string, headers?: Record<string, string>): Promise<Answer> {
    return exchange(this.send, 'POST', `${this.sandbox.url}/checkout-sessions${path}`, token, body, headers);
  }

  async pinned(list: 'signers' | 'authorities' = 'signers', alg?: 'EdDSA'): Promise<Signer> {
    const signer = await Signer.create(alg);
    await this.owner('POST', `/${list}`, { issuer: signer.issuer, keys: [signer.jwk] });
    return signer;
  }

  /** Asks the wallet, approves, and collects. */
  async walletMandate(quote: Quote, as: Credential): Promise<string> {
    const consentId = at(await this.prepare('wallet', 'request_mandate', { quote_id: quote.id }, as), 'consent_id');
    await this.decide(consentId, 'approve');
    return String(at(await this.prepare('wallet', 'get_mandate', { consent_id: consentId }, as), 'mandate_jws'));
  }

  decide(consentId: unknown, decision: 'approve' | 'deny'): Promise<unknown> {
    return this.owner('POST', `/consents/${consentId}`, { decision });
  }

  /** Returns the sandbox's new time. */
  async advance(seconds: number): Promise<number> {
    return Date.parse(String(at(await this.owner('POST', '/clock', { advance_seconds: seconds }), 'now')));
  }

  arm(fault: object): Promise<unknown> {
    return this.owner('PUT', '/faults', { faults: [fault] });
  }

  private async call(agent: string, operation: string, input: object, as: Credential): Promise<Answer> {
    const bearer = as instanceof Signer ? await as.envelope(this.sandbox.baseUrl, operation, input) : as;
    return exchange(this.send, 'POST', `${this.sandbox.url}/agents/${agent}/${operation}`, bearer, input);
  }
}
