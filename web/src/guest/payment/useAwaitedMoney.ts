import { computed, onScopeDispose } from 'vue';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { stored } from '../../shared/storage';
import { usePolling } from '../../shared/usePolling';
import { loadOrder } from '../orders/loadOrder';

const BETWEEN_LOOKS_MS = 2000;

/** The bill that the guest went to pay elsewhere. It is stored, as a provider's page replaces this one. */
const awaitedBill = stored('wuren.awaited-bill');

/** Watches for money that is paid outside this page, and calls `arrived` once when it is there. */
export function useAwaitedMoney(order: () => Schemas['Order'], arrived: () => unknown) {
  const billOf = ({ id, paid, due }: Schemas['Order']) => `${id} ${paid} ${due}`;
  const awaited = computed({
    get: () => awaitedBill.value === billOf(order()),
    set: (next) => (awaitedBill.value = next ? billOf(order()) : null),
  });
  let announced: string | undefined;

  async function look(load: (id: string) => Promise<Schemas['Order']>): Promise<void> {
    const before = order();
    if ((await load(before.id)).paid <= before.paid || announced === billOf(before)) return;
    announced = billOf(before);
    awaited.value = false;
    await arrived();
  }

  /** Has the server ask the providers now, without waiting for their notice. */
  const ask = () => look((id) => unwrap(api.POST('/orders/{id}/refresh-payments', at(id))));
  const lookQuietly = async () => awaited.value && look(loadOrder).catch(() => undefined);

  function onReturn(): void {
    if (awaited.value && !document.hidden) ask().catch(() => undefined);
  }

  usePolling(lookQuietly, () => BETWEEN_LOOKS_MS);
  document.addEventListener('visibilitychange', onReturn);
  addEventListener('pageshow', onReturn);
  onScopeDispose(() => {
    document.removeEventListener('visibilitychange', onReturn);
    removeEventListener('pageshow', onReturn);
    // A pushed order can take the button away before it has seen the money, and what follows paying is still due.
    void lookQuietly();
  });

  return { awaited, ask };
}
