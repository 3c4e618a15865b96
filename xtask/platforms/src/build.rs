//! The builds of the digest program.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Names a directory whose `cargo` and `rustc` have the cross targets, if the usual ones do not.
const CROSS_RUST: &str = "BOLT_CROSS_RUST";

/// Names a release build of the program for this machine, which then is not built again.
const PREBUILT: &str = "BOLT_DIGEST";

const HOST: &str = "x86_64-unknown-linux-gnu";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    X86,
    X86Debug,
    Aarch64,
    WasmSimd,
    Wasm,
}

impl Build {
    fn target(self) -> &'static str {
        match self {
            Self::X86 | Self::X86Debug => HOST,
            Self::Aarch64 => "aarch64-unknown-linux-gnu",
            Self::WasmSimd | Self::Wasm => "wasm32-unknown-unknown",
        }
    }

    /// Where [`Build::compile`] leaves the program.
    pub fn program(self) -> PathBuf {
        self.prebuilt().unwrap_or_else(|| target_directory().join(format!("digest-{self:?}")))
    }

    fn prebuilt(self) -> Option<PathBuf> {
        env::var_os(PREBUILT).filter(|_| self == Self::X86).map(PathBuf::from)
    }

    pub fn compile(self) -> Result<()> {
        if self.prebuilt().is_some() {
            return Ok(());
        }
        let (profile, folder) = match self {
            Self::X86Debug => ("dev", "debug"),
            _ => ("release", "release"),
        };
        let mut cargo = self.cargo()?;
        cargo.current_dir(workspace()).args(["build", "--quiet", "--profile", profile]);
        cargo.args(["--package", "bolt-trials", "--bin", "digest", "--features", "digest"]);
        cargo.args(["--target", self.target(), "--target-dir"]).arg(target_directory());
        // A user's debug build, which the workspace's own is not.
        cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "0");
        cargo.env("CARGO_INCREMENTAL", "0");
        cargo.env(
            "RUSTFLAGS",
            if self == Self::WasmSimd { "-Ctarget-feature=+simd128" } else { "" },
        );
        ensure!(
            cargo.status().context("cannot run cargo")?.success(),
            "cannot build for {}; .ci/platforms installs the tools for that",
            self.target()
        );
        let file = if self.target().starts_with("wasm") { "digest.wasm" } else { "digest" };
        let built = target_directory().join(self.target()).join(folder).join(file);
        std::fs::copy(built, self.program())?;
        Ok(())
    }

    fn cargo(self) -> Result<Command> {
        let mut cargo = Command::new("cargo");
        if let Some(tools) = env::var_os(CROSS_RUST).filter(|_| self.target() != HOST) {
            let usual = env::var_os("PATH").unwrap_or_default();
            let path = env::join_paths([tools.into()].into_iter().chain(env::split_paths(&usual)))?;
            // Cargo points this at its own compiler's libraries for the programs that it runs.
            cargo.env("PATH", path).env_remove("LD_LIBRARY_PATH");
        }
        Ok(cargo)
    }
}

pub fn workspace() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn target_directory() -> PathBuf {
    workspace().join("target/platforms")
}
