import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { lines } from '../terminal/layout.ts';
import { dim, green } from '../terminal/style.ts';

export default defineCommand({
  args: { url: { label: 'url[#ref]', help: 'A git repository, and the branch, tag or commit to pin' } },
  flags: { path: { value: 'FOLDER', help: "The pack's folder within the repository" } },
  examples: ['writ pack add https://github.com/acme/writ-pack#v2'],
  async run({ args: { url }, flags: { path } }, { writ }) {
    const [, git = url, ref] = /^(.*?)#(.*)$/s.exec(url) ?? [];
    return reply(await writ.packs.add({ git, ref, path }), ({ commit }) =>
      lines(`${green('+')} ${git} is pinned at ${commit} in writ.yaml`, dim('To see what it offers: writ list')),
    );
  },
});
