//! A backup is gzipped lines of JSON: a [`Header`], then [`Entry`]s. Every later release reads what this one writes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use base::{Moment, Value};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use indicatif::{ProgressBar, ProgressBarIter};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Rises when a release writes something that earlier ones cannot read.
pub const FORMAT: u32 = 1;
/// Far more than a row can hold. It keeps a file that is not what it seems from taking all memory.
const LONGEST_LINE: u64 = 64 << 20;
const BUFFER_BYTES: usize = 256 << 10;

const DAMAGED: &str = "the backup is damaged";
const CUT_OFF: &str = "the backup is cut off, as happens when a copy or a download does not finish";

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub wuren_backup: u32,
    /// Of the release that took it.
    pub version: String,
    /// Real time.
    pub taken_at: Moment,
    /// Each one's name and portable checksum.
    pub migrations: Vec<(String, String)>,
    /// Tells the right key from a wrong one, and nothing about either.
    pub key_fingerprint: Option<Base64>,
    /// Where the key was on the machine that took it.
    pub key_path: PathBuf,
}

/// What the header has in every format.
#[derive(Deserialize)]
struct Signature {
    wuren_backup: u32,
    version: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// Its rows follow.
    Table {
        name: String,
        columns: Vec<String>,
        last_key: Option<i64>,
    },
    Row(Vec<Cell>),
    /// The next piece of a file.
    Piece(Base64),
    /// The path in the object store of the file whose pieces came before.
    File(String),
    End(Totals),
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub rows: u64,
    pub files: u64,
}

impl Totals {
    fn count(&mut self, entry: &Entry) {
        self.rows += u64::from(matches!(entry, Entry::Row(_)));
        self.files += u64::from(matches!(entry, Entry::File(_)));
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Cell {
    Integer(i64),
    Null,
    Text(String),
    Bytes { base64: Base64 },
}

impl From<Value<'_>> for Cell {
    fn from(value: Value<'_>) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Integer(number) => Self::Integer(number),
            Value::Text(text) => Self::Text(text.into_owned()),
            Value::Bytes(bytes) => Self::Bytes { base64: Base64(bytes.into_owned()) },
        }
    }
}

impl From<Cell> for Value<'static> {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Null => Self::Null,
            Cell::Integer(number) => Self::Integer(number),
            Cell::Text(text) => Self::Text(text.into()),
            Cell::Bytes { base64 } => Self::Bytes(base64.0.into()),
        }
    }
}

pub struct Base64(pub Vec<u8>);

impl Serialize for Base64 {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Base64 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map(Self).map_err(serde::de::Error::custom)
    }
}

pub struct Writer<W: Write> {
    lines: BufWriter<GzEncoder<W>>,
    totals: Totals,
}

impl<W: Write> Writer<W> {
    pub fn new(sink: W, header: &Header) -> Result<Self> {
        let lines = BufWriter::with_capacity(BUFFER_BYTES, GzEncoder::new(sink, Compression::new(2)));
        let mut writer = Self { lines, totals: Totals::default() };
        writer.write_line(header).map(|()| writer)
    }

    pub fn add(&mut self, entry: &Entry) -> Result<()> {
        self.totals.count(entry);
        self.write_line(entry)
    }

    pub fn finish(mut self) -> Result<Totals> {
        self.add(&Entry::End(self.totals))?;
        self.lines.flush().and_then(|()| self.lines.get_mut().try_finish()).context("cannot write the backup")?;
        Ok(self.totals)
    }

    fn write_line(&mut self, line: &impl Serialize) -> Result<()> {
        let written = serde_json::to_writer(&mut self.lines, line).map_err(io::Error::from);
        written.and_then(|()| self.lines.write_all(b"\n")).context("cannot write the backup")
    }
}

pub struct Reader {
    lines: BufReader<GzDecoder<ProgressBarIter<File>>>,
    line: Vec<u8>,
    pub totals: Totals,
}

impl Reader {
    /// Reads the file through once, so that damage anywhere in it is known before anything is done with it.
    /// `progress` counts the bytes of the second reading.
    pub fn open(path: &Path, progress: &ProgressBar) -> Result<(Header, Self)> {
        let mut file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut trial = Self::new(file.try_clone()?, &ProgressBar::hidden());
        let Signature { wuren_backup, version } =
            trial.read_line().map_err(|_| anyhow!("{} is not a Wuren backup, or is damaged", path.display()))?;
        ensure!(wuren_backup <= FORMAT, "this backup is from a newer version of Wuren, {version}");
        io::copy(&mut trial.lines, &mut io::sink()).map_err(unreadable)?;

        file.rewind()?;
        progress.set_length(file.metadata()?.len());
        let mut reader = Self::new(file, progress);
        Ok((reader.read_line()?, reader))
    }

    fn new(file: File, progress: &ProgressBar) -> Self {
        let lines = BufReader::new(GzDecoder::new(progress.wrap_read(file)));
        Self { lines, line: Vec::new(), totals: Totals::default() }
    }

    pub fn read_entry(&mut self) -> Result<Entry> {
        let entry = self.read_line()?;
        self.totals.count(&entry);
        ensure!(!matches!(entry, Entry::End(totals) if totals != self.totals), "{DAMAGED}: some of it is missing");
        Ok(entry)
    }

    fn read_line<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.line.clear();
        let length = (&mut self.lines).take(LONGEST_LINE).read_until(b'\n', &mut self.line).map_err(unreadable)?;
        ensure!(length > 0, CUT_OFF);
        serde_json::from_slice(&self.line).context(DAMAGED)
    }
}

fn unreadable(error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => anyhow!(CUT_OFF),
        ErrorKind::InvalidInput | ErrorKind::InvalidData => anyhow!(error).context(DAMAGED),
        _ => anyhow!(error).context("cannot read the backup"),
    }
}

/// Whether the file begins like a backup.
pub fn is_backup(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| Reader::new(file, &ProgressBar::hidden()).read_line::<Signature>().is_ok())
}
