//! The parser accepts what `grammar/rstat.ebnf` describes, and deparsing gives the same tree back.

use fastrand::Rng;
use rstat::syntax::deparse::deparse;
use rstat::syntax::token::{TokenKind, tokenize};
use rstat::syntax::{MAX_NESTING, SourceId, SyntaxErrorKind, parse};
use std::collections::HashMap;

const GRAMMAR: &str = include_str!("../../grammar/rstat.ebnf");

enum Pattern {
    Text(String),
    Rule(String),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    /// Up to this many times.
    Repeat(Box<Pattern>, usize),
}

fn rules() -> HashMap<String, Pattern> {
    let lexeme = regex::Regex::new(r#"(?s)\(\*.*?\*\)|"(\\.|[^"\\])*"|\w+|\S"#).unwrap();
    let mut words = lexeme.find_iter(GRAMMAR).map(|found| found.as_str()).filter(|word| !word.starts_with("(*"));
    let mut rules = HashMap::new();
    while let Some(name) = words.next() {
        assert_eq!(words.next(), Some("="));
        rules.insert(name.to_owned(), pattern(&mut words));
    }
    rules
}

/// Reads up to and including the bracket or semicolon that ends the pattern.
fn pattern<'a>(words: &mut impl Iterator<Item = &'a str>) -> Pattern {
    let mut choices = vec![Vec::new()];
    loop {
        let item = match words.next().unwrap() {
            ";" | ")" | "]" | "}" => return Pattern::Choice(choices.into_iter().map(Pattern::Sequence).collect()),
            "," => continue,
            "|" => {
                choices.push(Vec::new());
                continue;
            }
            "(" => pattern(words),
            "[" => Pattern::Repeat(Box::new(pattern(words)), 1),
            "{" => Pattern::Repeat(Box::new(pattern(words)), 2),
            text if text.starts_with('"') => Pattern::Text(unescaped(text)),
            name => Pattern::Rule(name.to_owned()),
        };
        choices.last_mut().unwrap().push(item);
    }
}

fn unescaped(literal: &str) -> String {
    let string = rstat::value::Value::from_syntax(&parse(literal, SourceId::NONE).unwrap()[0]).unwrap();
    string.as_str().unwrap().to_owned()
}

/// Options and recursion grow rarer as the sentence grows, so that it ends.
fn generate(pattern: &Pattern, rules: &HashMap<String, Pattern>, rng: &mut Rng, out: &mut Vec<String>) {
    let is_long = out.len() > 60;
    match pattern {
        Pattern::Text(text) => out.push(text.clone()),
        Pattern::Rule(name) if is_long && (name == "assignment" || name == "primary") => out.push("z".into()),
        Pattern::Rule(name) => generate(&rules[name], rules, rng, out),
        Pattern::Sequence(items) => items.iter().for_each(|item| generate(item, rules, rng, out)),
        Pattern::Choice(choices) => generate(&choices[rng.usize(..choices.len())], rules, rng, out),
        Pattern::Repeat(item, most) => {
            for _ in (0..*most).filter(|_| !is_long) {
                if rng.u8(..) < 45 {
                    generate(item, rules, rng, out);
                }
            }
        }
    }
}

fn sentences() -> impl Iterator<Item = String> {
    let (rules, mut rng) = (rules(), Rng::with_seed(1));
    (0..1500).map(move |i| {
        let mut words = Vec::new();
        generate(&rules[if i % 10 == 0 { "program" } else { "expression" }], &rules, &mut rng, &mut words);
        words.join(" ")
    })
}

#[test]
fn every_sentence_parses_and_survives_a_round_trip() {
    for sentence in sentences() {
        for tree in parse(&sentence, SourceId::NONE).unwrap_or_else(|error| panic!("{error}: {sentence}")) {
            let text = deparse(&tree, 60).join("\n");
            let again = parse(&text, SourceId::NONE).unwrap_or_else(|error| panic!("{error}: {text}"));
            // R writes these as other calls, whose operands may need parentheses that then join the tree.
            if ["|>", "->", "?", ":="].iter().any(|operator| sentence.contains(operator)) {
                assert_eq!(deparse(&again[0], 60).join("\n"), text);
            } else {
                assert!(again == [tree], "{sentence}\n{text}");
            }
        }
    }
}

#[test]
fn a_sentence_cut_short_is_unfinished_rather_than_wrong() {
    for sentence in sentences().filter(|sentence| !sentence.contains("|>")).take(200) {
        for token in tokenize(&sentence, SourceId::NONE) {
            let start = &sentence[..token.span.end as usize];
            assert!(parse(start, SourceId::NONE).err().is_none_or(|error| error.is_unfinished()), "{start}");
        }
    }
}

#[test]
fn the_grammar_names_every_mark_that_the_lexer_knows() {
    let characters = || (b'!'..=b'~').map(char::from).filter(|c| c.is_ascii_punctuation() && *c != '%');
    for candidate in characters().flat_map(|a| characters().map(move |b| format!("{a}{b}"))) {
        if let TokenKind::Mark(mark) = tokenize(&candidate, SourceId::NONE)[0].kind {
            assert!(GRAMMAR.contains(&format!("{mark:?}")), "{mark}");
        }
    }
}

#[test]
fn wrong_input_is_not_taken_for_unfinished() {
    for wrong in
        ["1 2", "a < b < c", "f(1))", "if (x = 1) 2", "x |> 1", "else 1", "'\\q'", "f(a b", "function(x, x) 1", "_"]
    {
        assert!(!parse(wrong, SourceId::NONE).unwrap_err().is_unfinished(), "{wrong}");
    }
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let check = || {
        for deep in ["(".repeat(MAX_NESTING + 1), "1+".repeat(MAX_NESTING + 1), "-".repeat(100_000)] {
            assert_eq!(parse(&deep, SourceId::NONE).unwrap_err().kind, SyntaxErrorKind::TooDeep);
        }
    };
    std::thread::Builder::new().stack_size(rstat::STACK_SIZE).spawn(check).unwrap().join().unwrap();
}
