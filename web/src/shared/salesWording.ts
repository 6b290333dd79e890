// Names for the codes of goods and flash sales that both guests and staff see.
import type { Schemas } from './api';
import { defineMessages } from './i18n';

const t = defineMessages(
  {
    fulfilments: { shelf: '货架自取', door: '开柜自取', staff: '凭码领取', account: '存入账户' },
    saleStates: { upcoming: '即将开抢', running: '抢购中', ended: '已结束', stopped: '已停止' },
    items: { held: '待支付', owed: '待取货', handed_over: '已交付', released: '已取消' },
  },
  {
    fulfilments: { shelf: 'Open shelf', door: 'Behind a door', staff: 'From staff', account: 'Into the account' },
    saleStates: { upcoming: 'Upcoming', running: 'On now', ended: 'Ended', stopped: 'Stopped' },
    items: { held: 'Unpaid', owed: 'To collect', handed_over: 'Handed over', released: 'Cancelled' },
  },
);

type Item = Pick<Schemas['PurchaseItem'], 'state' | 'handed_over_at'>;

/** Paid for, and not yet in the buyer's hands. */
export const isOwed = (item: Item): boolean => item.state === 'sold' && !item.handed_over_at;

export function itemStateName(item: Item): string {
  return item.state === 'sold' ? t.items[isOwed(item) ? 'owed' : 'handed_over'] : t.items[item.state];
}

export const fulfilmentName = (fulfilment: Schemas['Fulfilment']): string => t.fulfilments[fulfilment];
export const saleStateName = (state: Schemas['SaleState']): string => t.saleStates[state];

/** "Oolong × 2" */
export const describeQuantity = ({ name, quantity }: { name: string; quantity: number }): string =>
  `${name} × ${quantity}`;

/** A fulfilment code in groups of four, to be read out. The server ignores the spaces. */
export const formatFulfilmentCode = (code: string): string => code.replace(/\d{4}(?=\d)/g, '$& ');
