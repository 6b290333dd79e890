//! Runs the target that `WUREN_FUZZ_TARGET` names: under libFuzzer when `scripts/fuzz` builds it, and otherwise once,
//! on standard input.

#![cfg_attr(fuzzing, no_main)]
#![expect(unsafe_code, reason = "libFuzzer calls C functions")]

use std::ffi::c_int;
use std::sync::LazyLock;

use wuren_fuzz::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("WUREN_FUZZ_TARGET").unwrap_or_default();
    TARGETS.into_iter().find(|target| target.name == name).expect("WUREN_FUZZ_TARGET names no target")
});

/// Puts the samples into the current folder, which is the corpus.
#[unsafe(no_mangle)]
extern "C" fn LLVMFuzzerInitialize() -> c_int {
    for (index, sample) in (TARGET.samples)().iter().enumerate() {
        std::fs::write(format!("sample-{index}"), sample).expect("the corpus can be written");
    }
    0
}

/// A panic that gets this far aborts, which libFuzzer takes for a finding.
#[unsafe(no_mangle)]
unsafe extern "C" fn LLVMFuzzerTestOneInput(input: *const u8, length: usize) -> c_int {
    // SAFETY: libFuzzer passes a buffer of that length, which lives until this returns.
    (TARGET.read)(unsafe { std::slice::from_raw_parts(input, length) });
    0
}

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    let mut input = Vec::new();
    std::io::Read::read_to_end(&mut std::io::stdin(), &mut input)?;
    println!("{}", if (TARGET.read)(&input) { "taken" } else { "refused" });
    Ok(())
}
