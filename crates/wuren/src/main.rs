fn main() -> std::process::ExitCode {
    wuren::cli::main()
}
