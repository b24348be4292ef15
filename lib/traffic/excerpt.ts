import { LIMITS } from '@/lib/base/limits';
import { mask } from '@/lib/base/secrets';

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
