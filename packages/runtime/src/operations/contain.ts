import { isAbsolute, resolve } from 'node:path';
import { TRANSPORTS } from '@writ/engine-api/internal';
import { isWithin, realPath } from '@writ/kernel/internal';
import { classify, type Judgement, type Request } from '../classify/classify.ts';
import { certainExtent } from '../classify/unknown.ts';
import type { Classifier } from '../model/action.ts';
import type { RunContext } from '../model/context.ts';
import { sandboxStarts } from '../sandbox/check.ts';

/** They change only a worktree's index and its own branch. Tags and other branches are shared with the user's checkout. */
const LOCAL_COMMITS = ['git add', 'git commit', 'git draft'];

export type Contained = Judgement & { readonly contained?: true };

/** The same classifier, for actions that change nothing outside a worktree of Writ's own. */
export function containing(classifier: Classifier): Classifier {
  return { ...classifier, asker: (actor) => ({ ...classifier.asker?.(actor), contained: true }) };
}

/** Judges an operation. Under edition 2, an agent's write that can be kept within its worktree is judged as such, and so is any in a trial. */
export async function judgeIn(run: RunContext, request: Request, inWorktree: boolean): Promise<Contained> {
  const judgement = await classify(run.classifier, request);
  const isUnasked = run.parts.throwaway === 'trial' || (request.actor === 'agent' && run.charter.edition === 2);
  const mayApply = inWorktree && isUnasked && judgement.effect === 'write';
  if (!mayApply || !(await staysWithin(request, judgement))) return judgement;
  // An edit needs the sandbox too, for the programs that later run on what it wrote.
  const isSafe = run.charter.sandbox === 'off' ? !request.operation.raw : await sandboxStarts(run);
  return isSafe ? { ...(await classify(containing(run.classifier), request)), contained: true } : judgement;
}

async function staysWithin({ operation, params, directory }: Request, { parts }: Judgement): Promise<boolean> {
  const { takesPaths, startsPrograms } = TRANSPORTS[operation.transport];
  const writes = parts.filter(({ effect }) => effect !== 'read');
  if (startsPrograms)
    return writes.every(({ action }) => (operation.raw ? action === 'command run' : LOCAL_COMMITS.includes(action)));
  if (!takesPaths) return false;
  const paths = (await certainExtent(operation, params)).reach.paths?.write ?? [];
  const isInside = (path: string) =>
    !isAbsolute(path) && isWithin(realPath(resolve(directory, path)), realPath(directory));
  return paths.length > 0 && paths.every(isInside);
}
