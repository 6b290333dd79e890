import { defineMessages } from '../../shared/i18n';

export const t = defineMessages(
  {
    intro: '对所有门店生效。已经下的预订和借阅仍按下单时的规则。',
    groups: { bookings: '预订', lending: '借阅', sales: '商品', wallet: '余额', devices: '设备', general: '通用' },
    panels: {
      paying: '下单',
      cancelling: '取消',
      visit: '到店使用',
      ending: '提醒与超时',
      doors: '开门',
      hardware: '灯光与在线状态',
      members: '会员',
      limits: '限制',
    },
    units: {
      minutes: '分钟',
      seconds: '秒',
      days: '天',
      percent: '%',
      bookings: '笔',
      times: '次',
      hours: '小时',
      books: '本',
      points: '分',
    },
    default: (value: string) => `默认：${value}`,
    restore: '恢复默认',
    honouring: '可以用余额的门店',
    honouringHint: '会员的余额只能在这些门店消费。默认不选，表示全部门店，包括以后新开的。',
    numbers: {
      hold_minutes: { label: '未付款保留时间', about: '顾客下单后为其保留时段的时间，到时未付款就释放。' },
      most_unpaid: { label: '每人最多未付款预订', about: '防止有人占着时段不付钱。' },
      free_cancellation_minutes: { label: '提前多久可免费取消', about: '距离开始还有这么久或更久，取消不收费。' },
      free_minutes_after_paying: { label: '付款后的反悔时间', about: '刚付完款且还没进门，这段时间内取消不收费。' },
      cancellation_percent: { label: '临时取消的手续费', about: '其他情况下取消，按订单金额的这个比例收费。' },
      early_entry_minutes: { label: '可提前进门', about: '前面没有别的预订时，顾客可以提前这么久开门，不另收费。' },
      street_door_minutes: { label: '结束后大门仍可开', about: '方便顾客离店，或回来取落下的东西。' },
      move_minutes: {
        label: '可自助换房的时间',
        about: '开始使用后这段时间内报告问题，顾客可以自己换到同等的空闲空间。',
      },
      pause_minutes: { label: '每次最多暂停', about: '到店扫码的顾客累计可以暂停这么久，暂停时断电、不计费。' },
      first_reminder_minutes: { label: '第一次提醒', about: '结束前这么久，在手机上和用喇叭提醒顾客。' },
      last_reminder_minutes: { label: '最后一次提醒', about: '结束前这么久再提醒一次。' },
      overtime_alert_minutes: { label: '超时多久通知员工', about: '顾客超时这么久还没结束，员工会收到告警。' },
      longest_overtime_minutes: {
        label: '最长超时',
        about: '到这个时长自动结束并断电，忘记结束的顾客不会被一直计费。',
      },
      unlock_tries: { label: '开门尝试次数', about: '门锁没有响应时一共尝试几次，仍不成功就通知顾客和员工。' },
      unlock_retry_seconds: { label: '两次尝试的间隔', about: '为了安全，顾客点开门 30 秒后不会再发指令。' },
      light_minutes: { label: '结束后延时关灯', about: '断电后灯再亮一会儿，让顾客收拾离开。' },
      silent_minutes: { label: '多久没消息算离线', about: '新添加的设备默认用这个时长，每台设备可以单独修改。' },
      starting_credit: { label: '新会员的信用分', about: '满分 100，借书时会用到。已有的会员不受影响。' },
      horizon_days: { label: '最远可预订', about: '顾客最多能订这么多天以后的时段。' },
      requests_per_second: { label: '每位顾客每秒请求数', about: '用来挡住刷单程序，正常使用远远达不到，一般不用改。' },
    },
  },
  {
    intro: 'These apply to every shop. A booking or a loan keeps the rules that it was made under.',
    groups: {
      bookings: 'Bookings',
      lending: 'Lending',
      sales: 'Sales',
      wallet: 'Wallet',
      devices: 'Devices',
      general: 'General',
    },
    panels: {
      paying: 'Booking and paying',
      cancelling: 'Cancelling',
      visit: 'The visit',
      ending: 'Reminders and overtime',
      doors: 'Opening doors',
      hardware: 'Lights and silence',
      members: 'Members',
      limits: 'Limits',
    },
    units: {
      minutes: 'min',
      seconds: 's',
      days: 'days',
      percent: '%',
      bookings: 'bookings',
      times: 'times',
      hours: 'h',
      books: 'books',
      points: 'points',
    },
    default: (value) => `Default: ${value.replace(/^(1 \w+)s$/, '$1')}`,
    restore: 'Use the default',
    honouring: 'Shops that honour a balance',
    honouringHint:
      'Members can pay from their wallet only in these. By default it is empty, which means every shop, including those that open later.',
    numbers: {
      hold_minutes: {
        label: 'Time to pay',
        about: 'How long a booking holds its time. If it is still unpaid, the time goes back on sale.',
      },
      most_unpaid: {
        label: 'Unpaid bookings for each guest',
        about: 'Stops one person from holding many times without paying.',
      },
      free_cancellation_minutes: {
        label: 'Notice for a free cancellation',
        about: 'Cancelling is free until this long before the start.',
      },
      free_minutes_after_paying: {
        label: 'Time to change one’s mind',
        about: 'Cancelling is also free for this long after paying, if the guest has not entered.',
      },
      cancellation_percent: {
        label: 'Late cancellation fee',
        about: 'The share of the total that any other cancellation costs.',
      },
      early_entry_minutes: {
        label: 'Early entry',
        about: 'The door opens this long before the start, free of charge, unless someone else has that time.',
      },
      street_door_minutes: {
        label: 'Street door after a visit',
        about: 'It still opens for this long, to leave or to fetch something forgotten.',
      },
      move_minutes: {
        label: 'Time to move to another space',
        about: 'A guest who reports a problem this early can move to an equal free space by themselves.',
      },
      pause_minutes: {
        label: 'Pause allowance',
        about: 'How long a walk-in may pause in all, with no power and no charge.',
      },
      first_reminder_minutes: {
        label: 'First reminder',
        about: 'This long before the end, on the guest’s phone and by the speaker.',
      },
      last_reminder_minutes: { label: 'Last reminder', about: 'Once more, this long before the end.' },
      overtime_alert_minutes: {
        label: 'Overtime before staff are alerted',
        about: 'Staff get an alert when a guest has stayed this long past the end.',
      },
      longest_overtime_minutes: {
        label: 'Longest overtime',
        about: 'The visit then ends by itself, so a guest who forgot to finish is not billed all night.',
      },
      unlock_tries: {
        label: 'Tries to open a door',
        about: 'If the lock has not answered by then, the guest is told and staff are alerted.',
      },
      unlock_retry_seconds: {
        label: 'Wait between tries',
        about: 'For safety, nothing is sent later than 30 seconds after the guest asked.',
      },
      light_minutes: {
        label: 'Lights after a visit',
        about: 'The lights stay on for this long after the power is cut, so that guests can see their way out.',
      },
      silent_minutes: {
        label: 'Silence before a device is offline',
        about: 'What a new device starts with. Each device can have its own.',
      },
      starting_credit: {
        label: 'Credit of a new member',
        about: 'Out of 100. Borrowing books depends on it. Existing members keep theirs.',
      },
      horizon_days: { label: 'How far ahead guests can book', about: 'Later days are not on sale yet.' },
      requests_per_second: {
        label: 'Requests a second for each guest',
        about: 'Holds back programs that flood the server. Ordinary use stays far below it.',
      },
    },
  },
);
