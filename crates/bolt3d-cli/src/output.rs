//! All that the program prints. Names come from files, so nothing reaches a terminal unescaped.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::Context;
use serde::Serialize;

/// A command's answer: JSON by its fields, or lines for people.
pub trait Report: Serialize {
    fn lines(&self) -> Vec<String>;
}

pub struct Output {
    is_json: bool,
    has_failed: bool,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, has_failed: false }
    }

    /// A reader that has seen enough and closed the pipe is no error.
    pub fn report(&self, report: &impl Report) -> anyhow::Result<()> {
        let text = if self.is_json {
            escape_json(&serde_json::to_string(report)?) + "\n"
        } else {
            report.lines().iter().map(|line| escape(line) + "\n").collect()
        };
        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot write the output"),
        }
    }

    pub fn note(&self, message: impl Display) {
        tell("note", message);
    }

    pub fn note_on(&self, file: &Path, message: &str) {
        self.note(format_args!("{}: {message}", escape(&file.to_string_lossy())));
    }

    /// Makes the program fail, once it has done what it can.
    pub fn error(&mut self, message: impl Display) {
        self.has_failed = true;
        tell("error", message);
    }

    pub fn status(&self) -> u8 {
        self.has_failed.into()
    }
}

fn tell(label: &str, message: impl Display) {
    let lines: Vec<_> = message.to_string().split('\n').map(escape).collect();
    // If stderr is closed there is nowhere left to complain.
    _ = writeln!(io::stderr(), "{label}: {}", lines.join("\n"));
}

/// Whether a terminal would obey the character: a control, or a change of writing direction.
fn is_obeyed(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn escape(text: &str) -> String {
    replace_obeyed(text, |character| character.escape_default().to_string())
}

/// JSON escapes only the ASCII controls by itself. The others can occur only inside strings.
fn escape_json(json: &str) -> String {
    replace_obeyed(json, |character| format!("\\u{:04x}", u32::from(character)))
}

fn replace_obeyed(text: &str, spell: fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_obeyed(character) { safe.push_str(&spell(character)) } else { safe.push(character) }
    }
    safe
}
