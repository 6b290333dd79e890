// What a purchase still owes its buyer.
import type { Purchase } from '../../shared/orders';
import { isOwed } from '../../shared/salesWording';

export function awaitsDoor({ items }: Purchase): boolean {
  return items.some((item) => item.fulfilment === 'door' && isOwed(item));
}

export function owedAmount({ items, lines }: Purchase): number {
  const owed = items.filter(isOwed).map(({ stock_id }) => stock_id);
  return lines.reduce((sum, { code, amount }) => (code && owed.includes(code) ? sum + amount : sum), 0);
}
