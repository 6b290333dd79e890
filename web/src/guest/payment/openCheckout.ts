import { api, at, unwrap, type Schemas } from '../../shared/api';
import { callWeChat } from '../wechat/bridge';

/** WeChat Pay refuses a visitor who does not say which site sent them, and the app's own policy is not to say. */
function leaveFor(url: string): void {
  const link = document.createElement('a');
  link.href = url;
  link.referrerPolicy = 'origin';
  link.click();
}

/** Takes the guest to where they pay. `pending` means that the money may come later, from outside this page. */
export async function openCheckout({
  id,
  checkout,
}: Schemas['StartedPayment']): Promise<'paid' | 'pending' | 'abandoned'> {
  switch (checkout.type) {
    case 'paid':
      return 'paid';
    case 'sandbox':
      await unwrap(api.POST('/sandbox/payments/{id}/succeed', { ...at(id), body: {} }));
      return 'paid';
    case 'qr':
      return 'pending';
    case 'redirect':
      leaveFor(checkout.url);
      return 'pending';
    case 'wechat_jsapi': {
      const { app_id, timestamp, nonce, sign_type, pay_sign } = checkout;
      const request = {
        appId: app_id,
        timeStamp: String(timestamp),
        nonceStr: nonce,
        package: checkout.package,
        signType: sign_type,
        paySign: pay_sign,
      };
      return (await callWeChat('getBrandWCPayRequest', request)) ? 'pending' : 'abandoned';
    }
    case 'wechat_score': {
      const view = { businessType: 'wxpayScoreUse', queryString: checkout.query };
      return (await callWeChat('openBusinessView', view)) ? 'pending' : 'abandoned';
    }
  }
}
