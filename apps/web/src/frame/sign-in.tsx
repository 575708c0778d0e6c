import type { ErrorData } from '@writ/sdk';
import { useState } from 'react';
import { setToken } from '../api/session.ts';
import { beginSignIn } from '../api/sign-in.ts';
import { useData } from '../api/use-data.ts';
import { Problem } from '../parts/notice.tsx';

export function SignIn({ error }: { error?: ErrorData }) {
  const issuer = useData<{ issuer: string | null }>('/auth/issuer').data?.issuer;
  const [refusal, setRefusal] = useState<ErrorData>();
  return (
    <main className="sign-in">
      <form className="card stack" action={(form) => setToken(String(form.get('token')).trim())}>
        <img src="/icon.svg" alt="" width="40" height="40" />
        <h1>Sign in to Writ</h1>
        <Problem error={refusal ?? error} />
        {issuer && (
          <button type="button" className="primary" onClick={() => beginSignIn().then(setRefusal)}>
            Continue with {new URL(issuer).host}
          </button>
        )}
        <p className="quiet">
          {issuer ? 'Or' : 'Open the link that the server printed when it first started, or'} make a token with{' '}
          <code>writ token create NAME --role viewer</code>.
        </p>
        <label className="field">
          Token
          <input name="token" type="password" autoComplete="off" required pattern="\s*[!-~]+\s*" />
        </label>
        <button type="submit" className={issuer ? undefined : 'primary'}>
          Sign in
        </button>
      </form>
    </main>
  );
}
