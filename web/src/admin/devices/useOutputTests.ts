import { shallowReactive } from 'vue';
import { api, unwrap, type Schemas } from '../../shared/api';
import { now } from '../../shared/clock';
import { toMillis } from '../../shared/time';
import { useLoad } from '../../shared/useLoad';
import { useLive } from '../useLive';

type Command = Schemas['Command'];

export const isUnanswered = ({ state }: Command): boolean => state === 'pending' || state === 'sent';

/** A late answer still confirms a command. */
function mayChange(command: Command): boolean {
  return isUnanswered(command) || (command.state !== 'confirmed' && now.value < toMillis(command.expires_at));
}

/** Tests outputs, and follows the command of each channel's latest test to its result. */
export function useOutputTests(id: string) {
  const tests = shallowReactive(new Map<number, Command>());

  const { reload } = useLoad(async () => {
    if (![...tests.values()].some(mayChange)) return;
    const params = { path: { id }, query: { limit: 100 } };
    const { items } = await unwrap(api.GET('/admin/devices/{id}/commands', { params }));
    for (const command of items) if (tests.get(command.channel)?.id === command.id) tests.set(command.channel, command);
  });
  useLive('board', reload, 1000);

  async function test(channel: number): Promise<void> {
    const params = { path: { id, channel: String(channel) } };
    tests.set(channel, await unwrap(api.POST('/admin/devices/{id}/outputs/{channel}/test', { params })));
  }

  return { tests, test };
}
