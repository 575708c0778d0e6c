// A bare server, which sends each reader 30 MB of events at the reader's own pace. Prints the address that it serves.
import { createServer } from 'node:http';
import { pipeline } from 'node:stream';

function* events() {
  for (let seq = 1; seq <= 3000; seq++)
    yield `id: ${seq}\ndata: ${JSON.stringify({ seq, output: 'x'.repeat(10_000) })}\n\n`;
}

const server = createServer((_, response) => pipeline(events, response, () => {}));
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
