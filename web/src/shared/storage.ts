import { computed, ref, watch, type Ref } from 'vue';

/** A string kept in this browser. Where storage is blocked, it lasts until the page is closed. */
export function stored(key: string): Ref<string | null> {
  const value = ref<string | null>(null);
  try {
    value.value = localStorage.getItem(key);
  } catch {
    return value;
  }
  watch(value, (next) => (next === null ? localStorage.removeItem(key) : localStorage.setItem(key, next)), {
    flush: 'sync',
  });
  // Other tabs and frames follow along.
  addEventListener('storage', (event) => {
    if (event.key === key) value.value = event.newValue;
  });
  return value;
}

/** A list kept in this browser. Assign a new list to change it. Text that is no list reads as an empty one. */
export function storedList<T>(key: string): Ref<T[]> {
  const text = stored(key);
  return computed({
    get() {
      try {
        const list: unknown = JSON.parse(text.value ?? '[]');
        return Array.isArray(list) ? (list as T[]) : [];
      } catch {
        return [];
      }
    },
    set: (list) => (text.value = list.length > 0 ? JSON.stringify(list) : null),
  });
}
