// Who is signed in to the console, and what they may do.
import { shallowRef } from 'vue';
import { api, unwrap, type Schemas } from '../shared/api';

export type Permission = Schemas['Permission'];

/** Loaded before any page inside the console's layout is shown. */
export const me = shallowRef<Awaited<ReturnType<typeof fetchMe>>>();

const fetchMe = () => unwrap(api.GET('/admin/me'));

export async function loadMe(): Promise<void> {
  me.value = await fetchMe();
}

export function can(permission: Permission): boolean {
  return me.value?.permissions.includes(permission) ?? false;
}

/** For what belongs to no one shop, such as a merchant account's bill. */
export const canEverywhere = (permission: Permission): boolean => can(permission) && !me.value?.shop_ids;
