//! Moving in from another system.

use futures_util::future::join_all;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet};

use crate::support::*;

const MEMBERS: &str = include_str!("samples/members.csv");
const SPACES: &str = include_str!("samples/spaces.csv");
const BOOKINGS: &str = include_str!("samples/bookings.csv");
const CARDS: &str = include_str!("samples/cards.csv");
const COUPONS: &str = include_str!("samples/coupons.csv");
/// `手机号,姓名,余额` and `13800138000,张三,19.9`, as Chinese Excel saves them.
const GB18030: &[u8] =
    b"\xca\xd6\xbb\xfa\xba\xc5,\xd0\xd5\xc3\xfb,\xd3\xe0\xb6\xee\r\n13800138000,\xd5\xc5\xc8\xfd,19.9\r\n";

async fn preview(sandbox: &Sandbox, kind: &str, file: impl Into<Vec<u8>>) -> Value {
    sandbox.owner.import(&format!("{kind}?dry_run=true"), file).await
}

/// The row and column of each error.
async fn errors(sandbox: &Sandbox, kind: &str, file: impl Into<Vec<u8>>) -> Value {
    let report = preview(sandbox, kind, file).await;
    report["errors"].as_array().unwrap().iter().map(|error| json!([error["row"], error["column"]])).collect()
}

async fn wallets(sandbox: &Sandbox) -> Vec<String> {
    let sql = "select phone || ' ' || cash || ' ' || bonus from wallets join members on members.id = member_id
               order by members.id";
    sandbox.texts(sql).await
}

fn workbook(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet());
    workbook.save_to_buffer().unwrap()
}

#[test]
fn members_arrive_with_balances_that_they_can_spend() {
    scenario(async |sandbox| {
        has(&preview(sandbox, "members", MEMBERS).await, json!({"applied": false, "counts": {"new": 4}, "errors": []}));
        assert_eq!(sandbox.texts("select phone from members").await, [""; 0]);

        has(&sandbox.owner.import("members", MEMBERS).await, json!({"applied": true, "counts": {"new": 4}}));
        assert_eq!(
            wallets(sandbox).await,
            ["+8613800138000 128050 20000", "+8613800138001 1990 0", "+13125550100 1200000 3505"]
        );
        assert_eq!(sandbox.texts("select name from members where banned").await, ["王建国"]);

        let (guest, space) = (sandbox.member_with("13800138000").await, sandbox.space(json!({})).await);
        let order = guest.book(&space, "10:00", "11:00").await;
        guest.post(&format!("/orders/{}/payments", id(&order)), json!({"provider": "wallet"})).await;
        has(&guest.get("/me").await, json!({"name": "林小满", "balance": 144_050}));
    });
}

#[test]
fn nothing_doubles_however_often_and_in_whatever_form_it_is_imported() {
    scenario(async |sandbox| {
        sandbox.space(json!({})).await;
        let kinds =
            [("members", MEMBERS), ("spaces", SPACES), ("bookings", BOOKINGS), ("cards", CARDS), ("coupons", COUPONS)];
        for (kind, file) in kinds {
            let reports = join_all((0..3).map(|_| sandbox.owner.import(kind, file))).await;
            let new: u64 = reports.iter().map(|report| report["counts"]["new"].as_u64().unwrap()).sum();
            assert_eq!(new as usize, file.lines().count() - 1, "{kind}");

            let mut lines = Vec::from_iter(file.lines());
            lines[1..].reverse();
            let saved_again = lines.join("\r\n").replace("13800138000", "+86 138 0013 8000").replace("19.9", "¥19.90");
            has(&sandbox.owner.import(kind, saved_again).await, json!({"counts": {"new": 0, "invalid": 0}}));
        }
        assert_eq!(wallets(sandbox).await[..2], ["+8613800138000 128050 20000", "+8613800138001 1990 0"]);
        for (table, count) in [("spaces", 4), ("bookings", 3), ("cards", 3), ("coupons", 4)] {
            assert_eq!(sandbox.texts(&format!("select 'row' from {table}")).await.len(), count, "{table}");
        }

        let longer = format!("{}13800138009,新人,5,,\n", MEMBERS.replace("林小满", "林满"));
        has(&sandbox.owner.import("members", longer).await, json!({"counts": {"new": 2, "unchanged": 3}}));
        has(&sandbox.member_with("13800138000").await.get("/me").await, json!({"name": "林满", "balance": 148_050}));
        assert_eq!(errors(sandbox, "members", MEMBERS.replace("19.9", "25")).await, json!([[3, "balance"]]));
        assert_eq!(errors(sandbox, "cards", CARDS.replace("7.5", "6")).await, json!([[2, "card"]]));
        assert_eq!(errors(sandbox, "spaces", SPACES.replace(",6,", ",8,")).await, json!([[2, "name"]]));
        assert_eq!(errors(sandbox, "bookings", BOOKINGS.replace("11-04", "11-05")).await, json!([[2, "phone"]]));
    });
}

#[test]
fn an_untidy_file_reads_as_a_clean_one() {
    scenario(async |sandbox| {
        let typed = workbook(|sheet| {
            sheet.merge_range(0, 0, 0, 2, "会员余额表", &Format::new()).unwrap();
            sheet.write_row(2, 1, ["余额", "姓名", "手机号"]).unwrap();
            sheet
                .write(3, 1, 1280.2 + 0.3)
                .unwrap()
                .write(3, 2, "张三")
                .unwrap()
                .write(3, 3, 13_800_138_000_u64)
                .unwrap();
        });
        let texts = [
            "phone,name,balance\n13800138000,张三,1280.5",
            "\u{feff}PHONE;Name;Balance\r\n+86 138 0013 8000;张三;¥1,280.50\r\n",
            "会员余额表\n\n手机号,姓名,余额（元）\n,,\n138-0013-8000, 张三 ,\"￥1,280.50\"\n\n",
            "会员,导出\r手机号\t姓名\t余额\r8613800138000\t张三\t１２８０.５０元\r",
            "sep=;\nphone;name;balance;\n=\"13800138000\";\"张三\";1 280.50;\n",
        ];
        for file in texts.map(Vec::from).into_iter().chain([typed]) {
            let read = json!({"errors": [], "rows": [{"values": ["+8613800138000", "张三", "1280.50", "", ""]}]});
            has(&preview(sandbox, "members", file).await, read);
        }
        let with_more = "phone,name,balance,积分\n13800138000,张三,1,300";
        has(&preview(sandbox, "members", with_more).await, json!({"ignored_columns": ["积分"]}));
    });
}

#[test]
fn errors_name_their_row_and_column_and_nothing_is_kept() {
    scenario(async |sandbox| {
        let file = "Members\nphone,name,balance,banned\n13800138000,Good,10,\n\n\
            1380013800,Short,10,\n1.38001E+10,Shortened,10,\n13800138002,Negative,-5,\n13800138003,Too fine,1.005,\n\
            13800138004,Comma,\"19,9\",\n13800138005,Blank,,perhaps\n13800138006,Split,1,280.50,no\n\
            138 0013 8000,Twice,10,\n13800138007,Broken,#REF!,\n13800138008,Thousands,1.280,\n";
        let balance = |row| json!([row, "balance"]);
        let expected = json!([
            [5, "phone"],
            [6, "phone"],
            balance(7),
            balance(8),
            balance(9),
            balance(10),
            [10, "banned"],
            [11, null],
            [12, "phone"],
            balance(13),
            balance(14)
        ]);
        assert_eq!(errors(sandbox, "members", file).await, expected);

        let merged = workbook(|sheet| {
            sheet.write_row(0, 0, ["phone", "balance", "bonus"]).unwrap();
            for (row, phone) in (1..).zip(["13800138000", "13800138001", "13800138002"]) {
                sheet.write_row(row, 0, [phone, "10"]).unwrap();
            }
            sheet.merge_range(1, 2, 2, 2, "5", &Format::new()).unwrap();
        });
        assert_eq!(errors(sandbox, "members", merged).await, json!([[3, "bonus"]]));

        let (status, refusal) = sandbox.owner.try_import("members", file).await;
        assert_eq!((status, &refusal["code"]), (422, &json!("invalid_rows")));
        assert!(refusal["detail"].as_str().unwrap().contains("Row 5, column Phone: “1380013800”"), "{refusal}");
        assert_eq!(sandbox.texts("select phone from members").await, [""; 0]);
        sandbox.owner.import("members", "phone,name,balance\n13800138000,Good,10").await;
        assert_eq!(wallets(sandbox).await, ["+8613800138000 1000 0"]);
    });
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_the_cause() {
    scenario(async |sandbox| {
        let long = format!("phone,balance\n{}", "13800138000,1\n".repeat(20_001));
        let mut cut_short = workbook(|sheet| drop(sheet.write_row(0, 0, ["phone", "balance"])));
        cut_short.truncate(900);
        let files: [(&[u8], _, _); 9] = [
            (GB18030, "not_utf8", "GB18030"),
            (b"", "unreadable_file", "empty"),
            (b"phone,name\n13800138000,A", "unreadable_file", "missing: Balance"),
            (b"phone,balance (fen)\n13800138000,100", "unreadable_file", "missing: Balance"),
            (b"phone,mobile,balance\n13800138000,13800138001,1", "unreadable_file", "both be Phone"),
            (b"phone,balance,name\n13800138000,1,\"A\n13800138001,2,B", "unreadable_file", "row 2 is never closed"),
            (b"\xd0\xcf\x11\xe0 and so on", "unreadable_file", "xls"),
            (&cut_short, "unreadable_file", "damaged"),
            (long.as_bytes(), "too_large", "20000 rows"),
        ];
        for (file, code, cause) in files {
            let (_, refusal) = sandbox.owner.try_import("members", file).await;
            assert!(
                refusal["code"] == code && refusal["detail"].as_str().unwrap().contains(cause),
                "{cause}: {refusal}"
            );
        }
        has(&sandbox.owner.try_import("members?encoding=klingon", MEMBERS).await.1, json!({"field": "encoding"}));
        assert_eq!(sandbox.owner.try_import("rooms", MEMBERS).await.0, 404);

        sandbox.owner.import("members?encoding=gb18030", GB18030).await;
        has(&sandbox.member_with("13800138000").await.get("/me").await, json!({"name": "张三", "balance": 1990}));
    });
}

#[test]
fn every_template_takes_its_sample_rows_in_both_languages() {
    scenario(async |sandbox| {
        let _cabinet = sandbox.cabinet_in(&sandbox.space(json!({})).await["shop_id"], "tag", 4).await;
        sandbox.shop(json!({"name": "West"})).await;
        for name in ["四小时畅聊", "两小时, 含茶"] {
            let deal = json!({"name": name, "platform": "other", "package": "four", "price": 9900});
            sandbox.owner.post("/admin/voucher-deals", deal).await;
        }
        let vouchers = include_str!("samples/vouchers.csv");
        let kinds = sandbox.owner.get("/admin/imports").await;
        assert_eq!(
            each(&kinds, "kind"),
            json!([
                "members", "cards", "coupons", "vouchers", "spaces", "bookings", "titles", "copies", "loans", "goods"
            ])
        );
        let (titles, copies) = (include_str!("samples/titles.csv"), include_str!("samples/copies.csv"));
        let (loans, goods) = (include_str!("samples/loans.csv"), include_str!("samples/goods.csv"));
        for (kind, sample) in items(&kinds)
            .iter()
            .zip([MEMBERS, CARDS, COUPONS, vouchers, SPACES, BOOKINGS, titles, copies, loans, goods])
        {
            let (kind, rows) = (kind["kind"].as_str().unwrap(), sample.split_once('\n').unwrap().1);
            let expected =
                json!({"errors": [], "ignored_columns": [], "rows": preview(sandbox, kind, sample).await["rows"]});
            for language in ["en", "zh"] {
                let path = format!("/admin/imports/{kind}/template");
                let csv = sandbox.owner.download(&format!("{path}?format=csv"), language).await;
                has(&preview(sandbox, kind, [&csv, rows.as_bytes()].concat()).await, expected.clone());
                let (_, refusal) = sandbox.owner.try_import(kind, sandbox.owner.download(&path, language).await).await;
                has(&refusal, json!({"detail": "There are no rows under the headings."}));
            }
            if kind == "titles" {
                sandbox.owner.import(kind, sample).await;
            }
        }
    });
}

#[test]
fn imported_spaces_go_on_sale() {
    scenario(async |sandbox| {
        let shop_id = sandbox.space(json!({})).await["shop_id"].take();
        let faulty = "门店,名称,类型,可容纳人数,计费方案\n别家,兰,茶室,4,Standard\n清风茶舍,梅,茶室,0,Standard\n清风茶舍,菊,茶室,4,Night";
        assert_eq!(errors(sandbox, "spaces", faulty).await, json!([[2, "shop"], [3, "capacity"], [4, "rate_plan"]]));

        sandbox.owner.import("spaces", SPACES).await;
        let spaces = sandbox.anyone.get(&format!("/shops/{}/spaces", shop_id.as_str().unwrap())).await;
        let orchid = json!({"name": "兰", "kind": "tea", "capacity": 6, "area": "二楼", "cleaning_minutes": 15});
        has(&spaces, json!({"items": [{"kind": "Karaoke", "area": null}, {"name": "007"}, orchid, {"name": "竹"}]}));
        has(&sandbox.member().await.book(&items(&spaces)[2], "10:00", "11:00").await, json!({"total": 4000}));
    });
}

#[test]
fn an_imported_booking_is_paid_holds_its_time_and_opens_the_door() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({"deposit": 5000})).await;
        sandbox.owner.import("bookings", BOOKINGS).await;
        let stranger = sandbox.member().await;
        stranger.refused(409, "slot_taken", "/bookings", stay(&space, "11-04 15:00", "11-04 17:00")).await;

        let guest = sandbox.member_with("13800138000").await;
        let orders = guest.get("/orders").await;
        let order = &items(&orders)[1];
        let paid = json!({"state": "paid", "total": 6850, "paid": 6850, "deposit": 0, "due": 0, "persons": 4});
        has(order, merge(paid, json!({"start": at("11-04 14:00"), "end": at("11-04 16:00")})));
        sandbox.clock("11-04 14:00").await;
        guest.act(order, "open").await;
        sandbox.clock("11-04 16:00").await;
        guest.sees(order, json!({"state": "completed", "total": 6850, "refunded": 0})).await;

        let row = |start, end| format!("清风茶舍,竹,13800138005,{start},{end},40\n");
        let faulty = [
            "shop,space,phone,start,end,paid\n".into(),
            row("2026-11-14 21:00", "2026-11-14 23:00"),
            row("2026-11-01 10:00", "2026-11-01 11:00"),
            row("2026-11-20 10:00", "2026-11-20 09:00"),
            row("05/11/2026 10:00", "2026-11-05 11:00"),
            row("2026/11/21 10:00", "2026年11月21日 12:00"),
            row("2026-11-21 11:00", "2026-11-21 13:00"),
        ];
        let expected = json!([[2, "start"], [3, "start"], [4, "end"], [5, "start"], [7, "start"]]);
        assert_eq!(errors(sandbox, "bookings", faulty.concat()).await, expected);
    });
}

#[test]
fn times_in_a_workbook_are_the_shops_own() {
    scenario(async |sandbox| {
        let shop = sandbox.shop(json!({"name": "Loop", "timezone": "America/Chicago"})).await;
        sandbox.space_in(&shop, json!({}), json!({"name": "101"})).await;
        let file = workbook(|sheet| {
            sheet.write_row(0, 0, ["Shop", "Space", "Phone", "Start", "End", "Paid"]).unwrap();
            sheet.write(1, 0, "loop").unwrap().write(1, 1, 101).unwrap().write(1, 2, "13800138000").unwrap();
            for (column, time) in [(3, "2026-11-04 19:10"), (4, "2026-11-04 20:20")] {
                let (time, format) =
                    (ExcelDateTime::parse_from_str(time).unwrap(), Format::new().set_num_format("m/d/yy h:mm"));
                sheet.write_with_format(1, column, &time, &format).unwrap();
            }
            sheet.write(1, 5, 19.9).unwrap();
        });
        sandbox.owner.import("bookings", file).await;
        let clocks_change = "shop,space,phone,start,end,paid\nLoop,101,13800138001,2027-03-14 02:30,2027-03-14 05:00,1\n\
            Loop,101,13800138001,2027-11-07 00:00,2027-11-07 01:30,1";
        assert_eq!(errors(sandbox, "bookings", clocks_change).await, json!([[2, "start"], [3, "end"]]));
        let order =
            json!({"start": utc("2026-11-04T19:10:00-06:00"), "end": utc("2026-11-04T20:20:00-06:00"), "paid": 1990});
        has(&sandbox.owner.get("/admin/orders").await, json!({"items": [order]}));
    });
}

#[test]
fn imported_cards_and_coupons_keep_their_terms_and_can_be_used() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({})).await;
        sandbox.owner.import("cards", CARDS).await;
        sandbox.owner.import("coupons", COUPONS).await;
        let guest = sandbox.member_with("13800138000").await;
        let limits = json!({"shop_ids": [space["shop_id"]], "space_kinds": ["tea"]});
        let (cards, coupons) = (guest.get("/cards").await, guest.get("/coupons").await);
        has(
            &cards,
            json!({"items": [{"name": "十小时卡", "minutes_left": 450, "limits": limits, "expires_at": at("12-31 23:59:59")}]}),
        );
        let coupon = json!({"benefit": {"type": "amount_off", "amount": 1990, "minimum": 6000}, "limits": limits});
        has(&coupons, json!({"items": [coupon, coupon]}));
        let others = [
            json!({"type": "free_minutes", "minutes": 60}),
            json!({"type": "percent_off", "percent": 15, "cap": 3000}),
        ];
        has(&each(&sandbox.member_with("13800138001").await.get("/coupons").await, "benefit"), json!(others));

        let with_card = merge(stay(&space, "10:00", "12:00"), json!({"card_id": items(&cards)[0]["id"]}));
        has(&guest.post("/bookings", with_card).await, json!({"total": 0}));
        let with_coupon = merge(stay(&space, "13:00", "15:00"), json!({"coupon_id": items(&coupons)[0]["id"]}));
        has(&guest.post("/bookings", with_coupon).await, json!({"total": 6010}));

        let file = "phone,coupon,amount off,percent off,cap,valid until\n13800138005,None,,,,\n13800138005,Both,5,10%,,\n\
            13800138005,Bare,,8,,\n13800138005,Capped,5,,3,\n13800138005,Old,5,,,2026-11-02\n13800138005,Good,,8.5折,,2026-11-03";
        let expected =
            json!([[2, "amount_off"], [3, "amount_off"], [4, "percent_off"], [5, "cap"], [6, "valid_until"]]);
        assert_eq!(errors(sandbox, "coupons", file).await, expected);
        has(&preview(sandbox, "coupons", file).await["rows"][5]["values"][4], json!("15%"));
    });
}

#[test]
fn the_command_imports_beside_a_running_server() {
    scenario(async |sandbox| {
        let (storage, space) = (&sandbox.options.storage, sandbox.space(json!({})).await);
        let import = async |kind, file: &[u8], flags| {
            let path = storage.folder().join("import.csv");
            std::fs::write(&path, file).unwrap();
            wuren(storage, format!("import {kind} {} {flags}", path.display()).trim_end()).await
        };
        let (code, printed) = import("members", GB18030, "").await;
        assert!(code == 1 && printed.contains("not UTF-8") && printed.contains("--encoding GB18030"), "{printed}");
        let (code, printed) = import("members", GB18030, "--encoding GB18030 --dry-run").await;
        assert!(code == 0 && printed.contains("new\t+8613800138000\t张三\t19.90"), "{printed}");
        let (code, printed) = import("members", b"phone,balance\n13800138000,1\n13800138001,one", "").await;
        assert!(code == 1 && printed.contains("Row 3, column Balance: “one”"), "{printed}");
        assert_eq!(wallets(sandbox).await, [""; 0]);

        sandbox.clock("11-04 13:00").await;
        assert_eq!(import("members", GB18030, "--encoding GB18030").await.0, 0);
        assert_eq!(import("bookings", BOOKINGS.as_bytes(), "").await.0, 0);
        let guest = sandbox.member_with("13800138000").await;
        has(&guest.get("/me").await, json!({"balance": 1990}));
        guest.refused(409, "slot_taken", "/bookings", stay(&space, "11-04 15:00", "11-04 17:00")).await;
        sandbox.clock("11-04 16:00").await;
        has(
            &guest.get("/orders").await,
            json!({"items": [{"state": "paid"}, {"state": "completed", "created_at": at("11-04 13:00")}]}),
        );
    });
}

#[test]
fn an_export_of_members_cannot_be_added_to_the_wallets_that_it_came_from() {
    scenario(async |sandbox| {
        let (space, guest) = (sandbox.space(json!({})).await, sandbox.member().await);
        sandbox.top_up(&guest, &space["shop_id"], 10000, 2000).await;
        let export = sandbox.owner.download("/admin/exports/members?format=csv", "zh").await;
        assert_eq!(errors(sandbox, "members", export).await, json!([[2, "balance"]]));
    });
}

#[test]
fn nothing_in_a_file_is_misread_or_dropped_without_a_word() {
    scenario(async |sandbox| {
        for (headings, amounts) in [
            ("balance,bonus,banned", "1,280.50"),
            ("balance,bonus", "1,280.50,"),
            ("balance,bonus", "1,080"),
            ("balance,备注", "¥1,280.50"),
            ("balance,", "1,280.50"),
        ] {
            let file = format!("phone,{headings}\n13800138000,{amounts}");
            assert_eq!(errors(sandbox, "members", file).await, json!([[2, null]]), "{headings}: {amounts}");
        }
        assert_eq!(errors(sandbox, "members", "phone,balance,bonus\n13800138000,500,100").await, json!([]));

        let (_, refusal) = sandbox.owner.try_import("members", "13800138001,5\nphone,balance\n13800138000,1").await;
        assert!(refusal["detail"].as_str().unwrap().starts_with("Row 1 holds data"), "{refusal}");

        let mut workbook = Workbook::new();
        for (name, balance) in [("一店", "余额"), ("二店", "会员余额")] {
            let sheet = workbook.add_worksheet().set_name(name).unwrap();
            sheet.write_row(0, 0, ["手机号", balance]).unwrap().write_row(1, 0, ["13800138000", "10", "5"]).unwrap();
        }
        let report = preview(sandbox, "members", workbook.save_to_buffer().unwrap()).await;
        has(&report, json!({"ignored_columns": ["C"], "ignored_sheets": ["二店"]}));
    });
}

#[test]
fn an_imported_booking_keeps_its_price_through_a_change_and_an_early_finish() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({"early_finish": "charge_used"})).await;
        let file = "shop,space,phone,start,end,paid\n清风茶舍,竹,13800138000,2026-11-03 14:00,2026-11-03 16:00,200";
        sandbox.owner.import("bookings", file).await;
        let guest = sandbox.member_with("13800138000").await;
        let order = guest.get("/orders").await["items"][0].take();
        has(&guest.act_with(&order, "change-quote", stay(&space, "14:00", "17:00")).await, json!({"difference": 4000}));
        has(&guest.act_with(&order, "change", stay(&space, "14:30", "16:30")).await, json!({"total": 20000}));
        sandbox.clock("11-03 16:29").await;
        has(&guest.act(&order, "finish").await, json!({"total": 20000, "early_finish": "charge_booked"}));
    });
}
