import { resolve, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Verdict } from '@writ/charter';
import { type Command, fileChanges, gravity, isKnown, type Reading, readArgv, showWord } from '@writ/commands';
import type { Effect, Reach } from '@writ/engine-api';
import type { Classifier, LineSettings } from '../model/action.ts';
import { nameOf } from '../registry/operations.ts';
import { claimantOf } from './claims.ts';
import { type FoundAction, findActions } from './found.ts';
import { combine, historyOf, type Judgement, type Part, type Request, resourcesOf } from './judgement.ts';
import { type Asked, NO_RULE, patternsMatching, strictest, verdictOnFound } from './rules.ts';
import { type Extent, knownOf } from './unknown.ts';
import { verdictOn } from './verdict.ts';

interface Line {
  readonly reading: Reading;
  /** The actions of the program that Writ starts, if a provider claims it. */
  readonly claimed: readonly FoundAction[];
  readonly others: readonly FoundAction[];
}

/**
 * Judges an operation that starts a program. Before edition 2 the verdict is that on the program, as its provider
 * classifies it or as the operation's row says, and only `deny` and `ask` rules see what else is found in the line.
 */
export async function classifyLine(
  classifier: Classifier,
  request: Request,
  { reach, resource }: Extent,
): Promise<Judgement> {
  const { lines } = classifier;
  const line = await readLine(classifier, request, reach);
  const { reading, claimed, others } = line;
  const program = reach.argv?.[0];
  const asked = { actor: request.actor, params: knownOf(request.params), partial: request.partial || request.ahead };
  const spelled = nameOf(request);

  const own = claimed.map((each) => partOf(each, verdictOnFound(classifier, each, { ...asked, program, spelled })));
  if (own.length === 0)
    own.push(
      rowPart(classifier, line, { ...asked, name: spelled, effect: request.operation.effect, resource, program }),
    );
  const counted = lines.counts === 'never' ? [] : others.filter(isRecognised);
  const judged = others.map((each) => {
    const how = counted.includes(each) ? inFull(each, request) : byRulesAlone(classifier, each);
    const verdict = how ? verdictOnFound(classifier, each, { ...asked, ...how }) : NO_RULE;
    // Where a doubt never counts, it is no warning either.
    return { each, part: partOf(each, how?.partial && !asked.partial ? { ...verdict, atWorst: undefined } : verdict) };
  });
  const restricts = ({ part }: { part: Part }) => (part.atWorst ?? part).decision !== 'allow';
  const deciding = judged.filter((row) => counted.includes(row.each) || restricts(row)).map(({ part }) => part);
  const shown = judged.filter((row) => isRecognised(row.each) || restricts(row)).map(({ part }) => part);
  const effective = [...claimed, ...counted].map(({ classified }) => classified);
  const within = historyOf(others.filter(({ command }) => runsIn(command, request.directory)));
  return {
    ...combine(claimed.length > 0 ? [...own, ...deciding] : [...deciding, ...own]),
    effect: [...own, ...effective].reduce((a, b) => (gravity(b) > gravity(a) ? b : a)).effect,
    parts: distinct([...own.filter((part) => !isImplied(part, line)), ...shown]),
    resources: resourcesOf(effective),
    history: historyOf(claimed) ?? (within && { ...within, within: true }),
    writes: writesOf(line, lines.counts),
    waits: effective.some((each) => each.waits) || reading.commands.some(blocks),
    program,
    accounts: Object.assign({}, ...new Set(reading.commands.map((each) => each.program)).values().map(lines.accountOf)),
    boundTo: others.flatMap(({ classified }) => classified.boundTo ?? []),
  };
}

async function readLine(
  { lines, providers, host, policies }: Classifier,
  request: Request,
  reach: Reach,
): Promise<Line> {
  const { argv = [], variables = [], env, input, cwd = '.' } = reach;
  const read = await readArgv(argv, {
    directory: request.ahead ? undefined : resolve(request.directory, cwd),
    env: lines.env,
    variables: env ?? Object.fromEntries(variables.map((name) => [name, '?'])),
    input,
    host: host(request.provider),
  });
  const [first, ...rest] =
    lines.counts === 'always' && claimantOf(providers, read.commands[0]?.program ?? '')
      ? withoutAliases(read)
      : read.commands;
  const isClaimed = first !== undefined && claimantOf(providers, first.program) !== undefined;
  // Before edition 2, an alias is a subcommand that its provider does not know.
  const started: Command | undefined = isClaimed && lines.counts !== 'always' ? { ...first, kind: 'program' } : first;
  const reading = { ...read, commands: started ? [started, ...rest] : [] };
  const envOf = (program: string) => ({ ...lines.env, ...lines.accountOf(program) });
  const hasFloors = policies.some(({ floors }) => floors);
  const found = await findActions({ ...lines, providers, host, started, envOf, hasFloors }, reading);
  const isOwn = ({ command, source }: FoundAction) => isClaimed && command === started && source === 'provider';
  return { reading, claimed: found.filter(isOwn), others: found.filter((each) => !isOwn(each)) };
}

/** An alias that only stands for another subcommand of its program is that subcommand. */
function withoutAliases({ commands, unreadable }: Reading): readonly Command[] {
  const last = commands.at(-1);
  if (!last || unreadable.length > 0 || fileChanges(last).length > 0) return commands;
  const isAlias = ({ kind, program, words, variables }: Command) =>
    kind === 'wrapper' &&
    program === last.program &&
    words[0] === last.words[0] &&
    isDeepStrictEqual(variables, last.variables);
  return commands.slice(0, -1).every(isAlias) ? [last] : commands;
}

/** The operation as it was asked for. No rule on what is inside can allow this, or lift `policy.programs`. */
function rowPart(classifier: Classifier, line: Line, row: Asked): Part {
  const { counts } = classifier.lines;
  const [started] = line.reading.commands;
  const isPastLimit = counts !== 'never' && line.reading.unreadable.some(({ kind }) => kind === 'limit');
  const effect = isPastLimit ? 'destroy' : counts === 'always' ? effectAround(line) : row.effect;
  const aliases = counts === 'always' && started ? patternsMatching(classifier, started) : [];
  const listed = aliases.length > 0 ? [verdictOn(classifier, { ...row, effect: 'read' })] : [];
  const verdict = strictest([verdictOn(classifier, { ...row, effect, aliases }), ...listed]);
  const why = line.reading.unreadable.find(({ kind }) => kind === 'limit')?.why;
  const reason = isPastLimit ? `${verdict.reason} (Writ cannot read all of the line: ${why})` : verdict.reason;
  return { ...verdict, reason, action: row.name, effect, resource: row.resource };
}

/** The effect of a line, apart from that of a program which Writ starts and knows. */
function effectAround({ reading: { commands, unreadable }, others }: Line): Effect {
  if (commands.some((command) => fileChanges(command).length > 0)) return 'write';
  if (others.some((each) => each.command === commands[0] && isRecognised(each))) return 'read';
  const reads = others.every(({ classified }) => classified.effect === 'read');
  return reads && unreadable.length === 0 ? 'read' : 'write';
}

/** Ahead of its step, an action may be unclear only because its directory is not known yet. */
function inFull({ classified, host }: FoundAction, { ahead }: Request): Partial<Asked> {
  return { raw: host !== undefined, host, ...(ahead && classified.unclear && { effect: 'read' }) };
}

/** Rules match what is certainly found. A push of every branch is certain to reach the one that a rule names. */
function byRulesAlone({ lines }: Classifier, { classified, command }: FoundAction): Partial<Asked> | undefined {
  if (lines.counts !== 'never') return { rulesOnly: true };
  if (classified.possible) return undefined;
  const reachesAll = classified.publishes?.includes('*') && command.words.every(isKnown);
  return {
    rulesOnly: true,
    partial: !reachesAll,
    ...(classified.unclear && classified.local && { effect: 'write' }),
  };
}

/**
 * The writes that may have been sent although the line failed. Before edition 2, a line that also runs a program which
 * Writ does not know, as `npm test && git push` does, is taken to have failed there, and can be tried again.
 */
function writesOf({ claimed, others }: Line, counts: LineSettings['counts']): NonNullable<Judgement['writes']> {
  const onlyKnown = others.every(({ source }) => source !== 'program');
  const inner =
    counts === 'never' ? others.filter(({ provider }) => provider && onlyKnown) : others.filter(isRecognised);
  return [...claimed, ...inner.filter(({ classified }) => !classified.local && !classified.possible)]
    .filter(({ classified }) => classified.effect !== 'read')
    .map(({ provider, classified }) => ({ provider, action: classified }));
}

/** A read that a plan must not sit through. */
function blocks({ program, words }: Command): boolean {
  return program === 'sleep' || (program === 'tail' && words.some((word) => /^(-\w*f|--follow)/i.test(showWord(word))));
}

/** That a known program is allowed to start says nothing beside the verdict on what it does. */
function isImplied({ action, decision }: Part, { reading, others }: Line): boolean {
  const isKnownProgram = others.some((each) => each.command === reading.commands[0] && isRecognised(each));
  return action === 'command run' && decision === 'allow' && isKnownProgram;
}

/** Each action once, with the strictest of its verdicts. */
function distinct(parts: readonly Part[]): Part[] {
  const keyOf = ({ action, effect, resource }: Part) => JSON.stringify([action, effect, resource]);
  return [...Map.groupBy(parts, keyOf).values()].map((same) => ({ ...(same[0] as Part), ...strictest(same) }));
}

function isRecognised({ source }: FoundAction): boolean {
  return source !== 'program' && source !== 'read';
}

function partOf({ name, classified: { effect, resource } }: FoundAction, verdict: Verdict): Part {
  return { ...verdict, action: name, effect, resource };
}

function runsIn({ directory }: Command, folder: string): boolean {
  return !isKnown(directory) || `${directory}${sep}`.startsWith(`${folder}${sep}`);
}
