// The member's places in queues. They are kept on the phone, so that a reload does not lose one.
import { computed, watch } from 'vue';
import { token, type Schemas } from '../../shared/api';
import { onNotice } from '../../shared/push';
import { storedList } from '../../shared/storage';

/** One that is `seen` is kept only so that a late copy of its outcome is not taken for news. */
export type Ticket = Schemas['TicketView'] & { seen?: boolean };

const MOST_KEPT = 10;

const kept = storedList<Ticket>('wuren.tickets');

/** Those that are queued, or whose outcome the guest has yet to see. The latest is first. */
export const tickets = computed(() => kept.value.filter(({ seen }) => !seen));

/** The first outcome stands, since a notice can overtake the very answer that gave the ticket. */
export function noteTicket(news: Ticket): void {
  const known = kept.value.find(({ ticket }) => ticket === news.ticket);
  if (known && known.state !== 'queued') return;
  kept.value = [news, ...kept.value.filter((other) => other !== known)].slice(0, MOST_KEPT);
}

export function dismissTicket({ ticket }: Ticket): void {
  kept.value = kept.value.map((other) => (other.ticket === ticket ? { ...other, seen: true } : other));
}

onNotice(({ type, data }) => type === 'ticket' && noteTicket(data as Ticket));
watch(token, () => (kept.value = []));
