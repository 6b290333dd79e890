// A rate plan as the editor holds it: every list present, and every number that is not set left blank.
import { randomHex, type Schemas } from '../../shared/api';
import { fromWindowDraft, toWindowDraft, unlessEmpty, type WindowDraft } from '../form/window';

type Terms = Schemas['PlanTerms'];
type Blank = number | undefined;

export type BandDraft = WindowDraft & { hourly: Blank };
export type TierDraft = { after_minutes: Blank; percent: Blank };
export type PackageDraft = WindowDraft & { code: string; name: string; price: Blank; minutes: Blank };
export type ExtraDraft = { code: string; name: string; hourly: Blank; per_person: Blank; optional: boolean };
export type PlanDraft = ReturnType<typeof toPlanDraft>;

const newCode = () => randomHex(4);

export const newBand = (): BandDraft => ({ days: [], from: '18:00', to: '00:00', hourly: undefined });
export const newTier = (): TierDraft => ({ after_minutes: 240, percent: 80 });
export const newPackage = (): PackageDraft => toPackageDraft({ code: newCode(), minutes: 240 });
export const newExtra = (): ExtraDraft => toExtraDraft({ code: newCode(), optional: true });

function toPackageDraft(offer: Partial<Schemas['Package']> & { code: string }): PackageDraft {
  const { code, name, price, minutes } = offer;
  return { ...toWindowDraft(offer), code, name: name ?? '', price, minutes: minutes ?? undefined };
}

function toExtraDraft({ code, name, hourly, per_person, optional }: Schemas['Extra']): ExtraDraft {
  return {
    code,
    name: name ?? '',
    hourly: hourly || undefined,
    per_person: per_person || undefined,
    optional: !!optional,
  };
}

export function toPlanDraft(plan?: Terms) {
  return {
    name: plan?.name ?? '',
    hourly: plan?.hourly,
    per: plan?.per ?? 'space',
    unit_minutes: plan ? plan.unit_minutes : 30,
    minimum_minutes: plan?.minimum_minutes || undefined,
    first_minutes: plan?.first?.minutes,
    first_price: plan?.first?.price,
    holiday_percent: plan?.holiday_percent === 100 ? undefined : plan?.holiday_percent,
    bands: (plan?.bands ?? []).map((band): BandDraft => ({ ...toWindowDraft(band), hourly: band.hourly })),
    tiers: (plan?.tiers ?? []).map((tier): TierDraft => ({ ...tier })),
    packages: (plan?.packages ?? []).map(toPackageDraft),
    extras: (plan?.extras ?? []).map(toExtraDraft),
    overtime_per_minute: plan?.overtime_per_minute || undefined,
    grace_minutes: plan?.grace_minutes || undefined,
    deposit: plan?.deposit || undefined,
    early_finish: plan?.early_finish ?? 'charge_booked',
  };
}

/** The plan for the API. Rows still missing a number are left out: saving refuses them, and the preview waits. */
export function toPlanTerms(draft: PlanDraft): Terms {
  const { first_minutes: minutes, first_price: price, ...same } = draft;
  return {
    ...same,
    hourly: draft.hourly ?? 0,
    first: minutes === undefined || price === undefined ? undefined : { minutes, price },
    bands: completeRows(draft.bands, ({ hourly, ...window }) =>
      hourly === undefined ? [] : { ...fromWindowDraft(window), hourly },
    ),
    tiers: completeRows(draft.tiers, ({ after_minutes, percent }) =>
      after_minutes === undefined || percent === undefined ? [] : { after_minutes, percent },
    ),
    packages: completeRows(draft.packages, ({ code, name, price, minutes, ...window }) =>
      price === undefined ? [] : { ...fromWindowDraft(window), code, name: name.trim() || undefined, price, minutes },
    ),
    extras: completeRows(draft.extras, (extra) => ({ ...extra, name: extra.name.trim() || undefined })),
  };
}

/** The plan for trying out, which needs no name yet. */
export function toTrialTerms(draft: PlanDraft): Terms {
  return { ...toPlanTerms(draft), name: 'Draft' };
}

function completeRows<Row, Complete>(rows: Row[], convert: (row: Row) => Complete | never[]): Complete[] | undefined {
  return unlessEmpty(rows.flatMap(convert));
}
