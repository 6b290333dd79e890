import { computed, ref } from 'vue';
import { defineMessages } from '../../shared/i18n';
import { useLoad } from '../../shared/useLoad';
import { locateIfAllowed, position } from '../nearby/position';
import { loadCabinets } from './loadCabinets';

export const searchWords = defineMessages(
  { label: '书柜名称或地址', noMatch: '没有找到这样的书柜。' },
  { label: 'Cabinet name or address', noMatch: 'No cabinet matches that.' },
);

/** The cabinets whose name, shop or address holds what was typed, the nearest first. */
export function useCabinetSearch() {
  void locateIfAllowed();
  const { data: all, error, reload } = useLoad(loadCabinets, [position]);
  const typed = ref('');
  const found = computed(() => {
    const wanted = typed.value.trim().toLowerCase();
    return all.value?.filter(({ name, shop }) => [name, shop.name, shop.address].join().toLowerCase().includes(wanted));
  });
  return { all, found, typed, error, reload };
}
