//! What the functions on text do beyond GNU R: their advice, their limits and their departures.

use crate::support::run;

#[test]
fn errors_offer_the_next_step() {
    for (code, advice) in [
        ("sprintf('%d', 2.5)", "`%.2f` shows two decimals"),
        ("sprintf('100%')", "write `%%`"),
        ("gsub('(', '', 'f(x)')", "fixed = TRUE"),
        ("grepl('(?<=a)b', 'ab')", "perl = TRUE"),
        ("cat(data.frame(x = 1))", "`print` shows a data frame"),
        ("nchar(factor('a'))", "as.character"),
        ("summary(mean)", "this is a function"),
    ] {
        let stderr = run(code).stderr;
        assert!(stderr.contains(advice), "{code}\n{stderr}");
    }
}

#[test]
fn a_bare_dot_is_noted_only_where_the_text_has_full_stops() {
    assert!(run("strsplit('1.2', '.')").stderr.contains("`.` matches any character"));
    assert_eq!(run("gsub('.', '*', 'secret'); strsplit('1.2', '.', fixed = TRUE)").stderr, "");
}

#[test]
fn runaway_requests_are_refused() {
    for (code, message) in [
        ("sprintf('%999999999d', 1L)", "at most 1000000 characters"),
        ("e <- new.env(); attr(e, 'self') <- e; str(e)", "levels deep"),
        ("x <- list(); for (i in 1:1100) x <- list(x); x", "levels deep"),
        ("strrep('abc', 2e9)", "cannot allocate"),
        (r"grepl('^(a*)*\\1b', strrep('a', 60), perl = TRUE)", "too much backtracking"),
    ] {
        let stderr = run(code).stderr;
        assert!(stderr.contains(message), "{code}\n{stderr}");
    }
}

#[test]
fn word_boundaries_are_where_words_begin() {
    assert_eq!(run(r"cat(gsub('\\b(\\w)', '<\\1>', 'ab cd'))").stdout, "<a>b <c>d");
}

#[test]
fn whole_numbers_beyond_the_integers_keep_their_digits() {
    assert_eq!(run("cat(formatC(1e10, format = 'd', big.mark = ','))").stdout, "10,000,000,000");
}
