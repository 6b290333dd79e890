import { api, unwrap, type Schemas } from '../../shared/api';
import { scene } from '../wechat/scene';

const USUAL_FIRST = ['wechat_pay', 'alipay', 'stripe', 'sandbox', 'wallet'];

/** The ways to pay at a shop from where the guest is, the likeliest first. */
export async function loadProviders(shopId: string): Promise<Schemas['PaymentProvider'][]> {
  const { items } = await unwrap(api.GET('/payment-providers', { params: { query: { shop_id: shopId, scene } } }));
  return USUAL_FIRST.flatMap((name) => items.filter((provider) => provider.name === name));
}
