//! Tests that compare several groups or treatments.

use super::Htest;
use super::arguments::{Grouped, Sample, both_names};
use super::t_test::spread_of;
use crate::library::factors::factor;
use crate::library::models::{ModelFrame, NaAction};
use crate::library::prelude::*;
use crate::stats::inference::means::{self, Moments};
use crate::stats::inference::{ranks, spread};

builtins! {
    /// Tests whether several groups have the same mean, without assuming that their variances are equal.
    ///
    /// - var.equal: `TRUE` for the classical analysis of variance.
    ///
    /// > oneway.test(weight ~ feed, data = chickwts)
    "oneway.test(formula, data, subset, na.action, var.equal = FALSE)" => oneway_test;

    /// Tests by ranks whether several groups are centred alike.
    ///
    /// - x: a formula such as `weight ~ feed`, a list of samples, or the measurements.
    /// - g: the group of each measurement.
    ///
    /// > kruskal.test(weight ~ feed, data = chickwts)
    "kruskal.test(x, g, ...)" => kruskal_test, generic, ignores_dots;

    /// Tests whether several normal populations have the same variance.
    ///
    /// > bartlett.test(count ~ spray, data = InsectSprays)
    "bartlett.test(x, g, ...)" => bartlett_test, generic, ignores_dots;

    /// Tests by ranks whether several groups are equally spread out. They need not be normal.
    ///
    /// > fligner.test(count ~ spray, data = InsectSprays)
    "fligner.test(x, g, ...)" => fligner_test, generic, ignores_dots;

    /// Tests by ranks whether treatments differ, when every block or subject gets each one once.
    ///
    /// - y: a matrix with a row for each block, a formula `y ~ treatment | block`, or the measurements.
    ///
    /// > friedman.test(extra ~ group | ID, data = sleep)
    "friedman.test(y, groups, blocks, ...)" => |r: &mut Interpreter, y, groups, blocks| {
        let Blocked { blocks, treatments, data_name } = Blocked::read(r, y, groups, blocks)?;
        let test = ranks::friedman(&blocks, treatments);
        Ok(Htest::chi_squared("Friedman chi-squared", test).titled("Friedman rank sum test", data_name))
    }, generic, ignores_dots;

    /// Like `friedman.test`, but gives more weight to the blocks whose values differ most.
    ///
    /// > quade.test(extra ~ group | ID, data = sleep)
    "quade.test(y, groups, blocks, ...)" => |r: &mut Interpreter, y, groups, blocks| {
        let Blocked { blocks, treatments, data_name } = Blocked::read(r, y, groups, blocks)?;
        Ok(Htest::f("Quade F", ranks::quade(&blocks, treatments)).titled("Quade test", data_name))
    }, generic, ignores_dots;
}

fn oneway_test(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    subset: Lazy,
    na: NaAction,
    var_equal: bool,
) -> Result<Htest> {
    let frame = ModelFrame::evaluate(r, &formula, &data.into(), &subset, &na)?;
    let Some(response) = frame.response() else { bail!("'formula' missing or incorrect") };
    let Sample(values) = Sample::from_value(response.clone(), &frame.names[0])?;
    let by = match frame.predictors() {
        [only] => only.clone(),
        several => r.call_base("interaction", several.iter().cloned().map(Arg::from).collect())?,
    };
    let groups = moments(&Grouped::split(r, &values, &by)?.groups);
    ensure!(groups.len() >= 2, "not enough groups");
    ensure!(groups.iter().all(|group| group.n >= 2.0), "not enough observations");
    let (test, method) = match var_equal {
        true => (means::one_way(&groups), "One-way analysis of means"),
        false => (means::welch_one_way(&groups), "One-way analysis of means (not assuming equal variances)"),
    };
    let sides = formula.as_call().map_or(&[][..], |call| &call.args).iter().map(|side| side.value.deparsed());
    Ok(Htest::f("F", test).titled(method, sides.collect::<Vec<_>>().join(" and ")))
}

fn moments(groups: &[Vec<f64>]) -> Vec<Moments> {
    groups.iter().map(|group| Moments::of(group)).collect()
}

/// The observed values of each group, from a list or from measurements and their groups, and the `data:` line.
fn read_groups(r: &mut Interpreter, x: Labelled<Value>, g: Labelled<Option<Value>>) -> Result<(Vec<Vec<f64>>, String)> {
    // An ordered factor's codes can be ranked.
    let numbers =
        |x: &Value| Sample::from_value(if x.inherits("ordered") { x.clone().unclass() } else { x.clone() }, "x");
    if x.value.is_list() {
        ensure!(x.value.len() >= 2, "'x' must be a list with at least 2 elements");
        if g.value.is_some() {
            warn("'x' is a list, so ignoring argument 'g'");
        }
        let groups = x
            .value
            .items()
            .iter()
            .map(|item| Ok(numbers(item)?.observed().into_owned()))
            .collect::<Result<Vec<_>>>()?;
        ensure!(groups.iter().all(|group| !group.is_empty()), "all groups must contain data");
        return Ok((groups, x.label()));
    }
    let Some(by) = &g.value else { bail!("argument \"g\" is missing, with no default") };
    let mut groups = Grouped::split(r, &numbers(&x.value)?.0, by)?.groups;
    groups.iter_mut().for_each(|group| group.retain(|x| !x.is_nan()));
    groups.retain(|group| !group.is_empty());
    ensure!(groups.len() >= 2, "all observations are in the same group");
    Ok((groups, both_names(&x, &g)))
}

fn kruskal_test(r: &mut Interpreter, mut x: Labelled<Value>, g: Labelled<Option<Value>>) -> Result<Htest> {
    if x.value.is_factor() || x.value.is_character() {
        x.value = factor(r, &x.value)?.unclass();
    }
    let (groups, data_name) = read_groups(r, x, g)?;
    Ok(Htest::chi_squared("Kruskal-Wallis chi-squared", ranks::kruskal_wallis(&groups))
        .with_integer_df()
        .titled("Kruskal-Wallis rank sum test", data_name))
}

fn bartlett_test(r: &mut Interpreter, x: Labelled<Value>, g: Labelled<Option<Value>>) -> Result<Htest> {
    let (groups, data_name) = match x.value.slice::<Value>() {
        Some(fits @ [_, _, ..]) if fits.iter().all(|fit| fit.inherits("lm")) => {
            (fits.iter().map(|fit| spread_of(r, fit, "x")).collect::<Result<Vec<_>>>()?, x.label())
        }
        _ => read_groups(r, x, g).map(|(groups, data_name)| (moments(&groups), data_name))?,
    };
    ensure!(groups.iter().all(|group| group.n >= 2.0), "there must be at least 2 observations in each group");
    Ok(Htest::chi_squared("Bartlett's K-squared", spread::bartlett(&groups))
        .field("data.name", data_name)
        .field("method", "Bartlett test of homogeneity of variances"))
}

fn fligner_test(r: &mut Interpreter, x: Labelled<Value>, g: Labelled<Option<Value>>) -> Result<Htest> {
    let (groups, data_name) = read_groups(r, x, g)?;
    Ok(Htest::chi_squared("Fligner-Killeen:med chi-squared", spread::fligner(&groups))
        .titled("Fligner-Killeen test of homogeneity of variances", data_name))
}

/// The complete blocks of a design in which each block gets each treatment once.
struct Blocked {
    blocks: Vec<Vec<f64>>,
    treatments: usize,
    data_name: String,
}

impl Blocked {
    fn read(
        r: &mut Interpreter,
        y: Labelled<Sample>,
        groups: Labelled<Option<Value>>,
        blocks: Labelled<Option<Value>>,
    ) -> Result<Blocked> {
        let values = &y.value.0;
        let mut design = match (values.value().matrix_shape(), &groups.value, &blocks.value) {
            (Some((rows, treatments)), ..) => {
                let row = |i| values.iter().skip(i).step_by(rows).copied().collect();
                Blocked { blocks: (0..rows).map(row).collect(), treatments, data_name: y.label() }
            }
            (None, Some(treatment), Some(block)) => {
                let data_name = format!("{}, {}", y.label(), both_names(&groups, &blocks));
                Blocked { data_name, ..Blocked::arrange(r, values, treatment, block)? }
            }
            _ => {
                return Err(error!("argument \"groups\" is missing, with no default")
                    .help("give a matrix with a row for each block, or a formula `y ~ treatment | block`"));
            }
        };
        design.blocks.retain(|block| !block.iter().any(|x| x.is_nan()));
        Ok(design)
    }

    fn arrange(r: &mut Interpreter, values: &[f64], treatment: &Value, block: &Value) -> Result<Blocked> {
        ensure!(!treatment.has_na() && !block.has_na(), "NA's are not allowed in 'groups' or 'blocks'");
        let is_aligned = values.len() == treatment.len() && values.len() == block.len();
        ensure!(is_aligned, "'y', 'groups' and 'blocks' must have the same length");
        let codes = factor(r, treatment)?.doubles()?.into_owned();
        let treatments = codes.iter().fold(0, |most, &code| most.max(code as usize));
        let in_blocks =
            Grouped::split(r, values, block)?.groups.into_iter().zip(Grouped::split(r, &codes, block)?.groups);
        let in_order = |(values, codes): (Vec<f64>, Vec<f64>)| {
            let mut cells: Vec<(usize, f64)> = codes.iter().map(|&code| code as usize).zip(values).collect();
            cells.sort_by_key(|&(code, _)| code);
            ensure!(
                cells.iter().map(|&(code, _)| code).eq(1..=treatments),
                "not an unreplicated complete block design"
            );
            Ok(cells.into_iter().map(|(_, value)| value).collect())
        };
        Ok(Blocked { blocks: in_blocks.map(in_order).collect::<Result<_>>()?, treatments, data_name: String::new() })
    }
}
