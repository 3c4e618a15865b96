//! `cargo xtask platforms`, without the time that the other tasks take to build.

fn main() -> anyhow::Result<()> {
    bolt_platforms::run()
}
