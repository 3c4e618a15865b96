use std::process::Stdio;

use insta::assert_snapshot;

use crate::scratch::Scratch;

#[test]
fn it_lists_each_part_with_its_figures_or_its_reason() {
    assert_snapshot!(Scratch::new().transcript(&[
        "inspect dumbbell.blth",
        "inspect export.rbxm --json",
        "inspect crates.rbxmx",
        "inspect --json crates.rbxmx",
        "inspect empty.rbxmx",
        "inspect empty.rbxmx --json",
    ]));
}

#[test]
fn bad_files_fail_with_their_cause() {
    assert_snapshot!(Scratch::new().transcript(&[
        "inspect cut.blth",
        "inspect notes.txt --json",
        "inspect damaged.rbxmx",
        "inspect dumbbell.blth --limit hulls=1",
        "inspect dumbbell.blth --limit speed=1",
    ]));
}

#[test]
fn a_file_that_is_not_there_is_named() {
    let transcript = Scratch::new().transcript(&["inspect absent.rbxm"]);
    assert!(
        transcript.contains("stderr|error: absent.rbxm: ") && transcript.ends_with("status 1\n")
    );
}

#[test]
fn names_cannot_command_the_terminal() {
    assert_snapshot!(Scratch::new().transcript(&[
        "inspect names.rbxmx",
        "inspect names.rbxmx --json",
        "raycast names.rbxmx --origin 0,9,0 --direction 0,-9,0",
        "raycast names.rbxmx --origin 0,9,0 --direction 0,-9,0 --part Other",
    ]));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let scratch = Scratch::new();
    let mut command = scratch.command("inspect crowd.rbxmx --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
