import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { lines, paragraphs } from '../terminal/layout.ts';
import { bold, cyan, dim } from '../terminal/style.ts';

export default defineCommand({
  flags: { yes: { short: 'y', help: 'Also move the pins in writ.yaml' } },
  examples: ['writ pack update', 'writ pack update --yes'],
  run: async ({ flags: { yes } }, { writ }) =>
    reply(await writ.packs.update({ yes }), ({ packs, written }) => {
      const isBehind = packs.some(({ from, to }) => from !== to);
      return paragraphs(
        packs.length === 0 && 'writ.yaml pins no pack. To pin one: writ pack add URL',
        ...packs.map(({ git, path, from, to, diff }) => {
          const state = from === to ? dim('is up to date') : `${from.slice(0, 12)} → ${to.slice(0, 12)}`;
          return lines(`${bold(path ? `${git} (${path})` : git)} ${state}`, diff.trimEnd());
        }),
        isBehind &&
          (written
            ? 'writ.yaml now pins the new commits.'
            : `Nothing has been changed. To take them: ${cyan('writ pack update --yes')}`),
      );
    }),
});
