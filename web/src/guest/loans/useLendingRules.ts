import { api, unwrap } from '../../shared/api';
import { useLoad } from '../../shared/useLoad';

/** The rules for new loans. A loan carries its own terms. */
export const useLendingRules = () => useLoad(() => unwrap(api.GET('/lending-rules')));
