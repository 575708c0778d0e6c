import { crc32 } from 'node:zlib';

export const SERVER_SENT_EVENTS = {
  type: 'text/event-stream',
  encode: (event: { type: string }) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
};

/** A frame is its two lengths, its headers and its payload, with a checksum after the lengths and at the end. */
export const AWS_EVENT_STREAM = {
  type: 'application/vnd.amazon.eventstream',
  encode(event: object): Buffer {
    const headers = Buffer.concat([header(':message-type', 'event'), header(':event-type', 'chunk')]);
    const payload = Buffer.from(JSON.stringify({ bytes: Buffer.from(JSON.stringify(event)).toString('base64') }));
    const lengths = Buffer.concat([uint32(16 + headers.length + payload.length), uint32(headers.length)]);
    return withChecksum(Buffer.concat([withChecksum(lengths), headers, payload]));
  },
};

const TEXT = 7;
const header = (name: string, value: string) =>
  Buffer.from([name.length, ...Buffer.from(name), TEXT, 0, value.length, ...Buffer.from(value)]);
const withChecksum = (bytes: Buffer) => Buffer.concat([bytes, uint32(crc32(bytes))]);

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
