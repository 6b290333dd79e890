// A device's connection settings, in its maker's own terms.
import { API_ROOT, type Schemas } from '../../shared/api';
import { words } from '../words';
import { t } from './connectionWording';

export interface Login {
  host: string;
  port: number;
  tls: boolean;
  id: string;
  secret: string;
  topic: string;
}

/** Either `fields` to type one by one, or a `text` to paste whole. */
interface Instructions {
  how: string;
  fields?: [label: string, value: string][];
  text?: string;
}

const brokerUrl = ({ host, port, tls }: Login) => `${tls ? 'mqtts' : 'mqtt'}://${host}:${port}`;

function tasmotaBacklog({ host, port, tls, id, secret, topic }: Login): string {
  const commands = [
    `MqttHost ${host}`,
    `MqttPort ${port}`,
    `MqttClient ${id}`,
    `MqttUser ${id}`,
    `MqttPassword ${secret}`,
    `Topic ${topic}`,
    ...(tls ? ['SetOption103 1'] : []),
  ];
  return `Backlog ${commands.join('; ')}`;
}

function zigbeeConfiguration(login: Login): string {
  return `mqtt:
  server: '${brokerUrl(login)}'
  base_topic: '${login.topic}'
  client_id: '${login.id}'
  user: '${login.id}'
  password: '${login.secret}'
device_options:
  optimistic: false
availability:
  enabled: true
advanced:
  last_seen: epoch`;
}

export function instructionsFor(driver: Schemas['DriverKind'], login: Login): Instructions {
  const { host, port, id, secret, topic } = login;
  const signIn: Instructions['fields'] = [
    [t.host, host],
    [t.port, String(port)],
    [t.clientId, id],
    [words.username, id],
    [words.password, secret],
  ];
  switch (driver) {
    case 'tasmota':
      return { how: t.how.tasmota, text: tasmotaBacklog(login) };
    case 'zigbee2mqtt':
      return { how: t.how.zigbee2mqtt, text: zigbeeConfiguration(login) };
    case 'shelly':
      // Shelly's own page has these labels, in English only.
      return {
        how: t.how.shelly,
        fields: [
          ['MQTT prefix', topic],
          ['Server', `${host}:${port}`],
          ['Client ID', id],
          ['Username', id],
          ['Password', secret],
        ],
      };
    case 'mqtt_speaker':
      return { how: t.how.mqtt, fields: [...signIn, [t.subscribesTo, `${topic}/speak`]] };
    case 'http':
      return {
        how: t.how.http,
        fields: [
          [t.eventsUrl, `${location.origin}${API_ROOT}/devices/${id}/events`],
          [words.password, secret],
        ],
      };
    default:
      return { how: t.how.mqtt, fields: signIn };
  }
}

/** `place` is a serial port, or a host and port on the shop's network. */
export function bridgeCommand(login: Login, board: { driver: string; place: string; channels: number }): string {
  const place = `${/:\d+$/.test(board.place) ? '--address' : '--port'} ${board.place}`;
  const server = `--mqtt-url ${brokerUrl(login)} --device ${login.id}`;
  return `WUREN_DEVICE_SECRET=${login.secret} wuren bridge ${server} --driver ${board.driver} ${place} --channels ${board.channels}`;
}
