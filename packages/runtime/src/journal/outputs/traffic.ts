import { channel } from 'node:diagnostics_channel';

const traffic = channel('writ:journal-traffic');

/** Tells the process that this many bytes have passed through memory. The command then has V8 collect sooner. */
export const noteTraffic = (bytes: number): void => traffic.publish(bytes);
