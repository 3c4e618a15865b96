//! Runs the digest program on every platform, and compares what it prints.
//!
//! No digest is stored: bits may change between commits, but never between platforms.

mod build;

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use build::{Build, workspace};

/// How much of each side of a difference is shown.
const SHOWN_CHARACTERS: usize = 600;

struct Platform {
    name: &'static str,
    build: Build,
    /// The command that runs the program, if the processor cannot.
    runner: &'static [&'static str],
    threads: u32,
    /// The SIMD level that the program must report, if it does not depend on this machine.
    level: Option<&'static str>,
}

const fn native(name: &'static str, build: Build, threads: u32) -> Platform {
    Platform { name, build, runner: &[], threads, level: None }
}

const fn hosted(
    name: &'static str,
    build: Build,
    runner: &'static [&'static str],
    threads: u32,
    level: &'static str,
) -> Platform {
    Platform { name, build, runner, threads, level: Some(level) }
}

const NODE: &[&str] = &["node", "xtask/platforms/run-wasm.mjs"];

/// The first is the one that the others are compared with.
const PLATFORMS: &[Platform] = &[
    native("x86-64", Build::X86, 1),
    native("x86-64", Build::X86, 2),
    native("x86-64", Build::X86, 7),
    hosted("x86-64", Build::X86, &["qemu-x86_64", "-cpu", "qemu64"], 2, "Sse2"),
    hosted("x86-64", Build::X86, &["qemu-x86_64", "-cpu", "Haswell"], 2, "Avx2"),
    native("x86-64, debug", Build::X86Debug, 3),
    hosted("aarch64", Build::Aarch64, &["qemu-aarch64"], 2, "Neon"),
    hosted("wasm32", Build::WasmSimd, NODE, 1, "WasmSimd128"),
    hosted("wasm32", Build::Wasm, NODE, 1, "Fallback"),
];

/// Prints a table of the platforms, and the first answer of each query that differs.
///
/// # Errors
/// If a tool is missing, a platform runs at another SIMD level than it should, or any bit differs.
pub fn run() -> Result<()> {
    let mut builds: Vec<_> = PLATFORMS.iter().map(|platform| platform.build).collect();
    builds.dedup();
    let mut reference = None;
    let mut differing = 0;
    println!(
        "| platform | SIMD level | threads | answers | bits |\n| --- | --- | --- | --- | --- |"
    );
    std::thread::scope(|scope| {
        // Each build's programs run while the next one compiles.
        let mut runs = Vec::new();
        for build in builds {
            build.compile()?;
            let platforms = PLATFORMS.iter().filter(|platform| platform.build == build);
            runs.extend(platforms.map(|platform| scope.spawn(|| platform.output(&[]))));
        }
        for (platform, run) in PLATFORMS.iter().zip(runs) {
            let Output { level, lines } = run.join().expect("running a program does not panic")?;
            let (Platform { name, threads, .. }, answers) = (platform, answer_count(&lines)?);
            let is_same = *reference.get_or_insert_with(|| lines.clone()) == lines;
            let verdict = if is_same { "same" } else { "DIFFERENT" };
            println!("| {name} | {level} | {threads} | {answers} | {verdict} |");
            if !is_same {
                differing += 1;
                show_differences(platform)?;
            }
        }
        ensure!(differing == 0, "{differing} platforms give other bits than the first");
        Ok(())
    })
}

struct Output {
    level: String,
    lines: String,
}

impl Platform {
    fn output(&self, flags: &[&str]) -> Result<Output> {
        let program = self.build.program();
        let mut words = self.runner.iter().map(AsRef::as_ref).chain([program.as_os_str()]);
        let mut command = Command::new(words.next().context("there is no program")?);
        command.args(words).args(flags).current_dir(workspace());
        command.env("RAYON_NUM_THREADS", self.threads.to_string());
        let output = command
            .output()
            .with_context(|| format!("cannot run {command:?}; .ci/platforms installs its tools"))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{command:?} ended with {}:\n{errors}", output.status);

        let text = String::from_utf8(output.stdout)?;
        let (level, lines) = text.split_once('\n').context("the program printed nothing")?;
        let expected = self.level.unwrap_or(level);
        ensure!(level == expected, "{} ran at {level}, not at {expected}", self.name);
        Ok(Output { level: level.into(), lines: lines.into() })
    }
}

fn answer_count(digests: &str) -> Result<u32> {
    let count = |line: &str| line.split('\t').nth(1)?.parse::<u32>().ok();
    let total = digests.lines().map(count).sum::<Option<u32>>();
    total.filter(|&total| total > 0).context("the program printed no digests")
}

fn show_differences(platform: &Platform) -> Result<()> {
    let (expected, found) =
        (PLATFORMS[0].output(&["--answers"])?, platform.output(&["--answers"])?);
    let mut shown = BTreeSet::new();
    for (number, (expected, found)) in expected.lines.lines().zip(found.lines.lines()).enumerate() {
        let query = expected.split('\t').next().unwrap_or_default();
        if expected != found && shown.insert(query) {
            let agreed = expected.chars().zip(found.chars()).take_while(|(a, b)| a == b).count();
            let start = agreed.saturating_sub(SHOWN_CHARACTERS / 2);
            let [expected, found] = [expected, found]
                .map(|line| line.chars().skip(start).take(SHOWN_CHARACTERS).collect::<String>());
            println!("  answer {number}, {query}:\n    - {expected}\n    + {found}");
        }
    }
    Ok(())
}
