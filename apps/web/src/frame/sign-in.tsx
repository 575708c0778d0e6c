import type { ErrorData } from '@writ/sdk';
import { setToken } from '../api/session.ts';
import { Problem } from '../parts/notice.tsx';

export function SignIn({ error }: { error?: ErrorData }) {
  return (
    <main className="sign-in">
      <form className="card stack" action={(form) => setToken(String(form.get('token')).trim())}>
        <img src="/icon.svg" alt="" width="40" height="40" />
        <h1>Sign in to Writ</h1>
        <p className="quiet">
          Open the link that the server printed when it first started, or make a token with{' '}
          <code>writ token create NAME --role viewer</code>.
        </p>
        <Problem error={error} />
        <label className="field">
          Token
          <input name="token" type="password" autoComplete="off" required pattern="\s*[!-~]+\s*" />
        </label>
        <button type="submit" className="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
