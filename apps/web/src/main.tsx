import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { takeTokenFromLink } from './api/session.ts';
import { App } from './app.tsx';
import './styles/theme.css';
import './styles/frame.css';
import './styles/parts.css';
import './styles/run.css';

takeTokenFromLink();
addEventListener('hashchange', takeTokenFromLink);
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
