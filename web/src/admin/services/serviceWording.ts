import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import type { Mode, Panel, Purpose, Service } from './services';

type Card = { label: string; about: string };

export const t = defineMessages(
  {
    intro: '接入收款、短信、群消息和团购平台。密钥加密保存，之后不会再显示。',
    accounts: '服务账号',
    deliveries: '发送记录',
    setUp: '接入',
    addAnother: '再添加一个',
    newTitle: (service: string) => (/^\w/.test(service) ? `接入 ${service}` : `接入${service}`),
    nameHint: '只给员工看，用来区分不同的账号。',
    shop: '适用门店',
    ownAccountWins: '门店有自己的账号时，优先用它收款。保存后不能更改。',
    fixed: '保存后不能更改。',
    needsAddress: '收款之前要先填写对外网址，支付平台会把付款结果通知到那里。',
    toAddress: '填写对外网址',
    retirements: {
      money: '顾客不能再用这个账号付款。已经收的钱仍然通过它退款。可以随时恢复。',
      guests: '不再通过这个账号登录或发送消息。可以随时恢复。',
      staff: '不再往这里发消息。可以随时恢复。',
      vouchers: '不再通过这个账号验券。导入的券码和员工核销不受影响。可以随时恢复。',
      locks: '通过这个账号连接的门锁不能再远程开门。可以随时恢复。',
      identity: '实名和人脸改由其他服务或店员核验。可以随时恢复。',
      video: '不能再为它添加摄像头。已有的摄像头请到门店里停用。',
      webhooks: '不再往这个地址推送。可以随时恢复。',
    } satisfies Record<Purpose, string>,
    purposes: {
      money: { label: '收款', about: '钱直接进你自己的商户账户。可以所有门店共用一个，也可以各店分开。' },
      guests: { label: '登录与顾客消息', about: '消息先走公众号，再走小程序，都发不了才发短信。' },
      staff: { label: '员工消息', about: '告警、新订单和保洁任务发到群里或手机上，不用一直开着后台。' },
      vouchers: {
        label: '团购平台',
        about: '顾客自己输入券码就能验券。没有接口权限的门店，可以导入券码或由员工核销。',
      },
      locks: { label: '智能门锁', about: '通过厂商的云服务开门的锁。接入后，再到“设备”里添加每一把锁。' },
      identity: { label: '实名与人脸核验', about: '不接入也能用，只是每次都要店员审核。' },
      video: { label: '监控录像', about: '你自己运行的录像服务。接入后，再到门店里添加摄像头。' },
      webhooks: { label: '推送给其他系统', about: '订单或告警有变化时，通知你自己的程序。' },
    } satisfies Record<Purpose, Card>,
    services: {
      wechat_pay: { label: '微信支付', about: '微信内、小程序、手机浏览器和电脑扫码' },
      alipay: { label: '支付宝', about: '手机浏览器和电脑扫码' },
      stripe: { label: 'Stripe', about: '银行卡，适用于中国大陆以外的商户' },
      aliyun_sms: { label: '阿里云短信', about: '登录验证码和短信提醒' },
      wechat_official: { label: '微信公众号', about: '在微信里免验证码登录、付款，接收模板消息' },
      wechat_mini_program: { label: '微信小程序', about: '一键登录，接收订阅消息' },
      wecom: { label: '企业微信', about: '群机器人' },
      dingtalk: { label: '钉钉', about: '群机器人' },
      feishu: { label: '飞书', about: '群机器人' },
      staff_sms: { label: '员工短信', about: '通过阿里云短信发送，适合没人响应的告警' },
      meituan: { label: '美团', about: '美团和大众点评的团购券' },
      douyin: { label: '抖音', about: '抖音生活服务的团购券' },
      ttlock: { label: '通通锁', about: '需要配网关的 TTLock（科技侠）门锁' },
      tencent_faceid: { label: '腾讯云人脸核身', about: '核验姓名、身份证号和人脸，按次收费' },
      compreface: { label: 'CompreFace', about: '在你自己的电脑上比对人脸、估计年龄' },
      mediamtx: { label: 'MediaMTX', about: '录制 RTSP 摄像头' },
      frigate: { label: 'Frigate', about: '录像，也能为人脸核验抓拍' },
      webhook: { label: 'Webhook', about: '带签名的推送，失败后自动重试' },
    } satisfies Record<Service, Card>,
    panels: {
      keys: { label: '验证平台的身份', about: '请和你在商户平台里选的方式保持一致。' },
      deposits: { label: '押金', about: '平台批准后，押金可以只冻结、不扣款。不设置则先收后退。' },
      transfers: { label: '提现', about: '把会员的回收款等收入转给本人。不设置则由员工线下付款。' },
      news: { label: '发送哪些消息', about: '' },
    } satisfies Record<Panel, Card>,
    modes: {
      public_key: { label: '公钥', about: '填写平台给你的公钥。' },
      certificates: { label: '证书', about: '使用平台签发的证书。' },
    } satisfies Record<Mode, Card>,
    certificatesFetched: '系统会自动下载和更新微信支付的平台证书，这里不用填写。',
    noticeAddress: '通知地址',
    noticeHints: {
      stripe: '请在 Stripe 后台的“开发者 → Webhook”里添加这个地址，再把它的签名密钥填到本页。',
      other: '每笔付款都会自动带上这个地址，不用另外登记。请确保它能从公网访问。',
    },
    secretSaved: '已保存',
    replace: '更换',
    keepSaved: '沿用已保存的',
    blankClears: '留空会删除已保存的内容。',
    chooseFile: '选择文件',
    paste: '粘贴内容，或选择文件',
    notKeyFile: '这不是密钥或证书文件。如果下载的是压缩包，请先解压。',
    regions: { china: '中国大陆', europe: '海外（欧洲）' },
    atOnce: '立即发送',
    typePhone: '输入手机号后按回车',
  },
  {
    intro: 'Connect payments, messages and group-buy platforms. Keys are stored encrypted, and never shown again.',
    accounts: 'Accounts',
    deliveries: 'Delivery log',
    setUp: 'Set up',
    addAnother: 'Add another',
    newTitle: (service) => `Set up ${service}`,
    nameHint: 'Only staff see it, to tell accounts apart.',
    shop: 'Used for',
    ownAccountWins: 'A shop with an account of its own uses that one. This cannot be changed later.',
    fixed: 'This cannot be changed later.',
    needsAddress: 'Before you can take money, enter your public address. Providers report each payment to it.',
    toAddress: 'Enter the public address',
    retirements: {
      money:
        'Guests can no longer pay into it. What it took is still refunded through it. You can reinstate it at any time.',
      guests: 'It no longer signs guests in or sends them messages. You can reinstate it at any time.',
      staff: 'Nothing more is sent to it. You can reinstate it at any time.',
      vouchers:
        'It no longer checks vouchers. Imported codes and redemption by staff still work. You can reinstate it at any time.',
      locks: 'Its locks can no longer be opened from here. You can reinstate it at any time.',
      identity: 'Names and faces are checked by another service, or by staff. You can reinstate it at any time.',
      video: 'No more cameras can be added to it. Retire those that it has in their shop.',
      webhooks: 'Nothing more is sent to this address. You can reinstate it at any time.',
    },
    purposes: {
      money: {
        label: 'Taking money',
        about: 'Money goes straight to your own merchant account. Shops can share one, or each have their own.',
      },
      guests: {
        label: 'Sign-in and guest messages',
        about: 'A message tries the official account, then the mini-program, and only then a text message.',
      },
      staff: {
        label: 'Staff messages',
        about: 'Alerts, new orders and cleaning tasks reach a group or a phone, so nobody has to watch the console.',
      },
      vouchers: {
        label: 'Group-buy platforms',
        about: 'Guests redeem their own codes. Without this access, you can import codes or have staff redeem them.',
      },
      locks: {
        label: 'Smart locks',
        about: 'Locks that open through their maker’s cloud. Then add each lock under Devices.',
      },
      identity: { label: 'Names and faces', about: 'Without these, staff check each guest themselves.' },
      video: { label: 'Video', about: 'A recorder that you run yourself. Then add its cameras in each shop.' },
      webhooks: { label: 'Webhooks', about: 'Tell a program of your own when an order or an alert changes.' },
    },
    services: {
      wechat_pay: { label: 'WeChat Pay', about: 'In WeChat, the mini-program or a browser, or by QR code' },
      alipay: { label: 'Alipay', about: 'In a phone’s browser, or by QR code' },
      stripe: { label: 'Stripe', about: 'Cards, for merchants outside mainland China' },
      aliyun_sms: { label: 'Aliyun SMS', about: 'Sign-in codes and reminders by text message' },
      wechat_official: { label: 'WeChat official account', about: 'Sign-in, payment and messages inside WeChat' },
      wechat_mini_program: { label: 'WeChat mini-program', about: 'One-tap sign-in and subscription messages' },
      wecom: { label: 'WeCom', about: 'A group’s robot' },
      dingtalk: { label: 'DingTalk', about: 'A group’s robot' },
      feishu: { label: 'Feishu', about: 'A group’s robot' },
      staff_sms: { label: 'Texts to staff', about: 'Sent through Aliyun SMS. Good for alerts that nobody answers' },
      meituan: { label: 'Meituan', about: 'Vouchers from Meituan and Dianping' },
      douyin: { label: 'Douyin', about: 'Vouchers from Douyin’s local services' },
      ttlock: { label: 'TTLock', about: 'TTLock and Sciener locks that have a gateway' },
      tencent_faceid: { label: 'Tencent FaceID', about: 'Checks names, ID numbers and faces, for a fee each time' },
      compreface: { label: 'CompreFace', about: 'Compares faces and estimates age on your own machine' },
      mediamtx: { label: 'MediaMTX', about: 'Records RTSP cameras' },
      frigate: { label: 'Frigate', about: 'Records, and can take the picture for a face check' },
      webhook: { label: 'Webhook', about: 'Signed, and tried again if it fails' },
    },
    panels: {
      keys: {
        label: 'Checking the provider’s identity',
        about: 'Choose what you chose in the provider’s own console.',
      },
      deposits: {
        label: 'Deposits',
        about: 'If the provider allows it, a deposit is only frozen. Otherwise it is charged and then refunded.',
      },
      transfers: {
        label: 'Withdrawals',
        about: 'Sends members their earnings, such as payouts for scrap. Otherwise staff hand them over.',
      },
      news: { label: 'What to send', about: '' },
    },
    modes: {
      public_key: { label: 'Public key', about: 'You enter the key that the provider gives you.' },
      certificates: { label: 'Certificates', about: 'It uses certificates that the provider issues.' },
    },
    certificatesFetched: 'Wuren fetches and renews WeChat Pay’s certificates by itself. There is nothing to enter.',
    noticeAddress: 'Notice address',
    noticeHints: {
      stripe: 'Add this address at Stripe under Developers → Webhooks. Then enter its signing secret on this page.',
      other: 'It goes with every payment, so there is nothing to register. It has to be reachable from the internet.',
    },
    secretSaved: 'Saved',
    replace: 'Replace',
    keepSaved: 'Keep the saved one',
    blankClears: 'Leave it blank to remove the saved one.',
    chooseFile: 'Choose a file',
    paste: 'Paste it, or choose its file',
    notKeyFile: 'That is not a key or a certificate. If you downloaded an archive, unpack it first.',
    regions: { china: 'Mainland China', europe: 'Elsewhere (Europe)' },
    atOnce: 'At once',
    typePhone: 'Type a number and press Enter',
  },
);

export const serviceName = (service: Service): string => t.services[service].label;

interface Topics {
  guest: Record<Schemas['GuestTopic'], string>;
  staff: Record<Schemas['StaffTopic'], string>;
  webhook: Record<Schemas['WebhookEvent'], string>;
}

/** What each audience can be told about. */
export const topics = defineMessages<Topics>(
  {
    guest: {
      booking_confirmed: '预订成功',
      starting_soon: '即将开始',
      ending_soon: '即将结束',
      overtime_begun: '开始超时',
      shortfall: '需要补款',
      refund: '退款',
      pickup_code: '取件码',
      reservation_lapsed: '预约失效',
      book_due: '图书即将到期',
      book_overdue: '图书逾期',
      collector_coming: '回收员已出发',
    },
    staff: {
      alert: '告警',
      new_order: '新订单',
      cleaning: '保洁任务',
      service_call: '呼叫服务',
      dispute: '申诉与异议',
      refund_failed: '退款失败',
    },
    webhook: {
      'order.created': '新订单',
      'order.updated': '订单有变化',
      'alert.raised': '出现告警',
      'alert.resolved': '告警解除',
    },
  },
  {
    guest: {
      booking_confirmed: 'Booking confirmed',
      starting_soon: 'Starting soon',
      ending_soon: 'Ending soon',
      overtime_begun: 'Overtime begun',
      shortfall: 'More to pay',
      refund: 'Refund',
      pickup_code: 'Pickup code',
      reservation_lapsed: 'Reservation lapsed',
      book_due: 'Book due',
      book_overdue: 'Book overdue',
      collector_coming: 'Collector on the way',
    },
    staff: {
      alert: 'Alerts',
      new_order: 'New orders',
      cleaning: 'Cleaning tasks',
      service_call: 'Service calls',
      dispute: 'Disputes',
      refund_failed: 'Failed refunds',
    },
    webhook: {
      'order.created': 'Order placed',
      'order.updated': 'Order changed',
      'alert.raised': 'Alert raised',
      'alert.resolved': 'Alert resolved',
    },
  },
);
