import type { Gate, Lanes, Position, Table, Texts } from './plan.ts';

/** The pinned charter as it is stored. `Charter` says what each field means. */
export type StoredCharter = {
  project: string;
  file: string | null;
  edition?: 1 | 2;
  groups?: Table<Texts>;
  fixedPacks?: Texts;
  policy: Policy;
  gates: Table<Source & Gate>;
  personas: Table<Guidance>;
  skills: Table<Guidance>;
  broken?: readonly { kind: 'personas' | 'skills'; name: string; error: StoredError }[];
  plugins: readonly { name: string; position: Position }[];
  providers?: Table<{
    openapi: string;
    effects?: { read?: Texts; write?: Texts; destroy?: Texts };
    position: Position;
  }>;
  secrets: Table<{ env: string } | { file: string } | { command: Texts }>;
  env: Texts;
  lanes: Lanes & { retentionMs?: number; gates?: Texts };
  sandbox: 'required' | 'off' | { hosts: Texts; write?: Texts; macos?: { localPorts?: boolean; trustd?: boolean } };
  agents: Table<{ adapter: string; command?: Texts; env: Texts; hosts: Texts; state?: Texts; silenceMs?: number }>;
  models: {
    default?: string;
    crossFamilyFallback: boolean;
    families: Table<{ match?: Texts; fast?: string; standard?: string; reasoning?: string }>;
  };
};

type Policy = Rules & {
  paths: { read: Texts; write: Texts };
  packFiles?: Texts;
  floors?: readonly (Rules & { file: string; paths?: { read?: Texts; write?: Texts } })[];
};

type Rules = {
  edition?: 1 | 2;
  groups?: Table<Texts>;
  programs?: Texts;
  hosts?: Texts;
  commands?: readonly Table<{ resource?: string; env?: Texts; read?: Texts; write?: Texts; destroy?: Texts }>[];
  defaults: { [Actor in 'person' | 'agent']?: { read?: Decision; write?: Decision; destroy?: Decision } };
  rules: readonly {
    decision: Decision;
    patterns: Texts;
    resources?: Texts;
    actor?: 'person' | 'agent';
    if?: string;
    approvers?: Texts;
    approvals?: number;
    selfApprove?: boolean;
    override?: Texts;
    reason?: string;
    position: Position;
    origin: string;
  }[];
};

type Decision = 'allow' | 'ask' | 'deny';
type Source = { origin: string; file: string };
type Guidance = Source & { name: string; description?: string; text: string };

export type StoredError = {
  code: string;
  message: string;
  hint?: string;
  retryable?: boolean;
  position?: Position;
  status?: number;
  step?: string;
  stepName?: string;
  failures?: readonly StoredError[];
};
