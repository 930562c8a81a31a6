//! Files as people save them, files from other programs, and what must never be lost.

use crate::support::{Run, rstat_in};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;

const CLEAN: &str =
    "name,group,height,weight\nZoé,pony,121.5,245.5\nO'Hara,horse,163,NA\nTom,horse,181.2,1040.5\nPip,pony,98,150\n";

/// Runs code in a folder that holds `data.csv`.
fn with_file(contents: impl AsRef<[u8]>, code: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("data.csv"), contents).unwrap();
    rstat_in(folder.path(), &["--keep-going", "-e", code])
}

fn read(contents: impl AsRef<[u8]>) -> Run {
    with_file(contents, "dput(read.csv('data.csv'))")
}

fn with_fixtures(code: &str) -> Run {
    rstat_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"), &["--keep-going", "-e", code])
}

#[track_caller]
fn assert_mentions(run: &Run, fact: &str) {
    assert!(run.stderr.contains(fact), "no {fact:?} in:\n{}", run.stderr);
}

#[test]
fn an_awkward_file_reads_as_the_clean_one_and_says_how() {
    let clean = read(CLEAN);
    assert_eq!(clean.stderr, "");
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let cases = [
        (european.clone(), "sep = \";\", dec = \",\""),
        (european.replace("1040", "1.040"), "`1.040,5` was read as 1040.5"),
        (CLEAN.replace(',', "\t"), "tabs"),
        (CLEAN.replace(',', " "), "spaces"),
        (format!("sep=|\n{}", CLEAN.replace(',', "|")), "skip = 1"),
        (format!("Stable, spring term\n\n{CLEAN}"), "skip = 2"),
        (format!("Stable,,,\n,,Size,\n{CLEAN}"), "skip = 2"),
        (CLEAN.replace('\n', ",,\n,,,,,\n"), "2 empty columns"),
        (CLEAN.replace(',', " , "), "strip.white = TRUE"),
        (CLEAN.replace("1040.5", "\"1,040.5\""), "`1,040.5` was read as 1040.5"),
        (CLEAN.replace("NA", "#DIV/0!"), "na.strings = c(\"NA\", \"#DIV/0!\")"),
        (CLEAN.replace('\n', ",\n").replacen(",\n", "\n", 1), ""),
        (format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")), ""),
        (CLEAN.replace('\n', "\r"), ""),
    ];
    for (contents, fact) in cases {
        let run = read(&contents);
        assert_eq!(run.stdout, clean.stdout, "{contents}");
        assert_mentions(&run, fact);
    }
}

#[test]
fn a_file_that_only_looks_awkward_is_read_as_its_text_is() {
    let files = [
        "comment\nlate; cold\ndry; warm\n",
        "street address\n12 High\n14 Low\n",
        "\"\",\"x\"\n\"1\",5\n\"2\",6\n",
        "\"x\"\n\"a\",5\n\"b\",6\n",
        "country,2019,2020\nPeru,1,2\nChad,3,4\n",
        "id,genres\n1,drama|war\n2,comedy|crime\n",
        "id,phone,host\n1,555 123 456,10.100.200.100\n2,555 987 654,10.100.200.101\n",
        "grade,mark\n-,?\nA,.\n",
    ];
    for contents in files {
        let run = with_file(contents, "identical(read.csv('data.csv'), read.csv(text = readLines('data.csv')))");
        assert_eq!((&*run.stdout, &*run.stderr), ("[1] TRUE\n", ""), "{contents}");
    }
}

#[test]
fn an_explicit_argument_wins() {
    let code = "ncol(read.csv('data.csv', sep = ',')); class(read.csv('data.csv', na.strings = 'NA')$b)";
    assert_eq!(with_file("a;b\n1;n/a\n2;3\n", code).stdout, "[1] 1\n[1] \"character\"\n");
}

#[test]
fn a_doubtful_file_has_its_line_and_cause_named() {
    let cases = [
        (CLEAN.replace("1040", "1,040"), "line 4 has 5 fields"),
        (CLEAN.replace(",98,150", ""), "line 5 has 2 fields"),
        (CLEAN.replace("Tom", "\"Tom"), "the quote on line 4 is never closed"),
        (CLEAN.replace("pony", "4\" pony"), "the quote on line 2 is never closed"),
        (CLEAN.replace("height", "weight"), "`weight` more than once"),
        (CLEAN.replace("163", "tall"), "`tall` on line 3 is not a number"),
        (CLEAN.replacen('\n', "\n,,cm,kg\n", 1), "row of units"),
        (format!("{CLEAN}Total,,563.7,1436\n"), "`Total` on line 6"),
        ("id,boxes\n1,\"1,3\"\n2,2\n".into(), "`1,3` on line 2 is ambiguous"),
    ];
    cases.iter().for_each(|(contents, fact)| assert_mentions(&read(contents), fact));
}

#[test]
fn an_encoding_is_never_guessed() {
    let run =
        with_file(b"name\nZo\xe9\n", "read.csv('data.csv'); read.csv('data.csv', fileEncoding = 'windows-1252')$name");
    assert_mentions(&run, "line 2 of 'data.csv' is not valid UTF-8");
    assert_eq!(run.stdout, "[1] \"Zoé\"\n");
}

#[test]
fn tables_of_many_chunks_survive_a_round_trip() {
    let mut random = fastrand::Rng::with_seed(5);
    for pieces in ["'a', ',', '\"', 'é', '=', \"'\"", "'a', '\\n', ',', '\"'"] {
        let code = format!(
            "set.seed({}); n <- 20000; piece <- function() sample(c({pieces}), n, TRUE)
             d <- data.frame(id = 1:n, text = paste0(piece(), piece(), piece()), late = 1, word = '7', rare = NA)
             d$late[{}] <- 0.5; d$word[n] <- 'seven'; d$rare[n - 1] <- TRUE
             write.csv(d, 'data.csv', row.names = FALSE); identical(read.csv('data.csv'), d)",
            random.u16(..),
            random.u16(15_000..20_000),
        );
        assert_eq!(with_file("", &code).stdout, "[1] TRUE\n", "{code}");
    }
}

#[test]
fn formulas_are_written_as_text_and_ordinary_text_is_left_alone() {
    let code = "x <- c('=1+1', '@SUM(A1)', '-2+3', '-', '+3 days', '@name', '-5')
        write.csv(data.frame(x), 'data.csv', quote = FALSE, row.names = FALSE); cat(readLines('data.csv'), '')
        write.table(x[1], 'data.csv', col.names = FALSE); cat(readLines('data.csv'))";
    let run = with_file("", code);
    assert_eq!(run.stdout, "x '=1+1 '@SUM(A1) '-2+3 - +3 days @name -5 \"1\" \"=1+1\"");
    assert_mentions(&run, "Note: text that a spreadsheet would run");
}

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let code = "write.csv('Ω', 'data.csv', fileEncoding = 'latin1'); save(absent, file = 'data.csv'); readLines('data.csv'); dir()";
    assert_eq!(with_file("old\n", code).stdout, "[1] \"old\"\n[1] \"data.csv\"\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    assert_mentions(&with_file("", "write.csv(iris, '/dev/full')"), "No space left on device");
}

#[test]
fn files_that_gnu_r_saved_open() {
    let run = with_fixtures(
        "load('workspace.RData'); round(predict(fit, data.frame(speed = 12)), 4)[[1]]
         expected <- list(c(a = 1.5, b = NA, c = NaN), 1:1000, 5:1, c('1', '2', '3'), c(1, 2, 3), c('é', 'ü', NA))
         for (x in c(list(values), lapply(c('version-2.rds', 'gzip.rds', 'bzip2.rds', 'xz.rds'), readRDS)))
             cat(identical(unname(x[1:6]), expected), dim(x$frame), deparse(x$formula), x$twice(-3), '\\n')",
    );
    assert_eq!(run.stdout, format!("[1] 29.6098\n{}", "TRUE 3 5 y ~ log(x) + g 6 \n".repeat(5)), "{}", run.stderr);
}

#[test]
fn what_cannot_be_opened_is_refused_by_name() {
    let run =
        with_fixtures("load('promise.RData'); trap; readRDS('complex.rds'); load('gzip.rds'); read.csv('stable.xlsx')");
    assert_eq!(run.stdout, "");
    ["holds a promise", "complex numbers", "readRDS(file)", "read_excel"]
        .iter()
        .for_each(|fact| assert_mentions(&run, fact));
}

#[test]
fn a_truncated_or_oversized_file_is_refused() {
    let whole = include_bytes!("../fixtures/gzip.rds");
    let vector = |length: &[u8]| [b"X\n\0\0\0\x02\0\x04\x05\x03\0\x02\x03\0\0\0\0\x0e", length].concat();
    let code = "readRDS('data.csv')";
    for contents in [&whole[..20], &whole[..whole.len() / 2], &whole[..whole.len() - 3], &vector(b"\x10\0\0\0")] {
        assert_mentions(&with_file(contents, code), "damaged or incomplete");
    }
    assert_mentions(&with_file(vector(b"\xff\xff\xff\xff\0\0\x10\0\0\0\0\0"), code), "cannot allocate");
}

#[test]
fn a_sheet_as_typed_reads_as_the_clean_one() {
    let run = with_fixtures(
        "library(readxl); excel_sheets('stable.xlsx'); d <- read_excel('stable.xlsx')
         identical(read_excel('stable.xlsx', 'As typed'), d); cat(d$weight, d$tag, format(d$born[1]), d$ok[1], '\\n')
         read_excel('stable.xlsx', range = 'Clean!C1:D2'); read_excel('stable.xlsx', 3); read_excel('stable.xlsx', 'X')",
    );
    let expected = "[1] \"Clean\"    \"As typed\" \"Far\"     \n[1] TRUE\n\
        245.5 NA 1040 150 007 012 113 204 2019-03-04 TRUE \n  height weight\n1  121.5  245.5\n";
    assert_eq!(run.stdout, expected, "{}", run.stderr);
    ["skip = 3", "which is too many", "Sheet 'X' not found"].iter().for_each(|fact| assert_mentions(&run, fact));
}

/// Starts a server on this machine, and gives its address.
fn serve() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut unanswered = Vec::new();
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let (status, body, shortfall): (_, &[u8], _) = match request[0].split(' ').nth(1).unwrap() {
                "/data.csv" => ("200 OK", CLEAN.as_bytes(), 0),
                "/moved" => ("302 Found\r\nLocation: /data.csv", b"", 0),
                "/workspace" => ("200 OK", include_bytes!("../fixtures/workspace.RData"), 0),
                "/script.R" => ("200 OK", b"print(6 * 7)\n", 0),
                "/cut" => ("200 OK", b"half", 4),
                "/silent" => {
                    unanswered.push(stream);
                    continue;
                }
                _ => ("404 Not Found", b"", 0),
            };
            let head =
                format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len() + shortfall);
            _ = stream.write_all(&[head.as_bytes(), body].concat());
        }
    });
    address
}

#[test]
fn web_addresses_are_read_and_their_failures_lose_nothing() {
    let code = format!(
        "at <- function(path) paste0('{}/', path)
         dim(read.csv(at('moved'))); print(load(url(at('workspace')))); source(at('script.R'))
         download.file(at('data.csv'), 'data.csv'); download.file(at('cut'), 'data.csv'); length(readLines('data.csv'))
         readLines(at('absent')); options(timeout = 0.2); readLines(at('silent'))",
        serve()
    );
    let folder = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rstat"));
    let output =
        command.args(["--keep-going", "-e", &code]).current_dir(&folder).env("NO_PROXY", "127.0.0.1").output().unwrap();
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert_eq!(stdout, "[1] 4 4\n[1] \"values\" \"fit\"   \n[1] 42\n[1] 5\n", "{stderr}");
    assert!(["/cut'", "404 Not Found", "timeout"].iter().all(|fact| stderr.contains(fact)), "{stderr}");
}

#[test]
fn only_the_built_in_packages_attach() {
    let run =
        with_file("", "library(palmerpenguins); names(penguins)[6]; names(datasets::penguins)[6]; library(ggplot2)");
    assert_eq!(run.stdout, "[1] \"body_mass_g\"\n[1] \"body_mass\"\n");
    assert_mentions(&run, "palmerpenguins, readxl, knitr");
}
