// The outside services that an owner can connect, and what each needs. The editor is drawn from this table.
import type { Schemas } from '../../shared/api';
import type { IconName } from '../../shared/LineIcon.vue';

export type Account = Schemas['ServiceAccount'];
export type Setup = Schemas['ServiceSetup'];
export type Service = Setup['service'];
/** Of the robots, WeCom's alone signs nothing. */
type Unused<S> = S extends 'wecom' ? 'secret' : never;
export type FieldName<S extends Service> = Exclude<keyof Extract<Setup, { service: S }>, 'service' | Unused<S>>;

export type Purpose = 'money' | 'guests' | 'staff' | 'vouchers' | 'locks' | 'identity' | 'video' | 'webhooks';
export type Panel = 'keys' | 'deposits' | 'transfers' | 'news';
/** How the provider's own signatures are checked. */
export type Mode = 'public_key' | 'certificates';

export interface SetupField {
  /** A `file` is text that the vendor hands out as a file. A `made` secret comes from this browser. */
  kind:
    | 'text'
    | 'file'
    | 'made'
    | 'switch'
    | 'minutes'
    | 'percent'
    | 'region'
    | 'phones'
    | 'topics'
    | 'events'
    | 'templates';
  /** Without one, it goes beside the account's name. */
  panel?: Panel;
  /** It is asked for and sent in this mode only. */
  mode?: Mode;
  optional?: boolean;
  /** The server never gives it back. */
  secret?: boolean;
  /** Payments already made depend on it, so it cannot change. */
  fixed?: boolean;
}

interface Description<Name extends PropertyKey> {
  purpose: Purpose;
  /** Whether an account belongs to a shop. */
  shop: 'never' | 'optional' | 'always';
  fields: Record<Name, SetupField>;
}

const text = { kind: 'text' } as const;
const secret = { kind: 'text', secret: true } as const;
const keyFile = { kind: 'file', secret: true } as const;
const certificate = { kind: 'file', panel: 'keys', mode: 'certificates' } as const;
const templates = { kind: 'templates' } as const;
const news = {
  topics: { kind: 'topics', panel: 'news' },
  after_minutes: { kind: 'minutes', panel: 'news' },
} as const;

const wechatApp = { purpose: 'guests', shop: 'never', fields: { app_id: text, secret, templates } } as const;
const signedRobot = {
  purpose: 'staff',
  shop: 'optional',
  fields: { url: secret, secret: { ...secret, optional: true }, ...news },
} as const;

const recorder = {
  purpose: 'video',
  shop: 'optional',
  fields: { url: text, username: { ...text, optional: true }, password: { ...secret, optional: true } },
} as const;

/** A new service or field in the API is a type error until it is here. */
export const SERVICES: { [S in Service]: Description<FieldName<S>> } = {
  wechat_pay: {
    purpose: 'money',
    shop: 'optional',
    fields: {
      merchant_id: { ...text, fixed: true },
      app_id: text,
      certificate_serial: text,
      private_key: keyFile,
      api_v3_key: secret,
      public_key_id: { ...text, panel: 'keys', mode: 'public_key' },
      public_key: { kind: 'file', panel: 'keys', mode: 'public_key' },
      payscore_service_id: { ...text, panel: 'deposits', optional: true },
      api_v2_key: { ...secret, panel: 'deposits', optional: true },
      transfer_scene_id: { ...text, panel: 'transfers', optional: true },
    },
  },
  alipay: {
    purpose: 'money',
    shop: 'optional',
    fields: {
      app_id: { ...text, fixed: true },
      private_key: keyFile,
      public_key: { kind: 'file', panel: 'keys', mode: 'public_key' },
      app_certificate: certificate,
      alipay_certificate: certificate,
      root_certificate: certificate,
      freeze_product_code: { ...text, panel: 'deposits', optional: true },
      transfers: { kind: 'switch', panel: 'transfers', mode: 'certificates' },
    },
  },
  stripe: {
    purpose: 'money',
    shop: 'optional',
    fields: {
      secret_key: secret,
      webhook_secret: { ...secret, optional: true },
      freezes: { kind: 'switch', panel: 'deposits' },
    },
  },
  aliyun_sms: {
    purpose: 'guests',
    shop: 'never',
    fields: {
      access_key_id: text,
      access_key_secret: secret,
      sign_name: text,
      code_template: text,
      foreign_code_template: { ...text, optional: true },
      staff_template: { ...text, optional: true },
      templates,
    },
  },
  wechat_official: wechatApp,
  wechat_mini_program: wechatApp,
  wecom: { purpose: 'staff', shop: 'optional', fields: { url: secret, ...news } },
  dingtalk: signedRobot,
  feishu: signedRobot,
  staff_sms: { purpose: 'staff', shop: 'optional', fields: { phones: { kind: 'phones' }, ...news } },
  meituan: {
    purpose: 'vouchers',
    shop: 'always',
    fields: { developer_id: text, sign_key: secret, auth_token: secret },
  },
  douyin: { purpose: 'vouchers', shop: 'always', fields: { client_key: text, client_secret: secret, poi_id: text } },
  ttlock: {
    purpose: 'locks',
    shop: 'optional',
    fields: { region: { kind: 'region' }, client_id: text, client_secret: secret, username: text, password: secret },
  },
  tencent_faceid: { purpose: 'identity', shop: 'optional', fields: { secret_id: text, secret_key: secret } },
  compreface: {
    purpose: 'identity',
    shop: 'optional',
    fields: { url: text, api_key: secret, similarity_percent: { kind: 'percent' } },
  },
  mediamtx: recorder,
  frigate: recorder,
  webhook: {
    purpose: 'webhooks',
    shop: 'optional',
    fields: {
      url: text,
      secret: { kind: 'made', secret: true },
      allow_private: { kind: 'switch' },
      events: { kind: 'events', panel: 'news' },
    },
  },
};

export const ALL_SERVICES = Object.keys(SERVICES) as Service[];

export const servicesFor = (purpose: Purpose) =>
  ALL_SERVICES.filter((service) => SERVICES[service].purpose === purpose);

export const PURPOSE_ICONS: Record<Purpose, IconName> = {
  money: 'wallet',
  guests: 'mobile',
  staff: 'bell',
  vouchers: 'coupon',
  locks: 'locked',
  identity: 'shield',
  video: 'camera',
  webhooks: 'share',
};

export type NamedField = SetupField & { name: string };

export function fieldsOf(service: Service): NamedField[] {
  return Object.entries<SetupField>(SERVICES[service].fields).map(([name, field]) => ({ name, ...field }));
}

export const purposeOf = (account: Account): Purpose => SERVICES[account.setup.service].purpose;
