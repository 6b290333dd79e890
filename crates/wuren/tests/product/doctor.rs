//! `wuren doctor`, from an empty installation to one that can go live.

use wuren::storage::Storage;

use crate::support::*;

/// Returns the exit code, what blocks, and the rest.
async fn doctor(storage: &Storage, flags: &str) -> (i32, String, String) {
    let (code, printed) = wuren(storage, format!("doctor {flags}").trim()).await;
    let (blockers, warnings) = printed.split_once("Worth fixing:").unwrap_or((&printed, ""));
    (code, blockers.into(), warnings.into())
}

#[track_caller]
fn says(text: &str, present: &[&str], absent: &[&str]) {
    present.iter().for_each(|words| assert!(text.contains(words), "no `{words}` in:\n{text}"));
    absent.iter().for_each(|words| assert!(!text.contains(words), "`{words}` in:\n{text}"));
}

/// A job that would call an account's service reaches a port that never answers.
fn real_scenario(test: impl AsyncFnOnce(&mut Sandbox)) {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = |name| format!("{name}=http://{}", silent.local_addr().unwrap()).parse().unwrap();
    scenario_with(
        |options, _| {
            (options.sandbox, options.clock) = (false, None);
            options.service_url = ["stripe", "aliyun-sms"].map(url).into();
        },
        test,
    );
}

async fn add_account(sandbox: &Sandbox, shop_id: &Value, setup: Value) {
    sandbox.owner.post("/admin/service-accounts", json!({"name": "账户", "shop_id": shop_id, "setup": setup})).await;
}

#[test]
fn each_finding_goes_when_its_remedy_is_followed() {
    real_scenario(async |sandbox| {
        let (storage, owner) = (&sandbox.options.storage, &sandbox.owner);
        let (code, blockers, warnings) = doctor(storage, "").await;
        assert_eq!(code, 1);
        let missing = ["no public address", "no owner", "no shop", "cannot pay", "cannot sign in"];
        says(&blockers, &missing, &["sandbox", "not running"]);
        let unsafe_data = ["nobody will be told", "no safe copy", "no backup yet"];
        says(&warnings, &[&unsafe_data[..], &["Not ready"]].concat(), &["backups are off"]);
        says(&doctor(storage, "--language zh").await.1, &["还没有门店", "还不能开业"], &["no shop"]);

        let link_token = platform::auth::create_owner_link(&sandbox.server().app.db).await.unwrap();
        let form = json!({"link_token": link_token, "name": "Chen", "username": "chen", "password": PASSWORD});
        sandbox.anyone.post("/auth/owner", form).await;
        // This port speaks no TLS, so the address is well formed and does not answer.
        let origin = format!("https://{}", sandbox.server().http);
        owner.call("PUT", "/admin/settings/brand", json!({"public_url": origin})).await;
        let first = sandbox.shop(json!({"name": "一店", "calendar_id": null})).await;
        let second = sandbox.shop(json!({"name": "二店", "calendar_id": null, "phone": null})).await;
        let stripe = json!({"service": "stripe", "secret_key": "sk_live_a", "webhook_secret": "whsec_a"});
        add_account(sandbox, &first["id"], stripe).await;
        let texts = |topic| json!({"service": "staff_sms", "phones": ["13900000000"], "topics": [topic]});
        add_account(sandbox, &first["id"], texts("alert")).await;
        add_account(sandbox, &second["id"], texts("cleaning")).await;
        let (_, blockers, warnings) = doctor(storage, "").await;
        says(&blockers, &["nothing to order", "cannot pay at: 二店."], &missing[..3]);
        let unreached = format!("{origin} does not answer");
        says(&warnings, &[&unreached, "--trusted-proxy", "phone from: 二店.", "to call at: 二店."], &[]);

        owner.post(&format!("/admin/shops/{}/retire", id(&second)), json!({})).await;
        let room = sandbox.space_in(&first, json!({}), json!({})).await;
        let (_, blockers, warnings) = doctor(storage, "").await;
        says(&blockers, &[], &["nothing to order", "cannot pay"]);
        says(&warnings, &["guests of: 一店 · 竹."], &["二店", "--mqtt-listen"]);

        let mut lock = sandbox.unplugged_device(&["door"], &[&room]).await;
        let (_, blockers, warnings) = doctor(storage, "").await;
        says(&blockers, &["do not answer: Controller."], &[]);
        says(&warnings, &["--mqtt-listen"], &["No lock"]);

        lock.connect(sandbox).await;
        let sms = json!({"service": "aliyun_sms", "access_key_id": "a", "access_key_secret": "b",
            "sign_name": "清风", "code_template": "SMS_1"});
        add_account(sandbox, &Value::Null, sms).await;
        owner.post("/admin/secret-key/saved", json!({})).await;
        owner.back_up_now().await;
        let monitor = format!("--monitor-url http://{}/healthz", sandbox.server().http);
        let flags = format!("{monitor} --trusted-proxy 127.0.0.1/32 --mqtt-listen 0.0.0.0:1883");
        let (code, blockers, warnings) = doctor(storage, &flags).await;
        assert_eq!((code, &*blockers), (0, ""), "{warnings}");
        says(&warnings, &["Ready to go live"], &[&unsafe_data[..], &["--trusted-proxy", "--mqtt-listen"]].concat());
    });
}

#[test]
fn what_goes_wrong_later_is_found_too() {
    scenario(async |sandbox| {
        let (storage, owner) = (&sandbox.options.storage, &sandbox.owner);
        let room = sandbox.space(json!({})).await;
        let mut lock = sandbox.device(&["street_door"], &[&room]).await;
        let _cabinet = sandbox.cabinet_in(&room["shop_id"], "presence", 2).await;
        let set_horizon = async |days: u32| {
            let general = json!({"requests_per_second": 10, "horizon_days": days, "starting_credit": 100});
            owner.call("PUT", "/admin/settings/general", general).await
        };
        set_horizon(30).await;
        let (_, blockers, warnings) = doctor(storage, "").await;
        says(&blockers, &["This is a sandbox"], &["offline", "do not add up", "lost their secrets", "for scrap"]);
        says(&warnings, &["hold no books"], &["no holidays", "No lock"]);

        lock.unplug();
        sandbox.clock("11-03 11:00").await;
        set_horizon(90).await;
        sandbox.district_of(&room["shop_id"]).await.collector(0.0).await;
        owner.call("PUT", "/admin/settings/backups", json!({"nightly": false, "hour": 4, "keep": 7})).await;
        add_account(sandbox, &Value::Null, json!({"service": "wechat_official", "app_id": "a", "secret": "b"})).await;
        let two_days_ago = (base::Moment::real() - base::days(2)).millis();
        let damage = format!(
            "update upkeep set backed_up_at = {two_days_ago}, violations = '[{{}}]';
             update service_accounts set secrets = null; update materials set retired = true;
             delete from calendar_days where notice_year = 2027"
        );
        sandbox.sql(&damage).await.unwrap();
        let (_, blockers, warnings) = doctor(storage, "").await;
        says(&blockers, &["offline", "Controller", "do not add up", "old key: 账户.", "no prices for scrap"], &[]);
        says(&warnings, &["2027, which has no holidays", "backups are off", "48 hours old"], &["in 2026"]);

        sandbox.sql("update upkeep set backup_error = 'the disk is full'").await.unwrap();
        says(&doctor(storage, "").await.2, &["failed (the disk is full)"], &["hours old"]);
    });
}

#[test]
fn it_creates_neither_data_nor_a_key() {
    block_on(async {
        let (folder, storage) = fresh_storage().await;
        let (code, printed, _) = doctor(&storage, "").await;
        assert!(code == 1 && printed.contains("start `wuren serve`"), "{printed}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);

        Process::start(&storage, "serve").await.terminate().await;
        says(&doctor(&storage, "").await.1, &["not running"], &[]);

        let key = folder.path().join("secret.key");
        std::fs::remove_file(&key).unwrap();
        let (code, printed, _) = doctor(&storage, "").await;
        assert!(code == 1 && printed.contains("Put your copy of the key there") && !key.exists(), "{printed}");
    });
}
