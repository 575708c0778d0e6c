import { type Envelope, failure, type RunView } from '@writ/sdk';
import { shellWord } from '@writ/sdk/internal';
import { prepareRecording, type RecordOptions } from '@writ/testing';
import type { Reply, Session } from '../frame/command.ts';
import { usageError } from '../frame/parse.ts';
import { renderError } from '../render/error.ts';
import { cyan } from '../terminal/style.ts';

type Ran = Reply & { readonly envelope: Envelope<RunView> };

/** Makes a run and saves it as a test case. A file that will not do is refused before the run. */
export async function recorded(session: Session, options: RecordOptions, run: () => Promise<Ran>): Promise<Reply> {
  if (options.capability === '-') throw usageError('a capability on standard input cannot be recorded', 'run');
  const save = await prepareRecording(session.writ, options);
  const ran = await run();
  const { data } = ran.envelope;
  if (!data) return ran;
  const fault = await save(data).then(() => undefined, failure);
  return {
    envelope: fault && ran.envelope.ok ? { ...fault, data } : ran.envelope,
    async show() {
      await ran.show(session);
      const next = cyan(`writ test ${shellWord(options.file)}`);
      session.err.print(fault?.error ? renderError(fault.error) : `Recorded. To replay it: ${next}`);
    },
  };
}
