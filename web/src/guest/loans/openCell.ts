import { api, unwrap } from '../../shared/api';
import { byId } from '../byId';

export const openCell = (orderId: string) => unwrap(api.POST('/orders/{id}/open', { ...byId(orderId), body: {} }));
