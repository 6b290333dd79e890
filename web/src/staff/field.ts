// The inputs of an action's form, in terms that a desk and a phone can each draw in their own way.
import { computed, ref, type Ref } from 'vue';
import type { FieldProps } from '../admin/form/form';
import { defineMessages } from '../shared/i18n';
import { toMajor, toMinor } from '../shared/money';
import { addDays, formatTime, localDate, toRfc3339, zonedInstant, type Instant } from '../shared/time';

export type Option = { value: string; label: string };

type Input =
  /** An `isbn` is text that a phone can also scan. */
  | { kind: 'text' | 'isbn' | 'phone' | 'date' | 'time'; model: Ref<string> }
  | { kind: 'money'; model: Ref<number | undefined> }
  /** With a `scale`, the model counts that many for each unit shown, such as grams for kilograms. */
  | { kind: 'number'; model: Ref<number | undefined>; unit: string; scale?: number }
  /** A `choice` shows all of its few options in a row, and a `list` each on a line; a `select` opens a menu. */
  | { kind: 'choice' | 'list' | 'select'; model: Ref<string>; options: Option[] }
  | { kind: 'several'; model: Ref<string[]>; options: Option[] };

/** Two fields that are `half` share a line. */
export type Field = Input & FieldProps & { half?: boolean };

const t = defineMessages(
  { date: '日期', from: '开始时间', to: '结束时间', nextDay: '到次日' },
  { date: 'Date', from: 'From', to: 'To', nextDay: 'The next day' },
);

export function isEmpty({ model }: Field): boolean {
  return model.value === undefined || String(model.value).trim() === '';
}

/** A date and a time on the shop's own clock. */
export function useMoment(initial: Instant, zone: string) {
  const date = ref(localDate(initial, zone));
  const time = ref(formatTime(initial, zone));
  return {
    date,
    value: () => toRfc3339(zonedInstant(date.value, time.value, zone)),
    fields: (field: string, labels: { date: string; time: string }): Field[] => [
      { kind: 'date', label: labels.date, model: date, required: true, half: true },
      { kind: 'time', label: labels.time, model: time, field, required: true, half: true },
    ],
  };
}

/** When a visit starts and ends. An end at or before the start is on the next day. */
export function useSpan(start: Instant, end: Instant, zone: () => string) {
  const date = ref(localDate(start, zone()));
  const from = ref(formatTime(start, zone()));
  const to = ref(formatTime(end, zone()));
  const overnight = () => to.value <= from.value;
  const instant = (day: string, time: string) => toRfc3339(zonedInstant(day, time, zone()));
  return {
    to,
    /** Undefined while an input is empty. */
    times: computed(() => {
      if (!date.value || !from.value || !to.value) return undefined;
      const lastDay = addDays(date.value, overnight() ? 1 : 0);
      return { start: instant(date.value, from.value), end: instant(lastDay, to.value) };
    }),
    fields: (): Field[] => [
      { kind: 'date', label: t.date, model: date, required: true },
      { kind: 'time', label: t.from, model: from, field: 'start', required: true, half: true },
      {
        kind: 'time',
        label: t.to,
        model: to,
        field: 'end',
        hint: overnight() ? t.nextDay : undefined,
        required: true,
        half: true,
      },
    ],
  };
}

export function amountField(label: string, model: Ref<number | undefined>, hint?: string): Field {
  return { kind: 'money', label, model, field: 'amount', hint, required: true };
}

/** A field's value as an input holds it. A `figure` of money is in yuan. */
export function useInput(field: () => Field) {
  const model = (): Ref<Field['model']['value']> => field().model;
  const isMoney = () => field().kind === 'money';
  const scale = (input = field()) => (input.kind === 'number' && input.scale) || 1;
  return {
    text: computed({ get: () => String(model().value), set: (next) => (model().value = next) }),
    list: computed({ get: () => [model().value ?? []].flat().map(String), set: (next) => (model().value = next) }),
    figure: computed({
      get: () => {
        const { value } = model();
        if (typeof value !== 'number') return null;
        return isMoney() ? toMajor(value) : value / scale();
      },
      set: (next) =>
        (model().value = next === null ? undefined : isMoney() ? toMinor(next) : Math.round(next * scale())),
    }),
  };
}
