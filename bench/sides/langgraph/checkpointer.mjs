import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';

export function openCheckpointer(file) {
  const checkpointer = SqliteSaver.fromConnString(file);
  // better-sqlite3 12 aborts Node 24.20 when a statement is collected. Keeping each also spares LangGraph preparing it again.
  const { db } = checkpointer;
  const statements = new Map();
  const prepare = db.prepare.bind(db);
  db.prepare = (sql) => statements.get(sql) ?? statements.set(sql, prepare(sql)).get(sql);
  db.pragma = (text) => db.prepare(`PRAGMA ${text}`).pluck().get();
  return checkpointer;
}
