// The server's clock. The device's own may be wrong, and a sandbox's can stand still or jump.
import { computed, readonly, ref } from 'vue';

const current = ref(Date.now());
let anchor = { server: Date.now(), device: Date.now(), runs: true };

/** The server's time in milliseconds, updated every second. */
export const now = readonly(current);

/** `now`, rounded down to the minute. */
export const thisMinute = computed(() => current.value - (current.value % 60_000));

export function syncClock(serverTime: string, runs = anchor.runs): void {
  anchor = { server: Date.parse(serverTime), device: Date.now(), runs };
  current.value = anchor.server;
}

/** Brings `now` up to date, for a moment that cannot wait for the next second. */
export function tickClock(): void {
  if (anchor.runs) current.value = anchor.server + Date.now() - anchor.device;
}

setInterval(tickClock, 1000);
