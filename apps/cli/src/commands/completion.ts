import { SCRIPTS } from '../complete/scripts.ts';
import { defineCommand } from '../frame/command.ts';
import { reply, success } from '../frame/reply.ts';

export default defineCommand({
  args: { shell: { help: 'Your shell', choices: ['bash', 'zsh', 'fish'] } },
  examples: ['source <(writ completion bash)', 'source <(writ completion zsh)', 'writ completion fish | source'],
  run: async ({ args }) => reply(success({ script: SCRIPTS[args.shell] }), ({ script }) => script),
});
