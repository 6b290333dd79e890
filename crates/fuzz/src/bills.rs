//! Providers' bills, which staff can upload.

use base::Money;
use connectors::merchants::{BillLine, Home, Unreadable, alipay, stripe, wechat_pay};
use zip::CompressionMethod;

use crate::{Target, archive};

pub const MERCHANT_ID: &str = "1900000001";

pub const WECHAT_PAY_BILL: &str = "\u{feff}\
交易时间,商户号,微信订单号,商户订单号,交易状态,微信退款单号,商户退款单号,商户数据包,手续费,订单金额,申请退款金额\r
`2026-11-02 10:00:00,`1900000001,`4200001,`pay_vsq5zmmz0n,`SUCCESS,`0,`0,`,`0.48000,`80.00,`0.00\r
`2026-11-02 11:00:00,`1900000001,`4200002,`theirs,`SUCCESS,`0,`0,`wxzff|1|ours,`0.06000,`10.00,`0.00\r
`2026-11-02 12:00:00,`1900000001,`4200001,`pay_vsq5zmmz0n,`REFUND,`5030001,`back,`,`-0.12000,`0.00,`20.00\r
总交易单数,应结订单总金额\r
`3,`90.00\r
";

const ALIPAY_BILL: &str = "#支付宝业务明细查询\r
支付宝交易号,商户订单号,业务类型,完成时间,订单金额（元）,退款批次号/请求号,服务费（元）\r
2026110222001\t,pay_vsq5zmmz0n\t,交易\t,2026-11-02 10:00:00,80.00,\t,-0.48\r
2026110222001\t,pay_vsq5zmmz0n\t,退款\t,2026-11-02 12:00:00,-20.00,back\t,0.12\r
#导出时间：[2026年11月03日 06:00:00]\r
";

const STRIPE_REPORT: &str = "\
created_utc,currency,gross,fee,reporting_category,source_id,payment_intent_id,payment_metadata[reference],refund_metadata[reference]
2026-11-02 10:00:00,usd,80.00,2.62,charge,ch_1,pi_1,\"pay_vsq5zmmz0n\",
2026-11-02 12:00:00,usd,-20.00,0.00,refund,re_1,pi_1,pay_vsq5zmmz0n,back
2026-11-02 13:00:00,usd,-50.00,0.00,payout,po_1,,,
";

pub const WECHAT_PAY: Target = Target {
    name: "wechat_pay_bill",
    read: |file| is_taken(wechat_pay::read_bill(file, MERCHANT_ID)),
    samples: || vec![WECHAT_PAY_BILL.into()],
};

pub const ALIPAY: Target = Target {
    name: "alipay_bill",
    read: |file| is_taken(alipay::read_bill(file)),
    samples: || {
        let details = encoding_rs::GBK.encode(ALIPAY_BILL).0;
        let files: [(_, &[u8]); 2] = [("summary.csv", b"#"), ("details.csv", &details)];
        vec![archive(CompressionMethod::DEFLATE, &files), details.into()]
    },
};

pub const STRIPE: Target = Target {
    name: "stripe_bill",
    read: |file| {
        is_taken(stripe::read_bill(file, &Home { notice_url: String::new(), currency: "USD".into(), decimals: 2 }))
    },
    samples: || vec![STRIPE_REPORT.into()],
};

/// Reconciling adds the amounts up, and stores the texts under a unique index.
fn is_taken(bill: Result<Vec<BillLine>, Unreadable>) -> bool {
    for BillLine { reference, transaction_id, amount, fee, .. } in bill.iter().flatten() {
        for amount in [amount, fee] {
            assert!((-Money::LIMIT..=Money::LIMIT).contains(amount), "a day of such amounts would overflow");
        }
        for text in [reference, transaction_id] {
            assert!(!text.contains('\0'), "PostgreSQL cannot store a NUL");
            assert!(text.len() <= 1000, "PostgreSQL cannot index so long a text");
        }
    }
    bill.is_ok()
}
