// An error screen must offer the shop's phone number just when nothing can be loaded, so the last one is kept.
import { stored } from '../../shared/storage';

export const contactId = stored('wuren.shop-id');
export const contactName = stored('wuren.shop-name');
export const contactPhone = stored('wuren.shop-phone');

export function rememberContact(shop: { id: string; name: string; phone?: string | null }): void {
  contactId.value = shop.id;
  contactName.value = shop.name;
  contactPhone.value = shop.phone ?? null;
}

export function dialLink(phone: string): string {
  return `tel:${phone.replace(/[^\d+]/g, '')}`;
}
