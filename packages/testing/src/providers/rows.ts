import type { Operation, Provider } from '@writ/engine-api';
import { toErrorData } from '@writ/kernel';
import { fieldsOf, typeOf } from '@writ/runtime';
import * as z from 'zod';
import { faults } from './rule.ts';

const NAME = /^[a-z][\w-]*( [a-z][\w-]*){0,3}$/;
/** Over the other transports, the step's directory may be all that is touched. */
const REMOTE = ['rest', 'graphql'];
const ONE_LINE = /^\S.*$/;

/** What can be seen in a row of the table. */
export const ROW_RULES: Readonly<Record<string, (row: Operation, provider: Provider) => string[]>> = {
  'each operation has a name of its own, a summary and a reason for its transport': (row, { operations }) =>
    faults(
      !NAME.test(row.name) && 'is not one to four words in lower case',
      operations.find(({ name }) => name === row.name) !== row && 'is there twice',
      !ONE_LINE.test(row.summary) && 'needs a summary of one line',
      !ONE_LINE.test(row.why) && 'needs one line on why it has its transport',
    ),

  'parameters are strict, and positionals are among them': (row) => {
    const { fields, others } = fieldsOf(row);
    const { positionals = [] } = row;
    const issues = row.params.safeParse({ 'no such parameter': '' }).error?.issues ?? [];
    const isList = (name: string) => fields[name] && typeOf(fields[name]) === 'array';
    return faults(
      !others &&
        !issues.some(({ code }) => code === 'unrecognized_keys') &&
        'ignores unknown parameters: use z.strictObject',
      ...positionals.map(
        (name) => !Object.hasOwn(fields, name) && `has the positional "${name}", which is no parameter`,
      ),
      positionals.slice(0, -1).some(isList) && 'has a list before its last positional',
    );
  },

  'parameters and output can be described for help and MCP': ({ params, output }) => {
    try {
      for (const schema of [params, output]) z.toJSONSchema(schema, { io: 'input' });
      return [];
    } catch (error) {
      return [`has no JSON Schema: ${toErrorData(error).message}`];
    }
  },

  'only a write has an undo, and it says what it does': ({ effect, undo }) =>
    faults(
      undo && effect === 'read' && 'is a read, and has an undo',
      undo && !ONE_LINE.test(undo.summary) && "needs one line as its undo's summary",
    ),

  'policy and recovery have what they need': ({ effect, recovery, ensures, preview, resource, reach, ...row }) =>
    faults(
      effect === 'read' && (recovery !== undefined || ensures) && 'is a read, and has what only a write needs',
      ensures && !preview && 'ensures, and has no preview',
      effect !== 'read' &&
        REMOTE.includes(row.transport) &&
        !resource &&
        !reach &&
        'writes, and does not say what it touches',
      row.transport === 'command' && !row.raw && !row.program && 'starts a program, and does not name it',
    ),
};
