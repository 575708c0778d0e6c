export { slackProvider } from './provider.ts';
