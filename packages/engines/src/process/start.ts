import { constants } from 'node:os';
import type { CommandReply, Process, SpawnRequest } from '@writ/engine-api';
import { hasCode, WritError } from '@writ/kernel';
import { onAbort } from '../interruption.ts';
import { endGroup, identifyGroup } from './group.ts';
import { capture } from './output.ts';

/** How long the pipes may stay open once the group is gone. Only a process that left the group can hold them. */
const DRAIN_MS = 100;

export interface Running extends Process {
  /** Ends the group. Unless the program has exited by itself, `result` rejects with `reason`. */
  end(reason: unknown): void;
}

type Exit = { readonly code: number | null; readonly signal: NodeJS.Signals | null };

/** Starts a program as the leader of a new process group. `name` is what messages call it. */
export async function start(request: SpawnRequest, name = request.argv[0]): Promise<Running> {
  const { execa } = await import('execa');
  const { argv, cwd, env, signal, onOutput, interactive = false } = request;
  const [program = '', ...args] = argv;
  signal?.throwIfAborted();

  const options = { cwd, env, extendEnv: false, detached: true, buffer: false, reject: false } as const;
  const subprocess = execa(program, args, options);
  const { pid, stdin } = subprocess;
  if (pid === undefined) throw cannotStart(name, (await subprocess).cause);

  const exited = new Promise<Exit>((resolve) => {
    subprocess.nodeChildProcess.once('exit', (code, signal) => resolve({ code, signal }));
  });
  const { promise: ended, resolve: end } = Promise.withResolvers<{ reason: unknown }>();
  const guarded = (tell: () => void) => {
    try {
      tell();
    } catch (reason) {
      end({ reason });
    }
  };
  const listen = (stream: 'stdout' | 'stderr') =>
    capture(subprocess[stream], onOutput && ((text) => guarded(() => onOutput(stream, text))));
  const [stdout, stderr] = [listen('stdout'), listen('stderr')];
  const stopListening = onAbort(signal, () => end({ reason: signal?.reason }));
  guarded(() => request.onSpawn?.(identifyGroup(pid)));

  // A program is free to exit without reading its input.
  stdin.on('error', () => {});
  if (request.stdin) stdin.write(request.stdin);
  if (!interactive) stdin.end();

  const finish = async (): Promise<CommandReply> => {
    const outcome = await Promise.race([exited, ended]);
    stopListening();
    await endGroup(pid);
    // A leader that was ended is a zombie until Node has heard of its exit.
    await drain([stdout.closed, stderr.closed, exited]);
    stdin.destroy();
    const text = { stdout: stdout.finish(), stderr: stderr.finish() };
    if ('reason' in outcome) throw outcome.reason;
    if (outcome.signal) throw killed(name, outcome.signal, text);
    return { exitCode: outcome.code ?? 0, ...text };
  };
  return {
    write: (text) => void (stdin.writable && stdin.write(text)),
    closeInput: () => void stdin.end(),
    end: (reason) => end({ reason }),
    result: finish(),
  };
}

function drain(endings: readonly Promise<unknown>[]): Promise<void> {
  return new Promise((resolve) => {
    // On a busy machine the timer can fire before the pipes were polled, so the loop gets one more turn.
    const timer = setTimeout(() => setImmediate(resolve), DRAIN_MS);
    void Promise.all(endings).then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

function killed(name: string | undefined, signal: NodeJS.Signals, text: Omit<CommandReply, 'exitCode'>): WritError {
  const exitCode = 128 + constants.signals[signal];
  return new WritError('exit_status', `${name} was ended by ${signal}`, {
    status: exitCode,
    outcomeUnknown: true,
    output: { exitCode, ...text },
  });
}

function cannotStart(name: string | undefined, cause: unknown): WritError {
  if (hasCode(cause, 'E2BIG')) {
    return new WritError('too_large', `the arguments and variables for ${name} are more than the system allows`, {
      hint: 'Pass large values on stdin.',
    });
  }
  const why = cause instanceof Error ? cause.message : 'the system refused';
  const hint = hasCode(cause, 'ENOENT') && { hint: 'If it is a script, check the interpreter in its first line.' };
  return new WritError('program_missing', `cannot start ${name}: ${why}`, { ...hint, cause });
}
