use super::*;

const FILES: [(&str, &str, u64); 3] = [
    ("titles", include_str!("../samples/titles.csv"), 4),
    ("copies", include_str!("../samples/copies.csv"), 3),
    ("loans", include_str!("../samples/loans.csv"), 3),
];

#[test]
fn titles_copies_and_open_loans_come_in_once() {
    scenario(async |sandbox| {
        let cabinet = sandbox.cabinet("tag", 4).await;
        for status in ["new", "unchanged"] {
            for (kind, file, rows) in FILES {
                has(&sandbox.owner.import(kind, file).await, json!({"applied": true, "counts": {status: rows}}));
            }
        }
        has(
            &sandbox.anyone.get("/titles?q=9787020002207").await["items"],
            json!([{"title": "红楼梦", "price": 5970, "available": 1}]),
        );
        has(&cabinet.cell(4).await, json!({"copy": {"title": "社区故事集", "tag": null}}));

        let member = sandbox.member_with("13800138000").await;
        let loans = member.get("/loans").await["items"].clone();
        // One that is months overdue is fined, and not written off before its member has been reminded.
        has(
            &loans,
            json!([{"state": "overdue", "total": 3150}, {"state": "borrowed", "due_at": at("11-06 23:59:59"), "channel": "import"}]),
        );
        has(&cabinet.give_back(&member, &loans[1]).await, json!({"state": "settled", "cell": 3}));
        sandbox.clock("12-03 09:00").await;
        has(&member.order(&loans[0]).await, json!({"state": "lost"}));
    });
}

#[test]
fn what_a_spreadsheet_has_spoilt_is_reported_and_not_guessed() {
    scenario(async |sandbox| {
        sandbox.cabinet("tag", 4).await;
        sandbox.owner.import("titles", FILES[0].1).await;
        let (titles, copies, loans) = (
            "Title,ISBN\n",
            "Shop,Cabinet,Cell,ISBN,Title,Tag\n清风茶舍,东门,",
            "Shop,Phone,Title,Borrowed on,Due on\n清风茶舍,13800138000,",
        );
        for (kind, file, words) in [
            ("titles", format!("{titles}算法,9.78711E+12"), "shortened this ISBN"),
            // Its check digit happens to fit.
            ("titles", format!("{titles}算法,9787130000000"), "shortened this ISBN"),
            ("titles", format!("{titles}算法,9787536692931"), "last digit"),
            ("titles", format!("{titles}算法,765382032"), "10 or 13 digits"),
            ("titles", format!("{titles}甲,0765382032\n乙,9780765382030"), "higher up in this file"),
            ("titles", format!("{titles}算法,\n合计,"), "row of totals"),
            ("titles", format!("算法,0765382032\n{titles}三体,"), "above the headings"),
            ("copies", format!("{copies}5,,三体,"), "no cell with this number"),
            ("copies", format!("{copies}1,9787020002207,三体,"), "this ISBN is \"红楼梦\""),
            ("copies", format!("{copies}1,,不存在,"), "Import the titles first"),
            ("copies", format!("{copies}1,,,"), "Give the ISBN or the title"),
            ("copies", format!("{copies}1,,三体,3.00834E+23"), "digits may be lost"),
            ("copies", format!("{copies}1,,三体,300833112233445000000000"), "digits may be lost"),
            ("loans", format!("{loans}三体,2026-11-05,2026-11-10"), "after today"),
            ("loans", format!("{loans}三体,,11/10/2026"), "year first"),
        ] {
            let (status, refusal) = sandbox.owner.try_import(kind, file.clone()).await;
            assert!(status == 422 && refusal["detail"].as_str().unwrap().contains(words), "{file}: {refusal}");
        }
        assert_eq!(items(&sandbox.anyone.get("/titles").await).len(), 4);
        has(
            &sandbox.owner.import("titles", format!("社区藏书目录,\n{titles}算法,")).await,
            json!({"counts": {"new": 1}}),
        );
    });
}
