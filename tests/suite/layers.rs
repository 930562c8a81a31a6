//! Each folder of `src` uses only those before it, and only the shell reaches outside.

use crate::support::files;

const LAYERS: [&str; 10] =
    ["syntax", "stats", "graphics", "value", "display", "eval", "library", "teach", "shell", "browser"];
const OUTSIDE: [&str; 8] =
    ["std::fs", "std::env", "TcpStream", "std::process", "SystemTime", "Instant::", "println!", "io::std"];

/// The files of a layer that mention one of `words`, other than in a comment.
fn offenders(layer: &str, words: &[String]) -> Vec<String> {
    let mentions = |line: &str| !line.trim_start().starts_with("//") && words.iter().any(|word| line.contains(word));
    let offends = |path: &std::path::PathBuf| std::fs::read_to_string(path).unwrap().lines().any(mentions);
    files(format!("src/{layer}"), "rs").into_iter().filter(offends).map(|path| path.display().to_string()).collect()
}

#[test]
fn no_layer_uses_a_later_one() {
    for (i, layer) in LAYERS.iter().enumerate() {
        let later: Vec<String> = LAYERS[i + 1..].iter().map(|later| format!("crate::{later}")).collect();
        assert_eq!(offenders(layer, &later), [""; 0]);
    }
}

#[test]
fn only_the_shell_reaches_outside() {
    for layer in LAYERS.iter().filter(|&&layer| layer != "shell") {
        assert_eq!(offenders(layer, &OUTSIDE.map(String::from)), [""; 0]);
    }
}
