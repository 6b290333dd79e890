// The pickups that wait for staff: disputed weighings, and payouts in review.
import { formatPhone, t as orders } from '../../admin/orders/orderWording';
import { formatMoney } from '../../shared/money';
import { formatMoment } from '../../shared/time';
import { dotted, present } from '../action';
import { useItems, type Item, type Items } from '../item';
import type { StaffPickup } from '../records';
import { t as requests } from '../requests/requestWording';
import { collectorName } from './collectors';
import { pickupActions } from './pickupActions';
import { describeSlip, isInReview, readPickups } from './pickups';
import { t } from './pickupWording';

/** What heads the pickup's own page, which has the rest. */
export function decisionOn(pickup: StaffPickup): Item {
  const payout = formatMoney(pickup.payout ?? 0);
  const subject = dotted(pickup.address, formatPhone(pickup.member.phone));
  return {
    id: pickup.id,
    icon: 'scale',
    tone: 'warning',
    title: isInReview(pickup) ? t.reviewTitle(payout) : t.disputeTitle(payout),
    remarks: present([pickup.dispute && { by: requests.guest, text: pickup.dispute }]),
    advice: isInReview(pickup) ? t.reviewAdvice : t.disputeAdvice,
    actions: pickupActions(pickup).map((action) => ({ ...action, subject })),
  };
}

function listedDecision(pickup: StaffPickup): Item {
  const { id, items, collector, weighed_at, shop } = pickup;
  return {
    ...decisionOn(pickup),
    place: dotted(pickup.address, formatPhone(pickup.member.phone)),
    links: [{ to: `/orders/${id}`, label: orders.title(pickup.number) }],
    advice: describeSlip(items),
    photos: present(items.map(({ photo }) => photo)),
    history: dotted(
      collector && collectorName(collector),
      weighed_at && t.weighedAt(formatMoment(weighed_at, shop.timezone)),
    ),
  };
}

export function usePickupsToDecide(): Items {
  return useItems({
    news: 'alert',
    filters: [],
    page: (cursor) => readPickups({ cursor, stage: 'to_decide' }),
    describe: listedDecision,
    empty: () => ({ icon: 'check', title: t.noneToDecide, hint: t.noneToDecideHint }),
  });
}
