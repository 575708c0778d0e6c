import type { Json, JsonObject } from '@writ/kernel';

/** The pinned plan as it is stored. `Plan` and `PlanItem` say what each field means. */
export type StoredPlan = {
  capability: string;
  inputs: Table<Input>;
  root: Compound;
  called: Table<{ inputs: Table<Input>; gates?: Table<Gate>; root: Compound }>;
  budget?: Budget;
  undoes?: string;
  surfaces?: {
    topology: 'single-branch' | 'lanes' | 'coord' | 'lanes-with-coord';
    lanes: Table<Lanes | undefined>;
    gates: Table<Gate>;
    protects: boolean;
    readsBranch: boolean;
  };
};

type Item = {
  key: string;
  id?: string;
  label: string;
  position?: Position;
  if?: string;
  needs?: Texts;
  joinAny?: boolean;
  startWhen?: string;
  dispatch?: 'choreographed' | 'hybrid';
  reads?: Texts;
  expect?: readonly { that: string; message?: string; position?: Position }[];
  timeoutMs?: number;
  continueOnError?: boolean;
  lane?: Json;
  executionTarget?: string;
  repo?: { url: Json; ref?: Json };
  actor?: 'person' | 'agent';
};

type Compound = Item & {
  kind: 'compound';
  children: readonly (Compound | (Item & { kind: 'primitive'; work: Work }))[];
  strategy: { name: string; options?: JsonObject; steers?: boolean; watches?: boolean; sets?: Texts; adds?: boolean };
  completion?: number;
  countsSettled?: boolean;
  failFast?: boolean;
  each?: { items: Json; as: string; name?: Json; after?: Json };
  call?: { capability: string; with: JsonObject };
  output?: Json;
  outputPosition?: Position;
  onFailure?: Compound;
  finally?: Compound;
  lock?: Json;
  wraps?: boolean;
};

type Work =
  | {
      type: 'operation';
      provider: string;
      operation: string;
      params: JsonObject;
      idempotent?: boolean;
      polls?: boolean;
    }
  | ({ type: 'agent'; persona?: string; skills?: Texts; session?: string } & AgentTask)
  | { type: 'set'; values: JsonObject }
  | { type: 'undo' }
  | { type: 'wait'; duration: Json }
  | { type: 'approve'; text: Json; approvers?: Texts; approvals?: number; selfApprove?: boolean }
  | { type: 'gate'; gates: readonly [PinnedGate] }
  | { type: 'land'; lane: Json; gates: readonly PinnedGate[]; message?: Json };

export type AgentTask = {
  agent: string;
  prompt: string;
  model?: string;
  delegate?: Texts;
  fallback?: Texts;
  access: 'read' | 'edit';
  tier?: 'fast' | 'standard' | 'reasoning';
  schema?: JsonObject;
  tools?: Texts;
  gates: readonly PinnedGate[];
  attempts?: number;
  questions?: boolean;
  mends?: boolean;
  requires?: readonly ('edit' | 'mcp' | 'hooks' | 'resume' | 'cost')[];
  budget?: Budget;
};

export type Gate<Target = 'primary' | 'lane' | 'coord' | 'repo_root'> = {
  argv: Texts;
  executionTarget?: Target;
  requires: Texts;
  protect: Texts;
  severity: 'blocking' | 'warn';
  timeoutMs?: number;
  allowEmpty: boolean;
};
type PinnedGate = Gate<string> & { name: string; origin: string };

type Input = {
  type: 'string' | 'integer' | 'number' | 'boolean' | 'list' | 'object';
  description?: string;
  default?: Json;
  enum?: readonly Json[];
  pattern?: string;
};

export type Lanes = { setup?: readonly Texts[]; copy?: Texts };
export type Budget = { usd?: number; tokens?: number; durationMs?: number };
export type Position = { file: string; line: number; column: number; length?: number; excerpt?: string };
export type Texts = readonly string[];
export type Table<Value> = { readonly [name: string]: Value };
