import { now } from '../../shared/clock';
import { defineMessages } from '../../shared/i18n';
import { formatMoment, toMillis } from '../../shared/time';

interface Expiring {
  expires_at?: string | null;
}

const t = defineMessages(
  { expires: (time: string) => `${time} 到期`, expired: '已过期' },
  { expires: (time) => `Expires at ${time}`, expired: 'Expired' },
);

export function isExpired({ expires_at }: Expiring): boolean {
  return expires_at != null && toMillis(expires_at) <= now.value;
}

export function describeExpiry(held: Expiring, zone: string): string | undefined {
  if (!held.expires_at) return undefined;
  return isExpired(held) ? t.expired : t.expires(formatMoment(held.expires_at, zone));
}
