import type { Booking } from '../../shared/orders';

/** The props of anything that acts on an order. Awaiting `refresh` keeps a button busy until the result shows. */
export interface OrderProps<Kind = Booking> {
  order: Kind;
  refresh: () => Promise<void>;
}
