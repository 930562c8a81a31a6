//! `reshape`: repeated measurements between wide form, a column for each time, and long form, a row for each.

use super::assign::set_column;
use super::{select_columns, view};
use crate::library::factors::{combined, labels_of};
use crate::library::prelude::*;
use crate::value::coerce::parse_double;
use crate::value::group::Groups;
use crate::value::subscript::NOWHERE;

builtins! {
    /// Turns repeated measurements from a column for each time into a row for each time, or back.
    ///
    /// - varying: the columns of the wide form that hold the measurements.
    /// - v.names: the names of the measured variables in the long form.
    /// - timevar: the column of the long form that tells the times apart.
    /// - idvar: the columns that tell the subjects apart.
    /// - direction: `"long"` or `"wide"`.
    ///
    /// > wide <- data.frame(id = 1:2, bp.1 = c(150, 142), bp.2 = c(141, 139))
    /// > reshape(wide, direction = "long", varying = c("bp.1", "bp.2"))
    "reshape(data, varying = NULL, v.names = NULL, timevar = \"time\", idvar = \"id\", ids = 1L:NROW(data), times = seq_along(varying[[1L]]), drop = NULL, direction, new.row.names = NULL, sep = \".\", split)"
        => reshape, refuses("split");
}

#[derive(Clone, Copy)]
enum Form {
    Wide,
    Long,
}
choices!(Form { "wide" => Wide, "long" => Long });

/// How the two forms correspond. The result carries it, so that `reshape` can undo its work.
struct Design {
    /// For each measured variable, its wide columns in order of time. Empty if they are yet to be named.
    varying: Value,
    measures: Option<Value>,
    time: Str,
    id: Value,
    times: Option<Value>,
    separator: Str,
}

fn reshape(
    r: &mut Interpreter,
    data: Value,
    varying: Value,
    measures: Option<Value>,
    time: Str,
    id: Value,
    ids: Option<Value>,
    times: Option<Value>,
    dropped: Value,
    form: Option<Form>,
    row_names: Option<Value>,
    separator: Str,
) -> Result<Value> {
    let frame = view(&data)?;
    let varying = named_varying(frame, varying)?;
    let mut design = Design { varying, measures, time, id: column_names(frame, &id)?, times, separator };
    let (from_wide, from_long) = (data.attr("reshapeLong"), data.attr("reshapeWide"));
    let form = match (form, from_wide, from_long) {
        (Some(form), ..) => form,
        (None, Some(_), None) => Form::Wide,
        (None, None, Some(_)) => Form::Long,
        _ => return Err(crate::value::ErrorKind::MissingArgument(Symbol::new("direction")).into()),
    };
    let is_unspecified = design.varying.is_null() && design.time == "time" && design.id.as_str() == Some("id");
    if let Some(record) = match form {
        Form::Wide => from_wide,
        Form::Long => from_long,
    }
    .filter(|_| is_unspecified)
    {
        design.recall(frame, record)?;
    }
    let data = without_columns(frame, &column_names(frame, &dropped)?.strings()?);
    let result = match form {
        Form::Wide => design.widen(r, view(&data)?)?,
        Form::Long => design.lengthen(r, view(&data)?, ids)?,
    };
    let Some(row_names) = row_names else { return Ok(result) };
    let row_names = super::names::checked_row_names(&row_names, result.row_count())?;
    Ok(result.with("row.names", row_names))
}

/// Columns that may be given by number, as names.
fn column_names(frame: Frame, columns: &Value) -> Result<Value> {
    if !columns.is_numeric() {
        return Ok(columns.clone());
    }
    Ok(select_columns(frame, columns)?.names_value().cloned().into())
}

/// `varying` by name, with a matrix as the list of its rows.
fn named_varying(frame: Frame, varying: Value) -> Result<Value> {
    let row = |i: usize, rows: usize| varying.gather(&Vec::from_iter((i..varying.len()).step_by(rows)));
    match varying.matrix_shape() {
        Some((rows, _)) => (0..rows).map(|i| column_names(frame, &row(i, rows))).collect(),
        None if varying.is_list() => {
            let named =
                varying.items().iter().map(|columns| column_names(frame, columns)).collect::<Result<Value>>()?;
            Ok(named.with_attributes_of(&varying))
        }
        None => column_names(frame, &varying),
    }
}

fn without_columns(frame: Frame, unwanted: &[Str]) -> Value {
    frame.take_columns(&Vec::from_iter((0..frame.names.len()).filter(|&j| !unwanted.contains(&frame.names[j]))))
}

fn column<'a>(frame: Frame<'a>, name: &str) -> Result<&'a Value> {
    let fact = || format!("there is no column `{name}`; {}", super::index::listed_columns(frame));
    frame.column(name).ok_or_else(|| error!("undefined columns selected").help(fact()))
}

impl Design {
    fn recall(&mut self, frame: Frame, record: &Value) -> Result<()> {
        let field = |name: &str| record.field(name).cloned().unwrap_or_default();
        self.varying = named_varying(frame, field("varying"))?;
        (self.measures, self.times, self.id) = (field("v.names").non_null(), field("times").non_null(), field("idvar"));
        self.time = Str::from_value(field("timevar"), "timevar")?;
        Ok(())
    }

    /// Sorts a plain vector of wide columns by the variable that each measures.
    fn arrange_varying(&mut self) -> Result<()> {
        if self.varying.is_list() {
            return Ok(());
        }
        let (measures, times) = match &self.measures {
            Some(measures) => {
                let (count, total) = (measures.len(), self.varying.len());
                ensure!(
                    count > 0 && total.is_multiple_of(count),
                    "length of 'v.names' does not evenly divide length of 'varying'"
                );
                (measures.recycled(total), self.times.clone().unwrap_or_else(|| Value::range(1, total / count)))
            }
            None => guessed_parts(&self.varying.strings()?, &self.separator)?,
        };
        let groups = Groups::of(&measures);
        let measures = measures.gather(&groups.firsts);
        let varying = groups.members().iter().map(|columns| self.varying.gather(columns)).collect::<Value>();
        self.varying =
            varying.with("names", measures.clone()).with("v.names", measures.clone()).with("times", times.clone());
        self.measures = Some(measures);
        self.times.get_or_insert(times);
        Ok(())
    }

    fn lengthen(mut self, r: &mut Interpreter, wide: Frame, ids: Option<Value>) -> Result<Value> {
        ensure!(!self.varying.is_empty(), "no 'reshapeWide' attribute, must specify 'varying'");
        self.arrange_varying()?;
        let varying =
            self.varying.items().iter().map(|names| Ok(names.strings()?.into_owned())).collect::<Result<Vec<_>>>()?;
        let count = varying[0].len();
        ensure!(
            count > 0 && varying.iter().all(|names| names.len() == count),
            "'varying' arguments must be the same length"
        );
        let times = self.times.clone().unwrap_or_else(|| Value::range(1, count));
        ensure!(times.len() == count, "'lengths(varying)' must all match 'length(times)'");
        let measures = self.measures.clone().unwrap_or_else(|| varying.iter().map(|names| names[0].clone()).collect());
        let (constant, subjects) = (without_columns(wide, &varying.concat()), self.subjects(r, wide, ids)?);
        let mut occasions = Vec::new();
        for k in 0..count {
            let mut rows = set_column(r, constant.clone(), &self.time.clone().into(), times.take(&[k]))?;
            for (measure, names) in measures.items().iter().zip(&varying) {
                rows = set_column(r, rows, measure, column(wide, &names[k])?.clone())?;
            }
            let lacks_id = self.id.as_str().is_some_and(|id| wide.column(id).is_none());
            occasions.push(if lacks_id { set_column(r, rows, &self.id, subjects.clone())? } else { rows });
        }
        let (subjects, times) = (labels_of(r, &subjects)?, labels_of(r, &times)?);
        let row_names =
            Value::texts(times.iter().flat_map(|time| subjects.iter().map(move |id| format!("{id}.{time}"))));
        let row_names = super::names::checked_row_names(&row_names, wide.row_count() * count)?;
        let record = [
            ("varying", self.varying),
            ("v.names", self.measures.into()),
            ("idvar", self.id),
            ("timevar", self.time.into()),
        ];
        Ok(super::bind::stacked(r, occasions)?.with("row.names", row_names).with("reshapeLong", Value::record(record)))
    }

    /// What identifies each row of the wide form.
    fn subjects(&self, r: &mut Interpreter, wide: Frame, ids: Option<Value>) -> Result<Value> {
        if self.id.len() > 1 {
            return combined(r, &select_columns(wide, &self.id)?.items(), true, ".", false);
        }
        let own = self.id.as_str().and_then(|id| wide.column(id)).cloned();
        Ok(own.or(ids).unwrap_or_else(|| Value::range(1, wide.row_count())))
    }

    fn widen(mut self, r: &mut Interpreter, long: Frame) -> Result<Value> {
        let (time, id) = (column(long, &self.time)?, self.id.strings()?.into_owned());
        let (subjects, occasions) = (Groups::of_rows(&select_columns(long, &self.id)?.items()), Groups::of(time));
        let times = time.take(&occasions.firsts);
        let labels = labels_of(r, &times)?;
        let others = || long.names.iter().filter(|name| **name != self.time && !id.contains(name)).cloned().collect();
        let given_measures = self.measures.clone();
        let measures: Vec<Str> = given_measures.clone().map_or_else(|| Ok(others()), Value::into_elements)?;
        if !self.varying.is_null() {
            self.measures = Some(measures[..].into());
            self.arrange_varying()?;
        }
        let constant = without_columns(long, &[&measures[..], std::slice::from_ref(&self.time)].concat());
        warn_if_varying(view(&constant)?, &subjects);
        let (mut wide, mut names) = (constant.take_rows(&subjects.firsts)?, Vec::new());
        for (k, (rows, label)) in occasions.members().iter().zip(&labels).enumerate() {
            let rows = row_of_each_subject(rows, &subjects, || format!("{}={label}", self.time));
            for (m, measure) in measures.iter().enumerate() {
                let given = self.varying.item(m).item(k).as_str().map(Str::from);
                let name = given.unwrap_or_else(|| format!("{measure}{}{label}", self.separator).into());
                wide = set_column(r, wide, &name.clone().into(), column(long, measure)?.take_rows(&rows)?)?;
                names.push(name);
            }
        }
        let varying = Value::matrix(names, measures.len(), labels.len())
            .with_dimnames([self.varying.names().into(), Value::Null]);
        let record = [
            ("v.names", given_measures.into()),
            ("timevar", self.time.into()),
            ("idvar", self.id),
            ("times", times),
            ("varying", varying),
        ];
        Ok(wide.with("reshapeWide", Value::record(record)))
    }
}

/// The variable that each name such as `bp.4` measures, and the distinct times.
fn guessed_parts(names: &[Str], separator: &str) -> Result<(Value, Value)> {
    let mut parts = (Vec::new(), Vec::new());
    for name in names {
        let starts_number = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
        let halves = match separator {
            "" => name.as_bytes().windows(2).position(starts_number).map(|i| name.split_at(i + 1)),
            _ => name.split_once(separator).filter(|(_, time)| !time.contains(separator)),
        };
        let advice = || format!("`{name}` is not a name, then `sep`, then a time; give `sep` or `v.names`");
        let (measure, time) =
            halves.ok_or_else(|| error!("failed to guess time-varying variables from their names").help(advice()))?;
        parts.0.push(measure);
        parts.1.push(time);
    }
    let (measures, times) = parts;
    let times: Vec<&str> = Groups::by_key(times.iter()).firsts.into_iter().map(|i| times[i]).collect();
    let numbers: Option<Value> = times.iter().map(|time| parse_double(time)).collect();
    Ok((Value::texts(measures), numbers.unwrap_or_else(|| Value::texts(times))))
}

fn row_of_each_subject(rows: &[usize], subjects: &Groups, occasion: impl Fn() -> String) -> Vec<usize> {
    let mut chosen = vec![NOWHERE; subjects.count()];
    rows.iter().rev().for_each(|&row| chosen[subjects.codes[row] as usize] = row);
    if chosen.iter().filter(|&&row| row != NOWHERE).count() < rows.len() {
        warn(format!("multiple rows match for {}: first taken", occasion()));
    }
    chosen
}

fn warn_if_varying(constant: Frame, subjects: &Groups) {
    let varies = |column: &Value| subjects.crossed(&Groups::of(column)).count() > subjects.count();
    let names: Vec<&str> =
        constant.iter().filter(|(_, column)| varies(column)).map(|(name, _)| name.as_str()).collect();
    if !names.is_empty() {
        warn(format!("some constant variables ({}) are really varying", names.join(",")));
    }
}
