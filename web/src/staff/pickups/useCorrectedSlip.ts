// A weighing slip as staff find it to have been, at the prices of its order.
import { computed, ref, shallowReactive, watch, type Ref } from 'vue';
import { api, at, messageOf, unwrap, type Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { formatPerKilogram, formatWeight } from '../../shared/pickupWording';
import { useLoad } from '../../shared/useLoad';
import type { Field } from '../field';
import type { StaffPickup } from '../records';

const GRAMS_PER_KG = 1000;
/** The server's limit for one line, which it would state in grams. */
const MOST_GRAMS = 10_000_000;

const t = defineMessages(
  {
    unit: '公斤',
    add: '添加品类',
    choose: '请选择',
    addHint: '不该算的一项，把重量清空即可。',
    empty: '至少要有一项重量。',
    atMost: (weight: string) => `最多 ${weight}`,
  },
  {
    unit: 'kg',
    add: 'Add a material',
    choose: 'Choose one',
    addHint: 'To drop a line, clear its weight.',
    empty: 'At least one line needs a weight.',
    atMost: (weight) => `At most ${weight}`,
  },
);

type Line = Pick<Schemas['WeighedItem'], 'material_id' | 'name' | 'price_per_kg' | 'photo'> & {
  grams: Ref<number | undefined>;
};

export function useCorrectedSlip(pickup: StaffPickup) {
  const lines = shallowReactive(pickup.items.map((item): Line => ({ ...item, grams: ref(item.grams) })));
  const prices = useLoad(async () => (await unwrap(api.GET('/admin/orders/{id}/prices', at(pickup.id)))).items);
  const added = ref('');
  watch(added, (id) => {
    const price = prices.data.value?.find((one) => one.id === id);
    if (price) lines.push({ ...price, material_id: id, grams: ref() });
    added.value = '';
  });
  const gramsOf = (line: Line) => line.grams.value ?? 0;
  const weighed = computed(() => lines.filter((line) => gramsOf(line) > 0));

  // A slip can have the same material twice, so its lines are numbered.
  const weightField = (line: Line, index: number): Field => ({
    kind: 'number',
    label: `${index + 1}. ${line.name}`,
    model: line.grams,
    unit: t.unit,
    scale: GRAMS_PER_KG,
    hint: formatPerKilogram(line.price_per_kg),
    complaint: gramsOf(line) > MOST_GRAMS ? t.atMost(formatWeight(MOST_GRAMS)) : undefined,
    half: true,
  });

  return {
    fields: (): Field[] => [
      ...lines.map(weightField),
      {
        kind: 'select',
        label: t.add,
        model: added,
        options: [
          { value: '', label: t.choose },
          ...(prices.data.value ?? []).map(({ id, name }) => ({ value: id, label: name })),
        ],
        hint: prices.error.value ? messageOf(prices.error.value) : t.addHint,
        complaint: weighed.value.length === 0 ? t.empty : undefined,
      },
    ],
    /** Each line is rounded half up, as the server does. */
    payout: () =>
      weighed.value.reduce((sum, line) => sum + Math.round((gramsOf(line) * line.price_per_kg) / GRAMS_PER_KG), 0),
    items: (): Schemas['WeighedItemInput'][] =>
      weighed.value.map((line) => ({ material_id: line.material_id, grams: gramsOf(line), photo: line.photo })),
  };
}
