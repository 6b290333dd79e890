//! `wuren doctor`: what is missing before going live, and what to do about it. It only reads.

mod business;
mod machine;
mod report;
mod services;
mod upkeep;

use std::process::ExitCode;

use anyhow::Result;
use base::{Language, Phrase, Word};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use platform::App;
use platform::secrets::KEY_FILE;
use report::Report;

use crate::cli::Serve;
use crate::{product, progress};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The language of the report
    #[arg(long, env = "WUREN_LANGUAGE", value_name = "CODE", default_value = "en",
        value_parser = PossibleValuesParser::new(["en", "zh"]).try_map(|code| Language::from_word(&code)))]
    language: Language,

    #[command(flatten, next_help_heading = "The server's flags")]
    serve: Serve,
}

pub async fn run(Options { language, serve }: Options) -> Result<ExitCode> {
    let report = examine(&serve).await?;
    print!("{}", report.written(language));
    Ok(if report.is_ready() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn examine(serve: &Serve) -> Result<Report> {
    let (_progress, storage, mut report) = (progress::spinner("Examining"), &serve.options.storage, Report::default());
    match App::attach(storage.open_existing().await?, storage.folder(), product::modules(Vec::new())).await {
        Ok(app) => {
            machine::examine(&app, serve, &mut report).await?;
            business::examine(&app, &mut report).await?;
            services::examine(&app, &mut report).await?;
            upkeep::examine(&app, &mut report).await?;
        }
        Err(error) => {
            let key = storage.folder().join(KEY_FILE);
            let key = key.display();
            report.block(
                Phrase::new(
                    format!("The data does not open with the key {key}, so nothing else was examined ({error:#})."),
                    format!("用密钥文件 {key} 打不开数据，其他项目都没有检查（{error:#}）。"),
                ),
                Phrase::new(
                    "Put your copy of the key there. If it is lost, start the server once with --replace-key.",
                    "请把你保存的密钥文件放回原处。如果已经丢失，加上 --replace-key 启动一次服务器。",
                ),
            );
        }
    }
    Ok(report)
}
