import { computed, reactive, ref, type Ref } from 'vue';
import { api, token, unwrap, type Schemas } from '../../shared/api';
import { defineMessages, language } from '../../shared/i18n';
import { formatPrice } from '../../shared/money';
import { formatDuration } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { withVoucher, type CheckedVoucher } from '../vouchers/checkedVoucher';

export type Price = ReturnType<typeof usePrice>;

export const NO_DISCOUNT = 'none';

const t = defineMessages(
  {
    withDeposit: (deposit: string) => `含押金 ${deposit}`,
    coupon: (saving: string) => `优惠券已减 ${saving}`,
    voucher: '团购券已抵套餐',
    card: (length: string) => `时长卡抵 ${length}`,
  },
  {
    withDeposit: (deposit) => `incl. ${deposit} deposit`,
    coupon: (saving) => `${saving} off with your coupon`,
    voucher: 'Your voucher pays for the package',
    card: (length) => `${length} from your hour card`,
  },
);

export const discountId = (option: Schemas['DiscountOption']) => option.coupon_id ?? option.card_id ?? NO_DISCOUNT;

function describeDiscount({ card_id, minutes, saving }: Schemas['DiscountOption']): string {
  return card_id ? t.card(formatDuration(minutes ?? 0)) : t.coupon(formatPrice(saving));
}

/** What `request` costs with a voucher, or else with the member's best coupon or card or the one that they picked. */
export function usePrice(
  request: () => Schemas['BookingRequest'] | undefined,
  voucher: Ref<CheckedVoucher | undefined> = ref(),
) {
  const picked = ref<string>();

  const { data, error, loading, reload } = useLoad(async () => {
    const body = request();
    if (!body) return undefined;
    const checked = voucher.value;
    const options = token.value && !checked ? (await unwrap(api.POST('/discount-options', { body }))).items : [];
    const applied =
      picked.value === NO_DISCOUNT
        ? undefined
        : (options.find((option) => discountId(option) === picked.value) ?? options[0]);
    const discount = { coupon_id: applied?.coupon_id, card_id: applied?.card_id };
    const quote = await unwrap(api.POST('/quotes', { body: { ...body, ...discount } }));
    return {
      quote: checked ? withVoucher(quote, checked) : quote,
      options,
      applied,
      discount,
      signedIn: token.value !== null,
    };
  }, [() => JSON.stringify(request()), picked, voucher, token, language]);

  const current = computed(() => (error.value ? undefined : data.value));
  const toPay = computed(() => {
    if (!current.value) return undefined;
    const { quote, applied } = current.value;
    const note = quote.deposit ? t.withDeposit(formatPrice(quote.deposit)) : '';
    return {
      amount: quote.total + quote.deposit,
      note,
      discount: voucher.value ? t.voucher : applied && describeDiscount(applied),
    };
  });

  /** The coupon or card to order with. A guest who signs in only to order gets their best one too. */
  async function discount() {
    if (!data.value?.signedIn) await reload();
    return data.value?.discount;
  }

  return reactive({ current, toPay, error, loading, reload, discount, pick: (id?: string) => (picked.value = id) });
}
