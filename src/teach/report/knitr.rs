//! The parts of the knitr package that courses use: `opts_chunk`, `kable` and `include_graphics`.

use super::markdown::{Renderer, escaped, image_address};
use super::options::ChunkDefaults;
use crate::display::text::{pad, widest};
use crate::library::prelude::*;

builtins! {
    /// Lays a data frame or a matrix out as a table for a report.
    ///
    /// - digits: the decimal places to round to, for all columns or for each.
    /// - align: `"l"`, `"c"` or `"r"`, for all columns or for each, as in `"lrr"`.
    ///
    /// > kable(head(faithful, 3), digits = 1, caption = "Three eruptions")
    "kable(x, format, digits = 7, row.names = NA, col.names = NA, align, caption = NULL, label = NULL, format.args = list(), escape = TRUE, ...)"
        => kable, refuses("label");

    /// Shows a table that `kable` made, as Markdown.
    ///
    /// > print(kable(head(faithful, 3)))
    "print.knitr_kable(x, ...)" =>
        |r: &mut Interpreter, x: Texts| {
            r.show(Report::default().text("\n\n").lines(x.iter())).map(|()| x.value().clone())
        }, invisible, ignores_dots;

    /// Puts picture files into a report.
    ///
    /// > path <- tempfile(fileext = ".png")
    /// > png(path); plot(faithful); dev.off()
    /// > picture <- include_graphics(path)
    "include_graphics(path)" => include_graphics;

    /// Sets the options of the chunks that follow, such as `echo`, `message` and `fig.width`.
    ///
    /// > opts_chunk$set(echo = FALSE, fig.width = 5)
    "`opts_chunk$set`(...)" => set_defaults, invisible;

    /// The value that `opts_chunk$set` gave an option.
    ///
    /// > opts_chunk$get("echo")
    "`opts_chunk$get`(name)" =>
        |r: &mut Interpreter, name: Str| {
            Ok(r.state::<ChunkDefaults>().0.iter().rfind(|arg| arg.is_named(&name)).map(|arg| arg.value.clone()))
        };
}

/// These concern only LaTeX, and change nothing in knitr's Markdown either.
const LATEX_ARGUMENTS: [&str; 5] = ["booktabs", "longtable", "linesep", "position", "table.attr"];
const CAPTION: &str = "Table: ";
const ESCAPED_BAR: &str = "&#124;";

pub fn install(r: &mut Interpreter) {
    let method = |name: &'static str| (name, r.base.get(Symbol::new(&format!("opts_chunk${name}"))).into());
    r.base.set(Symbol::new("opts_chunk"), Value::record(["set", "get"].map(method)));
}

fn set_defaults(r: &mut Interpreter, Dots(options): Dots) -> Result<()> {
    let spread = |arg: Arg| if arg.name.is_none() { Arg::from_list(&arg.value) } else { vec![arg] };
    r.state::<ChunkDefaults>().0.extend(options.into_iter().flat_map(spread));
    Ok(())
}

fn include_graphics(r: &mut Interpreter, paths: Texts) -> Result<Value> {
    let absent = paths.iter().find(|path| !path.starts_with("http") && r.host.files().describe(path).is_err());
    absent.map_or(Ok(paths.value().clone().with_class(&["knit_image_paths", "knit_asis"])), |path| {
        bail!("Cannot find the file(s): \"{path}\"")
    })
}

/// Cells are always text in a report, so `escape` has nothing to do.
fn kable(
    r: &mut Interpreter,
    x: Value,
    format: Option<Str>,
    digits: Numbers,
    shows_row_names: Value,
    headers: Value,
    align: Option<Texts>,
    caption: Option<Str>,
    format_args: Value,
    _escape: Value,
    extra: Dots,
) -> Result<Value> {
    if let Some(other) =
        format.filter(|format| !["pipe", "markdown", "html", "simple", "pandoc"].contains(&format.as_str()))
    {
        return Err(Error::unsupported(format!("kable(format = \"{other}\")")));
    }
    if let Some(arg) = extra.iter().find(|arg| !LATEX_ARGUMENTS.iter().any(|name| arg.is_named(name))) {
        return Err(Error::unsupported(format!(
            "the argument '{}' of kable()",
            arg.name.map_or("...", Symbol::as_str)
        )));
    }
    let x = if x.matrix_shape().is_some() || x.is_frame() { x } else { r.call_on("as.data.frame", &x)? };
    let mut columns = formatted_columns(r, &x, &digits, &format_args)?;
    let letters: Vec<char> = align.iter().flat_map(|align| align.iter().flat_map(|letters| letters.chars())).collect();
    for (column, letter) in columns.iter_mut().zip(letters.iter().cycle()) {
        column.align = alignment(*letter)?;
    }
    let labels = r.call_on("rownames", &x)?.strings()?.iter().map(Str::to_string).collect::<Vec<_>>();
    let are_informative = labels.iter().zip(1..).any(|(label, number)| *label != number.to_string());
    let has_labels = !labels.is_empty() && (shows_row_names.is_true() || (shows_row_names.has_na() && are_informative));
    columns.splice(..0, has_labels.then(|| Column::new("", labels).aligned(Align::Left)));
    if !(headers.len() == 1 && headers.has_na()) {
        let (given, headers) = (headers.len(), headers.strings()?);
        ensure!(
            given == 0 || given == columns.len() || given + usize::from(has_labels) == columns.len(),
            "'col.names' has {given} names for {} columns",
            columns.len()
        );
        columns
            .iter_mut()
            .rev()
            .zip(headers.iter().rev().chain(std::iter::repeat(&Str::EMPTY)))
            .for_each(|(column, header)| column.header = header.to_string());
    }
    let caption = caption.into_iter().flat_map(|caption| [format!("{CAPTION}{caption}"), String::new()]);
    Ok(Value::texts(caption.chain(pipe_table(columns))).with("format", "pipe").with_class(&["knitr_kable"]))
}

fn alignment(letter: char) -> Result<Align> {
    match letter {
        'l' => Ok(Align::Left),
        'c' => Ok(Align::Centre),
        'r' => Ok(Align::Right),
        _ => bail!("'align' must be a character vector of possible values 'l', 'r', and 'c'"),
    }
}

fn formatted_columns(r: &mut Interpreter, x: &Value, digits: &[f64], format_args: &Value) -> Result<Vec<Column>> {
    let (names, count) =
        (x.labels(1).or(x.names()).unwrap_or_default(), x.matrix_shape().map_or(x.len(), |(_, columns)| columns));
    let column = |j: usize| {
        let mut cells = if x.is_frame() { x.item(j) } else { x.column(j) };
        let is_numeric = cells.is_numeric() && !cells.is_object();
        if is_numeric {
            let rounded = r.call_base(
                "round",
                vec![cells.into(), Value::from(digits.get(j % digits.len().max(1)).copied()).into()],
            )?;
            cells = r.call_base("format", [rounded.into()].into_iter().chain(Arg::from_list(format_args)).collect())?;
        }
        let cells = r.call_on("as.character", &cells)?.strings()?.iter().map(|cell| cell.trim().to_owned()).collect();
        Ok(Column::new(names.get(j).map_or("", Str::as_str), cells).aligned(if is_numeric {
            Align::Right
        } else {
            Align::Left
        }))
    };
    (0..count).map(column).collect()
}

fn pipe_table(mut columns: Vec<Column>) -> Vec<String> {
    for text in columns.iter_mut().flat_map(|column| column.cells.iter_mut().chain([&mut column.header])) {
        *text = text.replace('|', ESCAPED_BAR).replace('\n', " ");
    }
    let widths: Vec<usize> = columns
        .iter()
        .map(|column| {
            (widest(column.cells.iter().chain([&column.header])) + 1 + usize::from(column.align == Align::Centre))
                .max(2)
        })
        .collect();
    let line = |cell: &dyn Fn(&Column, usize) -> String| {
        format!(
            "|{}|",
            columns.iter().zip(&widths).map(|(column, &width)| cell(column, width)).collect::<Vec<_>>().join("|")
        )
    };
    let rule = |column: &Column, width: usize| {
        let (left, right) =
            (if column.align == Align::Right { '-' } else { ':' }, if column.align == Align::Left { '-' } else { ':' });
        format!("{left}{}{right}", "-".repeat(width - 2))
    };
    let rows = (0..columns.first().map_or(0, |column| column.cells.len()))
        .map(|i| line(&|column, width| pad(column.cells.get(i).map_or("", String::as_str), width, column.align)));
    [line(&|column, width| pad(&column.header, width, column.align)), line(&rule)].into_iter().chain(rows).collect()
}

/// A table or a picture as part of a page. `None` for a value that is simply printed.
pub fn as_html(r: &mut Interpreter, value: &Value, renderer: &Renderer) -> Result<Option<String>> {
    if value.inherits("knit_image_paths") {
        let figure = |path: &Str| {
            format!("<figure><img src=\"{}\" alt=\"{}\"></figure>\n", escaped(&image_address(r, path)), escaped(path))
        };
        return Ok(Some(value.strings()?.iter().map(figure).collect()));
    }
    let Some(lines) = value.slice::<Str>().filter(|_| value.inherits("knitr_kable")) else { return Ok(None) };
    let rows: Vec<Vec<&str>> =
        lines.iter().filter_map(|line| Some(line.strip_prefix('|')?.strip_suffix('|')?.split('|').collect())).collect();
    let [header, rules, body @ ..] = &rows[..] else { return Ok(None) };
    let row = |cells: &Vec<&str>, tag: &str| {
        let cell = |(text, rule): (&&str, &&str)| {
            let side = if !rule.ends_with(':') {
                "left"
            } else if rule.starts_with(':') {
                "center"
            } else {
                "right"
            };
            format!(
                "<{tag} style=\"text-align:{side}\">{}</{tag}>",
                renderer.plain_with_math(&text.trim().replace(ESCAPED_BAR, "|"))
            )
        };
        format!("<tr>{}</tr>\n", cells.iter().zip(rules).map(cell).collect::<String>())
    };
    let caption = lines[0]
        .strip_prefix(CAPTION)
        .map(|caption| format!("<caption>{}</caption>", renderer.plain_with_math(caption)))
        .unwrap_or_default();
    Ok(Some(format!(
        "<table>{caption}\n<thead>{}</thead>\n<tbody>\n{}</tbody></table>\n",
        row(header, "th"),
        body.iter().map(|cells| row(cells, "td")).collect::<String>()
    )))
}
