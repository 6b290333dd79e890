// Where a space stands at this minute, in a word and a line.
import { claimTimes, cleaningStart, type Claim, type TimelineSpace } from '../../admin/home/timeline';
import { t as timeline } from '../../admin/home/timelineWording';
import { formatPhone, orderStatus } from '../../admin/orders/orderWording';
import type { Status } from '../../admin/ui/tone';
import { thisMinute } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { toMillis } from '../../shared/time';
import { dotted } from '../../staff/action';
import { isRunning } from '../../staff/orders/orderSummary';

const t = defineMessages(
  { free: '空闲', next: (times: string) => `下一段 ${times}`, nothingAhead: '今天没有更多预订' },
  { free: 'Free', next: (times) => `Next: ${times}`, nothingAhead: 'Nothing more today' },
);

export function claimStatus({ booking }: Claim): Status {
  return booking ? orderStatus(booking.state) : { label: timeline.blocked, tone: 'quiet' };
}

/** Who has the time, or why it is blocked. */
export function claimHolder({ booking, block }: Claim): string | undefined {
  return booking ? formatPhone(booking.phone) : block?.reason;
}

function isCurrent(claim: Claim): boolean {
  if (claim.booking) return isRunning(claim.booking.state);
  return toMillis(claim.start) <= thisMinute.value && thisMinute.value < toMillis(claim.end);
}

function isAhead(claim: Claim): boolean {
  const stands = !claim.booking || ['pending_review', 'pending_payment', 'paid'].includes(claim.booking.state);
  return stands && cleaningStart(claim) > thisMinute.value;
}

export function spaceNow({ claims, dirty }: TimelineSpace, zone: string): { status: Status; line: string } {
  const current = claims.find(isCurrent);
  if (current) return { status: claimStatus(current), line: dotted(claimTimes(current, zone), claimHolder(current)) };
  const next = claims.find(isAhead);
  return {
    status: dirty ? { label: timeline.dirty, tone: 'warning' } : { label: t.free, tone: 'quiet' },
    line: next ? t.next(claimTimes(next, zone)) : t.nothingAhead,
  };
}
