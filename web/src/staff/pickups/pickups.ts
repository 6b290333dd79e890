// Where a pickup stands, in words.
import type { Status } from '../../admin/ui/tone';
import { words } from '../../admin/words';
import { api, unwrap, type Schemas } from '../../shared/api';
import { isPickup } from '../../shared/orders';
import { formatWeight } from '../../shared/pickupWording';
import { formatDateTime, formatSpan } from '../../shared/time';
import { joinNames } from '../../shared/vocabulary';
import { dotted, present } from '../action';
import type { Fact } from '../fact';
import type { StaffPickup } from '../records';
import { t } from './pickupWording';

type Filter = { shop_id?: string; collector_id?: string; stage?: 'under_way' | 'to_decide'; cursor?: string };

export async function readPickups(query: Filter) {
  const page = await unwrap(api.GET('/admin/pickups', { params: { query } }));
  return { ...page, items: page.items.filter(isPickup) };
}

export const isWaiting = ({ state }: StaffPickup): boolean => state === 'created' || state === 'dispatched';
export const isUnderWay = (pickup: StaffPickup): boolean => isWaiting(pickup) || pickup.state === 'accepted';
export const isInReview = ({ payout_state }: StaffPickup): boolean => payout_state === 'in_review';
export const isToDecide = (pickup: StaffPickup): boolean => pickup.state === 'disputed' || isInReview(pickup);

/** Undefined for a pickup that is wanted at once. */
export function describeWindowOf({ window_start, window_end, shop }: StaffPickup): string | undefined {
  return window_start && window_end ? formatSpan(window_start, window_end, shop.timezone) : undefined;
}

/** "Cardboard 12.5 kg, Cans 2 kg" */
export function describeSlip(items: Schemas['WeighedItem'][]): string {
  return joinNames(items.map(({ name, grams }) => `${name} ${formatWeight(grams)}`));
}

/** What has become of the money on the slip. */
export function payoutStatus({ state, payout_state }: StaffPickup): Status {
  const tones = { in_review: 'warning', paid: 'good', refused: 'quiet' } as const;
  if (payout_state) return { label: t.payoutStates[payout_state], tone: tones[payout_state] };
  if (state === 'weighed') return { label: t.awaitsHousehold, tone: 'coming' };
  return state === 'disputed' ? { label: t.disputed, tone: 'warning' } : { label: t.notPaid, tone: 'quiet' };
}

export function pickupFacts(pickup: StaffPickup): Fact[] {
  const { address, note, cancelled_by, dispute, answer, stars, shop } = pickup;
  return present<Fact>([
    address && [t.address, address],
    note && [t.note, note],
    pickup.bulky && [t.size, t.bulky],
    [t.wanted, describeWindowOf(pickup) ?? t.atOnce],
    [t.ordered, formatDateTime(pickup.created_at, shop.timezone)],
    [words.shop, shop.name],
    cancelled_by && [t.cancelled, t.cancelledBy[cancelled_by]],
    // While it is open, the dispute heads the page.
    dispute && pickup.state !== 'disputed' && [t.dispute, dispute],
    answer && [t.answer, answer],
    stars && [t.rating, dotted(t.stars(stars), pickup.comment)],
  ]);
}
