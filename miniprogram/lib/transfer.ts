import { backToGuestApp } from './guestApp';
import { callAsMember } from './member';
import { callWx, unlessCancelled } from './wx';

interface Transfer {
  id: string;
  confirmation?: { merchant_id: string; app_id: string; package: string } | null;
}

/** Lets the member accept a withdrawal, if it still waits for that. The wallet then shows how it went. */
export async function confirmTransfer(id: string): Promise<void> {
  const { items } = await callAsMember<{ items: Transfer[] }>('GET', '/transfers');
  const confirmation = items.find((transfer) => transfer.id === id)?.confirmation;
  if (confirmation) {
    const { merchant_id: mchId, app_id: appId } = confirmation;
    await unlessCancelled(callWx('requestMerchantTransfer', { mchId, appId, package: confirmation.package }));
  }
  await backToGuestApp('/wallet');
}
