import type { AndOr, CaseItem, CompoundList, Elif, For, If, PipelineNode, Select, Statement } from 'unbash';
import { isKnown, unsplit, type Word } from '../word.ts';
import { assign } from './builtins.ts';
import { expandOne, expandWord, readWithin } from './expand.ts';
import { checkLimit, deeper, type Outcome, type Place, snapshot, spend, subshell } from './place.ts';
import { redirected } from './redirects.ts';
import { anyValue, lookUp, mergeScope, type Scope } from './scope.ts';
import { readSimple } from './simple.ts';

/** Follows the statements as a shell would. Where the way depends on an exit status, it takes every way. */
export async function walkList(statements: readonly Statement[], place: Place): Promise<Outcome> {
  let outcome: Outcome = {};
  for (const { command, background } of statements) outcome = await walk(command, background ? subshell(place) : place);
  return statements.length === 1 ? { output: outcome.output } : {};
}

async function walk(node: PipelineNode | AndOr | CompoundList, place: Place): Promise<Outcome> {
  spend(place, 'work', 50);
  switch (node.type) {
    case 'Command':
      return readSimple(node, place, walk);
    case 'CompoundList':
      return walkList(node.commands, deeper(place));
    case 'BraceGroup':
      return walk(node.body, place);
    case 'Subshell':
    case 'Coproc':
      return walk(node.body, subshell(place));
    case 'AndOr':
      return walkAndOr(node, place);
    case 'Pipeline': {
      let { input } = place;
      for (const stage of node.commands) {
        const captured = place.captured || stage !== node.commands.at(-1);
        input = (await walk(stage, node.commands.length > 1 ? subshell(place, { input, captured }) : place)).output;
      }
      return { output: input };
    }
    case 'Redirected':
      await walk(node.command, await redirected(node.redirects, place));
      break;
    case 'Function':
      place.scope.functions.set(node.name.value, [node]);
      if (node.name.value === 'command_not_found_handle') await walk(node.body, subshell(place));
      break;
    case 'If':
      await walkIf([node, ...node.elif], node.else, place);
      break;
    case 'Case':
      await expandOne(node.word, place);
      await walkCase(node.items, place);
      break;
    case 'For':
    case 'Select':
      await walkFor(node, place);
      break;
    case 'While':
      await repeat(place, async (round) => {
        await walk(node.clause, round);
        round.jumps.push(snapshot(round));
        await walk(node.body, round);
      });
      break;
    case 'ArithmeticFor':
      await repeat(place, async (round) => {
        for (const sum of [node.initialize, node.test, node.update]) if (sum) await readWithin(sum, round);
        await walk(node.body, round);
      });
      break;
    case 'TestCommand':
    case 'ArithmeticCommand':
      await readWithin(node, place);
      break;
    default:
      node satisfies never;
  }
  return {};
}

function mergeAll({ scope }: Place, others: readonly Scope[]): void {
  for (const other of others) mergeScope(scope, other);
}

async function walkAndOr({ commands, operators }: AndOr, place: Place): Promise<Outcome> {
  const stops: Scope[] = [];
  let { needs } = place;
  let onlyAnd = true;
  for (const [at, node] of commands.entries()) {
    if (at > 1 && operators[at - 1] !== operators[at - 2]) mergeAll(place, stops.splice(0));
    if (at > 0) stops.push(snapshot(place));
    const { command } = await walk(node, { ...place, needs });
    onlyAnd &&= operators[at] === '&&';
    needs = onlyAnd && command ? [...needs, command] : onlyAnd ? needs : place.needs;
  }
  mergeAll(place, stops);
  return {};
}

async function walkIf(branches: readonly (If | Elif)[], otherwise: CompoundList | undefined, place: Place) {
  const ends: Scope[] = [];
  for (const { clause, then } of branches) {
    await walk(clause, place);
    const scope = snapshot(place);
    await walk(then, { ...place, scope });
    ends.push(scope);
  }
  if (otherwise) await walk(otherwise, place);
  mergeAll(place, ends);
}

async function walkCase(items: readonly CaseItem[], place: Place): Promise<void> {
  const ends: Scope[] = [];
  for (const { pattern, body, terminator = ';;' } of items) {
    for (const word of pattern) await expandOne(word, place);
    const scope = snapshot(place);
    await walk(body, { ...place, scope });
    if (terminator === ';;') ends.push(scope);
    else mergeScope(place.scope, scope);
  }
  mergeAll(place, ends);
}

async function walkFor({ type, name, wordlist, body }: For | Select, place: Place): Promise<void> {
  const items: Word[] = wordlist ? [] : [...lookUp(place.scope, '@')];
  for (const word of wordlist ?? []) checkLimit('words', items.push(...(await expandWord(word, place))));
  const first = place.jumps.length;
  for (const item of type === 'Select' ? anyValue(name.value) : items) {
    const once = async (round: Place) => {
      assign(round, name.value, [unsplit(item)]);
      await walk(body, round);
    };
    await (isKnown(item) || !item.splits ? once(place) : repeat(place, once));
    spend(place, 'work', 20 * (place.jumps.length - first));
    mergeAll(place, place.jumps.slice(first));
  }
}

/** Reads a body that runs any number of times: again and again, until a round leaves nothing less certain than it was. */
async function repeat(place: Place, body: (round: Place) => Promise<void>): Promise<void> {
  const { commands, unreadable } = place.reader;
  const found = [commands.length, unreadable.length] as const;
  for (let changed = true; changed; ) {
    [commands.length, unreadable.length] = found;
    const round = subshell(place);
    await body(round);
    changed = [round.scope, ...round.jumps].filter((end) => mergeScope(place.scope, end)).length > 0;
    if (round.jumps.length > 0) place.jumps.push(snapshot(place));
  }
}
