// What staff can find out about a loan.
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { formatMoney } from '../../shared/money';
import type { FormAction } from '../action';
import type { StaffLoan } from '../records';
import { t } from './loanWording';

/** Whether a cell is being kept for the book. */
export const isComingBack = ({ loan_state }: StaffLoan) => ['returning', 'return_abnormal'].includes(loan_state);

function wordingOf(loan: StaffLoan, finding: Schemas['LoanFinding']) {
  const wording = t.findings[finding];
  if (finding === 'found' && isComingBack(loan)) return { ...t.foundInCell, main: true };
  if (finding !== 'lost' && finding !== 'damaged') return wording;
  return { ...wording, effect: t.compensation(formatMoney(loan.compensation)) + wording.effect };
}

export function findingActions(loan: StaffLoan, findings = loan.findings): FormAction[] {
  return findings.map((finding) => ({
    ...wordingOf(loan, finding),
    done: t.recorded,
    form: () => ({
      send: (reason) => unwrap(api.POST('/admin/orders/{id}/findings', { ...at(loan.id), body: { finding, reason } })),
    }),
  }));
}
