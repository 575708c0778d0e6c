const CUT = /\n\[writ: \d+ more bytes were cut\]\n?$/;

/** Ends text that went over a size limit, so that no reader mistakes it for the whole. */
export function markCut(text: string, droppedBytes: number): string {
  return `${text}\n[writ: ${droppedBytes} more bytes were cut]\n`;
}

/** Whether text was cut. Such text may be shown, and must never be parsed. */
export function isCut(text: string): boolean {
  return CUT.test(text.slice(-64));
}
