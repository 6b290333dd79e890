// Where a sale stands by the server's clock, which does not wait for the next answer.
import type { Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import type { IconName } from '../../shared/LineIcon.vue';
import { DAY, formatCountdown, toMillis } from '../../shared/time';

export type Sale = Schemas['SaleView'];

export function stateOf(sale: Sale): Schemas['SaleState'] {
  if (sale.state === 'stopped' || sale.state === 'ended') return sale.state;
  if (now.value >= toMillis(sale.ends_at)) return 'ended';
  return sale.state === 'running' || now.value >= toMillis(sale.starts_at) ? 'running' : 'upcoming';
}

/** Rounded up, so that it never reads 0:00 while there is time left. There is none for what is over a day away. */
export function countdownTo(moment: string): string | undefined {
  return toMillis(moment) - now.value < DAY ? formatCountdown(toMillis(moment) + 999) : undefined;
}

export const iconOf = (sale: Sale): IconName => sale.perk?.type ?? 'flash';
