/**
 * A response whose text is put in a stream only if someone asks for one. The launcher writes `content` as it is, which
 * saves a good part of a call. Every way to read the body works.
 */
export class TextResponse extends Response {
  readonly content: Buffer<ArrayBuffer>;
  private streamed: Response | undefined;

  constructor(text: string, init: ResponseInit) {
    super(null, init);
    this.content = Buffer.from(text);
  }

  override get body(): Response['body'] {
    return this.whole().body;
  }

  override get bodyUsed(): boolean {
    return this.streamed?.bodyUsed ?? false;
  }

  override arrayBuffer(): Promise<ArrayBuffer> {
    return this.whole().arrayBuffer();
  }

  override blob(): Promise<Blob> {
    return this.whole().blob();
  }

  override bytes(): ReturnType<Response['bytes']> {
    return this.whole().bytes();
  }

  override formData(): Promise<FormData> {
    return this.whole().formData();
  }

  override json(): Promise<unknown> {
    return this.whole().json();
  }

  override text(): Promise<string> {
    return this.whole().text();
  }

  override clone(): Response {
    return new Response(this.content, this);
  }

  private whole(): Response {
    this.streamed ??= this.clone();
    return this.streamed;
  }
}
