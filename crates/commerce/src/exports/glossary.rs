//! The API's words, as the console shows them.

use base::Language;

use crate::Glossary;

/// The kinds and states of this crate's own orders. Each line brings its own.
pub const ORDERS: Glossary = &[
    ("topup", "Wallet top-up", "余额充值"),
    ("card", "Hour card", "时长卡"),
    ("pending_payment", "Unpaid", "待支付"),
    ("completed", "Completed", "已完成"),
    ("expired", "Expired", "已失效"),
    ("cancelled", "Cancelled", "已取消"),
    ("refunding", "Refunding", "退款中"),
    ("refunded", "Refunded", "已退款"),
];

pub const CHANNELS: Glossary = &[
    ("app", "Ordered online", "线上下单"),
    ("walk_in", "Walk-in", "到店扫码"),
    ("staff", "Booked by staff", "员工代订"),
    ("import", "Imported", "导入"),
];

pub const PROVIDERS: Glossary = &[
    ("wechat_pay", "WeChat Pay", "微信支付"),
    ("alipay", "Alipay", "支付宝"),
    ("stripe", "Stripe", "Stripe"),
    ("sandbox", "Simulated payment", "模拟支付"),
    ("wallet", "Wallet", "余额"),
    ("offline", "Paid in person", "线下收款"),
];

pub const ACCOUNTS: Glossary = &[
    ("provider", "At payment providers", "线上收款"),
    ("offline", "Taken in person", "线下收款"),
    ("frozen", "Frozen", "冻结中的款项"),
    ("uncollected", "Not collected", "未能扣到的款项"),
    ("fees", "Provider fees", "支付手续费"),
    ("voucher_platforms", "Owed by group-buy platforms", "团购平台应收款"),
    ("held", "Held for guests", "预收款"),
    ("refunding", "Being refunded", "待退款"),
    ("receivable", "Owed by guests", "应收款"),
    ("revenue", "Revenue", "营业收入"),
    ("wallet", "Wallet cash", "会员本金"),
    ("wallet_bonus", "Wallet bonus", "会员赠送余额"),
    ("in_transit", "In transit", "余额在途"),
    ("promotion", "Cost of bonuses", "赠送支出"),
    ("adjustments", "Wallet adjustments", "余额调整"),
    ("payouts", "Paid out to members", "付给会员的款项"),
];

/// A word that is not listed stands for itself.
pub fn translate(glossary: Glossary, word: &str, language: Language) -> &str {
    match (glossary.iter().find(|(known, ..)| *known == word), language) {
        (Some((_, english, _)), Language::English) => english,
        (Some((.., chinese)), Language::Chinese) => chinese,
        (None, _) => word,
    }
}
