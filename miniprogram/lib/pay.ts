// The guest app passes only an order's id. The amount and everything that is signed come from the server.
import { decode } from './address';
import { callApi, Refusal } from './api';
import { askConsent, loadTemplates } from './consent';
import { callAsMember } from './member';
import { words } from './words';
import { callWx, unlessCancelled } from './wx';

interface Order {
  id: string;
  kind: string;
  state: string;
  shop_id: string;
  shop: { name: string };
  deposit: number;
  paid: number;
  due: number;
}

type Checkout =
  | { type: 'paid' }
  | { type: 'wechat_jsapi'; timestamp: string; nonce: string; package: string; sign_type: string; pay_sign: string }
  | { type: 'wechat_score'; query: string };

export interface Bill {
  order: Order;
  amount: string;
  freezes: boolean;
  templates: string[];
}

export async function loadBill(orderId: string): Promise<Bill> {
  const order = await callAsMember<Order>('GET', `/orders/${encodeURIComponent(orderId)}`).catch((error: unknown) => {
    throw error instanceof Refusal && error.status === 404 ? new Refusal(words().otherMember) : error;
  });
  const [templates, providers] = await Promise.all([
    loadTemplates(order),
    callApi<{ items: { name: string; freezes: boolean }[] }>(
      'GET',
      `/payment-providers?shop_id=${order.shop_id}&scene=mini_program`,
    ),
  ]);
  const canFreeze = providers.items.some(({ name, freezes }) => name === 'wechat_pay' && freezes);
  const freezes = canFreeze && order.deposit > 0 && order.state === 'pending_payment';
  return { order, amount: `¥${(order.due / 100).toFixed(2)}`, freezes, templates };
}

function fieldsOf(query: string): Record<string, string> {
  const fields: Record<string, string> = {};
  for (const pair of query.split('&')) {
    const [name = '', ...value] = pair.split('=');
    fields[name] = decode(value.join('='));
  }
  return fields;
}

/** Has the server ask WeChat Pay now, without waiting for its notice. */
export function hasPaid({ order }: Bill): Promise<boolean> {
  return callAsMember<Order>('POST', `/orders/${order.id}/refresh-payments`).then(
    ({ paid }) => paid > order.paid,
    () => false,
  );
}

/** Call it straight from a tap. True once there is nothing more to do here. */
export async function pay(bill: Bill): Promise<boolean> {
  await askConsent(bill.templates);
  const body = { provider: 'wechat_pay', scene: 'mini_program' };
  const { checkout } = await callAsMember<{ checkout: Checkout }>('POST', `/orders/${bill.order.id}/payments`, body);
  switch (checkout.type) {
    case 'paid':
      return true;
    case 'wechat_jsapi': {
      const { timestamp, nonce, sign_type: signType, pay_sign: paySign } = checkout;
      const request = { timeStamp: String(timestamp), nonceStr: nonce, package: checkout.package, signType, paySign };
      if (!(await unlessCancelled(callWx('requestPayment', request)))) return false;
      // If the server has not heard yet, the guest app waits for it. A second button here would invite paying twice.
      await hasPaid(bill);
      return true;
    }
    case 'wechat_score': {
      const view = { businessType: 'wxpayScoreUse', extraData: fieldsOf(checkout.query) };
      // This only opens PayScore. The page asks again when the guest comes back from it.
      return Boolean(await unlessCancelled(callWx('openBusinessView', view))) && hasPaid(bill);
    }
  }
}
