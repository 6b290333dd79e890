// Which lines of business this owner is in.
import { catalog, hasCollectors, hasSales } from './catalog';

/** Whether lending is part of this business. Its screens stay out of the way until then. */
export const lends = (): boolean => catalog.cabinets.length > 0;

export const onlyLends = (): boolean => lends() && catalog.spaces.length === 0;

/** Whether this business has anything to hand over. */
export const sells = (): boolean => catalog.stocks.length > 0 || hasSales.value;

/** Whether doorstep recycling is part of this business. */
export const collects = (): boolean => catalog.materials.length > 0 || hasCollectors.value;

export const onlyCollects = (): boolean => collects() && !lends() && catalog.spaces.length === 0;

/** False once the business has turned out to be one without spaces. */
export const mayHaveSpaces = (): boolean => !onlyLends() && !onlyCollects();
