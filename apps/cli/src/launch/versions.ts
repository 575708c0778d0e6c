import manifest from '../../package.json' with { type: 'json' };

export const VERSION = manifest.version;

export const OLDEST_NODE = '22.19';

/** What Writ runs under where the installed Node is too old. Later versions have no package for Intel Macs. */
export const PINNED_NODE = process.platform === 'darwin' && process.arch === 'x64' ? '24.18.1' : '24.20.0';

export function isSupported(node: string): boolean {
  return rank(node) >= rank(OLDEST_NODE);
}

function rank(version: string): number {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major * 1000 + minor;
}
