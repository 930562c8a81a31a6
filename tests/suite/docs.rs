//! The manual says what rstat does.

use crate::support::{check_snapshots, files};
use std::path::Path;
use std::process::Command;

/// Runs the commands of each `console` block in turn, and checks all that each shows.
#[test]
fn transcripts_are_true() {
    for page in files("docs", "md").into_iter().chain([Path::new(env!("CARGO_MANIFEST_DIR")).join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks: String = text.split("```console").skip(1).filter_map(|block| block.split("\n```").next()).collect();
        let (folder, mut earlier) = (tempfile::tempdir().unwrap(), String::new());
        for exchange in blocks.split("\n> ").skip(1) {
            let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let style = if expected.contains('│') && expected.contains('╭') { "table" } else { "r" };
            // The command stays on line 1, as it would be at the console.
            std::fs::write(folder.path().join("earlier"), &earlier).unwrap();
            std::fs::write(folder.path().join("console"), command).unwrap();
            let driver =
                "source('earlier'); cat('\\f'); message('\\f', appendLF = FALSE); source('console', print.eval = TRUE)";
            let mut rstat = Command::new(env!("CARGO_BIN_EXE_rstat"));
            let output = rstat.args(["--style", style, "-e", driver]).current_dir(&folder).output().unwrap();
            let last = |bytes: &[u8]| String::from_utf8_lossy(bytes).rsplit('\x0c').next().unwrap().to_owned();
            assert_eq!(
                (last(&output.stderr) + &last(&output.stdout)).trim_end(),
                expected.trim_end(),
                "{}: {command}",
                page.display()
            );
            if output.status.success() {
                earlier += &format!("{command}\n");
            }
        }
    }
}

#[test]
fn the_reference_is_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference");
    let file = |title: &str| title.to_lowercase().replace(',', "").replace(' ', "-") + ".md";
    let entry = |subject: &rstat::eval::Subject| format!("- [{}]({})\n", subject.title, file(subject.title));
    let index = format!(
        "# Function reference\n\n`?name` in the shell shows the same pages.\n\n{}",
        rstat::subjects().map(entry).collect::<String>()
    );
    let pages =
        rstat::subjects().map(|subject| (folder.join(file(subject.title)), rstat::teach::help::reference(subject)));
    check_snapshots(pages.chain([(folder.join("README.md"), index)]));
}
