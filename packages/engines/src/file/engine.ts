import type { Calls, Engine, EngineContext, FileRequest } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { throwIfInterrupted } from '../interruption.ts';
import { list, read, stat } from './read.ts';
import { copy, move, remove } from './tree.ts';
import { write } from './write.ts';

const FAILURES: Readonly<Record<string, readonly [code: string, words: string]>> = {
  ENOENT: ['not_found', 'there is no such file or folder'],
  EACCES: ['forbidden', 'permission denied'],
  EPERM: ['forbidden', 'permission denied'],
  EROFS: ['forbidden', 'the file system is read-only'],
  ENOSPC: ['too_large', 'the disk is full'],
  EDQUOT: ['too_large', 'the disk quota is used up'],
  ENAMETOOLONG: ['invalid', 'the name is too long'],
  ENOTDIR: ['conflict', 'a file is where a folder is needed'],
  EISDIR: ['conflict', 'a folder is where a file is needed'],
  EEXIST: ['conflict', 'something else is in its place'],
  ENOTEMPTY: ['conflict', 'a folder that is not empty is in its place'],
};

export function createFileEngine(): Engine<'file'> {
  // Changes take turns, so that nothing of ours comes between a check and the change that it allows.
  let lastChange: Promise<unknown> = Promise.resolve();

  const call = (context: EngineContext, request: FileRequest) => {
    const work = async () => {
      throwIfInterrupted(context);
      return perform(context, request);
    };
    if (request.kind === 'read' || request.kind === 'stat' || request.kind === 'list') return work();
    const change = lastChange.then(work);
    lastChange = change.catch(() => {});
    return change;
  };
  return {
    bind: (context) =>
      ((request: FileRequest) =>
        call(context, request).catch((error) => {
          throw explain(error, request);
        })) as Calls['file'],
  };
}

async function perform(context: EngineContext, request: FileRequest): Promise<unknown> {
  switch (request.kind) {
    case 'read':
      return read(context, request.path);
    case 'stat':
      return stat(context, request.path, request.mode);
    case 'list':
      return list(context, request);
    case 'write':
      return write(context, request.files);
    case 'copy':
      return copy(context, request);
    case 'move':
      return move(context, request);
    case 'delete':
      return remove(context, request);
  }
}

function explain(error: unknown, request: FileRequest): unknown {
  if (!(error instanceof Error && 'syscall' in error && 'code' in error)) return error;
  const [code, words] = FAILURES[String(error.code)] ?? ['request_failed', error.message];
  return new WritError(code, `cannot ${request.kind} ${subjectOf(request)}: ${words}`, { cause: error });
}

function subjectOf(request: FileRequest): string {
  if ('path' in request) return request.path;
  if ('from' in request) return `${request.from} to ${request.to}`;
  return request.files.length === 1 ? `${request.files[0]?.path}` : `${request.files.length} files`;
}
