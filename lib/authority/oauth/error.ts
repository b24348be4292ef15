import { Refusal } from '@/lib/base/refusal';

export type OAuthErrorCode =
  | 'invalid_request'
  | 'invalid_client'
  | 'invalid_grant'
  | 'invalid_target'
  | 'invalid_redirect_uri'
  | 'invalid_client_metadata'
  | 'unsupported_grant_type'
  | 'unsupported_response_type'
  | 'access_denied';

/** A refusal that also has a name in OAuth's own vocabulary. */
export class OAuthRefusal extends Refusal {
  constructor(
    readonly oauthCode: OAuthErrorCode,
    message: string,
  ) {
    super('request_invalid', message, { hint: 'Begin the sign-in again from your MCP host.' });
  }

  /** RFC 6749 allows only printable ASCII here, less the double quote and the backslash. */
  get wire(): { error: OAuthErrorCode; error_description: string } {
    const description = this.message.replaceAll('"', "'").replace(/[^\x20-\x5B\x5D-\x7E]/g, '?');
    return { error: this.oauthCode, error_description: description };
  }
}

/** One parameter. OAuth forbids giving any twice, and counts an empty one as missing. */
export function optionalParameter(parameters: URLSearchParams, name: string): string | undefined {
  const [value, second] = parameters.getAll(name);
  if (second !== undefined) throw new OAuthRefusal('invalid_request', `${name} is given more than once.`);
  return value || undefined;
}

export function requiredParameter(parameters: URLSearchParams, name: string): string {
  const value = optionalParameter(parameters, name);
  if (value === undefined) throw new OAuthRefusal('invalid_request', `${name} is missing.`);
  return value;
}
