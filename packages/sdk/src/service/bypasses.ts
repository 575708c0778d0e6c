import { isAbsolute } from 'node:path';
import { compileOperation } from '@writ/runtime';
import { judgeOperation } from '@writ/runtime/internal';
import type { Project } from '../assembly/assembly.ts';
import { classifierFor } from '../catalogue/classifier.ts';
import { isOutside } from '../catalogue/sources.ts';

/** Stands for every program that no list names. */
const ANY = 'any-program';

/** If a rule names who may approve or override: a warning for each way by which a server's caller can get round it. */
export async function bypassWarnings(project: Project): Promise<string[]> {
  const { policy, sandbox, project: folder } = project.charter;
  const floors = policy.floors ?? [];
  const rules = [policy, ...floors].flatMap(({ rules }) => rules);
  if (!rules.some(({ approvers, approvals, override }) => approvers || approvals || override)) return [];

  const programs = await startablePrograms(project);
  const leadsOut = (path: string) => (isAbsolute(path) ? isOutside(folder, path) : isOutside('.', path));
  // A floor's list narrows the project's, so one list that stays inside is enough.
  const isOpen = (access: 'read' | 'write') =>
    [policy, ...floors].every(({ paths }) => paths?.[access]?.some(leadsOut) ?? true);
  const ways = [
    programs.length > 0 &&
      `start ${programs.includes(ANY) ? 'any program' : programs.join(', ')} outside the sandbox. Add the rule {deny: command *} to the floor`,
    sandbox === 'off' && 'start an agent outside the sandbox. Remove "sandbox: off"',
    (isOpen('read') || isOpen('write')) &&
      'reach files outside the project. Give the floor "paths: {read: [.], write: [.]}"',
  ];
  return ways.flatMap((way) => (way ? `warning: named approvers do not hold here, since a caller can ${way}` : []));
}

/** One that policy only asks about counts too, since an approver can answer that alone. */
async function startablePrograms(project: Project): Promise<string[]> {
  const { classifier } = await classifierFor(project);
  const claimed = [...project.parts.providers.values()].flatMap(({ programs = {} }) => Object.keys(programs));
  const startable: string[] = [];
  for (const program of new Set([ANY, ...(project.charter.policy.programs ?? []), ...claimed])) {
    const { plan } = await compileOperation(classifier, ['command', 'run'], { argv: [program, 'version'] });
    if ((await judgeOperation(classifier, plan, 'person')).decision !== 'deny') startable.push(program);
  }
  return startable;
}
