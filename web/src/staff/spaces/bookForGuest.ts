import { computed, ref, watch } from 'vue';
import { catalog, zoneOf } from '../../admin/catalog';
import { byId, inService, nameOf, ofShop } from '../../admin/lists';
import { useSettled } from '../../admin/useSettled';
import { optionsOf, words } from '../../admin/words';
import { packageMinutes } from '../../guest/booking/packages';
import { api, messageOf, unwrap, type Schemas } from '../../shared/api';
import { thisMinute } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatMoney } from '../../shared/money';
import { formatTime, HOUR, MINUTE, toMillis } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { dotted, present, type Form, type FormAction } from '../action';
import { useSpan, type Field, type Option } from '../field';

const USUAL_LENGTH = 2 * HOUR;

const t = defineMessages(
  {
    book: {
      label: '代客预订',
      effect: '顾客用这个手机号登录，就能看到订单并自己开门。',
      done: '已预订',
      reasons: ['电话预订', '微信预订', '顾客到店'],
    },
    phone: '顾客手机号',
    persons: '人数',
    package: '套餐',
    extras: '自选服务',
    payment: '付款',
    payments: { guest: '顾客自己付', offline: '已线下收款', free: '免费' },
    paymentHints: {
      guest: '顾客需在 30 分钟内在手机上付款，否则时段会释放。',
      offline: '钱已由你收下，不收押金；退款时也由你退还。',
      free: '不向顾客收钱。',
    },
    price: (amount: string) => `合计 ${amount}`,
    deposit: (amount: string) => `押金 ${amount}`,
  },
  {
    book: {
      label: 'Book for a guest',
      effect: 'The guest signs in with this phone number to see the booking and open the door.',
      done: 'Booked',
      reasons: ['Booked by phone', 'Booked by message', 'The guest came by'],
    },
    phone: 'Guest’s phone',
    persons: 'People',
    package: 'Package',
    extras: 'Extras',
    payment: 'Payment',
    payments: { guest: 'The guest pays', offline: 'Paid in person', free: 'Free' },
    paymentHints: {
      guest: 'They have 30 minutes to pay on their phone, or the time is released.',
      offline: 'You took the money, with no deposit, and you hand back any refund.',
      free: 'Nothing is charged.',
    },
    price: (amount) => `Total ${amount}`,
    deposit: (amount) => `Deposit ${amount}`,
  },
);

/** Where the form starts from. Without a shop, it offers the spaces of every shop. */
interface Opening {
  shopId?: string;
  spaceId?: string;
  start?: number;
}

function spaceOptions(shopId = ''): Option[] {
  const namesShop = !shopId && catalog.shops.length > 1;
  return inService(catalog.shops).flatMap((shop) =>
    ofShop(ofShop(inService(catalog.spaces), shopId), shop.id).map((space) => ({
      value: space.id,
      label: dotted(namesShop && nameOf(catalog.shops, shop.id), space.name),
    })),
  );
}

const toOption = ({ code, name }: { code: string; name?: string | null }): Option => ({
  value: code,
  label: name || code,
});

/** The price of `request` in words, or why it has none. Only a guest who pays in the app leaves a deposit. */
function usePrice(request: () => Schemas['BookingRequest'] | undefined) {
  const settled = useSettled(request);
  const { data, error } = useLoad(
    async () => settled.value && unwrap(api.POST('/quotes', { body: settled.value })),
    [settled],
  );
  return (payment: Schemas['StaffPayment']): string | undefined => {
    if (error.value) return messageOf(error.value);
    const quote = data.value;
    if (!quote || payment === 'free') return undefined;
    const deposit = payment === 'guest' && quote.deposit;
    return dotted(t.price(formatMoney(quote.total)), deposit && t.deposit(formatMoney(deposit)));
  };
}

function bookingForm({ shopId, spaceId: preferred, start = thisMinute.value }: Opening): Form {
  const options = spaceOptions(shopId);
  const spaceId = ref(preferred ?? options[0]?.value ?? '');
  const space = computed(() => byId(catalog.spaces, spaceId.value));
  const zone = () => zoneOf(space.value?.shop_id);
  const span = useSpan(start, start + USUAL_LENGTH, zone);
  const phone = ref('');
  const persons = ref<number | undefined>(1);
  const packageCode = ref('');
  const extras = ref<string[]>([]);
  const payment = ref<keyof typeof t.payments>('guest');

  const packages = () => space.value?.plan.packages ?? [];
  const optionalExtras = () => space.value?.plan.extras?.filter((extra) => extra.optional) ?? [];
  watch(spaceId, () => {
    packageCode.value = '';
    extras.value = [];
  });
  // A package suggests its own end.
  watch([packageCode, () => span.times.value?.start], ([code, from]) => {
    const offer = packages().find((offer) => offer.code === code);
    if (!offer || !from) return;
    const minutes = packageMinutes(offer, toMillis(from), zone());
    if (minutes) span.to.value = formatTime(toMillis(from) + minutes * MINUTE, zone());
  });

  const request = () =>
    span.times.value && {
      space_id: spaceId.value,
      ...span.times.value,
      persons: persons.value,
      package: packageCode.value || undefined,
      extras: extras.value,
    };
  const price = usePrice(request);

  return {
    fields: () =>
      present<Field>([
        { kind: 'phone', label: t.phone, model: phone, field: 'phone', required: true, half: true },
        { kind: 'number', label: t.persons, model: persons, field: 'persons', unit: words.people, half: true },
        { kind: 'select', label: words.space, model: spaceId, field: 'space_id', options, required: true },
        ...span.fields(),
        packages().length > 0 && {
          kind: 'select',
          label: t.package,
          model: packageCode,
          options: [{ value: '', label: words.none }, ...packages().map(toOption)],
        },
        optionalExtras().length > 0 && {
          kind: 'several',
          label: t.extras,
          model: extras,
          options: optionalExtras().map(toOption),
        },
        {
          kind: 'choice',
          label: t.payment,
          model: payment,
          options: optionsOf(t.payments),
          hint: t.paymentHints[payment.value],
        },
      ]),
    summary: () => price(payment.value),
    async send(reason) {
      const booking = request();
      if (!booking) return;
      const body = { ...booking, phone: phone.value.replace(/[\s()-]/g, ''), payment: payment.value, reason };
      await unwrap(api.POST('/admin/bookings', { body }));
    },
  };
}

export function bookForGuest(opening: Opening): FormAction {
  return { ...t.book, form: () => bookingForm(opening) };
}
