import { computed, ref, shallowRef, watch } from 'vue';
import { api, at, problemOf, unwrap, type Schemas } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import { reloadMember } from '../account/member';
import { openNativePage } from '../wechat/bridge';
import { startTrip, takeErrand } from '../wechat/oauth';
import { inMiniProgram, scene } from '../wechat/scene';
import { openCheckout } from './openCheckout';
import { useAwaitedMoney } from './useAwaitedMoney';

/** Pays what is due on an order, by whichever provider the guest picks. */
export function usePayment(order: () => Schemas['Order'], afterPaying: () => unknown) {
  /** The provider whose button is busy. */
  const paying = ref<string>();
  const started = shallowRef<Schemas['StartedPayment']>();
  const { awaited, ask } = useAwaitedMoney(order, afterPaying);
  const check = useAction(ask);

  const errand = takeErrand();
  const backFromWeChat = errand?.type === 'payment' && errand.orderId === order().id;

  async function start(provider: string): Promise<void> {
    const { id } = order();
    if (inMiniProgram && provider === 'wechat_pay') {
      await openNativePage('pay', { order: id });
      awaited.value = true;
      return;
    }
    started.value = await unwrap(api.POST('/orders/{id}/payments', { ...at(id), body: { provider, scene } }));
    const outcome = await openCheckout(started.value);
    awaited.value = outcome === 'pending';
    if (outcome === 'paid') await afterPaying();
    // After WeChat's own sheet the money should be there. If asking fails, the wait goes on.
    else if (awaited.value && started.value.checkout.type.startsWith('wechat')) await ask().catch(() => undefined);
  }

  const pay = useAction(async (provider: string) => {
    paying.value = provider;
    awaited.value = false;
    try {
      await start(provider);
    } catch (refusal) {
      const orderId = order().id;
      // A second trip would end like the first, for ever.
      const needsTrip = problemOf(refusal)?.code === 'wechat_required' && !backFromWeChat;
      if (!needsTrip || !startTrip(`/orders/${orderId}`, { type: 'payment', orderId })) throw refusal;
    } finally {
      paying.value = undefined;
      // The balance may have been spent on another phone.
      void reloadMember();
    }
  });

  if (backFromWeChat) void pay.run('wechat_pay');
  else if (awaited.value) void check.run();

  /** The payment whose QR code is on show. It is for one amount, so a changed bill takes it away. */
  const qrPayment = computed(() => {
    const checkout = started.value?.checkout;
    return started.value && checkout?.type === 'qr' ? { ...started.value, code: checkout.code } : undefined;
  });
  const closeCode = () => (started.value = undefined);
  watch(() => order().due, closeCode);

  return { pay, paying, awaited, check, qrPayment, closeCode };
}
