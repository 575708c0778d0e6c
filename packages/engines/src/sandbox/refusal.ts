import { resolve } from 'node:path';
import type { CommandReply, Sandbox } from '@writ/engine-api';
import { isWithin } from '@writ/kernel/internal';

type Refusal = NonNullable<CommandReply['refusal']>;

/** What is known of a sandboxed program that failed. */
export interface Evidence {
  readonly output: string;
  readonly cwd: string;
  readonly rules: Sandbox;
  /** Each `host:port` that the proxy turned away. */
  readonly refusedHosts: readonly string[];
  readonly platform: NodeJS.Platform;
}

/** A program tells why it failed at its end. */
const LAST_LINES = 200;
const LONGEST_LINE = 1000;
/** Some programs, such as cargo, name the path a few lines above the cause. */
const LINES_ABOVE = 3;
const PATH = /(?<=^|[\s'"`‘(])(?:\.\.|\.git)?\/[^\s'"`’:,()]+/g;

/** What macOS refuses unless a key under `sandbox.macos` allows it. */
const MACOS_ONLY = [
  { key: 'localPorts', what: 'a local port', sign: /(listen|bind)\b.*(EPERM|operation not permitted)/i },
  { key: 'trustd', what: "a certificate check by the system's trustd", sign: /x509: OSStatus -26276/ },
] as const;

/**
 * What the sandbox refused, if the program gave that as an error. Many programs carry on after a refusal, such as
 * that of a telemetry host, so a refusal that the program does not mention, or only warns of, is not the cause.
 */
export function findRefusal(evidence: Evidence): Refusal | undefined {
  const lines = evidence.output
    .split('\n')
    .slice(-LAST_LINES)
    .map((line) => line.slice(0, LONGEST_LINE))
    .filter((line) => !/\bwarn(ing)?\b/i.test(line) || /\bProxyError\b/.test(line));
  return refusedService(lines, evidence) ?? refusedWrite(lines, evidence) ?? refusedHost(lines, evidence);
}

function refusedService(lines: readonly string[], { platform, rules }: Evidence): Refusal | undefined {
  if (platform !== 'darwin') return undefined;
  const found = MACOS_ONLY.find(({ key, sign }) => !rules.macos?.[key] && lines.some((line) => sign.test(line)));
  return (
    found && {
      message: `the sandbox refused ${found.what}`,
      hint: `To allow it, set "sandbox.macos.${found.key}: true" in writ.yaml.`,
    }
  );
}

function refusedWrite(lines: readonly string[], { platform, rules, cwd }: Evidence): Refusal | undefined {
  const sign = platform === 'darwin' ? /operation not permitted|\bEPERM\b/i : /read-only file system|\bEROFS\b/i;
  const isProtected = (path: string) => rules.denyWrite.some((folder) => isWithin(path, folder));
  const path = lines
    .flatMap((line, at) => (sign.test(line) ? lines.slice(Math.max(0, at - LINES_ABOVE), at + 1).reverse() : []))
    // A shell begins its complaint with its own path.
    .flatMap((line) => (line.replace(/^\S*\/bin\/\S+: /, '').match(PATH) ?? []).reverse())
    .map((named) => resolve(cwd, named))
    .find((named) => isProtected(named) || !rules.write.some((folder) => isWithin(named, folder)));
  if (!path) return undefined;
  const hint = isProtected(path)
    ? 'No sandboxed program may change it. For git, use a step of the git provider.'
    : 'To allow it, add its folder to "sandbox.write" in writ.yaml.';
  return { message: `the sandbox refused a write to ${path}`, hint };
}

function refusedHost(lines: readonly string[], { refusedHosts }: Evidence): Refusal | undefined {
  const host =
    refusedHosts.find((each) => lines.some((line) => line.includes(each.replace(/:(80|443)$/, '')))) ??
    (lines.some((line) => /(tunnel|proxy).*\b403\b/i.test(line)) ? refusedHosts.at(-1) : undefined);
  if (!host) return undefined;
  return {
    message: `the sandbox refused a connection to ${host}`,
    hint: `To allow it, add ${host.replace(/:443$/, '')} to "sandbox.hosts" in writ.yaml.`,
  };
}
