// What staff can do to a flash sale that is not over.
import { ref } from 'vue';
import { can } from '../../admin/session';
import { api, at, unwrap } from '../../shared/api';
import type { FormAction } from '../action';
import type { Sale } from '../records';
import { isOpen } from './sales';
import { t } from './saleWording';
import { t as stocks } from './stockWording';

const sellsGoods = (sale: Sale) => sale.item?.type === 'goods';

function resize(sale: () => Sale): FormAction {
  return {
    ...t.resize,
    form() {
      const total = ref<number | undefined>(sale().stock);
      const taken = () => sale().held + sale().sold;
      const fits = () => (total.value ?? -1) >= taken();
      return {
        fields: () => [
          {
            kind: 'number',
            label: t.total,
            model: total,
            unit: stocks.pieces,
            field: 'stock',
            hint: sellsGoods(sale()) ? t.fromShop : undefined,
            complaint: fits() ? undefined : t.atLeast(taken()),
            required: true,
          },
        ],
        summary: () => (fits() ? stocks.outcome(sale().remaining, (total.value ?? 0) - taken()) : undefined),
        send: () =>
          unwrap(api.POST('/admin/sales/{id}/stock', { ...at(sale().id), body: { stock: total.value ?? 0 } })),
      };
    },
  };
}

function stop(sale: () => Sale): FormAction {
  return {
    ...t.stop,
    form: () => ({
      summary: () => (sellsGoods(sale()) && sale().remaining > 0 ? t.leftovers(sale().remaining) : undefined),
      send: () => unwrap(api.POST('/admin/sales/{id}/stop', at(sale().id))),
    }),
  };
}

/** `sale` gives its latest state, so that an open form keeps up with the buyers. */
export function saleActions(sale: () => Sale): FormAction[] {
  if (!can('operate') || !isOpen(sale())) return [];
  return [resize(sale), stop(sale)].map((action) => ({ ...action, subject: sale().name }));
}
