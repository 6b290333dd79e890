//! Whether the data is sound, and would outlive its disk.

use anyhow::{Context, Result};
use base::{AsJson, Duration, Moment, Phrase};
use db::params;
use platform::App;
use platform::backups::BackupSettings;
use serde::de::IgnoredAny;

use super::report::Report;

/// A day, and time for the backup itself.
const STALE_AFTER: Duration = Duration::from_hours(26);
/// Twice what a backup leaves free.
const FULL_BELOW_MIB: u64 = 200;
const LOW_BELOW_MIB: u64 = 2048;

db::record! {
    struct Upkeep from "upkeep, installation" {
        backed_up_at: Option<Moment>,
        backup_error: Option<String>,
        violations: AsJson<Vec<IgnoredAny>>,
        saved_key: Option<Vec<u8>>,
        key_fingerprint: Vec<u8>,
    }
}

pub async fn examine(app: &App, report: &mut Report) -> Result<()> {
    let upkeep: Upkeep = app.db.read().await?.find("", params![]).await?.context("no record of upkeep")?;
    if !upkeep.violations.0.is_empty() {
        report.block(
            Phrase::new("The last nightly check found records that do not add up.", "上一次夜间检查发现有记录对不上。"),
            Phrase::new(
                "Run `wuren check`, which names them, and show that to whoever maintains the server.",
                "请运行 wuren check，把它列出的内容交给维护服务器的人。",
            ),
        );
    }
    backups(app, &upkeep, report);
    if upkeep.saved_key != Some(upkeep.key_fingerprint) {
        report.warn(
            Phrase::new(
                "The secret key has no safe copy, and no backup holds it.",
                "密钥文件还没有另外保存，备份里也没有它。",
            ),
            Phrase::new(
                "Download it under Backups, keep it away from the server, and say there that you have.",
                "请在“备份”里下载，存到服务器以外的地方，再点“我已妥善保存”。",
            ),
        );
    }
    #[cfg(unix)]
    disk(app, report)?;
    Ok(())
}

fn backups(app: &App, upkeep: &Upkeep, report: &mut Report) {
    if !app.settings::<BackupSettings>().nightly {
        report.warn(
            Phrase::new("Nightly backups are off.", "每晚的自动备份已关闭。"),
            Phrase::new("Turn them on under Backups.", "请在“备份”里打开。"),
        );
    }
    let problem = match (&upkeep.backup_error, upkeep.backed_up_at.map(|at| Moment::real() - at)) {
        (Some(error), _) => {
            Phrase::new(format!("The last backup failed ({error})."), format!("上一次备份失败了（{error}）。"))
        }
        (None, None) => Phrase::new("The server has taken no backup yet.", "服务器还没有做过备份。"),
        (None, Some(age)) if age > STALE_AFTER => {
            let hours = age.as_hours();
            Phrase::new(
                format!("The last backup is {hours} hours old."),
                format!("上一次备份已经是 {hours} 小时以前了。"),
            )
        }
        (None, Some(_)) => return,
    };
    report.warn(
        problem,
        Phrase::new(
            "Take one under Backups, download it, and keep it away from the server.",
            "请在“备份”里立即备份一次，下载后存到服务器以外的地方。",
        ),
    );
}

#[cfg(unix)]
fn disk(app: &App, report: &mut Report) -> Result<()> {
    let disk = rustix::fs::statvfs(&app.config.data).context("cannot tell how full the disk is")?;
    let free_mib = disk.f_bavail.saturating_mul(disk.f_frsize) >> 20;
    let problem = Phrase::new(
        format!("The disk has only {free_mib} MB free. When it is full, no order can be taken."),
        format!("磁盘只剩 {free_mib} MB，写满后就不能接单了。"),
    );
    let remedy = Phrase::new(
        "Delete other files, keep fewer backups, or get a larger disk.",
        "请删掉别的文件、少留几份备份，或者扩容。",
    );
    // Some network disks report no size at all.
    match free_mib {
        _ if disk.f_blocks == 0 => {}
        ..FULL_BELOW_MIB => report.block(problem, remedy),
        FULL_BELOW_MIB..LOW_BELOW_MIB => report.warn(problem, remedy),
        _ => {}
    }
    Ok(())
}
