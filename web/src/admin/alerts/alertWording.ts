import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';
import { cabinetRunBy } from '../catalog';
import { wordFor } from '../words';

export const t = defineMessages(
  {
    intro: '需要你处理的事。问题消失后，告警会自动解除。',
    open: '待处理',
    resolved: '已解除',
    noneOpen: '一切正常',
    noneOpenHint: '门打不开、设备离线或退款失败时，这里会立刻提醒你。',
    noneResolved: '还没有已解除的告警',
    resolve: '标为已处理',
    acknowledge: '我来处理',
    acknowledgeDone: '已认领，不会再通知其他人',
    acknowledged: '已有人认领',
    acknowledgedAt: (when: string) => `${when} 认领`,
    seeServices: '查看服务接入',
    seeBackups: '查看备份',
    seeBills: '查看对账',
    retryJob: '重新执行',
    jobRetried: '已重新执行',
    seeApprovals: '去审核',
    seeTransfer: '查看提现申请',
    order: (number: string) => `订单 ${number}`.trim(),
    repeats: (count: number, last: string) => `共 ${count} 次，最近一次 ${last}`,
    heartbeat: (when: string) => `设备最近联系：${when}`,
    resolvedAt: (when: string) => `${when} 解除`,
    other: { title: '有情况需要查看', advice: '请查看相关的订单或设备。' },
    ofCabinets: {
      door_left_open: { title: '格口的门一直开着', advice: '请联系刚用过的顾客，或到现场关好门，并确认里面的书还在。' },
      unlock_failed: {
        title: '格口没有打开',
        advice:
          '顾客可能正等在书柜前。请检查书柜的电源和网络；如果只有这一格打不开，请先暂停使用它。顾客不会因此被扣分。',
      },
      device_offline: { title: '书柜离线', advice: '顾客暂时不能在这里取书和还书。请检查书柜的电源和网络。' },
    },
    kinds: {
      unlock_failed: {
        title: '顾客打不开门',
        advice: '顾客可能正等在门口。请打开订单给顾客打电话，再检查门锁的电源和网络。没进过门的顾客可以自己全额退款。',
      },
      power_failed: {
        title: '电源没有按要求通断',
        advice: '系统会继续重试。请检查设备的电源和网络；顾客在场的话，请先手动合闸。',
      },
      device_offline: {
        title: '设备离线',
        advice: '它控制的门锁和电源暂时不能用。请检查设备的电源和店里的网络。',
      },
      battery_low: { title: '设备电量不足', advice: '电量已低于 20%。请在这几天换好电池，免得顾客被挡在门外。' },
      door_left_open: { title: '门一直没有关', advice: '请查看监控或到现场把门关好。如果门其实关着，请检查门磁。' },
      lock_held_open: {
        title: '门锁继电器一直通电，已自动断开',
        advice: '可能有人按了继电器上的按钮。请确认门已锁好；如果反复出现，请检查接线。',
      },
      self_test_failed: {
        title: '设备自检没有通过',
        advice:
          '有门锁或继电器没有回应，门锁故障的空间可能已暂停预订。请检查电源、网络和接线，再到管理后台的设备页面点“立即自检”。',
      },
      guest_behind_dead_lock: {
        title: '门锁故障，有顾客的预订会受影响',
        advice: '这笔预订一天内开始，顾客也没有可用的密码。请先修好门锁，或打开订单联系顾客，为顾客调换或退款。',
      },
      code_not_withdrawn: {
        title: '已取消的密码还留在门锁上',
        advice: '到原定结束时间之前，它仍然能开门。系统会继续重试；请检查门锁的网络，或在门锁的 App 里删除它。',
      },
      power_high: {
        title: '用电功率过高',
        advice: '不确定里面是否有人。请给顾客打电话，问问是否用了取暖器、电炉等电器；联系不上就到现场看看。',
      },
      power_high_occupied: {
        title: '用电功率过高，里面有人',
        advice: '顾客可能用了取暖器、电炉等大功率电器。请打电话提醒。',
      },
      power_high_empty: {
        title: '用电功率过高，里面没有人',
        advice: '可能有电器开着没人管，有起火的风险。请给顾客打电话，联系不上就先断电。',
      },
      power_left_on: {
        title: '顾客离开后仍在用电',
        advice: '系统已再次断电。如果功率还不降，可能是继电器粘连，或有电器没经过它，请到现场检查。',
      },
      presence_unbooked: {
        title: '没有预订的空间里有人',
        advice: '可能是保洁，也可能是顾客没走或有人擅自进入。请查看监控或到现场看看。',
      },
      overtime: {
        title: '顾客超时较久',
        advice: '顾客可能已经离开却忘了点“结束”，超时费还在累计。建议打电话确认。',
      },
      service_called: { title: '顾客呼叫服务', advice: '请给顾客打电话，或到店里看看。' },
      room_dirty: { title: '顾客反映卫生不好', advice: '请联系顾客，安排保洁，或在订单里为顾客调换。' },
      room_broken: { title: '顾客反映设施损坏', advice: '请联系顾客，为顾客调换或退款。修好之前可以先锁定时段。' },
      room_occupied: { title: '顾客反映里面有人', advice: '上一位顾客可能还没走。请联系双方，或为这位顾客调换。' },
      refund_requested: { title: '顾客申请退款', advice: '请打开订单，同意或拒绝。' },
      withdrawal_requested: { title: '顾客申请退回充值', advice: '需要店主或财务打开订单，同意或拒绝。' },
      refund_by_hand: { title: '有一笔钱要当面退还', advice: '这笔钱是线下收的。退给顾客后，请到订单里确认。' },
      opened_after_refund: {
        title: '退款后门被打开了',
        advice: '顾客退款后，门锁才报告开门。请确认房间里是否有人、门是否关好。',
      },
      payment_mismatch: {
        title: '付款金额对不上',
        advice: '支付平台通知的金额与订单不符。请对照订单，到支付平台核对这笔款项。',
      },
      refund_failed: {
        title: '退款没有成功',
        advice: '顾客还没收到这笔钱。请确认商户账户余额充足，再到订单里重新退款。',
      },
      backup_failed: {
        title: '备份没有成功',
        advice: '多半是磁盘快满了，或者连不上云存储。系统每小时重试一次，成功后这条告警会自动消失。',
      },
      key_unsaved: {
        title: '密钥文件还没有另外保存',
        advice: '备份里不含密钥文件，恢复时却要用到它。请店主到“备份”页下载一份，存到服务器以外的地方。',
      },
      check_failed: {
        title: '数据核查发现了问题',
        advice: '有记录互相对不上。请把详情发给安装系统的人，并先下载最近的几份备份。',
      },
      restored: {
        title: '数据已从备份恢复',
        advice:
          '备份之后的订单、收款和退款都不在系统里。请对照支付平台的账单补办，重新盘点书柜和库存，并确认之后停用的员工账号仍是停用状态。',
      },
      job_dead: {
        title: '一项自动任务多次失败',
        advice: '系统已停止重试。请点“重新执行”；如果仍然失败，请联系安装系统的人。',
      },
      return_abnormal: {
        title: '有一次还书没能确认',
        advice: '书柜没有报告结果，或读到的不是这本书。请打开格口看一看，再登记书在不在里面。逾期费已暂停累计。',
      },
      cell_unreported: {
        title: '格口开锁后没有消息',
        advice:
          '不知道书是否已被取走或放入，这个格口暂时不能用。请检查书柜的网络，或到现场打开看一看，再点“核对格口”。',
      },
      cell_mismatch: {
        title: '格口里的东西和记录不符',
        advice: '这个格口暂时不会分配给顾客。请打开看一看，再点“核对格口”。',
      },
      opened_unasked: {
        title: '格口没有开锁就被打开了',
        advice: '可能是用了钥匙，也可能是锁坏了或被撬。请检查门锁和里面的书，再点“核对格口”。',
      },
      copy_missing: {
        title: '有一本书下落不明',
        advice: '它不在该在的格口里，也不在任何会员名下。可以盘点书柜找一找；找到就放回书柜，找不到就注销。',
      },
      records_disagree: {
        title: '一本书的记录互相矛盾',
        advice: '记录里这些格口有书，那本书却又记在别处，所以格口已暂停使用。请逐个核对，再恢复使用。',
      },
      payout_spent: {
        title: '赔偿金没能从书主那里收回',
        advice: '赔偿金已退给借书人，但书主已经花掉了一部分，差额由门店承担。这本书已暂停外借，请核实后重新审核。',
      },
      clock_skew: {
        title: '书柜的时间不准',
        advice: '可能是它的时钟错了，也可能是消息迟到了很久。请检查书柜的网络和时间设置。',
      },
      loan_disputed: { title: '会员对借阅提出申诉', advice: '请打开订单，对照书柜的消息，支持或驳回。' },
      pickup_contested: {
        title: '会员反映取到的书有问题',
        advice: '请打开订单联系会员，核实后登记结果，例如“会员没拿到书”。',
      },
      copy_to_review: { title: '有会员共享了一本书', advice: '请打开格口看一看这本书，再决定是否通过审核。' },
      pickup_untaken: { title: '有回收单没人接', advice: '请打开订单指派一位回收员。一直没人接的话，它会自动取消。' },
      pickup_late: { title: '回收员迟迟没有称重', advice: '顾客可能还在等。请打开订单联系回收员，或改派给别人。' },
      pickup_disputed: { title: '顾客对称重有异议', advice: '请打开订单核对称重单，再同意付款、更正或取消。' },
      payout_to_review: {
        title: '有一笔回收款等待审核',
        advice: '顾客还没收到这笔钱。请打开订单核对称重单，同意或拒绝付款。',
      },
      transfer_requested: {
        title: '有一笔提现等待审核',
        advice: '超过了每天免审核的额度。需要店主或管理全部门店的财务同意或拒绝。',
      },
      transfer_unsent: {
        title: '有一笔提现没能自动转出',
        advice: '会员还没收到这笔钱。需要店主或管理全部门店的财务重新转账，或线下付款后确认。',
      },
      night_review: { title: '有一笔夜间预订等待审核', advice: '请在 15 分钟内同意或拒绝，否则预订会自动失效。' },
      identity_submitted: {
        title: '有顾客的实名信息等待审核',
        advice: '通过之前，这位顾客不能下单。请查看证件照片，再同意或拒绝。',
      },
      entry_requested: {
        title: '有顾客在门口等待确认',
        advice: '顾客已经到了，没有做或没通过核验。请确认是本人后同意，或者拒绝。',
      },
      face_mismatch: {
        title: '门口的人脸核验未通过',
        advice: '门没有打开。来的可能不是本人，请查看监控或给顾客打电话。',
      },
      suspected_minor: {
        title: '门口有疑似未成年人',
        advice: '门没有打开。年龄只是估计，请查看监控或核对证件；顾客可以申请由你确认。',
      },
      footage_gap: {
        title: '有一笔订单的录像不完整',
        advice: '请打开订单查看缺了哪一段，再检查摄像头的电源、网络和录像服务的磁盘。',
      },
      retention_short: {
        title: '录像保存不足 90 天',
        advice: '应该还在的录像已经没有了。请把录像服务的保存期限设为 90 天以上，并确认磁盘够用。',
      },
      low_stock: { title: '有商品快卖完了', advice: '请安排补货。补货后，这条告警会自动解除。' },
      service_failed: {
        title: '一项外部服务出错了',
        advice: '顾客可能付不了款，或者消息没有发出去。请店主到管理后台的“服务接入”里测试这个账号，并按提示修改。',
      },
      refund_bounced: {
        title: '有一笔退款被银行退回了',
        advice: '订单上显示已退款，顾客却没有收到，钱回到了商户账户。请打开订单联系顾客，用其他方式退还。',
      },
      capture_failed: {
        title: '冻结的款项没能扣款',
        advice: '支付平台拒绝了扣款，这笔钱没有收到。请打开订单联系顾客，另行收取。',
      },
      bill_differs: {
        title: '支付平台的账单和账目对不上',
        advice: '请店主或管理全部门店的财务到管理后台的“对账”里逐笔处理。',
      },
      bill_unavailable: {
        title: '有一天的账单没能下载',
        advice:
          '这一天还没有对账。请店主或管理全部门店的财务到管理后台的“对账”里重新下载，或上传从商户平台下载的账单。',
      },
      goods_door_missing: {
        title: '商品的柜门已不可用',
        advice:
          '顾客已经付款，却没有柜门可开：它的设备被停用，或那一路改作了别的用途。请联系顾客，并在管理后台为这件商品重新选择柜门。',
      },
    },
  },
  {
    intro: 'Things that need you. An alert resolves itself when its cause is gone.',
    open: 'Open',
    resolved: 'Resolved',
    noneOpen: 'All is well',
    noneOpenHint: 'If a door will not open, a device goes offline or a refund fails, you see it here at once.',
    noneResolved: 'No resolved alerts yet',
    resolve: 'Mark as resolved',
    acknowledge: 'Acknowledge',
    acknowledgeDone: 'Acknowledged. It will not be passed on.',
    acknowledged: 'Acknowledged',
    acknowledgedAt: (when) => `Acknowledged at ${when}`,
    seeServices: 'See the services',
    seeBackups: 'See the backups',
    seeBills: 'See the bills',
    retryJob: 'Run it again',
    jobRetried: 'Running it again',
    seeApprovals: 'Approve or decline',
    seeTransfer: 'See the transfer',
    order: (number) => `Order ${number}`.trim(),
    repeats: (count, last) => `${count} times, last at ${last}`,
    heartbeat: (when) => `Device last heard from at ${when}`,
    resolvedAt: (when) => `Resolved at ${when}`,
    other: { title: 'Something needs a look', advice: 'Check the order or the device concerned.' },
    ofCabinets: {
      door_left_open: {
        title: 'A cell’s door was left open',
        advice: 'Call whoever used it last, or go and shut it. Check that its book is still there.',
      },
      unlock_failed: {
        title: 'A cell did not open',
        advice:
          'A member may be waiting at the cabinet. Check its power and network. If only this cell fails, take it out of service. The member loses no credit.',
      },
      device_offline: {
        title: 'A cabinet is offline',
        advice: 'Nobody can pick up or return books there for now. Check its power supply and its network.',
      },
    },
    kinds: {
      unlock_failed: {
        title: 'A guest could not open the door',
        advice:
          'They may be waiting outside. Open the order and call them, then check the lock’s power and network. A guest who never got in can take a full refund.',
      },
      power_failed: {
        title: 'The power did not switch',
        advice: 'Wuren keeps trying. Check the device’s power and network, and switch by hand if a guest is there.',
      },
      device_offline: {
        title: 'A device is offline',
        advice: 'Its locks and power cannot be controlled for now. Check its power supply and the shop’s network.',
      },
      battery_low: {
        title: 'A battery is low',
        advice: 'It is under 20%. Replace it within days, before a guest is locked out.',
      },
      door_left_open: {
        title: 'A door was left open',
        advice: 'Look at the camera, or go and shut it. If it is shut, check its door contact.',
      },
      lock_held_open: {
        title: 'A door’s relay stayed on, and was switched off',
        advice:
          'Somebody may have pressed its button. Check that the door is locked, and the wiring if it happens again.',
      },
      self_test_failed: {
        title: 'A device failed its self-test',
        advice:
          'A lock or relay does not answer, and spaces behind a dead lock may be off sale. Check its power, network and wiring, then run the self-test from its page in the console.',
      },
      guest_behind_dead_lock: {
        title: 'A guest is booked behind a dead lock',
        advice:
          'Their booking starts within a day, and they have no keypad code. Mend the lock, or open the order and call them to move or refund it.',
      },
      code_not_withdrawn: {
        title: 'A lock still takes a cancelled keypad code',
        advice:
          'It opens the door until the booking would have ended. Wuren keeps trying. Check the lock’s network, or delete the code in the lock’s own app.',
      },
      power_high: {
        title: 'Power is high',
        advice:
          'It is not known whether anybody is there. Call the guest and ask about heaters or cookers. If they do not answer, go and see.',
      },
      power_high_occupied: {
        title: 'Power is high, and somebody is there',
        advice: 'They may have plugged in a heater or a cooker. Give them a call.',
      },
      power_high_empty: {
        title: 'Power is high, and nobody is there',
        advice:
          'Something may be running unattended, which could start a fire. Call the guest, and cut the power if they do not answer.',
      },
      power_left_on: {
        title: 'Power is still high after a visit',
        advice:
          'Wuren has cut it again. If it stays high, the relay may be stuck or something bypasses it, so go and check.',
      },
      presence_unbooked: {
        title: 'Somebody is in a space without a booking',
        advice: 'It may be a cleaner, a guest who stayed on, or an intruder. Look at the camera, or go and see.',
      },
      overtime: {
        title: 'A guest is well into overtime',
        advice: 'They may have left without finishing, and the charge is still growing. Give them a call.',
      },
      service_called: { title: 'A guest called for service', advice: 'Call the guest, or go and see.' },
      room_dirty: {
        title: 'A guest says the space is not clean',
        advice: 'Call them, then send a cleaner or move them to another space.',
      },
      room_broken: {
        title: 'A guest says something is broken',
        advice: 'Call them, then move or refund them. You can block the space until it is mended.',
      },
      room_occupied: {
        title: 'A guest says someone is in the space',
        advice: 'The previous guest may not have left. Call both, or move this one.',
      },
      refund_requested: { title: 'A guest asks for a refund', advice: 'Open the order to approve or reject it.' },
      withdrawal_requested: {
        title: 'A guest wants a top-up back',
        advice: 'The owner or finance can approve or reject it on the order.',
      },
      refund_by_hand: {
        title: 'A refund has to be handed back',
        advice: 'This money was paid in person. Give it back, then confirm that on the order.',
      },
      opened_after_refund: {
        title: 'A door opened after a refund',
        advice: 'The lock reported opening after the guest was refunded. Check that the space is empty and shut.',
      },
      payment_mismatch: {
        title: 'A payment does not match its order',
        advice: 'The payment provider reported a different amount. Compare the order with the provider’s records.',
      },
      refund_failed: {
        title: 'A refund failed',
        advice:
          'The guest has not got this money. Check your merchant balance, then try the refund again on the order.',
      },
      backup_failed: {
        title: 'A backup failed',
        advice:
          'Most often the disk is nearly full, or the cloud storage is out of reach. Wuren tries again every hour.',
      },
      key_unsaved: {
        title: 'The secret key has no safe copy yet',
        advice:
          'No backup holds the key, and a restore needs it. The owner should download it and keep it away from the server.',
      },
      check_failed: {
        title: 'The check of the records found a fault',
        advice:
          'Some records do not agree. Send the details to whoever installed Wuren, and download your latest backups.',
      },
      restored: {
        title: 'The data was restored from a backup',
        advice:
          'Orders, payments and refunds made after the backup are missing. Go through your provider’s bills, count cabinets and stock, and make sure that staff who have left since are still retired.',
      },
      job_dead: {
        title: 'An automatic task kept failing',
        advice: 'Wuren has stopped trying. Run it again, and if it still fails, contact whoever installed Wuren.',
      },
      return_abnormal: {
        title: 'A return could not be confirmed',
        advice:
          'The cabinet said nothing, or read another book. Look in the cell, and record whether the book is there. The fine stands still meanwhile.',
      },
      cell_unreported: {
        title: 'A cell was unlocked and never reported',
        advice:
          'Nobody knows whether the book was moved, so the cell is held. Check the cabinet’s network, or look inside and count the cell.',
      },
      cell_mismatch: {
        title: 'A cell does not hold what it should',
        advice: 'It is offered to nobody for now. Look inside, then count the cell.',
      },
      opened_unasked: {
        title: 'A cell was opened without an unlock',
        advice:
          'Someone used a key, or the lock is broken or was forced. Check the lock and the book, then count the cell.',
      },
      copy_missing: {
        title: 'A book is missing',
        advice:
          'It is not in its cell, and no member answers for it. A stocktake may find it. Shelve it if it turns up, or write it off.',
      },
      records_disagree: {
        title: 'The records of a book disagree',
        advice:
          'These cells hold a book that the records also have elsewhere, so they are out of service. Count each, then put it back in service.',
      },
      payout_spent: {
        title: 'Compensation could not be taken back from a book’s owner',
        advice:
          'The borrower has it back, but the owner had spent some, and the shop bears that. The book is not lent until you approve it again.',
      },
      clock_skew: {
        title: 'A cabinet’s time is out',
        advice: 'Its clock is wrong, or its reports arrive very late. Check its network and its time settings.',
      },
      loan_disputed: {
        title: 'A member disputes a loan',
        advice: 'Open the order, compare it with the cabinet’s messages, and uphold or reject the dispute.',
      },
      pickup_contested: {
        title: 'A member reports a problem with a book they collected',
        advice: 'Open the order and call them. Then record what you found, such as “The member never had it”.',
      },
      copy_to_review: {
        title: 'A member has shared a book',
        advice: 'Open the cell and look at the book, then approve or reject it.',
      },
      pickup_untaken: {
        title: 'Nobody has taken a pickup',
        advice: 'Open the order and assign a collector. If nobody takes it, it is cancelled.',
      },
      pickup_late: {
        title: 'A collector is late',
        advice: 'The household may still be waiting. Open the order, and call the collector or reassign it.',
      },
      pickup_disputed: {
        title: 'A household disputes a weighing',
        advice: 'Open the order and check the slip. Then pay it, correct it or call it off.',
      },
      payout_to_review: {
        title: 'A payout needs approval',
        advice: 'The household is waiting for it. Open the order, check the slip, and approve or refuse it.',
      },
      transfer_requested: {
        title: 'A transfer needs approval',
        advice:
          'A member wants more of their earnings than the daily limit. The owner, or finance for all shops, can approve or reject it.',
      },
      transfer_unsent: {
        title: 'A transfer could not be sent',
        advice:
          'The member has not got this money. The owner, or finance for all shops, can send it again or confirm that it was handed over.',
      },
      night_review: {
        title: 'A night booking waits for approval',
        advice: 'Approve or decline it within 15 minutes, or it expires.',
      },
      identity_submitted: {
        title: 'A guest’s name waits to be verified',
        advice: 'They cannot book until it is. Look at their document, then approve or decline it.',
      },
      entry_requested: {
        title: 'A guest at the door waits for approval',
        advice: 'They have not passed the door’s checks. See who they are, then approve or decline.',
      },
      face_mismatch: {
        title: 'A face at the door does not match',
        advice: 'The door stayed shut. It may be somebody else, so look at the camera or call the guest.',
      },
      suspected_minor: {
        title: 'Somebody at the door looks under 18',
        advice:
          'The door stayed shut. The age is only an estimate, so look at the camera or their ID. They can ask for your approval.',
      },
      footage_gap: {
        title: 'Part of a visit was not recorded',
        advice: 'The order shows what is missing. Check the camera’s power and network, and the recorder’s disk.',
      },
      retention_short: {
        title: 'Footage is kept for less than 90 days',
        advice:
          'Footage that should still exist is gone. Set the recorder to keep at least 90 days, and check that its disk is large enough.',
      },
      low_stock: { title: 'Goods are running low', advice: 'Restock them, and this alert resolves itself.' },
      service_failed: {
        title: 'An outside service is failing',
        advice:
          'Guests may be unable to pay, or a message did not go out. The owner can test the account under Services in the console, which says what to fix.',
      },
      refund_bounced: {
        title: 'A bank turned a refund back',
        advice:
          'The order shows it as refunded, but the money is back in your merchant account. Open the order, call the guest and return it another way.',
      },
      capture_failed: {
        title: 'Frozen money could not be taken',
        advice:
          'The payment provider declined, so you have not been paid. Open the order, call the guest and collect it another way.',
      },
      bill_differs: {
        title: 'A provider’s bill differs from the ledger',
        advice: 'The owner, or finance for all shops, can go through each discrepancy under Finance in the console.',
      },
      bill_unavailable: {
        title: 'A day’s bill could not be fetched',
        advice:
          'That day is unchecked. The owner, or finance for all shops, can fetch it again or upload it under Finance in the console.',
      },
      goods_door_missing: {
        title: 'Goods have lost their door',
        advice:
          'A guest has paid and there is no door to open: its device was retired, or the output now does something else. Call the guest, and choose another door for these goods in the console.',
      },
    },
  },
);

export function explainAlert(alert: Schemas['Alert']): { title: string; advice: string } {
  return wordFor({ ...t.kinds, ...(cabinetRunBy(alert.device_id) && t.ofCabinets) }, alert.kind, t.other);
}
