//! Flat tables, which show three or more variables as one block of rows and columns.

use super::margins::{chosen_axes, collapsed};
use crate::display::{Style, text};
use crate::library::models::{Formula, ModelFrame, NaAction};
use crate::library::prelude::*;

builtins! {
    /// Lays out a table of several variables as one flat block.
    ///
    /// - ...: a table, a data frame, or several variables.
    /// - row.vars: the variables to put down the side, by name or number.
    ///
    /// > ftable(Titanic, row.vars = c("Class", "Sex"))
    "ftable(..., exclude = c(NA, NaN), row.vars = NULL, col.vars = NULL)" => ftable, generic;

    /// Makes a flat table from a formula, `columns ~ rows`.
    ///
    /// > ftable(Survived ~ Class + Sex, data = Titanic)
    "ftable.formula(formula, data = NULL, subset, na.action, ...)" => from_formula;

    /// Shows a flat table.
    ///
    /// - method: `"compact"` to save a row and a column.
    ///
    /// > print(ftable(Titanic, row.vars = 1), method = "compact")
    "print.ftable(x, digits = getOption(\"digits\"), ..., method = c(\"non.compact\", \"row.compact\", \"col.compact\", \"compact\"))"
        => |r: &mut Interpreter, x, digits, options, method| write(r, x, false, digits, options, method), invisible;

    /// Shows a flat table with its labels quoted.
    ///
    /// > write.ftable(ftable(Titanic, row.vars = 1:3))
    "write.ftable(x, file = \"\", quote = TRUE, append = FALSE, digits = getOption(\"digits\"), sep = \" \", ..., method = c(\"non.compact\", \"row.compact\", \"col.compact\", \"compact\"))"
        => write, invisible, refuses("file append sep");

    /// Turns a flat table back into an ordinary one.
    ///
    /// > dim(as.table(ftable(Titanic)))
    "as.table.ftable(x, ...)" => |x: Value| unflattened(&x), ignores_dots;

    /// Turns a flat table into a data frame with one row for each cell.
    ///
    /// > dim(as.data.frame(ftable(Titanic)))
    "as.data.frame.ftable(x, row.names = NULL, ...)"
        => |r: &mut Interpreter, x: Value| r.call_on("as.data.frame", &unflattened(&x)?), ignores_dots, refuses("row.names");

    /// Turns a flat table into a matrix, with the labels of each row and column joined.
    ///
    /// > as.matrix(ftable(Titanic, row.vars = 1:3))
    "as.matrix.ftable(x, sep = \"_\", ...)" => as_matrix, ignores_dots;
}

fn ftable(
    r: &mut Interpreter,
    LazyDots(mut args): LazyDots,
    exclude: Explicit<Value>,
    rows: Value,
    columns: Value,
) -> Result<Value> {
    let first = args.first().map(|arg| r.force(arg.value.clone())).transpose()?.unwrap_or_default();
    let table = match first.dim() {
        _ if first.inherits("ftable") => unflattened(&first)?,
        Some([_, _, ..]) => first,
        _ => {
            args.extend(exclude.0.map(|exclude| Arg::named("exclude", exclude)));
            r.call_base("table", args)?
        }
    };
    flattened(&table, &rows, &columns)
}

/// Variables that are neither in the rows nor in the columns are summed over.
fn flattened(table: &Value, rows: &Value, columns: &Value) -> Result<Value> {
    let extents = table.extents();
    let axes = |chosen: &Value, name: &str| {
        chosen_axes(table, chosen).map_err(|_| error!("incorrect specification for '{name}'"))
    };
    let others = |used: &[usize]| Vec::from_iter((0..extents.len()).filter(|axis| !used.contains(axis)));
    let (mut row_axes, mut column_axes) = (axes(rows, "row.vars")?, axes(columns, "col.vars")?);
    if rows.is_null() && columns.is_null() {
        column_axes.push(extents.len() - 1);
    }
    if rows.is_null() {
        row_axes = others(&column_axes);
    } else if columns.is_null() {
        column_axes = others(&row_axes);
    }
    let last_first: Vec<usize> = row_axes.iter().rev().chain(column_axes.iter().rev()).copied().collect();
    let size = |axes: &[usize]| axes.iter().map(|&axis| extents[axis]).product();
    let labels = super::table::full_dimnames(table);
    let cells = Value::matrix(collapsed(table, &last_first)?.without_attributes(), size(&row_axes), size(&column_axes));
    Ok(cells
        .with_class(&["ftable"])
        .with("row.vars", labels.take(&row_axes))
        .with("col.vars", labels.take(&column_axes)))
}

fn from_formula(
    r: &mut Interpreter,
    formula: Value,
    data: Value,
    subset: Lazy,
    na_action: NaAction,
    mut extra: Dots,
) -> Result<Value> {
    let Formula { response: Some(columns), predictors: rows, env } = Formula::read(r, &formula)? else {
        bail!("'formula' must have both left and right hand sides");
    };
    let table = if data.inherits("ftable") {
        unflattened(&data)?
    } else if data.extents().len() > 1 {
        data
    } else {
        let both = Formula { response: None, predictors: Call::to("+", [rows.clone(), columns.clone()]).into(), env };
        extra.0.insert(0, ModelFrame::evaluate(r, &both.to_value(), &data, &subset, &na_action)?.into_value().into());
        r.call_base("table", extra.0)?
    };
    let names = |side: &Value| Some(summands(side)).filter(|names| *names != ["."]).into();
    flattened(&table, &names(&rows), &names(&columns))
}

fn summands(side: &Value) -> Vec<Str> {
    match side.args_of("+") {
        Some(args) => args.iter().flat_map(|arg| summands(&arg.value)).collect(),
        None => vec![side.as_symbol().map_or_else(|| side.deparsed().into(), Str::from)],
    }
}

/// One of the variables down the side or across the top.
struct Variable {
    title: Str,
    levels: Vec<Str>,
    /// How many rows or columns each level spans.
    span: usize,
}

impl Variable {
    fn level_at(&self, i: usize) -> &Str {
        &self.levels[i / self.span % self.levels.len()]
    }
}

struct Layout {
    side: Vec<Variable>,
    top: Vec<Variable>,
    rows: usize,
    columns: usize,
}

impl Layout {
    fn of(x: &Value) -> Result<Layout> {
        let Some((rows, columns)) = x.matrix_shape() else { bail!("'x' must be an \"ftable\" object") };
        let (side, top) = (variables(x.attr("row.vars"), rows)?, variables(x.attr("col.vars"), columns)?);
        Ok(Layout { side, top, rows, columns })
    }
}

fn variables(list: Option<&Value>, extent: usize) -> Result<Vec<Variable>> {
    let list = list.cloned().unwrap_or_default();
    let (mut variables, mut span) = (Vec::new(), 1usize);
    for (i, levels) in list.items().iter().enumerate().rev() {
        let title = list.names().map_or(Str::EMPTY, |names| names[i].clone());
        variables.insert(0, Variable { title, levels: levels.strings()?.into_owned(), span });
        span = span.saturating_mul(levels.len());
    }
    ensure!(span == extent, "'x' must be an \"ftable\" object");
    Ok(variables)
}

fn unflattened(x: &Value) -> Result<Value> {
    let Layout { side, top, .. } = Layout::of(x)?;
    let last_first = || side.iter().rev().chain(top.iter().rev());
    let dim: Value = last_first().map(|variable| variable.levels.len() as i32).collect();
    let dimnames = Value::record(last_first().map(|variable| (variable.title.clone(), variable.levels[..].into())));
    let array = x.clone().without_attributes().with("dim", dim).with("dimnames", dimnames);
    let axes = (0..side.len()).rev().chain((side.len()..side.len() + top.len()).rev());
    let dim =
        Value::named(side.iter().chain(&top).map(|variable| (variable.title.clone(), variable.levels.len() as i32)));
    Ok(collapsed(&array, &Vec::from_iter(axes))?.with("dim", dim).with_class(&["table"]))
}

fn as_matrix(x: Value, separator: Str) -> Result<Value> {
    let Layout { side, top, rows, columns } = Layout::of(&x)?;
    let margin = |variables: &[Variable], extent: usize| {
        let joined = |part: &dyn Fn(&Variable) -> &Str| {
            variables.iter().map(|v| part(v).as_str()).collect::<Vec<_>>().join(&separator)
        };
        let labels = Value::texts((0..extent).map(|i| joined(&|variable| variable.level_at(i))));
        (joined(&|variable| &variable.title), labels)
    };
    let dimnames = Value::record([margin(&side, rows), margin(&top, columns)]);
    Ok(Value::matrix(x.without_attributes(), rows, columns).with("dimnames", dimnames))
}

/// Whether the titles have a row and a column to themselves.
#[derive(Clone, Copy, PartialEq)]
enum Compaction {
    Neither,
    Row,
    Column,
    Both,
}
choices!(Compaction { "non.compact" => Neither, "row.compact" => Row, "col.compact" => Column, "compact" => Both });

fn write(
    r: &mut Interpreter,
    x: Value,
    quotes: bool,
    digits: Option<Value>,
    Dots(mut args): Dots,
    compaction: Compaction,
) -> Result<Value> {
    let layout = Layout::of(&x)?;
    args.splice(0..0, [x.clone().without_attributes().into(), Arg::named("digits", digits)]);
    let cells = r.call_base("format", args)?;
    // In a ruled table, a row of titles alone would look like a row of data.
    let compaction =
        if r.style() == Style::Table && compaction == Compaction::Neither { Compaction::Row } else { compaction };
    let columns = layout.text_columns(&cells.strings()?, quotes, compaction);
    let mut report = Report::default();
    // R never wraps a flat table, as it would a grid.
    if r.style() == Style::R {
        let padded: Vec<Vec<String>> =
            columns.iter().map(|column| text::justify(&column.cells, column.align)).collect();
        let line = |i: usize| padded.iter().map(|column| column[i].as_str()).collect::<Vec<_>>().join(" ");
        report.lines((0..padded.first().map_or(0, Vec::len)).map(line));
    } else {
        let headed = |mut column: Column| Column { header: column.cells.remove(0), ..column };
        let columns: Vec<Column> = columns.into_iter().filter(|column| column.width() > 0).map(headed).collect();
        report.grid(Grid::new(&vec![""; columns.first().map_or(0, |column| column.cells.len())], columns));
    }
    r.show(&report)?;
    Ok(x)
}

impl Layout {
    /// Every line of the printed table, headings included, column by column.
    fn text_columns(&self, cells: &[Str], quotes: bool, compaction: Compaction) -> Vec<Column> {
        let quoted = |text: &Str| if quotes { format!("\"{text}\"") } else { text.to_string() };
        let label = |variable: &Variable, i: usize| {
            if i.is_multiple_of(variable.span) { quoted(variable.level_at(i)) } else { String::new() }
        };
        let shares_row = matches!(compaction, Compaction::Row | Compaction::Both) && !self.top.is_empty();
        let heading = self.top.len() + usize::from(!shares_row);
        let column = |mut above: Vec<String>, below: Vec<String>, align| {
            above.resize(heading, String::new());
            Column::new("", [above, below].concat()).aligned(align)
        };
        let mut columns = Vec::new();
        for variable in &self.side {
            let mut above = vec![String::new(); heading - 1];
            above.push(quoted(&variable.title));
            columns.push(column(above, (0..self.rows).map(|i| label(variable, i)).collect(), Align::Left));
        }
        let titles: Vec<String> = self.top.iter().map(|variable| quoted(&variable.title)).collect();
        match columns.last_mut().filter(|_| matches!(compaction, Compaction::Column | Compaction::Both)) {
            Some(shared) => {
                for (cell, title) in shared.cells.iter_mut().zip(titles) {
                    *cell = if cell.is_empty() { title } else { format!("{cell} | {title}") };
                }
            }
            None => columns.push(column(titles, vec![String::new(); self.rows], Align::Left)),
        }
        for j in 0..self.columns {
            let counts = cells.iter().skip(j * self.rows).take(self.rows).map(Str::to_string).collect();
            columns.push(column(self.top.iter().map(|variable| label(variable, j)).collect(), counts, Align::Right));
        }
        columns
    }
}
