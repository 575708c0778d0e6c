// The work of ../writ.ts in LangGraph.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { Annotation, END, Send, START, StateGraph } from '@langchain/langgraph';
import { openCheckpointer } from './checkpointer.mjs';

const [shape, size] = process.argv.slice(2);
const checkpointer = openCheckpointer(`${randomUUID()}.db`);
const { db } = checkpointer;

function chain(count) {
  const graph = new StateGraph(Annotation.Root({ count: Annotation() }));
  for (let index = 0; index < count; index++) {
    graph.addNode(`s${index}`, (state) => ({ count: state.count + 1 }));
    graph.addEdge(index === 0 ? START : `s${index - 1}`, `s${index}`);
  }
  return { graph: graph.addEdge(`s${count - 1}`, END), input: { count: 0 } };
}

function fan(count) {
  const doubles = Annotation({ reducer: (all, more) => all.concat(more), default: () => [] });
  const graph = new StateGraph(Annotation.Root({ items: Annotation(), doubles }))
    .addNode('each', ({ item }) => ({ doubles: [item * 2] }))
    .addConditionalEdges(START, ({ items }) => items.map((item) => new Send('each', { item })))
    .addEdge('each', END);
  return { graph, input: { items: Array.from({ length: count }, (_, index) => index) } };
}

async function time(count) {
  const start = performance.now();
  const { graph, input } = shape === 'chain' ? chain(count) : fan(count);
  const options = { durability: 'sync', recursionLimit: count + 10, configurable: { thread_id: randomUUID() } };
  const compiled = graph.compile({ checkpointer });
  const invoked = performance.now();
  const state = await compiled.invoke(input, options);
  const end = performance.now();
  assert.equal(state.count ?? state.doubles.length, count);
  return { whole: end - start, steps: end - invoked };
}

await time(10);
// Writ's store has the same settings: a write-ahead log, and `synchronous = NORMAL`.
assert.deepEqual([db.pragma('journal_mode'), db.pragma('synchronous')], ['wal', 1]);
console.log(JSON.stringify(await time(Number(size))));
