// A service account as the editor holds it: flat, with a value for each field of its service.
import type { Schemas } from '../../shared/api';
import { catalog } from '../catalog';
import { idInService } from '../lists';
import { serviceName } from './serviceWording';
import { fieldsOf, SERVICES, type Account, type Mode, type NamedField, type Service, type Setup } from './services';

export type Template = Schemas['Template'];

/** A secret is undefined while the saved one is kept. */
export type Value = string | boolean | number | string[] | Template[] | undefined;
export type AccountDraft = { name: string; shop_id: string; mode: Mode } & Record<string, Value>;

const SIGNING_SECRET_BYTES = 32;

/** In the Standard Webhooks form. */
export function makeSigningSecret(): string {
  return `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(SIGNING_SECRET_BYTES))))}`;
}

function blank({ kind }: NamedField): Value {
  switch (kind) {
    case 'text':
    case 'file':
      return '';
    case 'made':
      return makeSigningSecret();
    case 'switch':
      return false;
    case 'minutes':
      return undefined;
    case 'percent':
      return 90;
    case 'region':
      return 'china';
    case 'topics':
      return ['alert', 'service_call', 'dispute', 'refund_failed'];
    case 'phones':
    case 'events':
    case 'templates':
      return [];
  }
}

function savedValue(account: Account, field: NamedField): Value {
  if (field.secret && account.secrets.includes(field.name)) return undefined;
  const setup: Record<string, unknown> = account.setup;
  return (structuredClone(setup[field.name]) as Value) || blank(field);
}

export function toAccountDraft(service: Service, account?: Account): AccountDraft {
  const values = Object.fromEntries(
    fieldsOf(service).map((field) => [field.name, account ? savedValue(account, field) : blank(field)]),
  );
  return {
    ...values,
    name: account?.name ?? serviceName(service),
    shop_id: account?.shop_id ?? (SERVICES[service].shop === 'always' ? idInService(catalog.shops) : ''),
    mode: account && !values.public_key ? 'certificates' : 'public_key',
  };
}

export const isAsked = ({ mode }: NamedField, draft: AccountDraft): boolean => !mode || mode === draft.mode;

function sentValue(field: NamedField, draft: AccountDraft): Value {
  const value = isAsked(field, draft) ? draft[field.name] : blank(field);
  if (field.kind === 'minutes') return value ?? 0;
  if (typeof value !== 'string') return value;
  // An empty secret clears the saved one.
  return field.secret ? value.trim() : value.trim() || undefined;
}

export function toAccountInput(service: Service, draft: AccountDraft) {
  const values = Object.fromEntries(fieldsOf(service).map((field) => [field.name, sentValue(field, draft)]));
  return { name: draft.name, shop_id: draft.shop_id || undefined, setup: { ...values, service } as Setup };
}

/** Once saved, a secret leaves the screen. */
export function forgetSecrets(service: Service, draft: AccountDraft): void {
  for (const { name, secret } of fieldsOf(service)) if (secret && String(draft[name]).trim()) draft[name] = undefined;
}
