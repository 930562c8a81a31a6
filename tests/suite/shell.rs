//! The real shell, driven through a pseudo-terminal.
#![cfg(unix)]

use rexpect::session::{Options, PtySession, spawn_with_options};
use std::path::Path;
use std::process::Command;

struct Shell(PtySession);

impl Shell {
    fn open(home: &Path) -> Shell {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rstat"));
        command.current_dir(home).env("RSTAT_HOME", home).env("TERM", "xterm").env("NO_COLOR", "1");
        let mut shell = Shell(spawn_with_options(command, Options::new().timeout_ms(Some(60_000))).unwrap());
        shell.await_prompt();
        shell
    }

    /// The line editor turns bracketed paste on each time that it starts to read.
    fn await_prompt(&mut self) -> String {
        // rexpect gives each byte as a character.
        String::from_utf8(self.0.exp_string("\x1b[?2004h").unwrap().chars().map(|byte| byte as u8).collect()).unwrap()
    }

    fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    /// What the keys and then Enter show, up to the next prompt.
    fn enter(&mut self, keys: &str) -> String {
        self.press(&format!("{keys}\r"));
        self.0.exp_string("\x1b[?2004l").unwrap();
        self.await_prompt()
    }
}

fn with_shell(test: impl FnOnce(&mut Shell, &Path)) {
    let home = tempfile::tempdir().unwrap();
    test(&mut Shell::open(home.path()), home.path());
}

#[test]
fn results_are_tables_and_ctrl_d_leaves() {
    with_shell(|shell, _| {
        assert!(shell.enter("head(faithful, 1)").contains("│ 1 │       3.6 │      79 │"));
        shell.press("\x04");
        shell.0.exp_eof().unwrap();
    });
}

#[test]
fn errors_show_their_place_and_keep_the_variables() {
    with_shell(|shell, _| {
        shell.enter("kept <- 41");
        for mistake in ["2 +* 3", "nothing", "read.csv('absent.csv')", "cor(1:3, 1:4)", "f <- function() f(); f()"] {
            let shown = shell.enter(mistake);
            assert!(shown.contains("Error") && shown.contains("--> console:1:"), "{shown}");
        }
        assert!(shell.enter("kept + 1").contains("[1] 42"));
    });
}

#[test]
fn an_unfinished_command_takes_more_lines() {
    with_shell(|shell, _| assert!(shell.enter("sum(1,\r2,\r3)").contains("[1] 6")));
}

#[test]
fn a_paste_runs_only_after_enter() {
    with_shell(|shell, _| assert!(shell.enter("\x1b[200~a <- 2\n\tb <- 5\na * b\x1b[201~").contains("[1] 10")));
}

#[test]
fn lines_typed_ahead_are_not_lost() {
    with_shell(|shell, _| {
        shell.press("a <- 6\rb <- 7\ra * b\r");
        shell.0.exp_string("[1] 42").unwrap();
    });
}

#[test]
fn tab_completes_functions_columns_arguments_and_files() {
    with_shell(|shell, home| {
        std::fs::write(home.join("marks.txt"), "seventy\n").unwrap();
        assert!(shell.enter("NRO\tfaithful$erup\t)").contains("[1] 272"));
        assert!(shell.enter("sd(c(1, 3, NA), na.r\tTRUE)").contains("[1] 1.414214"));
        assert!(shell.enter("with(faithful, max(wait\t))").contains("[1] 96"));
        assert!(shell.enter("readLines('mar\t')").contains("seventy"));
    });
}

#[test]
fn ctrl_c_stops_a_loop_and_drops_a_line() {
    with_shell(|shell, _| {
        shell.press("n <- 0; repeat if ((n <- n + 1) == 5) cat('run', 'ning\\n', sep = '')\r");
        shell.0.exp_string("running").unwrap();
        shell.press("\x03");
        assert!(shell.await_prompt().contains("Interrupted"));
        shell.press("n <- (\x03");
        shell.await_prompt();
        assert!(shell.enter("n >= 5").contains("[1] TRUE"));
    });
}

#[test]
fn history_is_shared_between_shells_and_saves_as_a_script() {
    with_shell(|first, home| {
        let mut second = Shell::open(home);
        first.enter("6 * 7");
        second.enter("8 * 9");
        first.enter("nothing");
        first.enter("savehistory('session.R')");
        assert_eq!(std::fs::read_to_string(home.join("session.R")).unwrap(), "6 * 7\n");
        assert!(Shell::open(home).enter("\x128 *").contains("[1] 72"));
    });
}

/// The code blocks of a lesson that are marked `answer` or `wrong`, in order.
fn attempts(lesson: &str) -> Vec<(&str, &str)> {
    let blocks = lesson.split("```r ").skip(1).filter_map(|block| block.split("\n```").next()?.split_once('\n'));
    blocks.filter(|(role, _)| matches!(*role, "answer" | "wrong")).collect()
}

#[test]
fn every_lesson_can_be_played_with_wrong_and_right_answers() {
    for (name, text) in rstat::teach::LESSONS {
        with_shell(|shell, _| {
            let mut shown = shell.enter(&format!("options(width = 200); learn('{name}')"));
            for step in text.split("\n## ").skip(1) {
                assert!(!shown.contains("Error"), "{name}: {shown}");
                assert!(!shown.contains(&format!("--> {name}:")), "a note on the lesson's own code: {shown}");
                assert!(shell.enter("-12345").contains("Not yet."), "{name}: {step}");
                for (role, code) in attempts(step).into_iter().rev() {
                    let (code, feedback) = code.split_once("\n# ").unwrap_or((code, "Right."));
                    shown = shell.enter(code);
                    assert!(
                        shown.contains(&feedback.chars().take(30).collect::<String>()),
                        "{name}, {role} answer {code}: {shown}"
                    );
                }
            }
            assert!(shown.contains("end of this lesson") && shell.enter("learn()").contains("(finished)"), "{name}");
        });
    }
}

#[test]
fn a_lesson_takes_any_correct_answer_and_can_be_resumed() {
    with_shell(|shell, home| {
        shell.enter("learn(1)");
        assert!(shell.enter("hint()").contains("brackets"));
        assert!(shell.enter("mean(c(12, 15, 21))").contains("Right."));
        assert!(shell.enter("c(64, 72, 80, 68, 91)").contains("keep it"));
        assert!(shell.enter("skip()").contains("3 of 6"));
        let mut later = Shell::open(home);
        assert!(later.enter("learn(1)").contains("3 of 6"));
        assert!(later.enter("sum(pulse) / 5").contains("Right."));
    });
}

#[test]
fn a_broken_lesson_is_reported_by_line() {
    with_shell(|shell, home| {
        std::fs::write(home.join("a.md"), "# Means\n\n## One\n\nTask: Add.\n\n```r answer\n1 +* 2\n```\n").unwrap();
        std::fs::write(home.join("b.md"), "# Means\n\n## One\n\nTask: Add.\n").unwrap();
        assert!(shell.enter("learn('a.md')").contains("a.md:8:3"));
        assert!(shell.enter("learn('b.md')").contains("b.md:3:1"));
    });
}
