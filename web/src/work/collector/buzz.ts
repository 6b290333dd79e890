const BUZZ_MS = [200, 100, 200];

/** Safari cannot vibrate, and Chrome refuses until the page has been touched. */
export function buzz(): void {
  if ('vibrate' in navigator && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate(BUZZ_MS);
}
