import { hasCode, invalid, sha256, toErrorData, WritError } from '@writ/kernel';
import { type FileCall, readExisting, toText } from '../files/access.ts';

/** The files that an edit applies to. */
export interface Selection {
  readonly path: string;
  readonly include?: readonly string[] | undefined;
  readonly exclude?: readonly string[] | undefined;
  readonly matches?: number | undefined;
}

/** `matches` counts the places that were addressed, whether or not they had to change. */
export type Edited = { readonly text: string; readonly matches: number };
export type Editor = (text: string) => Edited | Promise<Edited>;

/** One file's part in an edit, by hash. It is journaled before the first file is written. */
export type Step = { readonly path: string; readonly matches: number; readonly from: string; readonly to: string };
export type Draft = Step & { readonly before: string; readonly after: string };

const BOM = '\uFEFF';
const NOT_OURS = ['**/node_modules/**', '**/.terraform/**'];
/** In a worktree or a submodule it is a file, which a glob would choose and no policy lets a step write. */
const GIT = '**/.git';

/**
 * Edits every selected file in memory, and reports all of their problems at once.
 * A file that an `earlier` try already brought to its result is left as it is.
 */
export async function draftBatch(
  call: FileCall,
  selection: Selection,
  editor: Editor,
  earlier: readonly Step[] = [],
): Promise<Draft[]> {
  const planned = new Map(earlier.map((step) => [step.path, step]));
  const drafts: Draft[] = [];
  const problems = [];
  for (const path of await select(call, selection)) {
    try {
      const bytes = await readExisting(call, path);
      const [before, from, step] = [toText(bytes, path), sha256(bytes), planned.get(path)];
      if (step?.to === from) drafts.push({ ...step, before, after: before });
      else drafts.push({ path, from, before, ...(await edit(path, before, editor, selection.matches)) });
    } catch (error) {
      if (!hasCode(error, 'invalid')) throw error;
      problems.push(toErrorData(error));
    }
  }
  if (problems.length > 0) throw invalid(problems);
  if (selection.matches === undefined && drafts.every((draft) => draft.matches === 0)) {
    throw new WritError('not_found', `the edit matches nothing in ${selection.path}`, {
      hint: 'A key can name a list item only if that is there already. Check its spelling, or that of the text to find.',
    });
  }
  return drafts;
}

async function select(call: FileCall, { path, include, exclude = NOT_OURS }: Selection): Promise<string[]> {
  if (!include?.length) {
    if ((await call({ kind: 'stat', path }))?.type !== 'directory') return [path];
    throw new WritError('invalid', `${path} is a folder`, {
      hint: "Choose its files with include, such as '**/*.yaml'.",
    });
  }
  const left = [...exclude, GIT].map((glob) => `!${glob}`);
  const entries = await call({ kind: 'list', path, glob: [...include, ...left] });
  const paths = entries.filter((entry) => entry.type === 'file').map((entry) => entry.path);
  if (paths.length > 0) return paths;
  throw new WritError('not_found', `no file in ${path} matches ${include.join(', ')}`);
}

async function edit(path: string, before: string, editor: Editor, expected: number | undefined) {
  const bom = before.startsWith(BOM) ? BOM : '';
  try {
    const { text, matches } = await editor(before.slice(bom.length));
    if (expected !== undefined && matches !== expected) {
      throw new WritError(
        'invalid',
        `expected ${expected} ${expected === 1 ? 'match' : 'matches'}, and found ${matches}`,
      );
    }
    return { matches, after: bom + text, to: sha256(bom + text) };
  } catch (error) {
    if (!(error instanceof WritError)) throw error;
    throw WritError.from({ ...error.data, message: `${path}: ${error.message}` });
  }
}
