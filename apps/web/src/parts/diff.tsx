import type { PlannedStep } from '@writ/sdk';
import { structuredPatch } from 'diff';
import { useMemo } from 'react';
import { Block, visible } from './text.tsx';

type Change = NonNullable<PlannedStep['changes']>[number];

const KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };
const DIFF_TIME_MS = 1000;

export function Changes({ of = [] }: { of: readonly Change[] | undefined }) {
  return of.map((change) => <ChangeDiff key={change.subject} {...change} />);
}

function ChangeDiff({ subject, before, after }: Change) {
  const lines = useMemo(() => {
    const patch = structuredPatch('', '', before ?? '', after ?? '', '', '', { context: 3, timeout: DIFF_TIME_MS });
    // Too different to compare in time: all of the old, then all of the new.
    if (!patch) return [...signed('-', before), ...signed('+', after)];
    return patch.hunks.flatMap((hunk) => [`@@ line ${hunk.newStart}`, ...hunk.lines]);
  }, [before, after]);
  return <Diff title={subject + (before === null ? ' (new)' : after === null ? ' (removed)' : '')} lines={lines} />;
}

const signed = (sign: string, text: string | null) => text?.split('\n').map((line) => sign + line) ?? [];

/** A git patch, file by file. */
export function Patch({ text }: { text: string }) {
  return text
    .split(/^diff --git /m)
    .slice(1)
    .map((file) => {
      const lines = file.replace(/\n$/, '').split('\n');
      const title = lines[0]?.replace(/^.* "?b\//, '') ?? '';
      const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
      return <Diff key={title} title={title} lines={lines.slice(Math.max(1, firstHunk))} />;
    });
}

function Diff({ title, lines }: { title: string; lines: readonly string[] }) {
  return (
    <div className="diff">
      <div className="subject">{visible(title)}</div>
      <Block label={`Changes to ${title}`}>
        {lines.map((line, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the lines of a diff never move
          <span key={index} className={KINDS[line.charAt(0)]}>{`${visible(line)}\n`}</span>
        ))}
      </Block>
    </div>
  );
}
