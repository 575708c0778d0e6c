import type { AgentReply } from '@writ/engine-api';
import { type Json, type JsonObject, toErrorData, WritError } from '@writ/kernel';

export type Checked = { readonly data: Json; readonly problems: readonly string[] };

const MOST_PROBLEMS = 10;

/** Finds a reply's data and checks it, whatever the agent says of it. */
export async function checkAnswer(reply: Pick<AgentReply, 'text' | 'data'>, schema: JsonObject): Promise<Checked> {
  // Models often send a map or a list as its JSON text.
  const isQuoted = typeof reply.data === 'string' && (schema.type === 'object' || schema.type === 'array');
  const given = isQuoted ? (jsonIn(String(reply.data)) ?? reply.data) : reply.data;
  const data = given === undefined ? jsonIn(reply.text) : given;
  if (data === undefined) return { data: null, problems: ['the answer holds no JSON'] };
  const errors = await validate(data, schema);
  const causes = errors.filter(
    ({ keywordLocation }) => !errors.some((other) => other.keywordLocation.startsWith(`${keywordLocation}/`)),
  );
  const problems = causes.map(({ instanceLocation, error }) => `${instanceLocation.replace('#', 'data')}: ${error}`);
  return { data, problems: problems.slice(0, MOST_PROBLEMS) };
}

async function validate(data: Json, schema: JsonObject) {
  const { Validator } = await import('@cfworker/json-schema');
  try {
    // The validator marks the schema that it is given, and a plan is immutable.
    return new Validator(structuredClone(schema), '2020-12', false).validate(data).errors;
  } catch (error) {
    const [why] = toErrorData(error).message.split('\n');
    throw new WritError('invalid', `the step's schema cannot be used: ${why}`, {
      hint: 'Check each "$ref" and "pattern" in it.',
    });
  }
}

/** The whole text, else its last fenced block that parses, else its ending from a line that opens a value. */
function jsonIn(text: string): Json | undefined {
  const fenced = text.split(/^\s*```.*$/m).filter((_, index) => index % 2 === 1);
  const endings = [...text.matchAll(/^[[{]/gm)].slice(-20).map(({ index }) => text.slice(index));
  const braced = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  for (const candidate of [text, ...fenced.reverse(), ...endings, braced]) {
    try {
      return JSON.parse(candidate);
    } catch {}
  }
  return undefined;
}
