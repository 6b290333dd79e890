//! Holiday calendars, and the prices that follow them.

use crate::support::*;

async fn built_in(sandbox: &Sandbox) -> Value {
    sandbox.owner.get("/admin/calendars").await["items"][0].clone()
}

/// The price of noon to one on a date, at 40 yuan an hour and double on holidays.
async fn noon_price(sandbox: &Sandbox, space: &Value, date: &str) -> Value {
    let request = json!({"space_id": space["id"], "start": format!("{date}T12:00:00+08:00"), "end": format!("{date}T13:00:00+08:00")});
    sandbox.anyone.post("/quotes", request).await["total"].clone()
}

fn year_file(year: u32, days: &[(&str, bool)]) -> String {
    let days: Vec<_> =
        days.iter().map(|(date, is_off)| json!({"name": "元旦", "date": date, "isOffDay": is_off})).collect();
    serde_json::to_string_pretty(&json!({"$schema": "schema.json", "year": year, "papers": [], "days": days})).unwrap()
}

#[test]
fn only_mainland_shops_start_with_a_calendar_and_an_edit_changes_prices_at_once() {
    scenario(async |sandbox| {
        let calendar = built_in(sandbox).await;
        assert_eq!(calendar["days"].as_array().unwrap().len(), 39 + 34);
        has(&sandbox.shop(json!({})).await, json!({"calendar_id": calendar["id"], "language": "zh"}));
        has(&sandbox.shop(json!({"calendar_id": null})).await, json!({"calendar_id": null}));
        has(&sandbox.shop(json!({"timezone": "Asia/Singapore"})).await, json!({"calendar_id": null, "language": "en"}));

        let space = sandbox.space(json!({"holiday_percent": 200})).await;
        assert_eq!(noon_price(sandbox, &space, "2027-01-01").await, 8000);
        let day = format!("/admin/calendars/{}/days/2026-11-11", id(&calendar));
        assert_eq!(noon_price(sandbox, &space, "2026-11-11").await, 4000);
        sandbox.owner.call("PUT", &day, json!({"kind": "holiday", "name": "双十一"})).await;
        assert_eq!(noon_price(sandbox, &space, "2026-11-11").await, 8000);
        sandbox.owner.call("DELETE", &day, Value::Null).await;
        assert_eq!(noon_price(sandbox, &space, "2026-11-11").await, 4000);
    });
}

#[test]
fn owners_are_warned_of_a_missing_year_until_they_import_it() {
    scenario(async |sandbox| {
        let space = sandbox.space(json!({"holiday_percent": 200})).await;
        has(&built_in(sandbox).await, json!({"missing_years": []}));
        sandbox.sql("delete from calendar_days where notice_year = 2027").await.unwrap();
        let calendar = built_in(sandbox).await;
        has(&calendar, json!({"missing_years": [2027]}));
        let path = format!("/admin/calendars/{}/import", id(&calendar));
        let import = async |file: Vec<u8>| sandbox.owner.send_bytes("POST", &path, &[], file).await;

        let new_year = year_file(2027, &[("2026-12-31", true), ("2027-01-01", true)]);
        for (field, file) in [
            ("days", year_file(2027, &[]).into_bytes()),
            ("days[1].date", year_file(2027, &[("2027-01-01", true), ("2028-01-01", true)]).into()),
            ("days[1].date", year_file(2027, &[("2027-01-01", true), ("2027-01-01", false)]).into()),
            ("days[0].date", year_file(2027, &[("2027-02-30", true)]).into()),
            ("file", format!("\u{feff}{new_year}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ] {
            has(&import(file).await.1, json!({"status": 422, "field": field}));
        }
        assert_eq!(built_in(sandbox).await, calendar);

        let (_, imported) = import(format!("\u{feff}{}", new_year.replace('\n', "\r\n")).into()).await;
        has(&imported, json!({"missing_years": []}));
        assert_eq!(import(new_year.into()).await.1, imported);
        // Replacing 2026 keeps the day in its December that belongs to 2027's notice.
        import(year_file(2026, &[("2026-01-01", true)]).into()).await;
        assert_eq!(noon_price(sandbox, &space, "2026-12-31").await, 8000);
        assert_eq!(noon_price(sandbox, &space, "2026-10-01").await, 4000);
    });
}
