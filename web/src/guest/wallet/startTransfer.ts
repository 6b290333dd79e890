import { api, problemOf, unwrap, type Schemas } from '../../shared/api';
import { callWeChat, openNativePage } from '../wechat/bridge';
import { startTrip } from '../wechat/oauth';
import { inMiniProgram, scene } from '../wechat/scene';

type Request = Omit<Schemas['TransferRequest'], 'scene'>;

export function sendTransfer(request: Request): Promise<Schemas['Transfer']> {
  return unwrap(api.POST('/transfers', { body: { ...request, scene } }));
}

/** Like `sendTransfer`, but first lets WeChat say who the member is, if it has not yet. */
export async function startTransfer(request: Request): Promise<void> {
  try {
    await sendTransfer(request);
  } catch (refusal) {
    if (problemOf(refusal)?.code !== 'wechat_required') throw refusal;
    if (inMiniProgram) await openNativePage('sign-in', { path: '/wallet' });
    else if (!startTrip('/wallet', { type: 'transfer', amount: request.amount })) throw refusal;
  }
}

/** WeChat pays out only once the member has accepted the money there. */
export async function confirmReceipt({ id, confirmation }: Schemas['Transfer']): Promise<void> {
  if (!confirmation) return;
  if (inMiniProgram) return openNativePage('transfer', { id });
  const { merchant_id: mchId, app_id: appId } = confirmation;
  await callWeChat('requestMerchantTransfer', { mchId, appId, package: confirmation.package });
}
