//! Running the real binary.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub status: Option<i32>,
}

/// Runs rstat with these arguments in `folder`.
pub fn rstat_in(folder: &Path, arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rstat"));
    let output = command.args(arguments).current_dir(folder).env("TZ", "UTC").stdin(Stdio::null()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { stdout: text(output.stdout), stderr: text(output.stderr), status: output.status.code() }
}

/// Runs code as `script.R` in an empty folder.
pub fn run(code: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("script.R"), code).unwrap();
    let run = rstat_in(folder.path(), &["script.R"]);
    Run { stderr: run.stderr.replace(folder.path().canonicalize().unwrap().to_str().unwrap(), "<folder>"), ..run }
}

/// The files with this extension at any depth in a folder of the project, in order.
pub fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        match entry.unwrap().path() {
            path if path.is_dir() => found.extend(files(path, extension)),
            path if path.extension().is_some_and(|own| own == extension) => found.push(path),
            _ => {}
        }
    }
    found.sort();
    found
}

/// The first line on which two texts differ, for a failure message.
pub fn first_difference(expected: &str, actual: &str) -> Option<String> {
    let (mut expected, mut actual) = (expected.split('\n'), actual.split('\n'));
    let pairs = std::iter::from_fn(|| Some((expected.next(), actual.next())).filter(|pair| *pair != (None, None)));
    let (line, (expected, actual)) = (1..).zip(pairs).find(|(_, (expected, actual))| expected != actual)?;
    Some(format!("line {line}\n  expected: {expected:?}\n  actual:   {actual:?}"))
}

/// Checks that each file holds its text. With `UPDATE` set it writes them instead, for review.
pub fn check_snapshots(snapshots: impl Iterator<Item = (PathBuf, String)>) {
    let mut failures = Vec::new();
    for (path, actual) in snapshots {
        if std::env::var_os("UPDATE").is_some() {
            std::fs::write(&path, &actual).unwrap();
        }
        let expected = std::fs::read_to_string(&path).unwrap_or_default();
        failures
            .extend(first_difference(&expected, &actual).map(|difference| format!("{}: {difference}", path.display())));
    }
    assert!(failures.is_empty(), "{}\nRun with UPDATE=1 to write these afresh.", failures.join("\n"));
}
