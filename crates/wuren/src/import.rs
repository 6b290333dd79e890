//! `wuren import`: the console's import, from a terminal.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{Read, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use base::{Error, Language, Word};
use platform::imports::{self, Encoding, Import, Report};
use platform::{Actor, App, Cause};

use crate::storage::Storage;
use crate::{product, progress};

#[derive(clap::Args)]
pub struct Options {
    /// What the file holds, such as members, spaces, bookings, titles or goods
    kind: String,

    /// A CSV or xlsx file
    file: PathBuf,

    /// The encoding of a CSV file; Chinese Excel saves GB18030
    #[arg(long, env = "WUREN_ENCODING", value_name = "NAME", default_value = "UTF-8", value_parser = encoding)]
    encoding: &'static Encoding,

    /// Prints what would be imported, and changes nothing
    #[arg(long, env = "WUREN_DRY_RUN", value_parser = clap::builder::BoolishValueParser::new())]
    dry_run: bool,

    #[command(flatten)]
    storage: Storage,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("expected an encoding such as UTF-8 or GB18030")
}

/// Prints the rows as they were understood. What is wrong with them goes to standard error.
pub async fn run(Options { kind, file, encoding, dry_run, storage }: Options) -> Result<ExitCode> {
    let app = App::attach(storage.open_existing().await?, storage.folder(), product::modules(Vec::new())).await?;
    let kind = imports::kinds(&app).find(|known| known.name == kind).ok_or_else(|| {
        let known = Vec::from_iter(imports::kinds(&app).map(|known| known.name)).join(", ");
        anyhow!("`{kind}` cannot be imported: choose one of {known}")
    })?;
    let mut bytes = Vec::new();
    File::open(&file)
        .and_then(|file| file.take(imports::MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", file.display()))?;

    let progress = progress::unmeasured_bar("Importing");
    let import = Import::read(&app.currency, kind, &bytes, encoding).map_err(|error| match &error {
        Error::Refused(refusal) if refusal.code == "not_utf8" => {
            anyhow!("{error} To choose it, add --encoding GB18030")
        }
        _ => error.into(),
    })?;
    let cause = Cause::new(Actor::System);
    let report = app.write(&cause, async |tx| import.run(tx, dry_run, Language::English, &progress).await).await?;
    drop(progress);

    // A reader that stops early, such as `head`, changes nothing about the outcome.
    std::io::stdout().write_all(table(&report)?.as_bytes()).ok();
    for heading in &report.ignored_columns {
        eprintln!("Ignored the column “{}”.", printable(heading));
    }
    for sheet in &report.ignored_sheets {
        eprintln!("Ignored the sheet “{}”.", printable(sheet));
    }
    for error in &report.errors {
        eprintln!("{}", printable(&report.located(error)));
    }
    Ok(if report.errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn table(Report { applied, columns, rows, counts, .. }: &Report) -> Result<String> {
    let mut text = format!("Status\t{}\n", Vec::from_iter(columns.iter().map(|column| &*column.title)).join("\t"));
    for row in rows {
        let values = Vec::from_iter(row.values.iter().map(|value| printable(value)));
        writeln!(text, "{}\t{}", row.status.word(), values.join("\t"))?;
    }
    let outcome = if *applied { "Imported" } else { "Nothing was imported" };
    writeln!(text, "{outcome}: {} new, {} unchanged, {} invalid.", counts.new, counts.unchanged, counts.invalid)?;
    Ok(text)
}

/// A cell must not be able to steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
