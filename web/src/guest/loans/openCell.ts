import { api, at, unwrap } from '../../shared/api';

export const openCell = (orderId: string) => unwrap(api.POST('/orders/{id}/open', { ...at(orderId), body: {} }));
