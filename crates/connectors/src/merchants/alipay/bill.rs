//! The trade bill: a ZIP of two CSV files, all in GBK, of which one has the details.

use std::io::{Cursor, Read};

use anyhow::Context;
use base::Money;
use encoding_rs::GBK;
use jiff::civil::Date;
use reqwest::Method;
use serde::Deserialize;
use serde_json::json;
use zip::ZipArchive;

use super::Alipay;
use crate::failure::unless;
use crate::merchants::bills::{Row, read_csv, storable};
use crate::merchants::{BillLine, Movement, Unreadable};
use crate::{Outcome, http};

const FIRST_HEADING: &str = "支付宝交易号";
/// An archive has two files. One with many more is not a bill.
const MOST_FILES: usize = 4;

#[derive(Deserialize)]
struct Download {
    /// Absent on a day without trade.
    bill_download_url: Option<String>,
}

impl Alipay<'_> {
    pub(super) async fn download_bill(&self, date: Date) -> Outcome<Vec<BillLine>> {
        let asked = self
            .call(
                "data.dataservice.bill.downloadurl.query",
                json!({"bill_type": "trade", "bill_date": date.to_string()}),
            )
            .await;
        let found: Option<Download> = unless(&["isp.bill_not_exist", "BILL_NOT_EXIST", "NO_BILL_DATA"], asked)?;
        let Some(url) = found.and_then(|found| found.bill_download_url) else { return Ok(Vec::new()) };
        let url = url.parse().context("the bill's address cannot be read")?;
        Ok(read(&http::download(http::request(Method::GET, url)?).await?)?)
    }
}

pub fn read(file: &[u8]) -> Result<Vec<BillLine>, Unreadable> {
    let files =
        if file.starts_with(b"PK") { unpack(file).ok_or_else(Unreadable::cut_short)? } else { vec![file.into()] };
    let details = files.iter().map(|file| GBK.decode(file).0).find(|text| text.contains(FIRST_HEADING));
    let details = details.ok_or_else(|| {
        Unreadable::new(
            "This is not an Alipay trade bill as downloaded. Use the ZIP, or the file of details in it.",
            "这不是支付宝的原始业务账单。请使用下载的压缩包，或其中的“业务明细”文件。",
        )
    })?;
    let lines = read_csv(&details, false, read_row)?;
    // Comments close a bill, as they open it.
    let is_whole = details.trim_end().lines().last().is_some_and(|line| line.starts_with('#'));
    if is_whole { Ok(lines) } else { Err(Unreadable::cut_short()) }
}

/// `None` if it is damaged, or unpacks to more than a download may be.
fn unpack(file: &[u8]) -> Option<Vec<Vec<u8>>> {
    let mut archive = ZipArchive::new(Cursor::new(file)).ok()?;
    let (count, mut room) = (archive.len().min(MOST_FILES), http::LONGEST_FILE);
    let read = |index| {
        let mut bytes = Vec::new();
        archive.by_index(index).ok()?.take(room as u64 + 1).read_to_end(&mut bytes).ok()?;
        room = room.checked_sub(bytes.len())?;
        Some(bytes)
    };
    (0..count).map(read).collect()
}

fn read_row(row: &Row) -> Result<Option<BillLine>, Unreadable> {
    let (movement, reference) = match row.text("业务类型")? {
        "交易" => (Movement::Payment, row.text("商户订单号")?),
        "退款" => (Movement::Refund, row.text("退款批次号/请求号")?),
        _ => return Ok(None),
    };
    let size = |amount: Money| amount.max(-amount);
    let fee = size(row.amount("服务费（元）", 2)?);
    Ok(Some(BillLine {
        date: row.date("完成时间")?,
        movement,
        reference: storable(reference),
        transaction_id: storable(row.text(FIRST_HEADING)?),
        amount: size(row.amount("订单金额（元）", 2)?),
        fee: if movement == Movement::Payment { fee } else { -fee },
    }))
}
