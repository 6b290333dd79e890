import { computed, ref } from 'vue';

/** The start of a list that is too long to draw whole, which grows by `step` at a time. */
export function useFirstFew<T>(all: () => T[], step: number) {
  const count = ref(step);
  return {
    shown: computed(() => all().slice(0, count.value)),
    hasMore: computed(() => all().length > count.value),
    showMore: () => (count.value += step),
  };
}
