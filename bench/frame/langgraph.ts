import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { npmPeer } from './peers.ts';

const PACKAGES = [
  '@langchain/langgraph@1.7.5',
  '@langchain/langgraph-checkpoint-sqlite@1.0.4',
  '@langchain/core@1.5.1',
];

/** The path of a script from sides/langgraph, copied to where LangGraph is installed. */
export function langGraphSide(script: string): string {
  const folder = npmPeer(...PACKAGES);
  cpSync(join(import.meta.dirname, '../sides/langgraph'), folder, { recursive: true });
  return join(folder, script);
}
