// What refund requests, withdrawals and disputes have in common.
import type { Tone } from '../../admin/ui/tone';
import type { Schemas } from '../../shared/api';

type State = Schemas['ReviewState'];

export const REVIEW_TONES: Record<State, Tone> = { pending: 'warning', approved: 'good', rejected: 'quiet' };

/** The state that a list's view names. */
export function reviewState(view: string): State {
  return view === 'approved' || view === 'rejected' ? view : 'pending';
}
