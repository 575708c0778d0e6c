import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findProject } from '@writ/charter';
import { pinnedFolder } from '@writ/charter/internal';
import { decode, type PackPin } from '@writ/doctrine';
import { WritError } from '@writ/kernel';
import type { PackUpdate } from '../api/replies.ts';
import type { RequestOf } from '../api/requests.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { refuseAgent } from '../runs/session.ts';
import { pinsIn, withCommits, withPin } from './edit.ts';

export async function addPack(assembly: Assembly, request: RequestOf<'packs.add'>): Promise<PackPin> {
  refuseAgent(request, 'add a pack');
  const { git, ref, path } = request;
  const url = URL.parse(git);
  if (url?.password || (url?.username && url.protocol.startsWith('http'))) {
    throw new WritError('invalid', 'the address holds a login, which would be written to writ.yaml', {
      hint: "Leave it out, and let git's credential helper or an SSH key log in.",
    });
  }
  const charter = await openCharter(assembly);
  if (pinsIn(charter.text).some((pin) => pin.git === git && pin.path === path))
    throw new WritError('conflict', `${git} is already pinned`, { hint: 'To move it on: writ pack update' });
  const commit = await assembly.packs.resolve(git, ref ?? 'HEAD', charter.project);
  const pin = { git, commit, ref, path };
  await charter.save(withPin(charter.text, pin));
  return pin;
}

export async function updatePacks(assembly: Assembly, request: RequestOf<'packs.update'>) {
  if (request.yes) refuseAgent(request, 'update a pack');
  await assembly.project();
  const { packs: source } = assembly;
  const { project, text, save } = await openCharter(assembly);
  const filesOf = async (pin: PackPin) => {
    const folder = pinnedFolder(source.home, pin);
    if (!existsSync(folder)) await source.fetch(pin, { folder, from: project });
    const root = join(folder, pin.path ?? '');
    if (existsSync(root)) return root;
    throw new WritError('invalid', `commit ${pin.commit.slice(0, 12)} of ${pin.git} has no folder ${pin.path}`);
  };
  const packs: PackUpdate[] = [];
  const moves = [];
  for (const { at, ...pin } of pinsIn(text)) {
    const to = await source.resolve(pin.git, pin.ref ?? 'HEAD', project);
    const diff = to === pin.commit ? '' : await source.diff(await filesOf(pin), await filesOf({ ...pin, commit: to }));
    packs.push({ git: pin.git, ref: pin.ref, path: pin.path, from: pin.commit, to, diff });
    if (to !== pin.commit) moves.push({ at, to });
  }
  const written = request.yes === true && moves.length > 0;
  if (written) await save(withCommits(text, moves));
  return { packs, written };
}

/** `save` keeps the line endings, and puts the file back as it was if the new charter does not load. */
async function openCharter(assembly: Assembly) {
  const { project, file: found } = findProject(assembly.cwd);
  const file = found ?? join(project, 'writ.yaml');
  const bytes = found ? await readFile(found) : undefined;
  async function save(text: string): Promise<void> {
    await writeFile(file, bytes?.includes('\r') ? text.replaceAll('\n', '\r\n') : text);
    await assembly.project().catch(async (error) => {
      await (bytes ? writeFile(file, bytes) : rm(file));
      throw error;
    });
  }
  return { project, text: bytes ? decode(bytes, file) : '', save };
}
