//! Has Cargo rebuild the binary when the embedded web bundle gains or loses a file.

fn main() {
    println!("cargo::rerun-if-changed=../../web/dist");
}
