import { WritError } from '@writ/kernel';

/** Why a sandbox cannot start, known by the words of its failure. The first that fits holds. */
const REMEDIES: readonly (readonly [sign: RegExp, remedy: string])[] = [
  [/sandbox-runtime is not installed/, 'Install Writ again, with its optional dependencies'],
  [
    // AppArmor lets the namespace be made, and then denies it the right to set itself up.
    /RTM_NEW(ADDR|LINK)|setting up uid map|apply-seccomp.*(not permitted|denied)/i,
    'On Ubuntu 24.04 and later AppArmor restricts user namespaces. Lift that with ' +
      '"sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0" (to keep it, put that setting in /etc/sysctl.d/)',
  ],
  [
    /namespace|mount proc/i,
    'Allow user namespaces: "sudo sysctl -w user.max_user_namespaces=15000", and on Debian ' +
      '"sudo sysctl -w kernel.unprivileged_userns_clone=1". A container must itself be allowed to make them',
  ],
  [/flock/, 'Install flock (apt-get install util-linux)'],
];

export function sandboxMissing(why: string): WritError {
  const install =
    process.platform === 'linux'
      ? 'Install bubblewrap, socat and ripgrep (apt-get install bubblewrap socat ripgrep) and allow user namespaces'
      : 'Install ripgrep (brew install ripgrep)';
  const remedy = REMEDIES.find(([sign]) => sign.test(why))?.[1] ?? install;
  return new WritError('sandbox_missing', `the sandbox cannot start: ${why}`, {
    hint: `${remedy}, or set "sandbox: off" in writ.yaml to run without it.`,
  });
}
