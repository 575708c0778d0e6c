import type { Assignment, Command as CommandNode, Function as Definition } from 'unbash';
import type { Command } from '../command.ts';
import { hasFlag, readOptions } from '../options.ts';
import { outputOf } from '../programs/output.ts';
import { rowOf } from '../rows.ts';
import { concat, isKnown, textOf, type Word } from '../word.ts';
import { assign, BUILTINS } from './builtins.ts';
import { expandOne, expandWord } from './expand.ts';
import { describe, launch } from './launch.ts';
import { checkLimit, deeper, type Outcome, type Place, snapshot, spend } from './place.ts';
import { divertsOutput, redirected } from './redirects.ts';
import { anyValue, lookUp, mergeScope, type Scope, type Value } from './scope.ts';

type Walk = (body: Definition['body'], place: Place) => Promise<Outcome>;

/** Reads one command: its words, its redirections, its variables, and then what its name stands for. */
export async function readSimple(node: CommandNode, outer: Place, walk: Walk): Promise<Outcome> {
  checkLimit('words', node.args.length);
  const words = node.name ? await expandWord(node.name, outer) : [];
  const arrays = new Map<string, Value>();
  for (const arg of node.args) {
    if (arg.type === 'Word') words.push(...(await expandWord(arg, outer)));
    else {
      const value = await assigned(arg, outer);
      if (arg.value.type === 'ArrayValue') arrays.set(arg.name, value);
      words.push(concat([`${arg.name}=`, ...value]));
    }
    checkLimit('words', words.length);
  }
  const place = await redirected(node.redirects, outer);
  const { scope } = place;
  const assignments = node.prefix.filter((each) => each.type === 'Assignment');
  const before = words.length > 0 && assignments.length > 0 ? snapshot(place) : undefined;
  for (const each of assignments) {
    assign(place, each.name, await assigned(each, outer));
    if (before) scope.exported.add(each.name);
  }
  const outcome = await call(words, place, walk);
  for (const [name, value] of arrays) assign(place, name, value);
  if (before)
    restore(
      scope,
      before,
      assignments.map(({ name }) => name),
    );
  return divertsOutput(node.redirects) ? { command: outcome.command } : outcome;
}

async function assigned({ name, value, append, index }: Assignment, place: Place): Promise<Value> {
  if (index) await expandOne(index, place);
  const items: Word[] = [];
  if (value.type === 'Word') items.push(await expandOne(value, place));
  else for (const element of value.elements) items.push(...(await expandWord(element, place)));
  const old = lookUp(place.scope, name);
  spend(place, 'work', old.length + items.length);
  const hasIndex = index || (value.type === 'ArrayValue' && value.elements.some(({ text }) => text.startsWith('[')));
  if (hasIndex) return anyValue(name);
  if (value.type === 'ArrayValue') return append ? [...old, ...items] : items;
  return [concat(append ? [...old.slice(0, 1), ...items] : items), ...old.slice(1)];
}

function restore(scope: Scope, before: Scope, names: Iterable<string>): void {
  for (const name of names) {
    scope.variables.set(name, lookUp(before, name));
    if (!before.exported.has(name)) scope.exported.delete(name);
  }
}

async function call(words: readonly Word[], place: Place, walk: Walk): Promise<Outcome> {
  const [name] = words;
  const bodies = isKnown(name) ? place.scope.functions.get(name) : undefined;
  if (!bodies) return callByName(words, place);
  const start = snapshot(place);
  for (const [at, definition] of bodies.entries()) {
    const branch = at === 0 ? place : { ...place, scope: snapshot({ ...place, scope: start }) };
    await (definition ? callFunction(definition, words, branch, walk) : callByName(words, branch));
    if (at > 0) mergeScope(place.scope, branch.scope);
  }
  return {};
}

async function callFunction({ body }: Definition, words: readonly Word[], outer: Place, walk: Walk): Promise<void> {
  spend(outer, 'commands', 1);
  const before = snapshot(outer);
  const locals = new Set(['@']);
  const place = deeper(outer, { jumps: [], locals });
  place.scope.variables.set('@', words.slice(1));
  await walk(body, place);
  for (const jump of place.jumps) mergeScope(place.scope, jump);
  restore(place.scope, before, locals);
}

async function callByName(words: readonly Word[], place: Place): Promise<Outcome> {
  const [first = ':', ...args] = words;
  const name = textOf(first) ?? '';
  if (name === 'command' || name === 'builtin' || name === 'exec') {
    const options = readOptions(args, { values: 'a', flagsFirst: true });
    return callByName(hasFlag(options, 'v V') ? ['type', ...options.operands] : options.operands, deeper(place));
  }
  const builtin = rowOf(BUILTINS, name);
  if (!builtin) return launch(words, place);
  if (words.length === 0 && place.redirects.length === 0) return {};
  const command: Command = { ...describe(name, [first, ...args], place), kind: 'builtin' };
  place.reader.commands.push(command);
  await builtin(args, place, name);
  return { command, output: place.captured ? await outputOf(command, place.reader) : undefined };
}
