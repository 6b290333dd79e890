import { defineMessages } from '../../shared/i18n';

export const t = defineMessages(
  {
    title: '连接设置',
    how: {
      mqtt: '把这些填进设备的 MQTT 设置里。',
      tasmota: '在浏览器里打开继电器的页面，进入 Console（控制台），粘贴这一行后回车。它会自己重启。',
      shelly:
        '在 Shelly 的页面里打开 Settings → MQTT，勾选 Enable、Enable RPC over MQTT 和 RPC status notifications，再填入下面几项。接门锁的那一路，请把上电状态设为关。',
      zigbee2mqtt: '把这些合并进 Zigbee2MQTT 的 configuration.yaml，然后重启它。',
      http: '设备用这个密码核对指令，并给它上报的消息签名。',
    },
    once: '密码只显示这一次，请现在填好或妥善保存。丢了可以重新生成。',
    host: '服务器地址',
    localHost: {
      label: '这台电脑在店内网络里的地址',
      hint: '设备连不上本机地址。填好后，下面的设置会跟着变。',
    },
    localBroker: '服务器目前只接受本机的设备连接。请安装系统的人在启动命令里加上：',
    tls: { label: '加密连接（TLS）', hint: '设备支持的话请打开，并在设备上同样启用' },
    port: '端口',
    clientId: '客户端 ID',
    subscribesTo: '订阅主题',
    eventsUrl: '上报地址',
    bridge: '是经店里的小电脑转接的控制板？',
    bridgeHow: '请安装系统的人在那台电脑上运行下面的命令，并设为开机启动。',
    board: '控制板',
    place: '串口，或地址和端口',
    channels: '共几路',
    waiting: '等待设备连接…',
    connected: '已连上。接下来请逐路测试。',
    done: '我已保存',
  },
  {
    title: 'Connection settings',
    how: {
      mqtt: 'Type these into the device’s MQTT settings.',
      tasmota:
        'Open the relay’s page in a browser, go to Console, paste this line and press Enter. It restarts by itself.',
      shelly:
        'On the Shelly’s page, open Settings → MQTT. Tick Enable, Enable RPC over MQTT and RPC status notifications, then type these. Set a door’s relay to be off at power-on.',
      zigbee2mqtt: 'Merge this into Zigbee2MQTT’s configuration.yaml, and restart it.',
      http: 'The device checks commands with this password, and signs its own messages with it.',
    },
    once: 'The password is shown only this once. Enter it or keep it safe now. If it is lost, make a new one.',
    host: 'Server',
    localHost: {
      label: 'This computer’s address on the shop’s network',
      hint: 'A device cannot reach the local address below. Type the right one, and the settings follow.',
    },
    localBroker: 'The server accepts devices only from its own computer. Ask whoever installed it to start it with:',
    tls: { label: 'Encrypted connection (TLS)', hint: 'Use it if the device can, and turn it on there too' },
    port: 'Port',
    clientId: 'Client ID',
    subscribesTo: 'Subscribes to',
    eventsUrl: 'Sends events to',
    bridge: 'Is it a board behind a bridge?',
    bridgeHow: 'Ask whoever installed Wuren to run this on the small computer in the shop, whenever that starts.',
    board: 'Board',
    place: 'Serial port, or address and port',
    channels: 'Channels',
    waiting: 'Waiting for it to connect…',
    connected: 'It is connected. Now test each output.',
    done: 'I have saved them',
  },
);
