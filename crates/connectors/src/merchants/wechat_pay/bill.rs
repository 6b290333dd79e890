//! The trade bill. Each value begins with a backtick, and a summary ends it.

use anyhow::{Context, anyhow};
use jiff::civil::Date;
use reqwest::{Method, Url};
use serde::Deserialize;

use super::WechatPay;
use crate::failure::unless;
use crate::merchants::bills::{Row, storable};
use crate::merchants::{BillLine, Movement, Unreadable};
use crate::{Outcome, crypto, http};

#[derive(Deserialize)]
struct Download {
    download_url: String,
    hash_value: String,
}

impl WechatPay<'_> {
    pub(super) async fn download_bill(&self, date: Date) -> Outcome<Vec<BillLine>> {
        let asked = self.get(&format!("/v3/bill/tradebill?bill_date={date}&bill_type=ALL")).await;
        let Some(Download { download_url, hash_value }) = unless(&["NO_STATEMENT_EXIST"], asked)? else {
            return Ok(Vec::new());
        };
        let url: Url = download_url.parse().context("the bill's address cannot be read")?;
        let path = format!("{}?{}", url.path(), url.query().unwrap_or_default());
        let file = http::download(self.signed(Method::GET, &path, String::new())?).await?;
        if !crypto::sha1_hex(&file).eq_ignore_ascii_case(&hash_value) {
            return Err(anyhow!("the bill does not match its hash").into());
        }
        Ok(read(&file, &self.keys.merchant_id)?)
    }
}

pub fn read(file: &[u8], merchant_id: &str) -> Result<Vec<BillLine>, Unreadable> {
    let (text, ..) = encoding_rs::UTF_8.decode(file);
    let mut rows = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let headings = Vec::from_iter(rows.next().map_or("", |(_, line)| line).split(','));
    if headings[0] != "交易时间" {
        return Err(Unreadable::new(
            "This is not a WeChat Pay trade bill as downloaded. If it came packed, unpack it first; do not save it from a spreadsheet.",
            "这不是微信支付的原始交易账单。如果是压缩包，请先解压；不要用表格软件另存。",
        ));
    }
    let (mut lines, mut count) = (Vec::new(), 0);
    for (number, line) in rows.by_ref() {
        let Some(values) = line.strip_prefix('`') else { break };
        let row = Row { headings: &headings, cells: values.split(",`").collect(), number };
        lines.extend(
            read_row(&row, merchant_id)
                .map_err(|why| if row.cells.len() < headings.len() { Unreadable::cut_short() } else { why })?,
        );
        count += 1;
    }
    let stated =
        rows.next().and_then(|(_, summary)| summary.trim_start_matches('`').split([',', '.']).next()?.parse().ok());
    if stated == Some(count) { Ok(lines) } else { Err(Unreadable::cut_short()) }
}

fn read_row(row: &Row, merchant_id: &str) -> Result<Option<BillLine>, Unreadable> {
    if row.text("商户号")? != merchant_id {
        return Err(Unreadable::new("This bill is another merchant's.", "这是其他商户号的账单。"));
    }
    let (movement, reference, transaction_id, amount) = match row.text("交易状态")? {
        "SUCCESS" => {
            // PayScore's own debits have our number only here, as the last of three parts.
            let scored = row.text("商户数据包")?.strip_prefix("wxzff|").and_then(|parts| parts.rsplit('|').next());
            (Movement::Payment, scored.unwrap_or(row.text("商户订单号")?), "微信订单号", "订单金额")
        }
        "REFUND" => (Movement::Refund, row.text("商户退款单号")?, "微信退款单号", "申请退款金额"),
        _ => return Ok(None),
    };
    Ok(Some(BillLine {
        date: row.date("交易时间")?,
        movement,
        reference: storable(reference),
        transaction_id: storable(row.text(transaction_id)?),
        amount: row.amount(amount, 2)?,
        fee: row.amount("手续费", 2)?,
    }))
}
