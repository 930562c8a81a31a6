//! `model.tables`: the mean or the effect in each cell of each term of an analysis of variance.

use super::anova::Source;
use super::fitted::Fit;
use super::printing::with_digits;
use super::tables::rounded;
use crate::display::{format_number, format_numbers, matrix_grid};
use crate::library::prelude::*;
use crate::value::checked_length;

builtins! {
    /// Tables of the effects, or of the means, for each term of an analysis of variance.
    ///
    /// - type: `"effects"` or `"means"`.
    /// - se: `TRUE` to add standard errors, for a balanced design.
    ///
    /// > model.tables(aov(weight ~ group, data = PlantGrowth), "means")
    "model.tables(x, type = \"effects\", se = FALSE, ...)" => model_tables, generic, refuses("...");

    /// Prints tables of effects or of means.
    ///
    /// > print(model.tables(aov(weight ~ group, data = PlantGrowth)))
    "print.tables_aov(x, digits = 4L, ...)" => print_tables, invisible, ignores_dots;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Entries {
    Effects,
    Means,
}

choices!(Entries { "effects" => Effects, "means" => Means });

/// The cells of one term, with the first factor varying fastest.
pub struct TermTable {
    pub label: Str,
    /// The levels of each factor, under its name.
    pub levels: Vec<(Str, Vec<Str>)>,
    pub entries: Vec<f64>,
    pub counts: Vec<f64>,
}

impl TermTable {
    /// A table for each term that has only factors. A term's effect is the part of the fit that it
    /// adds to the terms before it, and a mean is the sum of the effects of a term and of its margins.
    pub fn all_of(r: &mut Interpreter, fit: Fit, kind: Entries) -> Result<Vec<TermTable>> {
        if fit.part("weights").is_ok() {
            return Err(Error::unsupported("tables of means for a weighted fit"));
        }
        let (frame, qr, effects, sources) =
            (fit.frame(r)?, fit.qr()?, fit.numbers("effects")?, Source::all_of(r, fit)?);
        let variables_of =
            |source: &Source| frame.terms.terms.get(source.term.wrapping_sub(1)).cloned().unwrap_or_default();
        let mut tables = Vec::new();
        for source in sources.iter().filter(|source| source.term > 0) {
            let variables = variables_of(source);
            if let Some(&i) = variables.iter().find(|&&i| frame.columns[i].is_numeric()) {
                warn(format!("non-factors ignored: {}", frame.names[i]));
                continue;
            }
            let is_summed = |other: &&Source| match kind {
                Entries::Effects => other.term == source.term,
                Entries::Means => variables_of(other).iter().all(|i| variables.contains(i)),
            };
            let mut projection = vec![0.0; qr.rows];
            for &k in sources.iter().filter(is_summed).flat_map(|other| &other.effects) {
                projection[k] = effects.get(k).copied().unwrap_or(NA_REAL);
            }
            qr.apply(&mut projection);
            let factors =
                variables.iter().map(|&i| Ok((frame.names[i].clone(), Factor::from_values(&frame.columns[i])?)));
            tables.push(TermTable::averaging(
                source.label.clone(),
                &factors.collect::<Result<Vec<_>>>()?,
                &projection,
            )?);
        }
        Ok(tables)
    }

    fn averaging(label: Str, factors: &[(Str, Value)], values: &[f64]) -> Result<TermTable> {
        let (mut cell_of_row, mut cells, mut levels) = (vec![0; values.len()], 1, Vec::new());
        for (name, factor) in factors.iter().filter_map(|(name, factor)| Some((name, Factor::view(factor)?))) {
            cell_of_row.iter_mut().zip(factor.indices()).for_each(|(cell, level)| *cell += cells * level);
            cells = checked_length(cells as f64 * factor.levels.len() as f64)?;
            levels.push((name.clone(), factor.levels.to_vec()));
        }
        let members = crate::value::group::members(cell_of_row.into_iter(), cells);
        let mean = |rows: &Vec<usize>| match rows.len() {
            0 => NA_REAL,
            _ => crate::stats::sum::mean(&Vec::from_iter(rows.iter().map(|&i| values[i]))),
        };
        Ok(TermTable {
            label,
            levels,
            entries: members.iter().map(mean).collect(),
            counts: members.iter().map(|rows| rows.len() as f64).collect(),
        })
    }

    fn array(&self, cells: &[f64]) -> Value {
        let dim: Value = self.levels.iter().map(|(_, levels)| levels.len() as i32).collect();
        let labels = Value::record(self.levels.iter().map(|(name, levels)| (name.clone(), levels[..].into())));
        Value::from(cells).with("dim", dim).with("dimnames", labels)
    }
}

fn model_tables(r: &mut Interpreter, object: Value, kind: Entries, has_errors: bool) -> Result<Value> {
    if !object.inherits("aov") {
        return Err(crate::eval::no_method("model.tables", &object));
    }
    let fit = Fit::single(&object, "model.tables")?;
    let tables = TermTable::all_of(r, fit, kind)?;
    let is_balanced = tables.iter().all(|table| table.counts.windows(2).all(|pair| pair[0] == pair[1]));
    let grand_mean = crate::stats::sum::mean(&fit.numbers("fitted.values")?);
    let grand_mean = (kind == Entries::Means).then(|| (Str::from("Grand mean"), grand_mean.into()));
    let arrays = tables.iter().map(|table| (table.label.clone(), table.array(&table.entries)));
    let counts = match is_balanced {
        true => Value::named(tables.iter().map(|table| (table.label.clone(), table.counts[0] as i32))),
        false => Value::record(tables.iter().map(|table| (table.label.clone(), table.array(&table.counts)))),
    };
    let mut parts = vec![("tables", Value::record(grand_mean.into_iter().chain(arrays))), ("n", counts)];
    if has_errors && is_balanced {
        let variance = fit.dispersion()? * if kind == Entries::Means { 2.0 } else { 1.0 };
        let errors = tables.iter().map(|table| (table.label.clone(), (variance / table.counts[0]).sqrt().into()));
        parts.push(("se", Value::record(errors)));
    } else if has_errors {
        r.call_on("message", &"Design is unbalanced - use se.contrast() for se's".into())?;
    }
    Ok(Value::record(parts).with("type", kind.name()).with_class(&["tables_aov", "list.of"]))
}

fn print_tables(r: &mut Interpreter, x: Value, digits: usize) -> Result<Value> {
    let (tables, counts) = (Fit(&x).part("tables")?, Fit(&x).part("n")?);
    let kind = Entries::from_value(x.attr("type").cloned().into(), "type")?;
    r.write(&format!("Tables of {}\n", kind.name()))?;
    for (name, table) in tables.names().unwrap_or_default().iter().zip(tables.items().iter()) {
        if table.dim().is_none() {
            let mean = format_number(table.as_f64().unwrap_or(NA_REAL), r.options.digits());
            r.show(Report::default().line(name).named(&[""], vec![mean], 1))?;
        } else {
            r.write(&format!("\n {name} \n"))?;
            print_table(
                r,
                table,
                counts.field(name).filter(|counts| counts.dim() == table.dim()),
                digits.clamp(1, 22),
            )?;
        }
    }
    if let Some(errors) = x.field("se") {
        let cells =
            format_numbers(&Vec::from_iter(errors.items().iter().filter_map(Value::as_f64)), digits.clamp(1, 22));
        let counts = counts.strings()?;
        let columns = errors.names().unwrap_or_default().iter().zip(cells).zip(counts.iter());
        let columns = columns.map(|((name, error), count)| Column::new(name, vec![error, count.to_string()])).collect();
        let title = if kind == Entries::Means { "for differences of means" } else { "of effects" };
        r.show(
            Report::default().line(format!("\nStandard errors {title}")).grid(Grid::new(&["", "replic."], columns)),
        )?;
    }
    Ok(x)
}

/// Where there are `counts`, each row is followed by a row of them.
fn print_table(r: &mut Interpreter, table: &Value, counts: Option<&Value>, digits: usize) -> Result<()> {
    let (mut cells, mut extents) = (table.doubles()?.into_owned(), table.extents());
    let mut labels = table.dimnames().unwrap_or_default().to_vec();
    ensure!(labels.len() == extents.len(), "invalid table");
    if let Some(counts) = counts {
        cells = cells.iter().zip(counts.doubles()?.iter()).flat_map(|(&cell, &count)| [cell, count]).collect();
        if let [levels] = &labels[..] {
            let matrix = Value::matrix(cells, 2, extents[0]).with_dimnames([Value::texts(["", "rep"]), levels.clone()]);
            return r.show(Report::default().grid(matrix_grid(&matrix, &with_digits(r, digits))));
        }
        labels[0] = Value::texts(labels[0].strings()?.iter().flat_map(|level| [level.clone(), "rep".into()]));
        extents[0] *= 2;
    }
    let cells = rounded(r, "zapsmall", &cells, digits as f64)?;
    let texts = Value::texts(format_numbers(&cells, r.options.digits()))
        .with("dim", Value::from_iter(extents.iter().map(|&extent| extent as i32)))
        .with("dimnames", Value::from(labels).with("names", table.axis_titles()));
    r.print_default(&texts, &crate::display::PrintOptions { quote: false, ..r.options.printing() })
}
