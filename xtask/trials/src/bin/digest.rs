//! Prints the SIMD level and the workload's digests, or with `--answers` every answer.

use bolt_trials::digest::{digests, each_answer};

fn main() {
    let level = format!("{:?}", fearless_simd::Level::new());
    host::print(level.split('(').next().unwrap_or_default());
    if host::wants_answers() {
        each_answer(|section, query, answer| {
            host::print(&format!("{section}/{query}\t{answer:?}"))
        });
        return;
    }
    for ((section, query), digest) in digests() {
        host::print(&format!("{section}/{query}\t{}\t{:016x}", digest.answers, digest.hash));
    }
}

#[cfg(not(target_family = "wasm"))]
mod host {
    pub fn print(line: &str) {
        println!("{line}");
    }

    pub fn wants_answers() -> bool {
        std::env::args().any(|argument| argument == "--answers")
    }
}

/// Bare WebAssembly has neither arguments nor output, so the script that runs it provides them.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code, reason = "imports can be declared in no other way")]
mod host {
    // SAFETY: xtask/platforms/run-wasm.mjs defines both so, and only reads the memory.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn print_line(start: *const u8, length: usize);
        pub safe fn wants_answers() -> bool;
    }

    pub fn print(line: &str) {
        print_line(line.as_ptr(), line.len());
    }
}
