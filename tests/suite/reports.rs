//! `rstat render`, and documents run as scripts.

use crate::support::{Run, rstat_in};

/// The body of the page, or what was there before if none was written, and how the run went.
fn render(name: &str, text: &str) -> (String, Run) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::write(folder.path().join("work.html"), "the earlier report").unwrap();
    let run = rstat_in(folder.path(), &["render", name]);
    let page = std::fs::read_to_string(folder.path().join("work.html")).unwrap();
    (page.rsplit("</head>").next().unwrap().to_owned(), run)
}

fn chunk(options: &str, code: &str) -> String {
    render("work.Rmd", &format!("```{{r{options}}}\n{code}\n```\n")).0
}

#[test]
fn the_homework_has_its_title_contents_numbers_table_mathematics_and_figures() {
    let (page, run) = render("work.Rmd", include_str!("../../examples/homework.Rmd"));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    for part in [
        "Homework 5",
        "<a href=\"#section-3\">Checking it",
        "records 272 eruptions",
        ">70.90<",
        "<mfrac>",
        "<mn>0.0756</mn>",
        "## Residuals:",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert_eq!(page.matches("<img src=\"data:image/").count(), 2);
    assert!(!page.contains("opts_chunk") && !page.contains("mfrow"));
}

#[test]
fn chunk_options_work_in_both_spellings() {
    for hidden in [chunk(" label, echo=FALSE", "sqrt(4)"), chunk("", "#| echo: false\nsqrt(4)")] {
        assert!(hidden.contains("## [1] 2") && !hidden.contains("sqrt"));
    }
    assert!(!chunk(", eval = FALSE", "sqrt(4)").contains("[1]"));
    assert!(!chunk(" results='hide'", "sqrt(4)").contains("[1]"));
    assert!(chunk(" results='asis'", "cat('**bold**')").contains("<strong>bold"));
    assert!(chunk(" comment=NA", "1").contains("\n[1] 1"));
    assert!(chunk("", "log(-1)").contains("## Warning in log(-1): NaNs produced"));
    assert!(!chunk(" warning=FALSE, message=FALSE", "log(-1); message(1e3)").contains("## Warning"));
    assert!(chunk(" error=TRUE", "stop('on purpose')\n7").contains("## Error: on purpose</pre>"));
}

#[test]
fn an_error_names_its_line_and_leaves_the_earlier_report() {
    for (text, place) in [
        ("Text\n\n```{r}\n1\nnothing\n```\n", "work.Rmd:5:1"),
        ("a\nb `r nothing`\n", "work.Rmd:2:"),
        ("a\n```{r}\n1\n", "work.Rmd:2:1"),
    ] {
        let (page, run) = render("work.Rmd", text);
        assert!(run.stderr.contains(place), "{}", run.stderr);
        assert_eq!((page.as_str(), run.status), ("the earlier report", Some(1)));
    }
}

#[test]
fn values_and_output_stay_text() {
    let text = "```{r}\nx <- '<script>*a*[b](c)</script>'\nx\nkable(data.frame(x), caption = x, col.names = x)\nplot(1, main = x)\n```\n\
                `r x` <i title='`r x`'></i> $\\text{`r x`}$\n";
    let (page, run) = render("work.Rmd", text);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    assert!(!["<script", "<em>", "href"].iter().any(|markup| page.contains(markup)), "{page}");
}

#[test]
fn a_script_renders_and_a_document_runs() {
    assert!(render("work.R", "x <- 2\nx + 1\n").0.contains("## [1] 3"));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.qmd"), "It's prose.\n```{r}\n1\n```\n```{r}\n#| eval: false\n2\n```\n")
        .unwrap();
    assert_eq!(rstat_in(folder.path(), &["a.qmd"]).stdout, "[1] 1\n");
}
