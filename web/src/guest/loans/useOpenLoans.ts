import { onScopeDispose } from 'vue';
import { allPages, api, token, unwrap } from '../../shared/api';
import { isLoan, type Loan } from '../../shared/orders';
import { onNotice, pushConnected } from '../../shared/push';
import { useLoad } from '../../shared/useLoad';
import { usePolling } from '../../shared/usePolling';

/** A debt stops new loans, so one that is owed on is among the last few to end. */
const LATEST_ENDED = 10;

async function loadOpenLoans(): Promise<Loan[]> {
  const [open, ended] = await Promise.all([
    allPages((query) => api.GET('/loans', { params: { query: { ...query, open: true } } })),
    unwrap(api.GET('/loans', { params: { query: { open: false, limit: LATEST_ENDED } } })),
  ]);
  const owing = ended.items.filter(({ id, due }) => due > 0 && !open.some((loan) => loan.id === id));
  return [...owing, ...open].filter(isLoan);
}

/** The loans that the member has something to do about, kept current. */
export function useOpenLoans() {
  const loans = useLoad(async () => (token.value ? loadOpenLoans() : []), [token]);
  onScopeDispose(onNotice(({ type }) => ['hello', 'order', 'loan'].includes(type) && void loans.reload()));
  usePolling(loans.reload, () => (pushConnected.value ? 60_000 : 10_000));
  return loans;
}
