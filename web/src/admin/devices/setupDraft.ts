import type { Schemas } from '../../shared/api';
import { DRIVERS, type Driver } from './drivers';

type Setup = Schemas['DeviceSetup'];
export type SetupDraft = ReturnType<typeof toSetupDraft>;

export function toSetupDraft(setup?: Setup) {
  return {
    pulse_seconds: setup?.pulse_ms ? setup.pulse_ms / 1000 : undefined,
    keypad: setup?.keypad ?? false,
    address: setup?.address ?? '',
    unit: setup?.unit ?? undefined,
    framing: setup?.framing ?? 'tcp',
    door_inputs: setup?.door_inputs ?? false,
    inverted: setup?.inverted ?? false,
    lock_id: setup?.lock_id ?? undefined,
    offline_codes: setup?.offline_codes ?? false,
    url: setup?.url ?? '',
    template: setup?.template ?? '',
    format: setup?.format ?? 'json',
  };
}

/** Leaves out what was typed for another model before this one was picked. */
export function fromSetupDraft(driver: Driver, draft: SetupDraft): Setup {
  const setup: Setup = {
    ...draft,
    pulse_ms: draft.pulse_seconds && Math.round(draft.pulse_seconds * 1000),
    address: draft.address.trim(),
    url: draft.url.trim(),
  };
  return Object.fromEntries(DRIVERS[driver].fields.map((field) => [field, setup[field]]));
}
