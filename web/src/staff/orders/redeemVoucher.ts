import { ref } from 'vue';
import { catalog } from '../../admin/catalog';
import { choices, inService } from '../../admin/lists';
import { optionsOf } from '../../admin/words';
import { api, at, unwrap } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { present, type FormAction } from '../action';
import type { Field } from '../field';
import type { StaffBooking } from '../records';

const t = defineMessages(
  {
    label: '核销团购券',
    effect: '从账单里减去这张券的套餐。没有别的费用的话，订单随即付清。',
    done: '团购券已核销',
    waiting: '平台还没有答复。确认后订单会自动更新。',
    code: '券码',
    how: '核销方式',
    ways: { check: '由系统验券', vouch: '我已在平台核销' },
    hints: {
      check: '查找导入的券码，或向已接入的平台验券。',
      vouch: '请先在美团或抖音的商家端核销成功。系统不会再验证这张券。',
    },
    deal: '团购',
  },
  {
    label: 'Redeem a voucher',
    effect: 'Its package comes off the bill. If nothing else is due, the order is paid.',
    done: 'The voucher is redeemed',
    waiting: 'The platform has not answered yet. The order updates by itself when it does.',
    code: 'Voucher code',
    how: 'How',
    ways: { check: 'Check it now', vouch: 'Already redeemed' },
    hints: {
      check: 'Wuren looks among the imported codes, or asks the platform.',
      vouch: 'Redeem it in the platform’s own app first. Wuren takes your word for it.',
    },
    deal: 'Deal',
  },
);

/** The deals whose vouchers could pay for this booking, or for the extension that it waits to pay. */
export function dealsFor(order: StaffBooking) {
  const deals = inService(catalog.voucherDeals).filter(
    ({ limits }) => limits.shop_ids?.includes(order.shop_id) ?? true,
  );
  if (order.state === 'pending_payment') return deals.filter((deal) => deal.package === order.package);
  return order.pending_change ? deals : [];
}

export function redeemVoucher(order: StaffBooking): FormAction {
  return {
    label: t.label,
    effect: t.effect,
    form() {
      const options = choices(dealsFor(order));
      const code = ref('');
      const way = ref<keyof typeof t.ways>('check');
      const dealId = ref(options[0]?.value ?? '');
      let answered = true;
      return {
        fields: () =>
          present<Field>([
            { kind: 'text', label: t.code, model: code, field: 'code', required: true },
            { kind: 'choice', label: t.how, model: way, options: optionsOf(t.ways), hint: t.hints[way.value] },
            way.value === 'vouch' && { kind: 'select', label: t.deal, model: dealId, field: 'deal_id', options },
          ]),
        async send() {
          const body = { code: code.value.trim(), deal_id: way.value === 'vouch' ? dealId.value : undefined };
          const { voucher } = await unwrap(api.POST('/admin/orders/{id}/vouchers', { ...at(order.id), body }));
          answered = voucher.state !== 'consuming';
        },
        done: () => (answered ? t.done : t.waiting),
      };
    },
  };
}
