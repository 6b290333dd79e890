import { computed } from 'vue';
import { catalog } from '../../admin/catalog';
import { idInService } from '../../admin/lists';
import { stored } from '../../shared/storage';

const remembered = stored('wuren.work-shop');

/** The shop that this phone's owner is working in. */
export const shopId = computed({
  get: () => idInService(catalog.shops, remembered.value ?? undefined),
  set: (next) => (remembered.value = next),
});
