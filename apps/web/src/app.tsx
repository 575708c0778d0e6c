import type { ErrorData } from '@writ/sdk';
import { useEffect } from 'react';
import { InboxContext, useInbox } from './api/inbox.ts';
import { ME, REFUSED } from './api/request.ts';
import { type Me, MeContext, useToken } from './api/session.ts';
import { signOut } from './api/sign-in.ts';
import { useData } from './api/use-data.ts';
import { ApprovalsPage } from './approvals/page.tsx';
import { AuditPage } from './audit/page.tsx';
import { CapabilityPage } from './catalogue/capability.tsx';
import { CataloguePage } from './catalogue/page.tsx';
import { Boundary } from './frame/boundary.tsx';
import { Heading } from './frame/heading.tsx';
import { SignIn } from './frame/sign-in.tsx';
import { ThemeSwitch } from './frame/theme.tsx';
import { Link, segmentsOf, useLocation } from './parts/navigation.tsx';
import { Loading } from './parts/notice.tsx';
import { RunPage } from './run/page.tsx';
import { RunsPage } from './runs/page.tsx';
import { TriggersPage } from './triggers/page.tsx';

const SECTIONS = {
  runs: 'Runs',
  approvals: 'Approvals',
  capabilities: 'Capabilities',
  triggers: 'Triggers',
  audit: 'Audit',
};

/** `refusal` is why a sign-in that has just come back from the issuer did not count. */
export function App({ refusal }: { refusal?: ErrorData }) {
  const token = useToken();
  return token ? <Session key={token} /> : <SignIn error={refusal} />;
}

function Session() {
  const { data: me, error, reload } = useData<Me>(ME, { everyMs: 10_000 });
  useEffect(() => {
    addEventListener(REFUSED, reload);
    return () => removeEventListener(REFUSED, reload);
  }, [reload]);
  if (error && !error.retryable) return <SignIn error={error} />;
  return me ? <Frame me={me} /> : <Loading error={error} />;
}

function Frame({ me }: { me: Me }) {
  const { pathname } = useLocation();
  const [section = 'runs', name] = segmentsOf(pathname);
  const inbox = useInbox(pathname);
  const count = inbox.data?.runs.length ?? 0;

  return (
    <MeContext value={me}>
      <a className="skip" href="#main">
        Skip to content
      </a>
      <header className="top">
        <Link className="brand" href="/">
          <img src="/icon.svg" alt="" width="24" height="24" />
          Writ <span title={me.project}>{me.project.split('/').at(-1)}</span>
        </Link>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([key, title]) => (
            <Link key={key} href={`/${key}`} aria-current={key === section ? 'page' : undefined}>
              {title} {key === 'approvals' && count > 0 && <span className="count">{count}</span>}
            </Link>
          ))}
        </nav>
        <div className="account">
          <span className="quiet who">
            {me.name} · {me.role}
          </span>
          <ThemeSwitch />
          <button type="button" className="plain" onClick={signOut}>
            Sign out
          </button>
        </div>
      </header>
      <main id="main" tabIndex={-1}>
        <InboxContext value={inbox}>
          <Boundary key={pathname}>{pageOf(section, name)}</Boundary>
        </InboxContext>
      </main>
    </MeContext>
  );
}

function pageOf(section: string, name: string | undefined) {
  switch (section) {
    case 'runs':
      return name ? <RunPage key={name} id={name} /> : <RunsPage />;
    case 'approvals':
      return <ApprovalsPage />;
    case 'capabilities':
      return name ? <CapabilityPage key={name} name={name} /> : <CataloguePage />;
    case 'triggers':
      return <TriggersPage />;
    case 'audit':
      return <AuditPage />;
    default:
      return <Heading title="There is no such page" />;
  }
}
