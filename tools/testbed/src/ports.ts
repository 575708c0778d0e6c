import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

const FIRST_PORT = 21_000;

/**
 * A port for a program that will listen later, and again after a restart. It lies below those that the system hands
 * out, and this process holds the UDP port of that number until it ends, so that no other test picks it meanwhile.
 */
export async function freePort(): Promise<number> {
  for (let port = FIRST_PORT; ; port++) {
    const [claim, trial] = [createSocket('udp4').unref(), createServer()];
    try {
      await once(claim.bind(port, '127.0.0.1'), 'listening');
      await once(trial.listen(port, '127.0.0.1'), 'listening');
      await once(trial.close(), 'close');
      return port;
    } catch (error) {
      claim.close();
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
}
