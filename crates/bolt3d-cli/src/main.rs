//! The `bolt` program.

fn main() -> std::process::ExitCode {
    bolt3d_cli::run(std::env::args_os()).into()
}
