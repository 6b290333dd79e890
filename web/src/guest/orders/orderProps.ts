import type { Schemas } from '../../shared/api';

/** The props of anything that acts on an order. Awaiting `refresh` keeps a button busy until the result shows. */
export interface OrderProps {
  order: Schemas['Order'];
  refresh: () => Promise<void>;
}
