// What each service calls the values that it needs, and where in its own console they are.
import { defineMessages } from '../../shared/i18n';
import type { FieldName, Service } from './services';

type Words = [label: string, hint: string];
type Wording = { [S in Service]: Record<FieldName<S>, Words> };

const news = {
  zh: {
    topics: ['消息类型', '呼叫服务、申诉和退款失败不包含在“告警”里，需要单独勾选。'],
    after_minutes: ['多久没人响应才发', '填了以后，只发送过了这么久仍没人认领或处理的告警，适合用来通知上级。'],
  },
  en: {
    topics: ['Topics', 'Service calls, disputes and failed refunds are sent only if you tick them, even with Alerts.'],
    after_minutes: [
      'Only if unanswered for',
      'With a time, it gets only the alerts that nobody has acknowledged or resolved by then. Use it for whoever is next in line.',
    ],
  },
} satisfies Record<string, Record<string, Words>>;

const t = defineMessages<Wording>(
  {
    wechat_pay: {
      merchant_id: ['商户号', '在微信支付商户平台的“账户中心 → 商户信息”。'],
      app_id: ['AppID', '已关联这个商户号的公众号或小程序，见“产品中心 → AppID 账号管理”。'],
      certificate_serial: ['商户证书序列号', '在“账户中心 → API 安全 → 商户 API 证书”。'],
      private_key: ['商户私钥', '申请商户 API 证书时下载的压缩包里，名字以 key.pem 结尾的文件。'],
      api_v3_key: ['APIv3 密钥', '你在“账户中心 → API 安全”里自己设置的 32 位密钥。'],
      public_key_id: ['微信支付公钥 ID', '在“账户中心 → API 安全 → 微信支付公钥”。'],
      public_key: ['微信支付公钥', '在同一个页面下载。'],
      payscore_service_id: ['支付分服务 ID', '开通微信支付分后获得。只对在微信里付款的顾客生效。'],
      api_v2_key: ['APIv2 密钥', '在“账户中心 → API 安全”里设置。使用支付分时必填。'],
      transfer_scene_id: ['转账场景 ID', '在“产品中心 → 商家转账”。只有适用于全部门店的账号才能转账。'],
    },
    alipay: {
      app_id: ['APPID', '在支付宝开放平台的“控制台”，应用名称的下方。'],
      private_key: ['应用私钥', '用支付宝密钥工具生成的 RSA2 私钥。'],
      public_key: ['支付宝公钥', '在“开发设置 → 接口加签方式”。注意不是“应用公钥”。提现需要改用证书。'],
      app_certificate: ['应用公钥证书', '三份证书都在“开发设置 → 接口加签方式”里下载。'],
      alipay_certificate: ['支付宝公钥证书', '文件名以 alipayCertPublicKey 开头。'],
      root_certificate: ['支付宝根证书', '文件名以 alipayRootCert 开头。'],
      freeze_product_code: ['预授权产品码', '见你签约的资金预授权产品，例如 PRE_AUTH_ONLINE。'],
      transfers: ['通过支付宝提现', '需要先开通“转账到支付宝账户”。只有适用于全部门店的账号才能转账。'],
    },
    stripe: {
      secret_key: ['密钥', '在 Stripe 后台的“开发者 → API 密钥”。注意不是“公钥”。'],
      webhook_secret: ['Webhook 签名密钥', '先保存，把本页给出的通知地址添加到 Stripe，再回来填写。'],
      freezes: ['冻结押金', '先在银行卡上预授权，订单结束时再扣款。最多冻结六天。'],
    },
    aliyun_sms: {
      access_key_id: ['AccessKey ID', '在阿里云的“访问控制”里创建一个只有短信权限的用户。'],
      access_key_secret: ['访问密钥（AccessKey Secret）', '阿里云只在创建时显示一次。'],
      sign_name: ['短信签名', '在“短信服务 → 国内消息 → 签名管理”，须已审核通过。不带括号。'],
      code_template: ['验证码模板', '“模板管理”里的模板 CODE。变量名须为 code。'],
      foreign_code_template: ['国际验证码模板', '不填则只有中国大陆的手机号能登录。'],
      staff_template: ['员工通知模板', '给员工发短信时才需要。变量名须为 shop 和 title。'],
      templates: ['顾客消息模板', '在“模板管理”里申请。没有模板的消息不会发短信。'],
    },
    wechat_official: {
      app_id: ['AppID', '在微信公众平台的“设置与开发 → 基本配置”。需要已认证的服务号。'],
      secret: ['AppSecret', '在同一个页面生成。还要把服务器加入 IP 白名单，并把对外网址设为网页授权域名。'],
      templates: ['模板消息', '在公众平台的“模板消息”里选用。只有关注了公众号的顾客能收到。'],
    },
    wechat_mini_program: {
      app_id: ['AppID', '在小程序后台的“开发管理 → 开发设置”。'],
      secret: ['AppSecret', '在同一个页面生成。还要把对外网址设为服务器域名和业务域名。'],
      templates: ['订阅消息', '在小程序后台的“订阅消息”里选用。顾客每同意一次，可以收到一条。'],
    },
    wecom: { url: ['机器人地址', '在群设置里添加群机器人，复制它的 Webhook 地址。'], ...news.zh },
    dingtalk: {
      url: ['机器人地址', '在“群设置 → 机器人”里添加自定义机器人，复制它的 Webhook 地址。'],
      secret: ['加签密钥', '机器人的安全设置选了“加签”时填写，以 SEC 开头。'],
      ...news.zh,
    },
    feishu: {
      url: ['机器人地址', '在“群设置 → 群机器人”里添加自定义机器人，复制它的 Webhook 地址。'],
      secret: ['签名密钥', '机器人的安全设置选了“签名校验”时填写。'],
      ...news.zh,
    },
    staff_sms: { phones: ['手机号', '需要先接入阿里云短信，并填好“员工通知模板”。'], ...news.zh },
    meituan: {
      developer_id: ['开发者 ID', '在美团技术服务合作中心的开发者信息里。'],
      sign_key: ['SignKey', '在同一个页面。'],
      auth_token: ['门店授权令牌', '这家门店授权团购核销后得到的 appAuthToken。'],
    },
    douyin: {
      client_key: ['应用标识（Client Key）', '在抖音开放平台，生活服务应用的“基础信息”里。'],
      client_secret: ['应用密钥（Client Secret）', '在同一个页面。'],
      poi_id: ['门店 ID', '在抖音来客的“门店管理”里。'],
    },
    ttlock: {
      region: ['服务器', '注册开发者账号时选择的地区。'],
      client_id: ['应用 ID（Client ID）', '在通通锁开放平台的应用详情里。'],
      client_secret: ['应用密钥（Client Secret）', '在同一个页面。'],
      username: ['App 账号', '在通通锁 App 里管理这些锁的账号，不是开发者账号。'],
      password: ['App 密码', '这个账号的密码。'],
    },
    tencent_faceid: {
      secret_id: ['SecretId', '在腾讯云控制台的“访问管理 → API 密钥管理”。请先开通人脸核身。'],
      secret_key: ['SecretKey', '只在创建密钥时显示一次。'],
    },
    compreface: {
      url: ['地址', '本服务器能访问到的地址，例如 http://192.168.1.20:8000。'],
      api_key: ['接口密钥（API Key）', '在 CompreFace 里新建一个类型为 Verification 的服务。'],
      similarity_percent: ['最低相似度', '越高越严格，本人被拒的次数也越多。'],
    },
    mediamtx: {
      url: ['回放地址', '配置里把 playback 设为 true，例如 http://192.168.1.20:9996。'],
      username: ['用户名', '有 playback 权限的用户。没有设置就留空。'],
      password: ['密码', ''],
    },
    frigate: {
      url: ['地址', '本服务器能访问到的地址，例如 http://192.168.1.20:8971。'],
      username: ['用户名', '使用不需要登录的 5000 端口时留空。'],
      password: ['密码', ''],
    },
    webhook: {
      url: ['接收地址', '由接收方的开发者提供。'],
      secret: ['签名密钥', '保存前请复制给接收方的开发者，用来验证推送。保存后不会再显示。'],
      allow_private: ['允许内网地址', '只有接收方就在你自己的网络里时才打开。'],
      events: ['事件', ''],
    },
  },
  {
    wechat_pay: {
      merchant_id: [
        'Merchant number',
        'On WeChat Pay’s merchant platform, under Account centre → Merchant information.',
      ],
      app_id: [
        'AppID',
        'An official account or mini-program linked to the merchant, under Product centre → AppID accounts.',
      ],
      certificate_serial: [
        'Certificate serial number',
        'Under Account centre → API security → Merchant API certificate.',
      ],
      private_key: [
        'Merchant private key',
        'In the archive that came with that certificate. Its name ends in key.pem.',
      ],
      api_v3_key: ['APIv3 key', 'The 32 characters that you set under Account centre → API security.'],
      public_key_id: ['WeChat Pay public key ID', 'Under Account centre → API security → WeChat Pay public key.'],
      public_key: ['WeChat Pay public key', 'Download it from the same page.'],
      payscore_service_id: [
        'PayScore service ID',
        'You get it once PayScore is approved. It works only inside WeChat.',
      ],
      api_v2_key: ['APIv2 key', 'Set under Account centre → API security. PayScore needs it.'],
      transfer_scene_id: [
        'Transfer scene ID',
        'Under Product centre → Merchant transfers. Only an account for all shops sends transfers.',
      ],
    },
    alipay: {
      app_id: ['APPID', 'In the console of Alipay’s open platform, under your application’s name.'],
      private_key: ['Application private key', 'The RSA2 private key that you made with Alipay’s key tool.'],
      public_key: [
        'Alipay public key',
        'Under Development settings → Signing method. Not the application’s own. Withdrawals need certificates instead.',
      ],
      app_certificate: ['Application certificate', 'Download all three under Development settings → Signing method.'],
      alipay_certificate: ['Alipay certificate', 'Its file name begins alipayCertPublicKey.'],
      root_certificate: ['Alipay root certificate', 'Its file name begins alipayRootCert.'],
      freeze_product_code: [
        'Pre-authorisation product code',
        'It is in your contract for pre-authorisation, such as PRE_AUTH_ONLINE.',
      ],
      transfers: [
        'Send withdrawals by Alipay',
        'Sign up for transfers to Alipay accounts first. Only an account for all shops sends transfers.',
      ],
    },
    stripe: {
      secret_key: ['Secret key', 'In Stripe’s dashboard, under Developers → API keys. Not the publishable key.'],
      webhook_secret: [
        'Webhook signing secret',
        'Save first, and add the notice address that appears here at Stripe. Then come back and enter this.',
      ],
      freezes: [
        'Freeze deposits',
        'The amount is held on the card, for up to six days, and taken when the order ends.',
      ],
    },
    aliyun_sms: {
      access_key_id: ['AccessKey ID', 'In Aliyun’s Resource Access Management, make a user who may only use SMS.'],
      access_key_secret: ['AccessKey secret', 'Aliyun shows it only once, when you make the key.'],
      sign_name: ['Signature', 'An approved one, under SMS → Domestic messages → Signatures. Leave out the brackets.'],
      code_template: ['Template for sign-in codes', 'Its code is under Templates. Its variable must be named “code”.'],
      foreign_code_template: ['Template for codes abroad', 'Without it, only mainland numbers can sign in.'],
      staff_template: [
        'Template for staff',
        'Only for texts to staff. Its variables must be named “shop” and “title”.',
      ],
      templates: ['Templates for guests', 'Apply for them under Templates. A message without one is not texted.'],
    },
    wechat_official: {
      app_id: [
        'AppID',
        'On WeChat’s official accounts platform, under Settings and development → Basic configuration. It must be a verified service account.',
      ],
      secret: [
        'AppSecret',
        'Make it on the same page. Also allow your server’s IP address, and enter your public address as the web authorisation domain.',
      ],
      templates: ['Template messages', 'Choose them at WeChat under Template messages. They reach only followers.'],
    },
    wechat_mini_program: {
      app_id: ['AppID', 'In the mini-program’s console, under Development → Development settings.'],
      secret: [
        'AppSecret',
        'Make it on the same page. Also enter your public address as a server domain and a business domain.',
      ],
      templates: [
        'Subscription messages',
        'Choose them at WeChat under Subscription messages. A guest gets one for each time that they agree.',
      ],
    },
    wecom: {
      url: ['Robot’s address', 'Add a robot in the group’s settings, and copy its webhook address.'],
      ...news.en,
    },
    dingtalk: {
      url: ['Robot’s address', 'Add a custom robot under Group settings → Robots, and copy its webhook address.'],
      secret: ['Signing secret', 'Only if the robot’s security setting is signing. It begins SEC.'],
      ...news.en,
    },
    feishu: {
      url: ['Robot’s address', 'Add a custom bot under Group settings → Bots, and copy its webhook address.'],
      secret: ['Signing secret', 'Only if the bot’s security setting is signature verification.'],
      ...news.en,
    },
    staff_sms: { phones: ['Phone numbers', 'Set up Aliyun SMS first, with its template for staff.'], ...news.en },
    meituan: {
      developer_id: ['Developer ID', 'In your developer details at Meituan’s technical partner centre.'],
      sign_key: ['SignKey', 'On the same page.'],
      auth_token: ['Shop’s token', 'The appAuthToken that you get when this shop authorises voucher redemption.'],
    },
    douyin: {
      client_key: ['Client key', 'On Douyin’s open platform, in the basic details of your local services application.'],
      client_secret: ['Client secret', 'On the same page.'],
      poi_id: ['Shop ID', 'In Douyin Laike, under Shop management.'],
    },
    ttlock: {
      region: ['Servers', 'Where you registered as a developer.'],
      client_id: ['Client ID', 'On TTLock’s open platform, in your application’s details.'],
      client_secret: ['Client secret', 'On the same page.'],
      username: ['App account', 'The one that manages the locks in the TTLock app, not your developer account.'],
      password: ['App password', 'That account’s password.'],
    },
    tencent_faceid: {
      secret_id: ['SecretId', 'In Tencent Cloud’s console, under Access Management → API Keys. Activate FaceID first.'],
      secret_key: ['SecretKey', 'It is shown only when the key is made.'],
    },
    compreface: {
      url: ['Address', 'As this server reaches it, such as http://192.168.1.20:8000.'],
      api_key: ['API key', 'In CompreFace, add a service whose type is Verification.'],
      similarity_percent: ['Least similarity', 'Higher is stricter, and turns the right guest away more often.'],
    },
    mediamtx: {
      url: ['Playback address', 'Set playback to true in its settings. For example, http://192.168.1.20:9996.'],
      username: ['User name', 'A user with the playback permission. Leave it blank if it has no users.'],
      password: ['Password', ''],
    },
    frigate: {
      url: ['Address', 'As this server reaches it, such as http://192.168.1.20:8971.'],
      username: ['User name', 'Leave it blank for port 5000, which has no sign-in.'],
      password: ['Password', ''],
    },
    webhook: {
      url: ['Address', 'Whoever wrote the receiving program gives you this.'],
      secret: [
        'Signing secret',
        'Copy it for them before you save, to check each delivery with. It is never shown again.',
      ],
      allow_private: ['Allow a private address', 'Only if the receiving program is on your own network.'],
      events: ['Events', ''],
    },
  },
);

export function explainField(service: Service, name: string): { label: string; hint: string } {
  const wording: Partial<Record<string, Words>> = t[service];
  const [label, hint] = wording[name] ?? [name, ''];
  return { label, hint };
}
