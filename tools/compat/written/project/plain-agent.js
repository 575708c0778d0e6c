export default ({ defineAgentAdapter, WritError }) => ({
  agents: [
    defineAgentAdapter({
      name: 'plain',
      command: ['sh'],
      features: ['edit'],
      async turn({ command, cwd, env, prompt, signal, spawn, emit }) {
        const onOutput = (_stream, text) => emit({ type: 'text', text });
        const child = await spawn({ argv: command, cwd, env, stdin: prompt, signal, onOutput });
        const { exitCode, stdout, stderr } = await child.result;
        if (exitCode !== 0) throw new WritError('agent_failed', stderr);
        return { text: stdout };
      },
    }),
  ],
});
