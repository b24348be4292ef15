import { decoderFor } from '@/lib/base/bytes';
import { ChainFault } from './fault';

const LINE_CHARACTERS = 16 * 1024 * 1024;

/** Splits a byte stream into lines, holding one line at a time. */
export async function* readLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let rest = '';
  for await (const chunk of chunks) {
    decoder ??= decoderFor(chunk);
    // A CR that ends a chunk waits in `rest` for the LF that may follow it.
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop() ?? '';
    yield* lines;
    if (rest.length > LINE_CHARACTERS) {
      throw new ChainFault('format', `A line is longer than the limit of ${LINE_CHARACTERS} characters.`);
    }
  }
  rest += decoder?.decode() ?? '';
  if (rest) yield rest;
}

/** Safari's streams are not iterable. */
export async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
