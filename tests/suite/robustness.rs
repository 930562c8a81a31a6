//! The worst that any input may do is an error.

use crate::support::{files, rstat_in, run};
use fastrand::Rng;

const SETUP: &str = "D <- data.frame(x = c(1, 2, 3, 5), y = c(2, 1, 4, 3), g = c('a', 'b')); FIT <- lm(y ~ x, D)\n";
const AWKWARD_VALUES: [&str; 24] = [
    "NULL",
    "NA",
    "NaN",
    "-1",
    "0",
    "2",
    "1e12",
    "Inf",
    "''",
    "'a'",
    "numeric()",
    "list()",
    "c(1, NA, 3)",
    "c(-1, 0, 1e308)",
    "structure(c(5L, -1L), levels = 'a', class = 'factor')",
    "matrix(c(2, 1, 1, 3), 2)",
    "matrix(0, 0, 2)",
    "list(1, 'a', NULL)",
    "D",
    "D[0, ]",
    "y ~ x",
    "FIT",
    "structure(list(), class = 'lm')",
    "sum",
];
/// These do as they are told: they end the session, loop or wait for ever, or change what follows.
const OBEDIENT: [&str; 9] = ["quit", "repeat", "while", "Sys.sleep", "setwd", "sink", "options", "rm", "<-"];

#[test]
fn no_builtin_panics_on_awkward_values() {
    let mut rng = Rng::with_seed(1);
    for subject in rstat::subjects() {
        let mut script = SETUP.to_owned();
        for name in subject
            .builtins
            .iter()
            .copied()
            .flatten()
            .map(|builtin| builtin.name())
            .filter(|name| !OBEDIENT.contains(name))
        {
            for count in [1, 1, 2, 2, 3] {
                let arguments: Vec<&str> =
                    (0..count).map(|_| AWKWARD_VALUES[rng.usize(..AWKWARD_VALUES.len())]).collect();
                script += &format!("z <- try(`{name}`({}), silent = TRUE)\n", arguments.join(", "));
            }
        }
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("script.R"), script).unwrap();
        let outcome = rstat_in(folder.path(), &["--keep-going", "script.R"]);
        let panics: Vec<&str> = outcome.stderr.lines().filter(|line| line.contains("panicked")).collect();
        assert!(panics.is_empty() && matches!(outcome.status, Some(0 | 1)), "{}: {panics:?}", subject.title);
    }
}

/// `text` with a few characters dropped, and a few troublesome ones put in.
fn mangled(text: &str, rng: &mut Rng) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..rng.usize(1..6) {
        let at = rng.usize(..characters.len());
        match rng.choice("()[]{}\"'`\\%$#\n-=,é“\u{a0}\u{e000}".chars().collect::<Vec<_>>()) {
            Some(extra) if rng.bool() => characters.insert(at, extra),
            _ => _ = characters.remove(at),
        }
    }
    characters.into_iter().collect()
}

#[test]
fn mangled_scripts_lessons_and_reports_do_not_panic() {
    let (mut rng, folder) = (Rng::with_seed(2), tempfile::tempdir().unwrap());
    let scripts = files("tests/mistakes", "R").into_iter().map(|path| ("a.R", std::fs::read_to_string(path).unwrap()));
    let lessons = rstat::teach::LESSONS.map(|(_, text)| ("a.md", text.to_owned()));
    let report = "---\ntitle: \"T\"\ntoc: true\n---\n# A `r 1 + 1`\n$x^2$ \\(y\\)\n```{r a, echo=TRUE}\n#| fig-cap: b\nkable(diag(2))\n```\n";
    for (name, text) in scripts.chain(lessons).chain((0..40).map(|_| ("a.Rmd", report.to_owned()))) {
        let text = mangled(&text, &mut rng);
        std::fs::write(folder.path().join(name), &text).unwrap();
        let command = match name {
            "a.R" => ["--keep-going", name],
            "a.md" => ["-e", "learn('a.md')"],
            _ => ["render", name],
        };
        assert!(!rstat_in(folder.path(), &command).stderr.contains("panicked"), "{text}");
    }
}

#[test]
fn sizes_and_depths_past_the_limits_are_errors() {
    for code in
        ["numeric(1e12)", "1:1e11", "table(1:5000, 1:5000, 1:5000)", "f <- function() f(); f()", "matrix(0, 1e6, 1e6)"]
    {
        assert_eq!(run(&format!("x <- try({{ {code} }}); cat(class(x))")).stdout, "try-error", "{code}");
    }
}

#[test]
fn a_deeply_nested_value_can_be_compared_and_freed() {
    assert_eq!(run("x <- list(); for (i in 1:1e5) x <- list(x); identical(x, x); rm(x)").stdout, "[1] TRUE\n");
}
