import type { CommandReply } from './invocation.ts';

/** Starts a program in a process group of its own. Throws `program_missing` if there is no such program. */
export type Spawn = (request: SpawnRequest) => Promise<Process>;

export interface SpawnRequest extends SpawnObserver {
  readonly argv: readonly string[];
  readonly cwd: string;
  /** The whole environment. Nothing is inherited. */
  readonly env: Readonly<Record<string, string>>;
  /** Written to standard input, which is then closed. Default: closed at once. */
  readonly stdin?: string;
  /** Leaves standard input open for `write`. */
  readonly interactive?: boolean;
  /** Ends the whole group, after a grace period. `result` then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly sandbox?: Sandbox;
  /** Gets all of the output as it arrives, also what `result` has no room for. */
  onOutput?(stream: 'stdout' | 'stderr', text: string): void;
}

export interface SpawnObserver {
  /** Told of each process group, so that a later owner of the run can end it. */
  onSpawn?(group: ProcessGroup): void;
}

export interface Process {
  write(text: string): void;
  closeInput(): void;
  /** Settles once the program has exited and the rest of its group is gone. */
  readonly result: Promise<CommandReply>;
}

/** `started` tells this group from a later one with the same number, on this machine or another. */
export type ProcessGroup = { readonly pid: number; readonly started: string };

/** What a sandboxed program may touch. Paths are absolute. */
export interface Sandbox {
  readonly write: readonly string[];
  /** Read-only although they lie within `write`. */
  readonly denyWrite: readonly string[];
  readonly denyRead: readonly string[];
  /** Readable although they lie within `denyRead`. */
  readonly allowRead: readonly string[];
  /** `host`, `host:port` or `*.domain`. */
  readonly hosts: readonly string[];
  /** What macOS refuses unless it is allowed here: using local ports, and having the system check a certificate. */
  readonly macos?: { readonly localPorts?: boolean; readonly trustd?: boolean };
}

export interface Processes {
  readonly spawn: Spawn;
  /** The path of a program, if it can be started from `cwd` with this `PATH`. */
  which(program: string, where: { readonly cwd: string; readonly path: string }): Promise<string | undefined>;
  /** Ends a group that an earlier owner left behind, if it is still there. */
  stop(group: ProcessGroup): Promise<void>;
}
