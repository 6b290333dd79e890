import { api, token, unwrap, type Schemas } from '../shared/api';
import { useAction } from '../shared/useAction';
import { useLoad } from '../shared/useLoad';
import { usePolling } from '../shared/usePolling';

/** Often enough to catch a door, which stays open for a few seconds. */
const POLL_MS = 800;

/** The virtual hardware as it is right now, and what a visitor can do to it. */
export function useDemo() {
  const state = useLoad(() => unwrap(api.GET('/demo')));
  usePolling(state.reload, () => POLL_MS);

  const plug = useAction(async (id: string, pluggedIn: boolean) => {
    await unwrap(api.PUT('/demo/devices/{id}', { params: { path: { id } }, body: { plugged_in: pluggedIn } }));
    await state.reload();
  });

  const handleCabinet = useAction(async (id: string, body: Schemas['CabinetHandling']) => {
    await unwrap(api.POST('/demo/cabinets/{id}/actions', { params: { path: { id } }, body }));
    await state.reload();
  });

  const setFaults = useAction(async (id: string, body: Schemas['CabinetFaults']) => {
    await unwrap(api.PUT('/demo/cabinets/{id}', { params: { path: { id } }, body }));
    await state.reload();
  });

  const moveClock = useAction(async (minutes: number) => {
    await unwrap(api.POST('/demo/clock', { body: { minutes } }));
    await state.reload();
  });

  /** The guest app reads the same token. */
  async function signGuestIn(): Promise<void> {
    const phone = state.data.value?.guest_phone;
    if (phone && !(token.value && (await api.GET('/me')).response.ok)) {
      token.value = (await unwrap(api.POST('/sandbox/members', { body: { phone } }))).token;
    }
  }

  const startRush = useAction(async (showSale: (id: string) => void) => {
    // The countdown is too short to sign in by hand.
    await signGuestIn();
    const { rush } = await unwrap(api.POST('/demo/rush'));
    if (rush) showSale(rush.sale_id);
    await state.reload();
  });

  const askForPickup = useAction(async (showForm: () => void) => {
    // Only the demo's guest has an address in the district.
    await signGuestIn();
    showForm();
  });

  return {
    demo: state.data,
    loadError: state.error,
    plug,
    handleCabinet,
    setFaults,
    moveClock,
    startRush,
    askForPickup,
  };
}
