/**
 * Source text for the warden: `holdStandIns(paths)` keeps a file at each path, and returns the function that lets go.
 *
 * On Linux a path is made read-only by a mount, which needs a file to sit on and falls off when that file is removed.
 * The library makes such a stand-in for a missing path, and removes it with no thought for other sandboxes. So the
 * warden makes it first. Every warden holds a shared lock on the folder, and the last to leave clears up. A stand-in
 * is known by its modification time, so one that the user has since written to is theirs.
 */
export const STAND_INS = `
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

const STAND_IN_TIME = new Date('1971-02-03T04:05:06Z');

function holdStandIns(paths) {
  const folders = [...new Set(paths.map((path) => dirname(path)))].map((path) => ({ path, fd: fs.openSync(path) }));
  for (const { path, fd } of folders) {
    const { status, error } = flock('-s', fd);
    if (status !== 0) throw new Error('flock cannot lock ' + path + (error ? ': ' + error.message : ''));
  }
  for (const path of paths) {
    // What cannot be made here either exists, or is the library's to judge.
    unlessRefused(() => {
      // The user's own session may read it meanwhile, and an empty file is no JSON.
      fs.writeFileSync(path, path.endsWith('.json') ? '{}' : '', { flag: 'wx' });
      fs.utimesSync(path, STAND_IN_TIME, STAND_IN_TIME);
    });
  }
  return () => {
    // Asking for the exclusive lock gives up the shared one, so of two that leave at once, one gets it.
    for (const { path, fd } of folders) {
      if (flock('-xn', fd).status === 0) unlessRefused(() => removeStandIns(path));
      fs.closeSync(fd);
    }
  };
}

function removeStandIns(folder) {
  for (const path of fs.readdirSync(folder).map((name) => join(folder, name))) {
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isFile() && stats.size <= 2 && stats.mtimeMs === STAND_IN_TIME.getTime()) fs.unlinkSync(path);
  }
}

/** The lock belongs to the open folder, so it outlives the program that takes it and ends with the warden. */
function flock(mode, fd) {
  return spawnSync('flock', [mode, '3'], { stdio: ['ignore', 'ignore', 'ignore', fd] });
}

function unlessRefused(act) {
  try {
    act();
  } catch (error) {
    if (!error.syscall) throw error;
  }
}
`;
