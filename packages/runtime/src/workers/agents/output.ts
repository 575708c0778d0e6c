import type { AgentWork, FileChange, Usage } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import { GATE_OUTPUT } from '../gates/outputs.ts';
import { listOf, NUMBER_OR_NULL, objectOf, TEXT, TEXT_OR_NULL } from '../outputs.ts';

/** The JSON Schema of an agent step's output. */
export function agentOutput({ schema = {} }: AgentWork): JsonObject {
  const { $defs = {}, definitions = {} } = schema;
  const output = objectOf({
    text: TEXT,
    data: schema,
    agent: TEXT,
    model: TEXT_OR_NULL,
    lane: TEXT_OR_NULL,
    changes: listOf(objectOf<FileChange>({ path: TEXT, status: { enum: ['added', 'modified', 'deleted'] } })),
    verdicts: listOf(GATE_OUTPUT),
    usage: objectOf<Usage>({ inputTokens: NUMBER_OR_NULL, outputTokens: NUMBER_OR_NULL, usd: NUMBER_OR_NULL }),
    label: { enum: ['observed', 'reported'] },
  });
  // The references in the step's schema start from the root, which is now this one.
  return JSON.parse(
    JSON.stringify({ ...output, $defs, definitions }).replaceAll('"$ref":"#"', '"$ref":"#/properties/data"'),
  );
}
