//! The whole of what is said about each mistake in `tests/mistakes`, and about each result in `tests/explanations`.

use crate::support::{check_snapshots, files, run};

fn said(folder: &str, pick: fn(crate::support::Run) -> String) {
    let snapshot = |script: std::path::PathBuf| {
        (script.with_extension("txt"), pick(run(&std::fs::read_to_string(script).unwrap())))
    };
    check_snapshots(files(folder, "R").into_iter().map(snapshot));
}

#[test]
fn mistakes_are_diagnosed() {
    said("tests/mistakes", |run| run.stderr);
}

#[test]
fn results_are_explained() {
    said("tests/explanations", |run| run.stdout);
}

#[test]
fn notes_come_once_for_a_place_and_can_be_turned_off() {
    assert_eq!(run("for (i in 1:3) mean(1, 2, 3, 4)").stderr.matches("Note:").count(), 1);
    assert_eq!(run("options(rstat.notes = FALSE)\nx <- iris$species\ny <- 1 == NA").stderr, "");
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    assert!(!run("stop('\\033[2J') # \x1b[2J").stderr.contains('\x1b'));
}
