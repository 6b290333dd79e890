//! Files that an owner imports.

use base::{Money, Name, Phone, Result};
use encoding_rs::{GB18030, UTF_8};
use jiff::civil::{Date, DateTime};
use platform::imports::{Hours, Import, ImportKind, Importable, PercentOff, Status};
use platform::{Tx, calendars, import_row};
use zip::CompressionMethod;

use crate::{Target, archive};

import_row! {
    struct EveryCell {
        phone: Phone = ["Phone", "手机号"],
        balance: Money = ["Balance", "余额"],
        name: Option<Name> = ["Name", "姓名"],
        shops: Option<Vec<Name>> = ["Shops", "门店"],
        count: Option<u32> = ["Count", "数量"],
        hours: Option<Hours> = ["Hours", "小时"],
        off: Option<PercentOff> = ["Off", "折扣"],
        flag: Option<bool> = ["Flag", "是否"],
        day: Option<Date> = ["Day", "日期"],
        time: Option<DateTime> = ["Time", "时间"],
    }
}

impl Importable for EveryCell {
    const KIND: &'static str = "cells";
    const TITLE: [&'static str; 2] = ["Cells", "单元格"];
    const IDENTITY: &'static [&'static str] = &["phone"];

    async fn apply(self, _: &mut Tx) -> Result<Status> {
        Ok(Status::Unchanged)
    }
}

const CSV: &str = "\
Members,,\r
Phone,Balance (yuan),Name,Shops,Count,Hours,Off,Flag,Day,Time,Note\r
13800138000,\"¥1,280.50\",张三,East、West,30,7.5,20%,yes,2026-12-31,2026/12/31 14:30,x\r
'+86 138-0013-8001,１２.５元,=\"007\",East,3.0E1,10,8.5折,否,2026年12月31日,2026-12-31T14:30:15,\r
";

const WORKSHEET_XML: &str = r#"<sheetData>
<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c><c r="C1" t="inlineStr"><is><t>Time</t></is></c></row>
<row r="2"><c r="A2"><v>13800138000</v></c><c r="B2"><f>1+2</f><v>12.5</v></c><c r="C2" s="1"><v>46387.6</v></c></row>
<row r="3"><c r="A3" t="e"><v>#N/A</v></c><c r="B3"><f>A1</f></c><c r="D3" t="b"><v>1</v></c></row>
</sheetData><mergeCells count="1"><mergeCell ref="C2:C3"/></mergeCells>"#;

const HOLIDAYS: &str = r#"{"year": 2027, "papers": [], "days": [
{"name": "元旦", "date": "2027-01-01", "isOffDay": true}, {"name": "元旦", "date": "2026-12-27", "isOffDay": false}]}"#;

/// An xlsx file whose `sheets` sheets all have this XML inside. Its shared strings are `Phone`, `Balance` and `third`.
pub fn workbook(method: CompressionMethod, sheet: &[u8], sheets: usize, third: &str) -> Vec<u8> {
    let relation = |kind, target| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="r" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let sheets = String::from_iter((1..=sheets).map(|id| format!(r#"<sheet name="S{id}" sheetId="{id}" r:id="r"/>"#)));
    let strings = ["Phone", "Balance", third].map(|text| format!(r#"<si><t xml:space="preserve">{text}</t></si>"#));
    let styles = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>"#;
    archive(
        method,
        &[
            ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
            ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet.xml").as_bytes()),
            ("xl/workbook.xml", format!("<workbook><sheets>{sheets}</sheets></workbook>").as_bytes()),
            ("xl/styles.xml", styles.as_bytes()),
            ("xl/sharedStrings.xml", format!("<sst>{}</sst>", strings.concat()).as_bytes()),
            ("xl/worksheets/sheet.xml", &[b"<worksheet>", sheet, b"</worksheet>"].concat()),
        ],
    )
}

fn is_taken(file: &[u8]) -> bool {
    let currency = "CNY".parse().expect("that is a currency");
    let encoding = if str::from_utf8(file).is_ok() { UTF_8 } else { GB18030 };
    is_taken_or_refused(Import::read(&currency, ImportKind::of::<EveryCell>(), file, encoding))
}

fn is_taken_or_refused<T>(outcome: Result<T>) -> bool {
    outcome.inspect_err(|error| assert!(error.is_refusal(), "it would answer 500: {error}")).is_ok()
}

pub const TABLE: Target = Target {
    name: "table",
    read: is_taken,
    samples: || {
        let packed = workbook(CompressionMethod::DEFLATE, WORKSHEET_XML.as_bytes(), 1, "");
        vec![CSV.into(), GB18030.encode(CSV).0.into(), "手机号\t余额\n13800138000\t1\n合计\t1".into(), packed]
    },
};

/// The input is a sheet's XML, since a change to a packed file hardly ever gets past its checksums.
pub const WORKSHEET: Target = Target {
    name: "worksheet",
    read: |sheet| is_taken(&workbook(CompressionMethod::Stored, sheet, 1, "")),
    samples: || vec![WORKSHEET_XML.into()],
};

pub const CALENDAR: Target = Target {
    name: "calendar",
    read: |file| is_taken_or_refused(calendars::import::read(file)),
    samples: || vec![HOLIDAYS.into()],
};
