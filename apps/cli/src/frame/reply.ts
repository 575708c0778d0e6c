import { CONTRACT_VERSION, type Envelope } from '@writ/sdk';
import { renderError } from '../render/error.ts';
import type { Part } from '../terminal/layout.ts';
import type { Reply } from './command.ts';

const EXIT_STATUS: Readonly<Record<string, number>> = {
  invalid: 2,
  denied: 3,
  needs_confirmation: 3,
  waiting: 4,
  interrupted: 130,
};

/** The usual reply: any data rendered on standard output, then any error on standard error. */
export function reply<Data>(envelope: Envelope<Data>, render?: (data: Data) => Part | Promise<Part>): Reply {
  return {
    envelope,
    async show({ out, err }) {
      const text = envelope.data !== null && (await render?.(envelope.data));
      if (text) out.print(text);
      if (!envelope.ok) err.print(renderError(envelope.error));
    },
  };
}

/** An envelope for what the command line does by itself. */
export function success<Data>(data: Data): Envelope<Data> {
  return { contractVersion: CONTRACT_VERSION, ok: true, data, error: null };
}

export function exitStatus(envelope: Envelope<unknown>): number {
  return envelope.ok ? 0 : (EXIT_STATUS[envelope.error.code] ?? 1);
}
