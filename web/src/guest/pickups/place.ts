import type { Schemas } from '../../shared/api';

/** Where the scrap is, as far as the household has said. */
export interface Place {
  /** Set if it is one of the saved addresses. */
  id?: string;
  address: string;
  location?: Schemas['Location'];
  /** The location is only the shop's, so the collector must go by the address. */
  approximate?: boolean;
}
