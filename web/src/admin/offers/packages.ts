import type { Schemas } from '../../shared/api';
import { describeBenefit } from '../../shared/offerWording';
import { catalog } from '../catalog';
import { t } from './offerWording';

/** A coupon or a deal knows its package only by a code, which means nothing to the owner. */
export function packageName(code: string): string {
  const offer = catalog.plans.flatMap(({ packages }) => packages ?? []).find((offer) => offer.code === code);
  return offer ? offer.name || t.package : t.packageGone;
}

/** What a benefit depends on: a minimum, a cap or which package it is. */
export function conditionOf(benefit: Schemas['Benefit']): string | undefined {
  return benefit.type === 'package' ? packageName(benefit.package) : describeBenefit(benefit).condition;
}
