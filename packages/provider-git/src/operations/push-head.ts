import type { Provider } from '@writ/engine-api';
import { classifyPush } from '../refspec.ts';

/** Where a push of `HEAD` goes: to the name of the branch that is checked out. */
export const pushedHead: NonNullable<Provider['resourceIn']> = async (directory, operation, params, host) => {
  const { remote = 'origin', ref = 'HEAD' } = params;
  if (operation !== 'push' || !/^\+?(HEAD|@)$/.test(String(ref))) return undefined;
  const reply = await host.run(['git', '-C', directory, 'symbolic-ref', '--quiet', 'HEAD']);
  return reply?.exitCode === 0 ? classifyPush(String(remote), reply.stdout.trim()).resource : undefined;
};
