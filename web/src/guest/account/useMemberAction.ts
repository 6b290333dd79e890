import { ref } from 'vue';
import { problemOf, type Schemas } from '../../shared/api';
import { useAction } from '../../shared/useAction';
import { requireSignIn } from './signIn';

/** An action that gets past a missing sign-in. An old debt stops it with `debtOrderId`, to be run again once paid. */
export function useMemberAction(act: () => Promise<unknown>, refused?: (problem?: Schemas['Problem']) => unknown) {
  const debtOrderId = ref<string>();

  async function attempt(): Promise<void> {
    debtOrderId.value = undefined;
    if (!(await requireSignIn())) return;
    try {
      await act();
    } catch (refusal) {
      const problem = problemOf(refusal);
      // The sign-in had lapsed, and the token is gone now, so the next round asks for a new one.
      if (problem?.status === 401) return attempt();
      if (problem?.code === 'unpaid_debt' && problem.order_id) {
        debtOrderId.value = problem.order_id;
        return;
      }
      refused?.(problem);
      throw refusal;
    }
  }

  return { ...useAction(attempt), debtOrderId };
}
