import type { Period } from '../../admin/period';
import { api, unwrap } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';
import { useCurrent } from '../useCurrent';

/** What each cleaner earned, in one shop or in all of them for "". */
export function usePay(period: () => Period, shopId: () => string = () => '') {
  const pay = useLoad(async () => {
    const query = { ...period(), shop_id: shopId() || undefined };
    return (await unwrap(api.GET('/admin/cleaning-pay', { params: { query } }))).items;
  }, [period, shopId]);
  return useCurrent('cleaning', pay);
}
