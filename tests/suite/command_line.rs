//! The `rstat` command.

use crate::support::{Run, files, rstat_in, run};
use std::io::{Read, Write};
use std::process::{Command, Stdio};

fn rstat(arguments: &[&str]) -> Run {
    rstat_in(tempfile::tempdir().unwrap().path(), arguments)
}

#[test]
fn code_may_be_given_in_several_parts() {
    assert_eq!(rstat(&["-e", "x <- 2", "-e", "x + 1"]).stdout, "[1] 3\n");
}

#[test]
fn an_error_stops_the_script_unless_told_to_keep_going() {
    let (stopped, went_on) = (rstat(&["-e", "1; nothing; 2"]), rstat(&["--keep-going", "-e", "1; nothing; 2"]));
    assert_eq!((stopped.stdout.as_str(), stopped.status), ("[1] 1\n", Some(1)));
    assert_eq!((went_on.stdout.as_str(), went_on.status), ("[1] 1\n[1] 2\n", Some(1)));
}

#[test]
fn a_script_runs_up_to_its_syntax_error() {
    assert_eq!(run("1\n2 +* 3\n4").stdout, "[1] 1\n");
}

#[test]
fn a_wrong_command_line_has_status_two() {
    for wrong in [&["--nonsense"][..], &["--style", "fancy"], &["-e"], &["absent.R"], &["render"]] {
        assert_eq!(rstat(wrong).status, Some(2), "{wrong:?}");
    }
}

#[test]
fn quit_sets_the_status() {
    assert_eq!(run("quit(status = 7); print(1)").status, Some(7));
}

#[test]
fn echo_shows_comments_and_continued_lines() {
    assert_eq!(rstat(&["--echo", "-e", "# sum\n1 +\n  2"]).stdout, "> # sum\n> 1 +\n+   2\n[1] 3\n");
}

#[test]
fn the_table_style_can_be_asked_for() {
    let table = "╭───┬───╮\n│ a │ b │\n├───┼───┤\n│ 1 │ 2 │\n╰───┴───╯\n";
    assert_eq!(rstat(&["--style", "table", "-e", "c(a = 1, b = 2)"]).stdout, table);
    assert_eq!(run("options(rstat.style = 'table'); c(a = 1, b = 2)").stdout, table);
}

#[test]
fn a_script_gets_its_arguments_and_may_start_with_a_shebang_or_a_byte_order_mark() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("s.R"), "\u{feff}#!/usr/bin/env rstat\r\ncat(commandArgs(TRUE))\r\n").unwrap();
    assert_eq!(rstat_in(folder.path(), &["s.R", "a", "--echo"]).stdout, "a --echo");
}

#[test]
fn piped_code_runs_and_a_closed_pipe_ends_it_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rstat"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"repeat print(1)").unwrap();
    let mut first = [0; 6];
    child.stdout.take().unwrap().read_exact(&mut first).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((&first, output.status.code(), output.stderr.len()), (b"[1] 1\n", Some(0), 0));
}

#[test]
fn every_example_script_runs() {
    for script in files("examples", "rstat") {
        let outcome = rstat(&["--echo", "--style", "table", script.to_str().unwrap()]);
        assert_eq!(outcome.status, Some(0), "{}: {}", script.display(), outcome.stderr);
    }
}
