import { api, token, unwrap } from '../../shared/api';
import { onNotice } from '../../shared/push';
import { useLoad } from '../../shared/useLoad';

/** Whoever is signed in, with their balance and credit kept current. */
export const {
  data: member,
  error: memberError,
  reload: reloadMember,
} = useLoad(async () => (token.value ? unwrap(api.GET('/me')) : undefined), [token]);

onNotice(({ type }) => (type === 'wallet' || type === 'credit') && void reloadMember());
