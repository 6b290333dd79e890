//! Orders, the ledger and members as files.

use crate::support::*;

async fn csv(caller: &Caller, path: &str, language: &str) -> Vec<String> {
    let text = String::from_utf8(caller.download(path, language).await).unwrap();
    text.strip_prefix('\u{feff}')
        .expect("Excel needs the byte-order mark")
        .split_terminator("\r\n")
        .map(Into::into)
        .collect()
}

fn column(rows: &Value, heading: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[heading].clone()).collect()
}

#[test]
fn text_stays_text_and_exported_members_import_again() {
    const NAMES: [&str; 6] = ["=1+1", "@SUM(A1)", "007", "330106199001011234", "-张,\"三\"", "1-2"];
    let mut files = Vec::new();
    scenario(async |sandbox| {
        let row = |(index, name): (_, &str)| format!("1380013800{index},\"{}\",1280.5,2\n", name.replace('"', "\"\""));
        let rows: String = (0..).zip(NAMES).map(row).collect();
        sandbox.owner.import("members", format!("phone,name,balance,bonus\n{rows}")).await;

        let rows = sandbox.owner.worksheet("/admin/exports/members").await;
        assert_eq!(column(&rows, "Name"), json!(NAMES));
        has(&rows[0], json!({"Phone": "+8613800138000", "Cash": 1280.5, "Bonus": 2.0, "Joined at": "11-03 09:00"}));

        let lines = csv(&sandbox.owner, "/admin/exports/members?format=csv", "zh").await;
        assert_eq!(
            lines[..2],
            [
                "手机号,姓名,本金余额,赠送余额,黑名单,注册时间",
                "'+8613800138000,'=1+1,1280.50,2.00,否,2026-11-03 09:00:00"
            ]
        );
        for (line, name) in
            lines[2..].iter().zip(["'@SUM(A1)", "'007", "'330106199001011234", r#""'-张,""三""""#, "'1-2"])
        {
            assert!(line.contains(&format!(",{name},")), "{line}");
        }
        for format in ["csv", "xlsx"] {
            files.push(sandbox.owner.download(&format!("/admin/exports/members?format={format}"), "zh").await);
        }
    });
    for file in files {
        scenario(async |sandbox| {
            sandbox.owner.import("members", file).await;
            let rows = sandbox.owner.worksheet("/admin/exports/members").await;
            assert_eq!((column(&rows, "Name"), column(&rows, "Cash")), (json!(NAMES), json!(vec![1280.5; 6])));
        });
    }
}

#[test]
fn orders_and_their_ledger_are_exported_in_the_shops_time() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({"deposit": 5000})).await;
        let (_, order) = sandbox.paid_booking(&space, "22:30", "11-04 00:30").await;
        sandbox.clock("11-04 00:30").await;

        let row = json!({
            "Order number": order["number"], "Shop": "清风茶舍", "Kind": "Booking", "State": "Completed", "For": "竹",
            "Start": "11-03 22:30", "End": "11-04 00:30", "Total": 80.0, "Paid": 130.0, "Refunded": 50.0, "Due": 0.0,
            "Ordered at": "11-03 09:00", "Phone": "+8613900000000",
        });
        has(&sandbox.owner.worksheet("/admin/exports/orders?from=2026-11-03&to=2026-11-03").await, json!([row]));
        has(&sandbox.owner.worksheet("/admin/exports/orders?from=2026-11-04").await, json!([]));
        let line = csv(&sandbox.owner, "/admin/exports/orders?format=csv", "zh").await.remove(1);
        assert!(
            line.starts_with(&format!("'{},清风茶舍,预订,线上下单,已完成,", order["number"].as_str().unwrap())),
            "{line}"
        );

        let paid = json!({"Time": "11-03 09:00", "Debit": "At payment providers", "Amount": 130.0, "Paid by": "Simulated payment"});
        has(&sandbox.owner.worksheet("/admin/exports/ledger?to=2026-11-03").await, json!([paid]));
        let rows = sandbox.owner.worksheet("/admin/exports/ledger?from=2026-11-04&to=2026-11-04").await;
        has(
            &rows,
            json!([{"Credit": "Revenue", "Amount": 80.0, "Order number": order["number"]}, {"Amount": 50.0}, {"Amount": 50.0}]),
        );
        assert_eq!(sandbox.owner.status("/admin/exports/ledger?from=2026-11-04&to=2026-11-03").await, 422);
        assert_eq!(sandbox.owner.status("/admin/exports/orders?format=pdf").await, 422);
    });
}

#[test]
fn staff_export_only_their_own_shops_and_are_logged() {
    scenario(async |sandbox| {
        let (own, other) = (sandbox.shop(json!({"name": "Own"})).await, sandbox.shop(json!({"name": "Other"})).await);
        for shop in [&own, &other] {
            sandbox.paid_booking(&sandbox.space_in(shop, json!({}), json!({})).await, "10:00", "11:00").await;
        }
        sandbox.owner.import("members", "phone,balance\n13800138000,5").await;
        let (finance, manager) = (
            sandbox.staff("finance", "finance", json!([own["id"]])).await,
            sandbox.staff("manager", "manager", json!([own["id"]])).await,
        );

        for (table, all) in [("orders", 2), ("ledger", 4), ("members", 3)] {
            let path = format!("/admin/exports/{table}");
            assert_eq!(column(&finance.worksheet(&path).await, "Phone"), json!(["+8613900000000"]));
            assert_eq!(finance.status(&format!("{path}?shop_id={}", id(&other))).await, 404);
            assert_eq!(sandbox.owner.worksheet(&path).await.as_array().unwrap().len(), all);
            let of_other = sandbox.owner.worksheet(&format!("{path}?shop_id={}", id(&other))).await;
            assert_eq!(column(&of_other, "Phone"), json!(["+8613900000001"]));
            assert_eq!(manager.status(&path).await, if table == "orders" { 200 } else { 403 });
        }
        let logged = "select route from staff_actions join staff on staff.id = staff_id
                      where role = 'finance' and method = 'GET' order by staff_actions.id";
        assert_eq!(
            sandbox.texts(logged).await,
            ["orders", "ledger", "members"].map(|table| format!("/admin/exports/{table}"))
        );
    });
}

#[test]
fn a_long_export_has_every_row_once() {
    scenario(async |sandbox| {
        let fill = "insert into members (phone, created_at)
            with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 4001)
            select '+86138' || (10000000 + n), 0 from numbers";
        sandbox.sql(fill).await.unwrap();
        let lines = csv(&sandbox.owner, "/admin/exports/members?format=csv", "en").await;
        let phones = lines[1..].iter().map(|line| line[1..15].to_owned());
        assert!(phones.eq((10_000_001..=10_004_001).map(|number| format!("+86138{number}"))));
    });
}
