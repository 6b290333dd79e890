import { onMounted, type Ref } from 'vue';

/** Scrolls a strip sideways, so that it starts with its choice in sight. */
export function useChoiceInView(strip: Readonly<Ref<HTMLElement | null>>): void {
  onMounted(() => {
    const chosen = strip.value?.querySelector('[aria-pressed=true]');
    if (!strip.value || !chosen) return;
    const middle = (box: DOMRect) => box.left + box.width / 2;
    strip.value.scrollLeft += middle(chosen.getBoundingClientRect()) - middle(strip.value.getBoundingClientRect());
  });
}
