import { computed, onScopeDispose, ref, watch } from 'vue';
import { useRouter } from 'vue-router';
import { allPages, api, ApiError, problemOf, randomHex, unwrap } from '../../shared/api';
import { loadSite } from '../../shared/site';
import { useMemberAction } from '../account/useMemberAction';
import { isOwing } from '../orders/status';
import { dismissTicket, noteTicket, tickets } from './tickets';

const TRIES_WHEN_BUSY = 3;

/** Buys in a sale, through its queue if it has one, and shows the order. `refusal` is the code of why there is none. */
export function useBuying(saleId: string, quantity: () => number, refresh: (refusal?: string) => unknown) {
  const router = useRouter();
  const retrying = ref(false);
  const ticketRefusal = ref<string>();
  /** The same until the server gives a verdict, so that a request whose answer was lost is not bought twice. */
  let attempt: { key: string; quantity: number } | undefined;
  let hasLeft = false;
  onScopeDispose(() => (hasLeft = true));

  async function request(triesLeft: number): Promise<void> {
    if (attempt?.quantity !== quantity()) attempt = { key: randomHex(16), quantity: quantity() };
    const params = { path: { id: saleId }, header: { 'Idempotency-Key': attempt.key } };
    try {
      const answer = await unwrap(api.POST('/sales/{id}/purchases', { params, body: { quantity: attempt.quantity } }));
      attempt = undefined;
      if ('ticket' in answer) noteTicket(answer);
      else if (!hasLeft) await router.push(`/orders/${answer.id}`);
    } catch (error) {
      const problem = problemOf(error);
      if (problem && problem.status < 500) attempt = undefined;
      // This phone's idea of the server's time was ahead.
      if (problem?.code === 'not_started') await loadSite().catch(() => undefined);
      if (!(error instanceof ApiError) || problem?.code !== 'busy' || triesLeft === 0) throw error;
      retrying.value = true;
      const pauseMs = (error.retryAfterSeconds ?? 1) * 1000 * (1 + Math.random() / 2);
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      if (!hasLeft) await request(triesLeft - 1);
    } finally {
      retrying.value = false;
    }
  }

  const action = useMemberAction(
    () => {
      ticketRefusal.value = undefined;
      return request(TRIES_WHEN_BUSY - 1);
    },
    (problem) => refresh(problem?.code),
  );

  /** A ticket does not say which order is owed for. */
  async function findDebt(): Promise<void> {
    const orders = await allPages((query) => api.GET('/orders', { params: { query } })).catch(() => []);
    action.debtOrderId.value = orders.find(isOwing)?.id;
  }

  const ticket = computed(() => tickets.value.find(({ sale_id }) => sale_id === saleId));
  watch(
    ticket,
    (latest) => {
      if (!latest || latest.state === 'queued') return;
      // The order's page dismisses it.
      if (latest.order_id) return void router.push(`/orders/${latest.order_id}`);
      ticketRefusal.value = latest.code ?? 'retry';
      dismissTicket(latest);
      refresh(ticketRefusal.value);
      if (latest.code === 'unpaid_debt') void findDebt();
    },
    { immediate: true },
  );

  const refusal = computed(() => problemOf(action.error.value)?.code ?? ticketRefusal.value);
  const forgetRefusal = () => (action.error.value = ticketRefusal.value = undefined);
  return { ...action, retrying, ticket, refusal, forgetRefusal };
}
