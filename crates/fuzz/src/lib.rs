//! Fuzz targets for the parsers of bills, device messages and imports.
//!
//! The tests run each on seeded mutants of its samples, and `scripts/fuzz` runs it under libFuzzer.

pub mod bills;
pub mod devices;
pub mod imports;
mod mutation;

use std::io::{Cursor, Write};

pub use mutation::{ODD_WORDS, mutants};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub struct Target {
    pub name: &'static str,
    /// Says whether the input was taken. It panics if what was made of it could not be used.
    pub read: fn(&[u8]) -> bool,
    /// Inputs that are taken.
    pub samples: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [Target; 9] = [
    bills::WECHAT_PAY,
    bills::ALIPAY,
    bills::STRIPE,
    devices::PAYLOADS,
    devices::FRAMES,
    devices::PACKETS,
    imports::TABLE,
    imports::WORKSHEET,
    imports::CALENDAR,
];

pub fn archive(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, SimpleFileOptions::default().compression_method(method)).expect("names are unique");
        archive.write_all(content).expect("memory takes every write");
    }
    archive.finish().expect("memory takes every write").into_inner()
}
