import type { Caller, Envelope, Writ } from '../api.ts';

/** A list of words means one of them. */
export type Kind = 'text' | 'number' | 'flag' | 'list' | 'map' | 'content' | 'any' | readonly string[];
export type Shape = { readonly needs?: readonly string[]; readonly takes: Readonly<Record<string, Kind>> };

type KeysOf<Request> = Request extends object ? Exclude<keyof Request, keyof Caller> : never;
type Replying = (...args: never[]) => Promise<Envelope<unknown>>;

/** It compiles only if each call that replies with an envelope is there, with every key of its request. */
type Shapes<Calls> = {
  readonly [Name in keyof Calls as Calls[Name] extends Replying ? Name : never]: Shape & {
    readonly takes: Record<KeysOf<Parameters<Extract<Calls[Name], Replying>>[0]>, Kind>;
  };
};

// Plain data, where `requests.ts` has zod for what comes over a wire: every start of the command line pays for this.

export const CALLER = { actor: ['person', 'agent'], by: 'text' } as const;

const nothing = { takes: {} };
const named = { needs: ['name'], takes: { name: 'text' } } as const;
const ofRun = <const Takes extends Shape['takes']>(takes: Takes, ...needs: string[]) => ({
  needs: ['run', ...needs],
  takes: { run: 'text', ...takes } as const,
});

const target = {
  capability: 'text',
  text: 'content',
  file: 'text',
  operation: 'text',
  args: 'list',
  with: 'map',
} as const;
const plan = { ...target, inputs: 'map', inputsFile: 'map' } as const;
const start = { takes: { ...plan, yes: 'flag', idempotencyKey: 'text' } } as const;
const answer = ofRun({ step: 'text', all: 'flag', note: 'text', digest: 'text' });

export const SHAPES: Shapes<Omit<Writ, 'work'>> = {
  list: nothing,
  describe: named,
  validate: { takes: target },
  schema: { takes: { of: ['capability', 'charter'] } },
  providers: nothing,
  operations: { takes: { provider: 'text', search: 'text', limit: 'number' } },
  operation: named,
  checkConfig: nothing,
  plan: { takes: plan },
  simulate: start,
  run: start,
  resume: ofRun({ yes: 'flag', budget: 'map' }),
  cancel: ofRun({}),
  approve: answer,
  reject: answer,
  resolve: ofRun({ step: 'text', as: ['done', 'retry', 'fail'], output: 'any' }, 'step', 'as'),
  respond: ofRun({ step: 'text', digest: 'text', text: 'text', data: 'any', model: 'text' }),
  resolveExecution: {
    takes: {
      capability: 'text',
      strategy: ['auto', 'orchestrated', 'prompt-only'],
      hostModel: 'text',
      hostProvider: 'text',
      tier: ['fast', 'standard', 'reasoning'],
      hostDirect: 'flag',
    },
  },
  agents: nothing,
  runs: { takes: { status: 'list', capability: 'text', everywhere: 'flag', limit: 'number', cursor: 'text' } },
  show: ofRun({ cursor: 'text' }),
  value: ofRun({ hash: 'text' }, 'hash'),
  logs: ofRun({ step: 'text', cursor: 'text' }),
  lanes: { takes: { everywhere: 'flag' } },
  laneWork: ofRun({}),
  gc: { takes: { olderThan: 'text', dryRun: 'flag', everywhere: 'flag' } },
};

export const AUDIT_SHAPES: Shapes<Writ['audit']> = {
  tail: { takes: { limit: 'number' } },
  verify: { takes: { head: 'text' } },
};

export const TOKEN_SHAPES: Shapes<Writ['tokens']> = {
  create: { needs: ['name', 'role'], takes: { name: 'text', role: 'text' } },
  list: nothing,
  revoke: named,
};
