import type { AgentEvent } from '@writ/engine-api';
import type { Step } from '../../../model/context.ts';
import { openLog } from '../../../operations/log.ts';

const LONGEST_SUMMARY = 200;
const LONGEST_LINE = 4096;

/** Copies what an agent says and does to the step's log. Some send a word at a time, so text goes by whole lines. */
export function openTranscript(step: Step, agent: string): { add(event: AgentEvent): void; close(): void } {
  const log = openLog(step);
  let line = '';
  const say = (length: number) => {
    log.write('stdout', line.slice(0, length));
    line = line.slice(length);
  };
  const endLine = () => {
    line &&= `${line}\n`;
    say(line.length);
  };
  return {
    add(event) {
      if (event.type === 'text') {
        line += event.text;
        say(line.length > LONGEST_LINE ? line.length : line.lastIndexOf('\n') + 1);
      } else if (event.type === 'tool' || event.type === 'notice') {
        // Masked before it is shortened, since part of a secret would not be recognized.
        const [first = ''] = step.run.credentials.secrets
          .mask(event.type === 'tool' ? event.summary : event.text)
          .split('\n');
        endLine();
        log.write('note', `${agent}: ${first.slice(0, LONGEST_SUMMARY).toWellFormed()}\n`);
      }
    },
    close() {
      endLine();
      log.close();
    },
  };
}
