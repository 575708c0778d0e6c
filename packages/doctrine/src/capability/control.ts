import { childOf, itemsOf, type Tree } from '../yaml/tree.ts';
import { type Draft, pick, pickTemplates, siteOf, treeOf } from './draft.ts';
import type { StepKeys } from './model.ts';
import { readCondition, readId, readTemplates } from './reader.ts';

/** The keys that say when, where and how often any step runs. */
export function readControl(draft: Draft): Partial<StepKeys> {
  const { source } = draft.reader;
  const { every, timeout, retry, dispatch, needs, expect } = draft.written;
  const has = (key: string) => draft.tree.entries.has(key);
  if (has('until') && !has('timeout')) {
    source.report(treeOf(draft, 'until'), '"until" needs a "timeout"', 'Say when to give up, as in timeout: 10m.');
  }
  if (dispatch && dispatch !== 'orchestrated' && !has('startWhen')) {
    source.report(treeOf(draft, 'dispatch'), `a ${dispatch} step needs "startWhen"`, 'Say when it should start.');
  }
  const { repo, ...lane } = pickTemplates(draft, 'repo', 'lane');
  return {
    ...pick(draft, 'id', 'join', 'dispatch', 'concurrency', 'as', 'continueOnError', 'idempotent', 'executionTarget'),
    ...condition(draft, 'if'),
    ...condition(draft, 'startWhen'),
    ...condition(draft, 'until', 'output'),
    ...lane,
    ...pickTemplates(draft, 'key', 'after'),
    ...(repo && { repo: typeof repo === 'string' ? { url: repo } : repo }),
    ...(needs && { needs: oneOrMany(treeOf(draft, 'needs')).map((tree) => readNeed(draft, tree)) }),
    ...(expect && { expect: oneOrMany(treeOf(draft, 'expect')).map((tree) => readExpectation(draft, tree)) }),
    ...(every !== undefined && { everyMs: every }),
    ...(timeout !== undefined && { timeoutMs: timeout }),
    ...(retry && { retry: { attempts: retry.attempts, ...(retry.delay !== undefined && { delayMs: retry.delay }) } }),
  };
}

const oneOrMany = (tree: Tree) => (tree.kind === 'sequence' ? itemsOf(tree) : [tree]);
const textOf = (tree: Tree) => (tree.kind === 'scalar' ? tree.text : '');

function condition(draft: Draft, key: 'if' | 'startWhen' | 'until', ...names: string[]): Partial<StepKeys> {
  const text = draft.written[key];
  return text === undefined ? {} : { [key]: readCondition(siteOf(draft, key, ...names), text, treeOf(draft, key)) };
}

function readNeed(draft: Draft, tree: Tree) {
  readId(siteOf(draft, 'needs'), textOf(tree), tree);
  return { id: textOf(tree), position: draft.reader.source.locate(tree) };
}

function readExpectation(draft: Draft, tree: Tree) {
  const site = siteOf(draft, 'expect', 'output');
  const [that, message] = [childOf(tree, 'that') ?? tree, childOf(tree, 'message')];
  if (message) readTemplates(site, message);
  return {
    that: readCondition(site, textOf(that), that),
    ...(message && { message: textOf(message) }),
    position: draft.reader.source.locate(that),
  };
}
