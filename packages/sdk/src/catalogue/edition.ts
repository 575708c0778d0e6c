import type { Classifier } from '@writ/runtime';
import { changedByEdition, platformTokens } from '@writ/runtime/internal';
import type { ConfigReport } from '../api/replies.ts';
import type { Project } from '../assembly/assembly.ts';
import { classifierFor } from './classifier.ts';
import { compileTarget } from './sources.ts';

const EVERYWHERE = [
  'What Writ finds in a script, a wrapper or a program table sets the effect of its step.',
  "writ, started from a coding agent's shell, acts as an agent and cannot approve.",
  "An agent needs no approval for sandboxed work in Writ's own worktrees.",
  "With lanes, primary's files are checked out only when a step needs them.",
  'A variable that parallel items both set and read is an error, and so is a field that an output cannot have.',
];

const VERDICTS = { allow: 'is allowed', ask: 'needs approval', deny: 'is denied' } as const;

/** What `edition: 2` would change: first in the project's own capabilities, then in any project. */
export async function editionReport(project: Project): Promise<NonNullable<ConfigReport['edition']>> {
  const { charter } = project;
  if (charter.edition === 2) return { current: 2, changes: [] };
  const own = Object.entries(charter.capabilities).filter(([, { origin }]) => origin === 'project');
  const { classifier } = await classifierFor(project);
  const changes = await Promise.all(own.map(([name]) => changesIn(project, classifier, name)));
  const withheld = charter.env
    .filter((name) => platformTokens(project.parts).includes(name) && name in classifier.lines.env)
    .map((name) => `${name} is no longer passed to programs.`);
  return { current: 1, changes: [...new Set(changes.flat()), ...withheld, ...EVERYWHERE] };
}

async function changesIn(project: Project, classifier: Classifier, capability: string): Promise<string[]> {
  const { charter } = project;
  const compileBy = (policy: typeof charter.policy) =>
    compileTarget({ ...project, charter: { ...charter, policy } }, { cwd: charter.project }, { capability });
  // One that is invalid today has a warning of its own.
  const compiled = await compileBy(charter.policy).catch(() => undefined);
  if (!compiled) return [];
  const refused = await compileBy({ ...charter.policy, edition: 2 }).then(
    () => [],
    (error: Error) => [`${capability} is invalid: ${error.message}`],
  );
  const steps = (await changedByEdition(classifier, compiled.plan)).map(({ position, before, after }) => {
    const where = position ? `${position.file}:${position.line}` : capability;
    const effect = before.effect === after.effect ? '' : ` is a ${after.effect}, not a ${before.effect}, and`;
    return `${where}: ${after.action}${effect} ${VERDICTS[after.decision]} for a person.`;
  });
  return [...refused, ...steps];
}
