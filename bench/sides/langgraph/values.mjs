// `node values.mjs WORK` does one work of benchmarks/values.ts in LangGraph, on the same files, and prints its result.
import { readdirSync, readFileSync } from 'node:fs';
import { Annotation, Command, interrupt, Send, START, StateGraph } from '@langchain/langgraph';
import { openCheckpointer } from './checkpointer.mjs';

const checkpointer = openCheckpointer('langgraph.db');
const options = { durability: 'sync', recursionLimit: 10_000, configurable: { thread_id: 'one' } };
const invoke = (graph, input) => graph.compile({ checkpointer }).invoke(input, options);
const growing = (empty) => Annotation({ reducer: (all, more) => all.concat(more), default: () => empty });

async function append(empty) {
  const { lines } = JSON.parse(readFileSync('inputs.json', 'utf8'));
  const graph = new StateGraph(Annotation.Root({ done: Annotation(), all: growing(empty) }))
    .addNode('add', ({ done }) => ({ done: done + 1, all: lines[done] }))
    .addEdge(START, 'add')
    .addConditionalEdges('add', ({ done }) => (done < lines.length ? 'add' : []));
  return { size: (await invoke(graph, { done: 0 })).all.length };
}

async function readAll(input) {
  const graph = new StateGraph(Annotation.Root({ files: growing([]), whole: Annotation() }))
    .addNode('read', ({ path }) => ({ files: [{ content: readFileSync(path, 'utf8') }] }))
    .addNode('approve', ({ files }) => {
      interrupt('Go on?');
      return { whole: files.filter(({ content }) => content !== '').length };
    })
    .addConditionalEdges(START, () => readdirSync('data').map((name) => new Send('read', { path: `data/${name}` })))
    .addEdge('read', 'approve');
  const { whole, __interrupt__: waits } = await invoke(graph, input);
  return waits ? { status: 'waiting' } : { whole };
}

async function readOne() {
  const graph = new StateGraph(Annotation.Root({ content: Annotation() }))
    .addNode('read', () => ({ content: readFileSync('large', 'utf8') }))
    .addEdge(START, 'read');
  return { size: (await invoke(graph, {})).content.length };
}

const WORKS = {
  text: () => append(''),
  list: () => append([]),
  reads: () => readAll({}),
  approve: () => readAll(new Command({ resume: true })),
  large: readOne,
};
console.log(JSON.stringify(await WORKS[process.argv[2]]()));
