//! Every builtin is declared soundly, and its example runs. Set `ONLY` to part of a subject's title to run only some.

use crate::support::run;
use std::collections::HashSet;

fn builtins() -> impl Iterator<Item = &'static rstat::eval::Builtin> {
    let only = std::env::var("ONLY").unwrap_or_default();
    rstat::subjects()
        .filter(move |subject| subject.title.contains(&only))
        .flat_map(|subject| subject.builtins)
        .copied()
        .flatten()
}

#[test]
fn signatures_fit_their_bodies() {
    let mut r = rstat::interpreter(rstat::shell::NativeHost::default());
    let all: Vec<_> = r.all_builtins().collect();
    let misfits: Vec<_> =
        all.into_iter().filter(|&(id, _)| r.signature(id).is_err()).map(|(_, builtin)| builtin.name()).collect();
    assert_eq!(misfits, [""; 0]);
}

#[test]
fn no_name_is_declared_twice() {
    let mut seen = HashSet::new();
    let repeated: Vec<_> = builtins().flat_map(|builtin| builtin.names()).filter(|name| !seen.insert(*name)).collect();
    assert_eq!(repeated, [""; 0]);
}

#[test]
fn examples_run() {
    let mut failures = Vec::new();
    for builtin in builtins() {
        let (name, example) = (builtin.name(), builtin.example());
        let outcome = run(&example);
        if example.is_empty() || outcome.status != Some(0) {
            failures.push(format!("{name}: {}", if example.is_empty() { "no example" } else { &outcome.stderr }));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
