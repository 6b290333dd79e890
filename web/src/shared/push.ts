import { readonly, ref, watch } from 'vue';
import { API_ROOT, token, type Schemas } from './api';
import { syncClock } from './clock';

/** A frame of the push socket. Which fields `data` has depends on `type`. */
export interface Notice {
  type:
    | 'hello'
    | 'heartbeat'
    | 'clock'
    | 'order'
    | 'door'
    | 'reminder'
    | 'alert'
    | 'board'
    | 'cleaning'
    | 'wallet'
    | 'slot_free'
    | 'loan'
    | 'credit'
    | 'shared_copy'
    | 'ticket'
    | 'offer'
    | 'missed'
    | 'assignment'
    | 'approach'
    | 'transfer';
  cursor?: string | number | null;
  at: string;
  data?: {
    order_id?: string;
    state?: string;
    door?: string;
    minutes_left?: number;
    alert_id?: string;
    kind?: string;
    shop_id?: string | null;
    resolved?: boolean;
    task_id?: string;
    wait_id?: string;
    space_id?: string;
    start?: string;
    end?: string;
    occasion?: 'ready' | 'called_off' | 'due_soon' | 'overdue';
    title?: string;
    total?: number;
    copy_id?: string;
    ticket?: string;
    sale_id?: string;
    code?: string;
    yours?: boolean;
    location?: Schemas['Location'];
    distance_m?: number;
  } | null;
}

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;
/** The server sends a heartbeat every 30 s, so a socket this quiet is dead, whatever the browser says. */
const SILENCE_LIMIT_MS = 75_000;

const listeners = new Set<(notice: Notice) => void>();
const connected = ref(false);
let socket: WebSocket | undefined;
let cursor: Notice['cursor'];
let failures = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/** While this is false, a screen that must stay current has to poll. */
export const pushConnected = readonly(connected);

/** Calls `listener` for every notice, "hello" on each connection included. Returns the way to stop. */
export function onNotice(listener: (notice: Notice) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Keeps a socket open whenever someone is signed in. Call it once. */
export function startPush(): void {
  watch(
    token,
    () => {
      cursor = undefined;
      failures = 0;
      connect();
    },
    { immediate: true },
  );
  addEventListener('online', connect);
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden && !connected.value) connect();
  });
}

function connect(): void {
  disconnect();
  if (!token.value) return;
  const query = cursor == null ? '' : `?cursor=${encodeURIComponent(cursor)}`;
  socket = new WebSocket(`${location.origin.replace('http', 'ws')}${API_ROOT}/ws${query}`, ['bearer', token.value]);
  socket.onmessage = (event: MessageEvent<string>) => receive(JSON.parse(event.data) as Notice);
  socket.onclose = retryLater;
  timer = setTimeout(retryLater, SILENCE_LIMIT_MS);
}

function disconnect(): void {
  clearTimeout(timer);
  connected.value = false;
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
}

function retryLater(): void {
  disconnect();
  const delay = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
  // Jitter keeps every phone from coming back at once after a restart.
  timer = setTimeout(connect, delay * (0.5 + Math.random() / 2));
}

function receive(notice: Notice): void {
  connected.value = true;
  failures = 0;
  clearTimeout(timer);
  timer = setTimeout(retryLater, SILENCE_LIMIT_MS);
  cursor = notice.cursor ?? cursor;
  // Other notices may be replays, whose time is long past.
  if (['hello', 'heartbeat', 'clock'].includes(notice.type)) syncClock(notice.at);
  for (const listener of listeners) listener(notice);
}
