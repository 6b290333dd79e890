//! How the server is run, and whether guests and devices can reach it.

use std::time::Duration;

use anyhow::{Result, ensure};
use base::{Moment, Phrase};
use db::params;
use platform::App;
use platform::brand::Brand;

use super::report::Report;
use crate::cli::Serve;
use crate::https::Https;

const FETCH_PATIENCE: Duration = Duration::from_secs(8);
const RENEW_WITHIN: base::Duration = base::days(14);

pub async fn examine(app: &App, serve: &Serve, report: &mut Report) -> Result<()> {
    let Serve { options, monitoring, https } = serve;
    if app.config.sandbox {
        report.block(
            Phrase::new(
                "This is a sandbox: its money is play money, and anyone can sign in as any guest.",
                "这是沙箱：付款是模拟的，任何人都能以任何顾客的身份登录。",
            ),
            Phrase::new(
                "A sandbox never becomes real. Start the server without --sandbox, on a new data folder.",
                "沙箱不能转为正式使用。请换一个新的数据目录，去掉 --sandbox 再启动服务器。",
            ),
        );
    }
    let is_running = options.storage.is_occupied();
    if !is_running {
        report.block(
            Phrase::new("The server is not running.", "服务器没有在运行。"),
            Phrase::new(
                "Start it with `wuren serve`, or as a service with `systemctl start wuren`.",
                "请用 wuren serve 启动；装成系统服务的，用 systemctl start wuren。",
            ),
        );
    }
    public_address(app, serve, is_running, report).await;
    certificate(https, report);

    let has_devices = app.db.read().await?.exists("select 1 from devices where not retired limit 1", params![]).await?;
    if has_devices && options.broker.is_local_only(options.addresses.mqtt_listen) {
        report.warn(
            Phrase::new("Only devices on this computer can connect to the server.", "只有这台电脑上的设备能连上服务器。"),
            Phrase::new(
                "Start it with --mqtt-listen 0.0.0.0:1883 for devices in the building, or --mqtt-tls-listen across the internet.",
                "设备在同一个局域网的，启动时加上 --mqtt-listen 0.0.0.0:1883；要经过互联网的，用 --mqtt-tls-listen。",
            ),
        );
    }
    if !monitoring.has_monitor() {
        report.warn(
            Phrase::new("If the server stops, nobody will be told.", "服务器停了，不会有人收到通知。"),
            Phrase::new(
                "Create a check at healthchecks.io or in Uptime Kuma, and start the server with its address as --monitor-url.",
                "在 healthchecks.io 或 Uptime Kuma 里新建一项监控，启动服务器时用 --monitor-url 填上它的网址。",
            ),
        );
    }
    Ok(())
}

async fn public_address(app: &App, serve: &Serve, is_running: bool, report: &mut Report) {
    let brand = app.settings::<Brand>();
    let Some(origin) = brand.origin().filter(|origin| origin.starts_with("https://")) else {
        return report.block(
            Phrase::new(
                "There is no public address with HTTPS, which guests' phones and payments need.",
                "还没有 HTTPS 的对外网址，顾客的手机和收款都需要它。",
            ),
            Phrase::new(
                "Give the server a domain with HTTPS, as --acme-domain does, and enter it in the console under Settings, Brand, Public address.",
                "给服务器配好带 HTTPS 的域名（可以用 --acme-domain），填到后台“设置”的“品牌与网址”里的“对外网址”。",
            ),
        );
    };
    // Only a warning, since some routers do not let a machine reach itself by its public address.
    if is_running && let Err(error) = fetch_readiness(origin).await {
        let cause = error.root_cause();
        report.warn(
            Phrase::new(
                format!("{origin} does not answer from this computer ({cause})."),
                format!("从这台电脑打不开 {origin}（{cause}）。"),
            ),
            Phrase::new(
                "Open it on a phone, with Wi-Fi off. If that fails too, check the domain, its certificate and the firewall.",
                "请关掉手机的 Wi-Fi，再打开这个网址试试。如果也打不开，检查域名解析、证书和防火墙。",
            ),
        );
    }
    if !serve.https.is_on() && serve.options.trusted_proxy.is_empty() {
        report.warn(
            Phrase::new(
                "Behind a proxy, all guests seem to come from one address, and share its limits.",
                "经过反向代理后，所有顾客看起来都来自同一个地址，会共用一份访问限额。",
            ),
            Phrase::new(
                "Start the server with the proxy's address, such as --trusted-proxy 127.0.0.1/32.",
                "启动服务器时写明代理的地址，例如 --trusted-proxy 127.0.0.1/32。",
            ),
        );
    }
}

fn certificate(https: &Https, report: &mut Report) {
    let remedy = Phrase::new(
        "Put a new certificate and its key in place of the files. A running server needs no restart.",
        "请用新的证书和私钥替换原来的文件，运行中的服务器不需要重启。",
    );
    match https.certificate_ends_at().map(|end| end.map(|end| end - Moment::real())) {
        Err(error) => report.block(
            Phrase::new(
                format!("The HTTPS certificate cannot be used ({error:#})."),
                format!("HTTPS 证书无法使用（{error:#}）。"),
            ),
            remedy,
        ),
        Ok(Some(left)) if left.is_negative() => {
            report.block(Phrase::new("The HTTPS certificate has expired.", "HTTPS 证书已经过期。"), remedy);
        }
        Ok(Some(left)) if left < RENEW_WITHIN => {
            let hours = left.as_hours();
            let problem = Phrase::new(
                format!("The HTTPS certificate expires in {hours} hours."),
                format!("HTTPS 证书还有 {hours} 小时就过期了。"),
            );
            report.warn(problem, remedy);
        }
        Ok(_) => {}
    }
}

async fn fetch_readiness(origin: &str) -> Result<()> {
    connectors::install_tls();
    let client = reqwest::Client::builder().timeout(FETCH_PATIENCE).build()?;
    let answer = client.get(format!("{origin}/readyz")).send().await?.error_for_status()?;
    ensure!(answer.content_length().is_none_or(|length| length == 2), "another site answers there");
    ensure!(answer.bytes().await? == "ok", "another site answers there");
    Ok(())
}
