//! Printing tables of estimates and tests, in which each kind of column is rounded in its own way.

use crate::display::{format_numbers, format_p_values};
use crate::library::prelude::*;
use crate::value::is_na_real;

const STAR_LEGEND: &str = "---\nSignif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1";

builtins! {
    /// Prints a matrix of estimates, standard errors, statistics and p-values as `summary` does.
    ///
    /// > printCoefmat(coef(summary(lm(dist ~ speed, data = cars))))
    "printCoefmat(x, digits = max(3L, getOption(\"digits\") - 2L), signif.stars = getOption(\"show.signif.stars\"), signif.legend = signif.stars, dig.tst = max(1L, min(5L, digits - 1L)), cs.ind = 1:k, tst.ind = k + 1, zap.ind = integer(), P.values = NULL, has.Pvalue, eps.Pvalue = .Machine$double.eps, na.print = \"NA\", ...)"
        => print_coefficient_matrix, invisible, refuses("...");

    /// Prints an analysis of variance or of deviance.
    ///
    /// > print(anova(lm(dist ~ speed, data = cars)), signif.stars = FALSE)
    "print.anova(x, digits = max(getOption(\"digits\") - 2L, 3L), signif.stars = getOption(\"show.signif.stars\"), ...)"
        => |r: &mut Interpreter, x: Value, digits, stars| {
            let report = anova_report(r, &x, &TableStyle::new(r, digits, 2, stars))?;
            r.show(&report).map(|()| x)
        }, invisible, ignores_dots;
}

#[derive(Clone)]
pub(super) struct TableStyle {
    pub digits: usize,
    /// The decimals of a test statistic, and the digits of a p-value.
    test_digits: usize,
    has_stars: bool,
    has_legend: bool,
    smallest_p: f64,
    missing_text: String,
}

impl TableStyle {
    /// Unless `digits` are given, there are `fewer` than the option says.
    pub fn new(r: &Interpreter, digits: Option<usize>, fewer: usize, has_stars: Option<bool>) -> TableStyle {
        let digits = digits_or_fewer(r, digits, fewer);
        TableStyle {
            digits,
            test_digits: (digits - 1).clamp(1, 5),
            has_stars: has_stars.unwrap_or_else(|| r.options.is_on("show.signif.stars")),
            has_legend: true,
            smallest_p: f64::EPSILON,
            missing_text: "NA".into(),
        }
    }
}

pub(super) fn digits_or_fewer(r: &Interpreter, digits: Option<usize>, fewer: usize) -> usize {
    digits.unwrap_or_else(|| r.options.digits().saturating_sub(fewer).max(3)).clamp(1, 22)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Coefficients and their standard errors, which all share one format.
    Estimate,
    Statistic,
    /// Rounded to the digits of the column's largest number.
    Zapped,
    Plain,
    PValue,
}

struct TableColumn {
    header: Str,
    values: Vec<f64>,
    role: Role,
}

struct Table {
    row_labels: Vec<Str>,
    columns: Vec<TableColumn>,
}

impl Table {
    /// From a matrix or a data frame of numbers.
    fn read(x: &Value) -> Result<Table> {
        let column = |header: Str, values: &Value| {
            Ok(TableColumn { header, values: values.doubles()?.into_owned(), role: Role::Plain })
        };
        if let Some(frame) = Frame::view(x) {
            ensure!(
                frame.columns.iter().all(|values| values.len() == frame.row_count()),
                "'x' must be coefficient matrix/data frame"
            );
            let columns = frame.iter().map(|(header, values)| column(header.clone(), values)).collect::<Result<_>>()?;
            return Ok(Table { row_labels: frame.row_names().strings()?.into_owned(), columns });
        }
        let Some((rows, width)) = x.matrix_shape() else { bail!("'x' must be coefficient matrix/data frame") };
        let header = |j: usize| x.labels(1).map_or_else(|| format!("[,{}]", j + 1).into(), |names| names[j].clone());
        let row_labels =
            x.labels(0).map_or_else(|| (1..=rows).map(|i| format!("[{i},]").into()).collect(), <[Str]>::to_vec);
        Ok(Table { row_labels, columns: (0..width).map(|j| column(header(j), &x.column(j))).collect::<Result<_>>()? })
    }

    fn assign(&mut self, role: Role, positions: impl IntoIterator<Item = usize>) {
        for j in positions {
            self.columns.get_mut(j).into_iter().for_each(|column| column.role = role);
        }
    }

    fn report(&self, r: &mut Interpreter, style: &TableStyle) -> Result<Report> {
        let mut cells = self.rounded_cells(r, style)?;
        self.restore_vanished(&mut cells, style);
        let mut columns = Vec::new();
        for (column, mut cells) in self.columns.iter().zip(cells) {
            let missing = cells.iter_mut().zip(&column.values).filter(|(_, x)| is_na_real(**x));
            missing.for_each(|(cell, _)| cell.clone_from(&style.missing_text));
            columns.push(Column::new(&column.header, cells));
        }
        let p_values = self.columns.last().filter(|last| last.role == Role::PValue).map(|last| &last.values);
        let starred = p_values.filter(|ps| style.has_stars && ps.iter().any(|&p| p < 0.1));
        columns.extend(
            starred.map(|ps| Column::new("", ps.iter().map(|&p| stars(p).into()).collect()).aligned(Align::Left)),
        );
        let mut report = Report::default();
        report.grid(Grid::new(&self.row_labels, columns));
        report.lines((starred.is_some() && style.has_legend).then_some(STAR_LEGEND));
        Ok(report)
    }

    fn rounded_cells(&self, r: &mut Interpreter, style: &TableStyle) -> Result<Vec<Vec<String>>> {
        let estimates = self.columns.iter().filter(|column| column.role == Role::Estimate);
        let estimates: Vec<f64> = estimates.flat_map(|column| column.values.iter().copied()).collect();
        let smallest = estimates.iter().map(|x| x.abs()).filter(|x| x.is_normal()).reduce(f64::min).unwrap_or(1.0);
        let decimals = (style.digits as f64 - 1.0 - smallest.log10().floor()).max(1.0);
        let mut estimate_cells = format_numbers(&rounded(r, "round", &estimates, decimals)?, style.digits).into_iter();
        let cells_of = |column: &TableColumn| {
            let values = match column.role {
                Role::Estimate => return Ok(estimate_cells.by_ref().take(column.values.len()).collect()),
                Role::PValue => return Ok(p_value_cells(&column.values, style)),
                Role::Statistic => rounded(r, "round", &column.values, style.test_digits as f64)?,
                Role::Zapped => rounded(r, "zapsmall", &with_ties_raised(&column.values), style.digits as f64)?,
                Role::Plain => column.values.clone(),
            };
            Ok(format_numbers(&values, style.digits))
        };
        self.columns.iter().map(cells_of).collect()
    }

    /// An estimate or a statistic that rounding turned into zero gets a format of its own.
    fn restore_vanished(&self, cells: &mut [Vec<String>], style: &TableStyle) {
        let restorable =
            self.columns.iter().zip(cells).filter(|(column, _)| !matches!(column.role, Role::Zapped | Role::PValue));
        let (values, vanished): (Vec<f64>, Vec<&mut String>) = restorable
            .flat_map(|(column, cells)| column.values.iter().copied().zip(cells))
            .filter(|(x, cell)| *x != 0.0 && cell.trim().parse() == Ok(0.0))
            .unzip();
        vanished
            .into_iter()
            .zip(format_numbers(&values, (style.digits - 1).max(1)))
            .for_each(|(cell, text)| *cell = text);
    }
}

/// Sums of squares of short decimals often end in an exact 5, as 205.35 does. They should round up as
/// they would by hand, and not whichever way the last bit happened to fall.
fn with_ties_raised(values: &[f64]) -> Vec<f64> {
    values.iter().map(|&x| if x.fract() == 0.0 { x } else { x * (1.0 + 1e-14) }).collect()
}

/// The result of R's `round`, `signif` or `zapsmall`.
pub(super) fn rounded(r: &mut Interpreter, function: &str, values: &[f64], digits: f64) -> Result<Vec<f64>> {
    r.call_base(function, vec![Value::from(values).into(), Value::from(digits).into()])?.into_elements()
}

fn p_value_cells(ps: &[f64], style: &TableStyle) -> Vec<String> {
    let known: Vec<f64> = ps.iter().copied().filter(|p| !p.is_nan()).collect();
    let mut texts = format_p_values(&known, style.test_digits, style.smallest_p).into_iter();
    ps.iter().map(|p| if p.is_nan() { "NaN".into() } else { texts.next().unwrap_or_default() }).collect()
}

fn stars(p: f64) -> &'static str {
    let grades = [(0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, ".")];
    grades.into_iter().find(|(limit, _)| p <= *limit).map_or(" ", |(_, stars)| stars)
}

/// A matrix of estimates, standard errors, test statistics and p-values.
pub(super) fn coefficient_report(r: &mut Interpreter, x: &Value, style: &TableStyle) -> Result<Report> {
    let mut table = Table::read(x)?;
    table.assign(Role::Estimate, 0..2);
    table.assign(Role::Statistic, [2]);
    table.assign(Role::PValue, [3]);
    table.report(r, style)
}

pub(super) fn anova_report(r: &mut Interpreter, x: &Value, style: &TableStyle) -> Result<Report> {
    let mut table = Table::read(x)?;
    let width = table.columns.len();
    for (j, column) in table.columns.iter_mut().enumerate() {
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| column.header.starts_with(prefix));
        column.role = match column.header.as_str() {
            _ if j + 1 == width && starts(&["Pr(", "P("]) => Role::PValue,
            "F" | "Cp" | "Chisq" => Role::Statistic,
            header if header.get(1..) == Some(" value") => Role::Statistic,
            _ => Role::Zapped,
        };
    }
    let mut report = Report::default();
    report.lines(x.attr("heading").and_then(Value::slice::<Str>).unwrap_or_default());
    report.append(table.report(r, &TableStyle { missing_text: String::new(), ..style.clone() })?);
    Ok(report)
}

fn print_coefficient_matrix(
    r: &mut Interpreter,
    x: Value,
    digits: Option<usize>,
    has_stars: Option<bool>,
    has_legend: Option<bool>,
    test_digits: Option<usize>,
    estimates: Explicit<Numbers>,
    statistics: Explicit<Numbers>,
    zapped: Option<Numbers>,
    formats_p: Option<bool>,
    has_p: Option<bool>,
    smallest_p: Option<f64>,
    missing_text: Str,
) -> Result<Value> {
    let (mut table, usual) = (Table::read(&x)?, TableStyle::new(r, digits, 2, has_stars));
    let width = table.columns.len();
    let has_p = has_p.unwrap_or_else(|| {
        width >= 4 && ["Pr(", "p-v"].iter().any(|start| table.columns[width - 1].header.starts_with(start))
    });
    let from_zero = |given: Numbers| given.iter().map(|&j| (j as usize).wrapping_sub(1)).collect::<Vec<_>>();
    let statistics = statistics.0.map(from_zero);
    let estimate_count = width.saturating_sub(usize::from(has_p) + statistics.as_ref().map_or(1, Vec::len));
    table.assign(Role::Zapped, zapped.map(from_zero).unwrap_or_default());
    table.assign(Role::Estimate, estimates.0.map_or_else(|| (0..estimate_count).collect(), from_zero));
    table.assign(Role::Statistic, statistics.unwrap_or(vec![estimate_count]));
    table.assign(Role::PValue, (has_p && formats_p != Some(false)).then(|| width.wrapping_sub(1)));
    let style = TableStyle {
        test_digits: test_digits.unwrap_or(usual.test_digits),
        has_legend: has_legend.unwrap_or(true),
        smallest_p: smallest_p.unwrap_or(usual.smallest_p),
        missing_text: missing_text.to_string(),
        ..usual
    };
    let report = table.report(r, &style)?;
    r.show(&report).map(|()| x)
}
