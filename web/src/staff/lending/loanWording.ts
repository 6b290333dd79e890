import type { Schemas } from '../../shared/api';
import { defineMessages } from '../../shared/i18n';

type Findings = Record<Schemas['LoanFinding'], { label: string; effect: string; reasons: string[] }>;

export const t = defineMessages(
  {
    book: '图书',
    shared: '会员共享',
    lastCell: '格口',
    returnAt: '还书地点',
    reserved: '预约时间',
    heldUntil: '保留到',
    pickedUp: '取书时间',
    due: '应还时间',
    returned: '还书时间',
    beneath: '借阅状态',
    loss: '图书情况',
    losses: { lost: '遗失', damaged: '损坏' },
    cabinetSays: '书柜',
    awaitsReport: '已开锁，还没有报告结果',
    unlockFailed: '上一次没能打开格口',
    photo: '还书照片',
    dueOn: (when: string) => `${when} 应还`,
    recorded: '已登记',
    findings: {
      taken: {
        label: '会员已取走',
        effect: '书柜没有报告，但书确实被取走了。借阅就此开始，未取书扣的信用分会退回。',
        reasons: ['格口是空的', '已电话确认'],
      },
      not_taken: {
        label: '会员没拿到书',
        effect: '这位会员从没拿到这本书，不会被收取逾期费或赔偿金。',
        reasons: ['书还在格口里', '开门时格口就是空的'],
      },
      found: {
        label: '书已找到',
        effect: '借阅按已归还结束，遗失的赔偿金和扣分会退回。书在你手上的话，之后请重新上架。',
        reasons: ['会员交到了店里', '在别处找到了'],
      },
      not_found: {
        label: '书不在格口里',
        effect: '这次还书不算数，借阅继续，逾期费仍从应还时间算起。会员可以申诉。',
        reasons: ['格口是空的', '放的是另一本书'],
      },
      lost: {
        label: '认定遗失',
        effect: '会员的信用分会被扣减。以后书还回来，赔偿金和扣分都会退回。',
        reasons: ['会员说书丢了', '联系不上会员'],
      },
      damaged: { label: '认定损坏', effect: '会员的信用分会被扣减。', reasons: ['缺页', '被水泡过', '涂画严重'] },
      blocked: {
        label: '认定恶意占用格口',
        effect: '会员的信用分会被扣减，不收费。会员可以申诉。',
        reasons: ['往格口里放了杂物', '故意不关门'],
      },
    } satisfies Findings,
    foundInCell: {
      label: '书在格口里',
      effect: '借阅按开锁的时间算作已归还，之后不计逾期费。这本书可以再借了。',
      reasons: ['已开柜核实', '标签没有读到'],
    },
    compensation: (amount: string) => `会员需赔偿 ${amount}，逾期费另算。`,
    abnormalIntro: '会员还了书，但书柜没能确认。核实之前，逾期费暂停累计。',
    abnormalAdvice: '请打开格口，看这本书在不在里面。',
    noAbnormal: '没有异常的还书',
    disputesIntro: '会员对逾期费、赔偿或还书结果有异议。打开订单，可以对照书柜发来的消息。',
    noDisputes: '没有申诉',
    disputeViews: { '': '待处理', approved: '已支持', rejected: '已驳回' },
    disputeStates: { pending: '待处理', approved: '已支持', rejected: '已驳回' },
    dispute: (title: string) => `对《${title}》的申诉`,
    billThen: (amount: string) => `申诉时的账单 ${amount}`,
    evidence: '查看订单和书柜消息',
    uphold: {
      label: '支持申诉',
      effect: '借阅就此结清，已付的钱和扣掉的信用分都会退回；书还没回来的话，记为下落不明。会员会看到你填写的原因。',
      done: '已支持申诉',
      reasons: ['是书柜的问题，抱歉', '情况属实'],
    },
    reject: {
      label: '驳回申诉',
      effect: '费用和信用分保持不变，同一笔账单不能再次申诉。会员会看到你填写的原因。',
      done: '已驳回申诉',
      reasons: ['书柜的记录没有问题', '格口里没有这本书'],
    },
  },
  {
    book: 'Book',
    shared: 'Shared by a member',
    lastCell: 'Cell',
    returnAt: 'Return at',
    reserved: 'Reserved',
    heldUntil: 'Held until',
    pickedUp: 'Picked up',
    due: 'Due',
    returned: 'Returned',
    beneath: 'The loan is',
    loss: 'The book is',
    losses: { lost: 'Lost', damaged: 'Damaged' },
    cabinetSays: 'The cabinet',
    awaitsReport: 'Was unlocked, and has yet to report',
    unlockFailed: 'Did not open the cell last time',
    photo: 'Return photo',
    dueOn: (when) => `Due ${when}`,
    recorded: 'Recorded',
    findings: {
      taken: {
        label: 'The member has it',
        effect:
          'The cabinet never said so, but the book was taken. The loan starts, and any no-show penalty is undone.',
        reasons: ['The cell is empty', 'Confirmed by phone'],
      },
      not_taken: {
        label: 'The member never had it',
        effect: 'The member did not get this book, and pays no fine or compensation for it.',
        reasons: ['It is still in the cell', 'The cell was empty when it opened'],
      },
      found: {
        label: 'The book is back',
        effect:
          'The loan ends as returned, and any compensation and penalty for losing it go back. If you have the book in hand, stock it again afterwards.',
        reasons: ['Handed in at the shop', 'Found elsewhere'],
      },
      not_found: {
        label: 'It is not in the cell',
        effect:
          'This return does not count. The loan goes on, and its fine runs from the due time. The member can dispute that.',
        reasons: ['The cell is empty', 'Another book was put in'],
      },
      lost: {
        label: 'Rule it lost',
        effect: 'They also lose credit. Both are undone if the book comes back.',
        reasons: ['The member says it is lost', 'The member cannot be reached'],
      },
      damaged: {
        label: 'Rule it damaged',
        effect: 'They also lose credit.',
        reasons: ['Pages are missing', 'It got wet', 'It is scribbled in'],
      },
      blocked: {
        label: 'Rule a cell blocked',
        effect: 'The member blocked a cell on purpose. They lose credit, pay nothing, and can dispute it.',
        reasons: ['Rubbish was put in', 'The door was left open on purpose'],
      },
    },
    foundInCell: {
      label: 'It is in the cell',
      effect:
        'The loan counts as returned when the cell was unlocked, with no fine after that. The book is lent again.',
      reasons: ['Seen in the cell', 'The tag was not read'],
    },
    compensation: (amount) => `The member owes ${amount} on top of any fine. `,
    abnormalIntro: 'Returns that the cabinet could not confirm. The fine stands still until you have looked.',
    abnormalAdvice: 'Open the cell, and see whether the book is in it.',
    noAbnormal: 'No abnormal returns',
    disputesIntro: 'Members who object to a fine, a loss or a return. The order shows what the cabinet reported.',
    noDisputes: 'No disputes',
    disputeViews: { '': 'To answer', approved: 'Upheld', rejected: 'Rejected' },
    disputeStates: { pending: 'To answer', approved: 'Upheld', rejected: 'Rejected' },
    dispute: (title) => `Dispute about “${title}”`,
    billThen: (amount) => `The bill was then ${amount}`,
    evidence: 'See the loan and the cabinet’s messages',
    uphold: {
      label: 'Uphold',
      effect:
        'The loan is settled, and its money and credit go back. A book that is not back goes missing. The member reads your reason.',
      done: 'The dispute is upheld',
      reasons: ['The cabinet was at fault, sorry', 'You are right'],
    },
    reject: {
      label: 'Reject',
      effect:
        'Money and credit stay as they are, and this bill cannot be disputed again. The member reads your reason.',
      done: 'The dispute is rejected',
      reasons: ['The cabinet’s records are in order', 'The book was not in the cell'],
    },
  },
);
