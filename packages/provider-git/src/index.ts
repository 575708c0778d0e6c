export { gitClassifier } from './classifier.ts';
export { gitProvider } from './provider.ts';
