import { computed, onScopeDispose, ref, watch } from 'vue';
import { api, problemOf, unwrap } from '../../shared/api';
import { onNotice } from '../../shared/push';
import { HOUR } from '../../shared/time';
import { usePolling } from '../../shared/usePolling';
import { noteTicket, tickets, type Ticket } from './tickets';

const FIRST_PAUSE_MS = 600;
const GROWTH = 1.6;
const LONGEST_PAUSE_MS = 10_000;

async function read(queued: Ticket): Promise<void> {
  try {
    noteTicket(await unwrap(api.GET('/tickets/{ticket}', { params: { path: { ticket: queued.ticket } } })));
  } catch (error) {
    // Any other failure is tried again after the next pause.
    if (problemOf(error)?.status === 404) noteTicket({ ...queued, state: 'failed', code: 'ticket_expired' });
  }
}

/** Asks after queued tickets, ever more slowly: for the place in line, and for an outcome that push did not bring. */
export function useTicketPolling(): void {
  const queued = computed(() => tickets.value.filter(({ state }) => state === 'queued'));
  const polls = ref(0);
  // A crowd that got its tickets in the same second should not ask in the same second.
  const spread = 0.75 + Math.random() / 2;

  async function poll(): Promise<void> {
    await Promise.all(queued.value.map(read));
    polls.value++;
  }

  watch(
    () => queued.value.length,
    (count, before) => count > before && (polls.value = 0),
  );
  usePolling(poll, () =>
    queued.value.length > 0 ? spread * Math.min(FIRST_PAUSE_MS * GROWTH ** polls.value, LONGEST_PAUSE_MS) : HOUR,
  );
  // The outcome may have been sent before this socket opened.
  onScopeDispose(onNotice(({ type }) => type === 'hello' && void poll()));
}
