import { LIMITS } from '@/lib/base/limits';
import { maskSecrets } from '@/lib/base/secrets';

const CREDENTIALS =
  /\b(eyJ[\w-]{3})[\w.~-]{20,}|\b(cns_\w+\.)[0-9a-f]+|\b((?:operator|owner|signin|runkey)_)[\w-]{20,}/g;
/** OAuth's secrets have no shape of their own, so they are known by name, in a form or in JSON. */
const OAUTH_SECRETS =
  /((?:^|&)(?:code|code_verifier|refresh_token|client_secret)=)[^&]+|("(?:code_verifier|refresh_token|client_secret)"\s*:\s*")[^"]+|("code"\s*:\s*")[\w-]{60,}/g;

/** Hides the secrets that this process knows, and every credential of ours but for enough of its start to tell what it was. */
export const mask = (text: string): string =>
  maskSecrets(text).replace(OAUTH_SECRETS, '$1$2$3•••').replace(CREDENTIALS, '$1$2$3•••');

type Held = Buffer | string;

/** A small buffer is a slice of a shared one, and would keep all of that alive. As Latin-1 it takes its own length and no more. */
const held = (bytes: Buffer): Held => (bytes.length < bytes.buffer.byteLength ? bytes.toString('latin1') : bytes);

/** A body, masked when it is first looked at, since most never are. It is whole up to the size of the largest request. */
export class Excerpt {
  /** The most bytes that it holds. */
  size: number;
  /** Its length in characters as it arrived. Set once it has been masked. */
  private length: number | undefined;
  private isCut = false;

  private bytes: Held;

  constructor(bytes: Buffer) {
    this.bytes = held(bytes);
    this.size = bytes.length;
    if (bytes.length > LIMITS.bodyBytes) this.shorten(LIMITS.bodyBytes);
  }

  get isOnHeap(): boolean {
    return typeof this.bytes === 'string';
  }

  text(): string {
    const text = this.masked();
    return this.isCut ? `${text}… (cut from ${this.length} characters)` : text;
  }

  /** Masks before it cuts, so that no credential is left in halves that would not be recognised. */
  shorten(characters: number): void {
    if (this.size <= characters) return;
    const text = this.masked();
    this.isCut ||= text.length > characters;
    this.bytes = held(Buffer.from(text.slice(0, characters)));
    this.size = this.bytes.length;
  }

  private masked(): string {
    const text = (typeof this.bytes === 'string' ? Buffer.from(this.bytes, 'latin1') : this.bytes).toString();
    if (this.length !== undefined) return text;
    this.length = text.length;
    this.bytes = held(Buffer.from(mask(text)));
    return this.masked();
  }
}
