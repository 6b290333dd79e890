import { api, at, unwrap, type Schemas } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import { formatDay } from '../../shared/time';
import { dotted, present, type FormAction } from '../../staff/action';
import { useItems, type Item, type Items } from '../../staff/item';
import { zoneOf } from '../catalog';
import { t as orders } from '../orders/orderWording';
import { t } from './financeWording';

type Discrepancy = Schemas['Discrepancy'];

function resolve(id: string, subject: string): FormAction {
  const send = (reason: string) =>
    unwrap(api.POST('/admin/discrepancies/{id}/resolve', { ...at(id), body: { reason } }));
  return { ...t.resolve, subject, form: () => ({ send }) };
}

function discrepancyItem(discrepancy: Discrepancy): Item {
  const { id, billed, expected, resolved, note, order_id, reference, transaction_id } = discrepancy;
  const { title, advice } = t.kinds[discrepancy.kind][discrepancy.movement];
  const amounts = dotted(
    billed != null && t.billed(formatMoney(billed)),
    expected != null && t.expected(formatMoney(expected)),
  );
  return {
    id,
    icon: resolved ? 'check' : 'alert',
    tone: resolved ? 'quiet' : 'warning',
    title,
    place: amounts,
    links: present([order_id && { to: `/orders/${order_id}`, label: orders.title(discrepancy.order_number ?? '') }]),
    remarks: note ? [{ by: t.outcome, text: note }] : undefined,
    advice: resolved ? undefined : advice,
    history: dotted(
      discrepancy.account_name,
      formatDay(discrepancy.date, zoneOf()),
      // Either number finds it in the provider's console.
      transaction_id ? t.transaction(transaction_id) : reference && t.reference(reference),
    ),
    actions: resolved ? [] : [resolve(id, dotted(title, amounts))],
  };
}

export function useDiscrepancies(resolved: () => boolean): Items {
  return useItems({
    news: 'alert',
    filters: [resolved],
    page: (cursor) => unwrap(api.GET('/admin/discrepancies', { params: { query: { cursor, resolved: resolved() } } })),
    describe: discrepancyItem,
    empty: () => ({ icon: 'check', title: resolved() ? t.noneResolved : t.noneOpen }),
  });
}
