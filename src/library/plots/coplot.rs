//! Conditioning plots (Cleveland, 1993).

use super::annotation::{draw_axis, draw_box, draw_text, margin_text};
use super::args::Args;
use super::coordinates::{Xy, positions, start_plot};
use super::device::{canvas, new_plot};
use super::panels::draw_panel;
use super::par::{divide, with_own_page};
use super::shapes::{abline, draw_rects};
use crate::graphics::Side;
use crate::graphics::geometry::point;
use crate::graphics::layout::{Extent, Layout};
use crate::graphics::pretty::{Pretty, finite_range};
use crate::graphics::regions::Margins;
use crate::library::models::Formula;
use crate::library::prelude::*;
use crate::stats::describe::sorted;

builtins! {
    /// Draws `y` against `x` once for each level, or each range, of one or two other variables.
    ///
    /// - formula: `y ~ x | a` or `y ~ x | a * b`.
    ///
    /// > coplot(mpg ~ wt | factor(cyl), data = mtcars, rows = 1)
    "coplot(formula, data, given.values, panel = points, rows, columns, show.given = TRUE, col = par(\"fg\"), \
        pch = par(\"pch\"), xlab, ylab, number = 6, overlap = 0.5, xlim, ylim, ...)" => coplot, invisible, refuses("given.values");

    /// Overlapping ranges that hold equally many of the values.
    ///
    /// > co.intervals(precip, number = 3)
    "co.intervals(x, number = 6, overlap = 0.5)" => |x: Numbers, number, overlap| {
        let ranges = intervals(&x, number, overlap);
        Ok(Value::matrix([0, 1].iter().flat_map(|&end| ranges.iter().map(move |range| range[end])).collect::<Value>(), ranges.len(), 2))
    };
}

fn intervals(values: &[f64], number: usize, overlap: f64) -> Vec<[f64; 2]> {
    let x = sorted(&values.iter().copied().filter(|x| !x.is_nan()).collect::<Vec<_>>());
    let size = x.len() as f64 / (number as f64 * (1.0 - overlap) + overlap);
    let gap = x.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0).reduce(f64::min).unwrap_or(0.0);
    let ranked = |rank: f64| x.get((rank.round_ties_even() as usize).wrapping_sub(1)).copied().unwrap_or(NA_REAL);
    let starts = (0..number).map(|i| i as f64 * (1.0 - overlap) * size);
    let mut ranges: Vec<[f64; 2]> =
        starts.map(|start| [ranked(1.0 + start) - gap / 2.0, ranked(size + start) + gap / 2.0]).collect();
    ranges.dedup();
    ranges
}

/// A variable that is conditioned on.
struct Given {
    name: String,
    values: Vec<f64>,
    ranges: Vec<[f64; 2]>,
    levels: Option<Value>,
}

impl Given {
    fn new(name: String, source: &Value, which: usize, args: &Args) -> Result<Given> {
        let source = if source.is_numeric() { source.clone() } else { Factor::from_values(source)? };
        let (values, levels) = (source.doubles()?.into_owned(), source.attr("levels").cloned());
        let ranges = match &levels {
            Some(levels) => (1..=levels.len()).map(|level| [level as f64 - 0.5, level as f64 + 0.5]).collect(),
            None => intervals(
                &values,
                (args.cycle("number", 6.0)?.at(which) as usize).min(100),
                args.cycle("overlap", 0.5)?.at(which),
            ),
        };
        Ok(Given { name, values, ranges, levels })
    }

    fn holds(&self, range: usize, i: usize) -> bool {
        self.ranges.get(range).zip(self.values.get(i)).is_some_and(|(&[low, high], x)| (low..=high).contains(x))
    }

    /// The staircase of bars that shows the ranges, above the panels or to their right.
    fn draw(&self, r: &mut Interpreter, side: Side) -> Result<()> {
        let turned = |p: crate::graphics::Point| if side == Side::Top { p } else { p.transposed() };
        let mut margins = [0.5; 4];
        margins[side as usize - 2] = 3.0;
        canvas(r)?.arrangement.margins = Margins::Lines(margins);
        let (values, steps) = (finite_range(self.ranges.iter().flatten()), [0.5, self.ranges.len() as f64 + 0.5]);
        if side == Side::Top {
            start_plot(r, values, steps, &Args::default())?
        } else {
            start_plot(r, steps, values, &Args::default())?
        };
        let bars = (1..)
            .zip(&self.ranges)
            .map(|(step, &[low, high])| [point(low, f64::from(step) - 0.3), point(high, f64::from(step) + 0.3)]);
        draw_rects(
            r,
            bars.clone().map(|bar| bar.map(turned)),
            &Args::default().with("col", if self.levels.is_some() { "gray95" } else { "gray80" }),
        )?;
        if let Some(levels) = &self.levels {
            draw_text(
                r,
                &bars.map(|[a, b]| turned(a.towards(b, 0.5))).collect(),
                &Args::default().with("labels", levels.clone()).with("srt", if side == Side::Top { 0.0 } else { 90.0 }),
            )?;
        } else {
            draw_axis(r, side, &Args::default())?;
        }
        draw_box(r, &Args::default())?;
        let title = Args::default()
            .with("text", format!("Given : {}", self.name))
            .with("side", side as i32 + 1)
            .with("xpd", NA_REAL);
        margin_text(r, &title.with("line", if self.levels.is_some() { 2.0 } else { 3.0 }))
    }
}

fn coplot(r: &mut Interpreter, formula: Value, data: Option<Value>, args: Args) -> Result<()> {
    let formula = Formula::read(r, &formula)?;
    let (Some(response), Some([x, conditions])) = (&formula.response, formula.predictors.args_of("|")) else {
        bail!("invalid conditioning formula")
    };
    let scope = data.map_or(formula.env.clone(), |data| Env::from_list(&data, formula.env.clone()));
    let conditions =
        conditions.value.args_of("*").or(conditions.value.args_of("+")).unwrap_or(std::slice::from_ref(conditions));
    let given = conditions
        .iter()
        .enumerate()
        .map(|(i, arg)| Given::new(arg.value.deparsed(), &r.eval(&arg.value, &scope)?, i, &args));
    let given: Vec<Given> = given.collect::<Result<_>>()?;
    let [across, up] = [&x.value, response].map(|expr| r.eval(expr, &scope).and_then(|values| positions(r, &values)));
    let xy = Xy::new(across?, up?);
    let [rows, columns] = match &given[..] {
        [a, b] => [b.ranges.len(), a.ranges.len()],
        [only] => grid(only.ranges.len(), &args)?,
        _ => bail!("invalid conditioning formula"),
    };
    ensure!((1..=2500).contains(&(rows * columns)), "figure margins too large");
    let shown = if args.need("show.given")? { &given[..] } else { &[] };
    with_own_page(r, |r| {
        let page = canvas(r)?;
        page.arrangement.margins = Margins::Lines([0.5; 4]);
        page.arrangement.outer_margins = Margins::Lines([5.1, 4.1, 4.1, if shown.len() > 1 { 4.1 } else { 2.1 }]);
        divide(page, layout(rows, columns, shown.len()));
        (0..rows * columns).try_for_each(|panel| draw_cell(r, &xy, &given, panel, [rows, columns], &args))?;
        shown.iter().zip([Side::Top, Side::Right]).try_for_each(|(variable, side)| variable.draw(r, side))?;
        let titles = [("xlab", &x.value, 1), ("ylab", response, 2)];
        titles.into_iter().try_for_each(|(name, expr, side)| {
            let text = args.value(name).map_or(expr.deparsed().into(), |titles| titles.take(&[0]));
            margin_text(r, &Args::default().with("text", text).with("side", side).with("outer", true).with("line", 3.0))
        })
    })
}

fn grid(count: usize, args: &Args) -> Result<[usize; 2]> {
    let share = |parts: usize| count.div_ceil(parts.max(1));
    let [rows, columns] = match (args.get("rows")?, args.get("columns")?) {
        (Some(rows), columns) => [rows, columns.unwrap_or(share(rows))],
        (None, Some(columns)) => [share(columns), columns],
        (None, None) => [(count as f64).sqrt().round() as usize, share((count as f64).sqrt().round() as usize)],
    };
    ensure!(rows * columns >= count, "rows * columns too small");
    Ok([rows, columns])
}

/// The panels from the bottom left, then the strip above them, then that on their right.
fn layout(rows: usize, columns: usize, strips: usize) -> Layout {
    let (above, beside) = (usize::from(strips > 0), usize::from(strips > 1));
    let figure = |column: usize, row: usize| match (column < columns, row >= above) {
        (true, true) => (rows + above - 1 - row) * columns + column + 1,
        (true, false) => rows * columns + 1,
        (false, true) => rows * columns + 2,
        (false, false) => 0,
    };
    let cells =
        (0..columns + beside).flat_map(|column| (0..rows + above).map(move |row| figure(column, row))).collect();
    let shares = |count, share| std::iter::repeat_n(Extent::Share(share), count);
    let (widths, heights) = (
        shares(columns, 1.0).chain(shares(beside, 0.8)).collect(),
        shares(above, 0.8).chain(shares(rows, 1.0)).collect(),
    );
    Layout { widths, heights, cells, keeps_shape: false }
}

fn draw_cell(
    r: &mut Interpreter,
    xy: &Xy,
    given: &[Given],
    panel: usize,
    [rows, columns]: [usize; 2],
    args: &Args,
) -> Result<()> {
    let (row, column) = (panel / columns, panel % columns);
    let ranges = if given.len() == 1 { vec![panel] } else { vec![column, row] };
    if given.iter().zip(&ranges).any(|(variable, &range)| range >= variable.ranges.len()) {
        return new_plot(r);
    }
    let members: Vec<usize> = (0..xy.x.len())
        .filter(|&i| given.iter().zip(&ranges).all(|(variable, &range)| variable.holds(range, i)))
        .collect();
    let [across, up] = [&xy.x, &xy.y].map(finite_range);
    start_plot(r, across, up, args)?;
    let lines = |[low, high]: [f64; 2]| if low <= high { Pretty::new(5).values(low, high) } else { Vec::new() };
    abline(r, Args::default().with("v", lines(across)).with("h", lines(up)).with("col", "lightgray"))?;
    let mut own = args.clone();
    for name in ["col", "pch"] {
        if let Some(all) = args.value(name).filter(|all| !all.is_empty()) {
            let values = all.take(&members.iter().map(|i| i % all.len()).collect::<Vec<_>>());
            own = own.with(name, values.clone());
            own.dots.push(Arg::named(name, values));
        }
    }
    let (x, y) = members.iter().map(|&i| (xy.x[i], xy.y[i])).unzip();
    if !members.is_empty() {
        draw_panel(r, args.value("panel"), &Xy::new(x, y), &own)?;
    }
    let edges = [
        (Side::Bottom, row == 0, column),
        (Side::Top, row + 1 == rows, column + 1 + usize::from(columns == 1)),
        (Side::Left, column == 0, row),
        (Side::Right, column + 1 == columns, row + 1),
    ];
    for (side, _, turn) in edges.into_iter().filter(|&(_, is_outermost, _)| is_outermost) {
        draw_axis(r, side, &args.shared().with("labels", turn % 2 == 0))?;
    }
    draw_box(r, &args.shared())
}
