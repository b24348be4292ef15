/**
 * A response whose text has not been put in a stream, which costs more than most calls do.
 * Its body is `content` alone, so it passes through `ordinary` before code that is not ours sees it.
 */
export class TextResponse extends Response {
  readonly content: Buffer<ArrayBuffer>;

  constructor(text: string, init: ResponseInit) {
    super(null, init);
    this.content = Buffer.from(text);
  }
}

export const ordinary = (response: Response): Response =>
  response instanceof TextResponse ? new Response(response.content, response) : response;
