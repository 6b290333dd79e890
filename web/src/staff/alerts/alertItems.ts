import { explainAlert, t } from '../../admin/alerts/alertWording';
import { zoneOf } from '../../admin/catalog';
import { can, canEverywhere } from '../../admin/session';
import { words } from '../../admin/words';
import { api, at, unwrap, type Schemas } from '../../shared/api';
import { formatDateTime, formatMoment } from '../../shared/time';
import { dotted, present, type Action } from '../action';
import { useItems, type Item, type Items } from '../item';
import { cabinetLink, deskLink, lendingRemarks } from '../lending/lendingAlerts';
import { mayDecideTransfers } from '../requests/requestItems';
import { stockLink } from '../sales/stocks';

type Alert = Schemas['Alert'];

/** The note of these is the guest's own words. Any other note is for a technician. */
const FROM_GUESTS = [
  'service_called',
  'room_dirty',
  'room_broken',
  'room_occupied',
  'refund_requested',
  'pickup_disputed',
];

const OF_TRANSFERS = ['transfer_requested', 'transfer_unsent'];
const OF_APPROVALS = ['night_review', 'identity_submitted', 'entry_requested'];
const OF_BACKUPS = ['backup_failed', 'key_unsaved', 'check_failed'];
const OF_BILLS = ['bill_differs', 'bill_unavailable'];

/** These end with the decision that they ask for. Dismissing one would only hide a guest who is waiting. */
const ENDED_BY_DECIDING = [
  'refund_requested',
  'withdrawal_requested',
  'refund_by_hand',
  'loan_disputed',
  'pickup_disputed',
  'payout_to_review',
  ...OF_TRANSFERS,
  ...OF_APPROVALS,
];

function describeHistory(alert: Alert): string {
  const { shop_id, raised_at, count, last_raised_at, last_heartbeat_at, acknowledged_at, resolved_at } = alert;
  const when = (instant: string) => formatMoment(instant, zoneOf(shop_id));
  return dotted(
    formatDateTime(raised_at, zoneOf(shop_id)),
    count > 1 && t.repeats(count, when(last_raised_at)),
    last_heartbeat_at && t.heartbeat(when(last_heartbeat_at)),
    acknowledged_at && t.acknowledgedAt(when(acknowledged_at)),
    resolved_at && t.resolvedAt(when(resolved_at)),
  );
}

function alertActions({ id, kind, job_id, acknowledged_at }: Alert): Action[] {
  return present<Action>([
    can('administer') &&
      job_id && {
        label: t.retryJob,
        done: t.jobRetried,
        main: true,
        run: () => unwrap(api.POST('/admin/jobs/{id}/retry', at(job_id))),
      },
    can('operate') &&
      !acknowledged_at && {
        label: t.acknowledge,
        done: t.acknowledgeDone,
        run: () => unwrap(api.POST('/admin/alerts/{id}/acknowledge', at(id))),
      },
    can('operate') &&
      !ENDED_BY_DECIDING.includes(kind) && {
        label: t.resolve,
        run: () => unwrap(api.POST('/admin/alerts/{id}/resolve', at(id))),
      },
  ]);
}

/** Where the cause is dealt with, among the pages that only the console has. */
function consoleLink({ kind }: Alert) {
  if (kind === 'service_failed') return can('administer') && { to: '/services', label: t.seeServices };
  if (OF_BACKUPS.includes(kind)) return can('administer') && { to: '/backups', label: t.seeBackups };
  return OF_BILLS.includes(kind) && canEverywhere('account') && { to: '/finance', label: t.seeBills };
}

function alertItem(alert: Alert, inConsole: boolean): Item {
  const linksDevice = inConsole && can('operate');
  const { title, advice } = explainAlert(alert);
  const fromGuest = FROM_GUESTS.includes(alert.kind);
  const { note, resolved, device_id, device_name } = alert;
  const cabinet = cabinetLink(alert);
  const remarks = fromGuest && note ? [{ by: words.guest, text: note }] : lendingRemarks(alert);
  return {
    id: alert.id,
    icon: resolved ? 'check' : 'alert',
    tone: resolved ? 'quiet' : 'bad',
    title,
    status: alert.acknowledged_at && !resolved ? { label: t.acknowledged, tone: 'coming' } : undefined,
    place: dotted(alert.shop_name, !cabinet && alert.place, !cabinet && !linksDevice && device_name),
    links: present([
      !resolved && deskLink(alert),
      !resolved && OF_APPROVALS.includes(alert.kind) && can('operate') && { to: '/approvals', label: t.seeApprovals },
      !resolved && inConsole && consoleLink(alert),
      cabinet,
      stockLink(alert),
      !resolved &&
        OF_TRANSFERS.includes(alert.kind) &&
        mayDecideTransfers() && { to: '/requests', label: t.seeTransfer },
      alert.order_id && { to: `/orders/${alert.order_id}`, label: t.order(alert.order_number ?? '') },
      linksDevice && device_id && { to: `/devices/${device_id}`, label: device_name ?? '' },
    ]),
    remarks,
    advice: resolved ? undefined : advice,
    history: describeHistory(alert),
    details: remarks ? undefined : (note ?? undefined),
    actions: resolved ? [] : alertActions(alert),
  };
}

/** Only the console has pages for devices, services and bills. */
export function useAlerts(resolved: () => boolean, { inConsole = false } = {}): Items {
  return useItems({
    news: 'alert',
    filters: [resolved],
    page: (cursor) => unwrap(api.GET('/admin/alerts', { params: { query: { cursor, resolved: resolved() } } })),
    describe: (alert) => alertItem(alert, inConsole),
    empty: () =>
      resolved()
        ? { icon: 'alert', title: t.noneResolved }
        : { icon: 'check', title: t.noneOpen, hint: t.noneOpenHint },
  });
}
