/// Under load, the system's allocator takes a sixth of the time. This one serves SQLite too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    wuren::cli::main()
}
