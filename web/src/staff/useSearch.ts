import { ref, watch } from 'vue';
import { useQueryParam } from '../admin/useQueryParam';
import { useSettled } from '../admin/useSettled';

/** What is being `typed` in a search box, and the `search` that follows it and is kept in the address. */
export function useSearch() {
  const search = useQueryParam('q');
  const typed = ref(search.value);
  // Phone numbers are shown, and so copied, with spaces in them.
  const settled = useSettled(() =>
    /^[\d\s+]+$/.test(typed.value) ? typed.value.replace(/\s/g, '') : typed.value.trim(),
  );
  watch(settled, (next) => (search.value = next));
  watch(search, (next) => next || (typed.value = ''));
  return { typed, search };
}
