import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { takeTokenFromLink } from './api/session.ts';
import { finishSignIn } from './api/sign-in.ts';
import { App } from './app.tsx';
import './styles/theme.css';
import './styles/frame.css';
import './styles/parts.css';
import './styles/run.css';
import './styles/lists.css';
import './styles/prose.css';

takeTokenFromLink();
addEventListener('hashchange', takeTokenFromLink);
const refusal = await finishSignIn();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App refusal={refusal} />
  </StrictMode>,
);
