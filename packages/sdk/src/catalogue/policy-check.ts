import { relative } from 'node:path';
import type { Actor } from '@writ/engine-api';
import { hasCode, WritError } from '@writ/kernel';
import { type Classifier, compileOperation, type Judgement } from '@writ/runtime';
import { judgeOperation } from '@writ/runtime/internal';
import * as z from 'zod';
import { refusal, success } from '../api/envelope.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { classifierFor } from './classifier.ts';
import { refuseMisspelledRules } from './rules.ts';

/** Text that a shell would only split into words. */
const PLAIN = /^(?!\s*\w+=)[\w @%+=:,./-]*$/;
const CODES = { ask: 'waiting', deny: 'denied' } as const;

export function policyCalls(assembly: Assembly): Pick<Writ, 'checkPolicy'> {
  return {
    async checkPolicy({ words, at, groups, actor = 'person', by = assembly.user() }) {
      const now = at === undefined ? undefined : timeOf(at);
      const asker = () => ({ by, groups, now });
      const project = await assembly.project();
      await refuseMisspelledRules(project);
      const { classifier, secrets } = await classifierFor(project);
      const judgement = await judgeWords({ ...classifier, asker }, wordsOf(words), actor, assembly.cwd);
      const { decision, reason, hint, parts } = secrets.mask({ ...judgement, writes: undefined });
      const actions = parts.map(({ action, effect, resource = null, decision, reason, approvers }) => {
        return { action, effect, resource, decision, reason, approvers };
      });
      const verdict = { decision, actions };
      return decision === 'allow'
        ? success(verdict)
        : refusal({ code: CODES[decision], message: reason, hint }, verdict);
    },
  };
}

/** A single word is a whole line. */
function wordsOf(given: readonly string[]): readonly string[] {
  const [line = ''] = given;
  if (line.trim() === '') {
    throw new WritError('invalid', 'there is nothing to check', {
      hint: 'Give an operation or a command line, such as: git push origin main',
    });
  }
  const syntax = given.find((word, at) => word === '&&' || word === '||' || (at === 0 && /^\w+=/.test(word)));
  if (given.length > 1 && syntax) {
    throw new WritError('invalid', `only a shell understands "${syntax}"`, {
      hint: 'Quote the whole line as one word.',
    });
  }
  if (given.length > 1) return given;
  return PLAIN.test(line) ? line.trim().split(/ +/) : ['sh', '-c', line];
}

async function judgeWords(
  classifier: Classifier,
  words: readonly string[],
  actor: Actor,
  cwd: string,
): Promise<Judgement> {
  const [first = ''] = words;
  const provider = classifier.providers.get(first);
  if (provider) {
    try {
      return await judgeOperation(classifier, (await compileOperation(classifier, words, {})).plan, actor);
    } catch (error) {
      // `git` is a provider and a program. What its operations do not take is the program's.
      if (!hasCode(error, 'invalid') || !Object.hasOwn(provider.programs ?? {}, first)) throw error;
    }
  }
  const params = { argv: [...words], cwd: relative(classifier.lines.root, cwd) || '.' };
  return judgeOperation(classifier, (await compileOperation(classifier, ['command', 'run'], params)).plan, actor);
}

function timeOf(text: string): number {
  if (z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]).safeParse(text).success)
    return Date.parse(text);
  throw new WritError('invalid', `"${text}" is not a time`, { hint: 'Write 2027-01-09 or 2027-01-09T18:30:00+01:00.' });
}
