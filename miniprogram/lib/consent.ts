// One consent buys one subscription message, so each payment asks for those that its order is likely to need.
import { callApi } from './api';
import { callWx } from './wx';

const MOST_IN_A_REQUEST = 3;

/** The most useful first. */
const TOPICS: Partial<Record<string, string[]>> = {
  booking: ['starting_soon', 'ending_soon', 'booking_confirmed', 'overtime_begun', 'shortfall', 'refund'],
  visit: ['ending_soon', 'overtime_begun', 'shortfall', 'refund'],
  loan: ['pickup_code', 'book_due', 'book_overdue', 'reservation_lapsed', 'refund'],
  pickup: ['collector_coming', 'refund'],
};

function topicsOf({ kind, state }: { kind: string; state: string }): string[] {
  const running = kind === 'booking' && ['in_progress', 'paused', 'overtime'].includes(state);
  const ahead = ['pending_payment', 'paid'].includes(state);
  return (running ? TOPICS.visit : ahead ? TOPICS[kind] : undefined) ?? ['refund'];
}

/** Never fails: paying matters more than reminders. */
export async function loadTemplates(order: { kind: string; state: string }): Promise<string[]> {
  const { items } = await callApi<{ items: { topic: string; id: string }[] }>('GET', '/message-templates').catch(
    () => ({ items: [] }),
  );
  const ids = topicsOf(order).flatMap((wanted) => items.filter(({ topic }) => topic === wanted).map(({ id }) => id));
  return ids.filter((id, index) => ids.indexOf(id) === index).slice(0, MOST_IN_A_REQUEST);
}

/** WeChat shows the question only if this is called straight from a tap. The answer changes nothing here. */
export async function askConsent(templates: string[]): Promise<void> {
  if (templates.length > 0) await callWx('requestSubscribeMessage', { tmplIds: templates }).catch(() => undefined);
}
