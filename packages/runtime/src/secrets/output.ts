import type { Node } from '../model/state/state.ts';
import { recognized } from './find.ts';
import { type Learner, learn, usedAsSecret } from './notice.ts';

/** An opening may be split between two pieces of output. */
const OVERLAP = 64;

/**
 * Passes a program's output on as it comes, until a provider says that a secret may follow. The rest waits for `end`,
 * where the secrets in the whole of it are learned first.
 */
export function withholdSecrets<Stream extends string>(
  run: Learner,
  node: Node,
  pass: (stream: Stream | 'note', text: string) => void,
) {
  const { providers } = run.parts;
  const whole = new Map<Stream, string>();
  const tails = new Map<Stream, string>();
  let waiting: [Stream, string][] | undefined;
  const isStdoutSecret = usedAsSecret(run, node).some(({ path: [field = 'stdout'] }) => field === 'stdout');
  return {
    write(stream: Stream, text: string): void {
      const recent = (tails.get(stream) ?? '') + text;
      tails.set(stream, recent.slice(-OVERLAP));
      whole.set(stream, (whole.get(stream) ?? '') + text);
      if (stream === 'stdout' && isStdoutSecret) return;
      if (
        providers.values().some(({ secretFinder }) => secretFinder?.opening && recent.search(secretFinder.opening) >= 0)
      )
        waiting ??= [];
      if (waiting) waiting.push([stream, text]);
      else pass(stream, text);
    },
    end(): void {
      if (waiting) learn(run, recognized(providers, [...whole.values()]));
      // Joined, so that no cut falls between a key and its value.
      for (const [stream, pieces] of Map.groupBy(waiting ?? [], ([name]) => name))
        pass(stream, pieces.map(([, text]) => text).join(''));
      if (isStdoutSecret && whole.has('stdout' as Stream))
        pass('note', 'Its standard output is not logged, since a later step uses it as a secret.\n');
    },
  };
}
