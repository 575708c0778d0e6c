import type { RunView, WaitView } from '@writ/sdk';
import { useState } from 'react';
import { When } from '../parts/format.tsx';
import { visible } from '../parts/text.tsx';
import { useKept } from './kept.ts';
import { PlanCard } from './plan.tsx';
import { WaitCard } from './wait.tsx';

const CARDS_AT_ONCE = 10;
const MOST_IDLE = 3;

const needsNobody = ({ reason }: WaitView) => reason === 'timer' || reason === 'lock';

/** What a run waits for. A card that has been answered stays, and shows the answer. */
export function Waits({ run, onAnswer }: { run: RunView; onAnswer(): void }) {
  const idle = run.waiting.filter(needsNobody);
  const cards = useKept(
    run.waiting.filter((wait) => !needsNobody(wait)),
    // One budget holds all steps back.
    ({ step, reason, digest }) => (reason === 'budget' ? reason : `${step} ${digest}`),
  );
  const [shown, setShown] = useState(CARDS_AT_ONCE);
  return (
    <>
      {cards.slice(0, shown).map(({ key, value, isGone }) => (
        <WaitCard key={key} run={run} wait={value} isGone={isGone} onAnswer={onAnswer} />
      ))}
      {cards.length > shown && (
        <button type="button" onClick={() => setShown(5 * shown)}>
          Show more steps ({(cards.length - shown).toLocaleString()} left)
        </button>
      )}
      <PlanCard run={run} unseen={cards.slice(shown).filter(({ isGone }) => !isGone).length} onAnswer={onAnswer} />
      {idle.slice(0, MOST_IDLE).map(({ step, stepName, message, until }) => (
        <p key={step} className="quiet">
          Step <code>{visible(stepName ?? step)}</code>: {visible(message)}
          {until && (
            <>
              , until <When at={until} />
            </>
          )}
        </p>
      ))}
      {idle.length > MOST_IDLE && (
        <p className="quiet">{(idle.length - MOST_IDLE).toLocaleString()} more steps wait for a timer or a lock.</p>
      )}
    </>
  );
}
