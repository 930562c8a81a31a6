//! Each script in `tests/r` must print what GNU R printed for it, which `tests/record` keeps beside it.
//! Set `ONLY` to part of a path to run only some.

use crate::support::{files, first_difference, run};
use std::fs::read_to_string;

const PRELUDE: &str = include_str!("../prelude.R");

#[test]
fn scripts_print_what_gnu_r_printed() {
    let only = std::env::var("ONLY").unwrap_or_default();
    let scripts = files("tests/r", "R");
    assert!(!scripts.is_empty());
    let mut failures = Vec::new();
    for script in scripts.iter().filter(|script| script.to_string_lossy().contains(&only)) {
        let expected = read_to_string(script.with_extension("out")).unwrap();
        let actual = run(&format!("{PRELUDE}{}", read_to_string(script).unwrap())).stdout;
        failures.extend(
            first_difference(&expected, &actual).map(|difference| format!("{}: {difference}", script.display())),
        );
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
