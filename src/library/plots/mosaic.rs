//! Mosaic and spine plots, in which areas are proportional to counts (Hartigan and Kleiner, 1981; Friendly, 1994).

use super::annotation::{annotate, draw_axis};
use super::args::{Args, recycled};
use super::colours::default_greys;
use super::coordinates::start_plot;
use super::shapes::draw_rects;
use crate::graphics::colour_space::from_hsv;
use crate::graphics::geometry::point;
use crate::graphics::label::Anchor;
use crate::graphics::page::{Dashes, Pen};
use crate::graphics::painter::Brush;
use crate::graphics::style::TextStyle;
use crate::graphics::{Colour, Label, Painter, Rect, Side};
use crate::library::models::{Formula, ModelFrame, NaAction};
use crate::library::prelude::*;
use crate::value::Promise;

builtins! {
    /// Draws a table as tiles whose areas are proportional to the counts.
    ///
    /// - shade: `TRUE` to colour the cells that have more (blue) or fewer (red) than independence predicts.
    ///
    /// > mosaicplot(table(mtcars$cyl, mtcars$am), color = TRUE)
    "mosaicplot(x, main = deparse1(substitute(x)), sub = NULL, xlab = NULL, ylab = NULL, sort = NULL, off = NULL, \
        dir = NULL, color = NULL, shade = FALSE, margin = NULL, cex.axis = 0.66, las = par(\"las\"), border = NULL, \
        type = \"pearson\", ...)" => mosaicplot, generic, invisible, refuses("margin type");

    /// Draws a mosaic of the variables in a formula.
    ///
    /// > mosaicplot(~ Class + Survived, data = Titanic)
    "mosaicplot.formula(formula, data = NULL, ..., subset)" => mosaic_of_formula, invisible;

    /// Draws the shares of a factor within each level, or each range, of another variable.
    ///
    /// > spineplot(factor(mtcars$cyl), factor(mtcars$am))
    "spineplot(x, y = NULL, breaks = NULL, off = NULL, ylevels = NULL, col = NULL, main = \"\", xlab = NULL, ylab = NULL, \
        xaxlabels = NULL, yaxlabels = NULL, xlim = NULL, ylim = c(0, 1), axes = TRUE, ...)" => spineplot, generic, invisible;

    /// Draws a spine plot of the factor left of `~` within the variable on the right.
    ///
    /// > spineplot(factor(am) ~ wt, data = mtcars)
    "spineplot.formula(formula, data = list(), ..., subset)" => spine_of_formula, invisible;
}

fn mosaic_of_formula(
    r: &mut Interpreter,
    formula: Value,
    data: Labelled<Value>,
    rest: LazyDots,
    subset: Lazy,
) -> Result<Value> {
    let table = match data.value.axis_titles().filter(|_| !data.value.is_frame()) {
        Some(titles) => {
            let Formula { response, predictors, .. } = Formula::read(r, &formula)?;
            let names = r.call_on("all.vars", &Call::to("c", response.into_iter().chain([predictors])).into())?;
            let kept = if names.as_str() == Some(".") { titles.into() } else { names };
            r.call_base("marginSums", vec![data.value.clone().into(), kept.into()])?
        }
        None => {
            let frame = ModelFrame::evaluate(r, &formula, &data.value, &subset, &NaAction::Omit)?;
            r.call_on("table", &frame.into_value())?
        }
    };
    r.call_default("mosaicplot", [vec![Promise::labelled(data.expr, table).into()], rest.0].concat())
}

struct Mosaic {
    counts: Vec<f64>,
    dimensions: Vec<Dimension>,
    /// Pearson's, if the tiles are shaded by them.
    residuals: Option<Vec<f64>>,
    fills: super::args::Cycle<Colour>,
    border: Pen,
    text: TextStyle,
}

struct Dimension {
    labels: Vec<Str>,
    /// The distance between the cells of successive levels.
    stride: usize,
    /// Where its labels go: above for a split into columns, and on the left for one into rows.
    side: Side,
    /// The share of the room that goes to the gaps.
    gaps: f64,
}

/// The edges of the bands of residuals that share a shade.
const CUTS: [f64; 5] = [-4.0, -2.0, 0.0, 2.0, 4.0];

fn mosaicplot(r: &mut Interpreter, x: Labelled<Value>, args: Args) -> Result<()> {
    let mut table = if x.value.is_frame() { r.call_on("data.matrix", &x.value)? } else { x.value.clone() };
    if let Some(order) = args.value("sort") {
        table = r.call_base("aperm", vec![table.into(), order.clone().into()])?;
    }
    ensure!(!table.is_empty(), "'x' must not have 0 dimensionality");
    let (counts, dimensions) = (Numbers::from_value(table.clone(), "x")?.to_vec(), dimensions(&table, &args)?);
    ensure!(counts.iter().all(|&count| count >= 0.0), "missing values in contingency table");
    let title = |side| {
        let first = dimensions.iter().position(|dimension| dimension.side == side);
        first.and_then(|i| table.axis_titles()?.get(i).cloned())
    };
    let titles = args.or("xlab", title(Side::Top)).or("ylab", title(Side::Left)).or("mgp", vec![1.0, 1.0, 0.0]);
    start_plot(r, [0.0, 1.0], [0.0, 1.0], &Args::default())?;
    let colours = match args.value("color") {
        Some(flag) if flag.is_true() => default_greys(dimensions.last().map_or(1, |last| last.labels.len())),
        Some(colours) if colours.as_f64() != Some(0.0) => colours.clone(),
        _ => "grey".into(),
    };
    let mut painter = args.painter(r)?;
    let mosaic = Mosaic {
        residuals: args.need::<bool>("shade")?.then(|| residuals(&counts, &dimensions)),
        counts,
        dimensions,
        fills: args.with("color", colours).cycle("color", Colour::GREY)?,
        border: args.pens("border", painter.style.pen())?(0),
        text: painter.style.tick_label,
    };
    mosaic.draw(&mut painter);
    annotate(r, &if args.is_null("main") { titles } else { titles.or("main", x.label()) })
}

fn dimensions(table: &Value, args: &Args) -> Result<Vec<Dimension>> {
    let (extents, gaps, directions) = (table.extents(), args.numbers("off")?, args.get::<Texts>("dir")?);
    let dimension = |(i, &extent): (usize, &usize)| {
        let is_vertical =
            directions.as_ref().and_then(|given| given.get(i)).map_or(i % 2 == 0, |direction| direction == "v");
        let usual = if extents.len() == 2 { 2.0 * (extent - 1) as f64 } else { 10.0 };
        Dimension {
            labels: table
                .labels(i)
                .map_or_else(|| (1..=extent).map(|level| level.to_string().into()).collect(), <[Str]>::to_vec),
            stride: extents[..i].iter().product(),
            side: if is_vertical { Side::Top } else { Side::Left },
            gaps: if gaps.is_empty() { usual } else { recycled(&gaps, i) }.min(50.0) / 100.0,
        }
    };
    Ok(extents.iter().enumerate().map(dimension).collect())
}

impl Dimension {
    fn level(&self, cell: usize) -> usize {
        cell / self.stride % self.labels.len()
    }

    fn totals(&self, counts: &[f64], cells: impl Iterator<Item = usize>) -> Vec<f64> {
        let mut totals = vec![0.0; self.labels.len()];
        cells.for_each(|cell| totals[self.level(cell)] += counts[cell]);
        totals
    }
}

/// From the model in which all the variables are independent.
fn residuals(counts: &[f64], dimensions: &[Dimension]) -> Vec<f64> {
    let total: f64 = counts.iter().sum();
    let margins: Vec<Vec<f64>> = dimensions.iter().map(|dimension| dimension.totals(counts, 0..counts.len())).collect();
    let expected = |cell| {
        total * dimensions.iter().zip(&margins).map(|(own, margin)| margin[own.level(cell)] / total).product::<f64>()
    };
    counts.iter().enumerate().map(|(cell, count)| (count - expected(cell)) / expected(cell).sqrt()).collect()
}

impl Mosaic {
    fn draw(&self, painter: &mut Painter) {
        let (plot, line) = (painter.canvas.regions.plot, painter.lettering(self.text).leading);
        let room = |side| {
            self.dimensions.iter().filter(|own| own.side == side).map(|own| self.label_room(painter, own)).sum::<f64>()
        };
        let key = if self.residuals.is_some() { 5.5 * line } else { 0.0 };
        let area = plot.inset([0.0, room(Side::Left), room(Side::Top), key]);
        self.split(painter, area, 0, 0, plot, [true; 2]);
        if self.residuals.is_some() {
            self.draw_key(painter, Rect { left: plot.right - key, right: plot.right, ..area }, line);
        }
    }

    fn label_room(&self, painter: &Painter, dimension: &Dimension) -> f64 {
        let lettering = painter.lettering(self.text);
        let widest =
            dimension.labels.iter().map(|label| Label::from(label.as_str()).size(lettering).x).fold(0.0, f64::max);
        if painter.style.label_direction.is_parallel_to(dimension.side) {
            1.5 * lettering.leading
        } else {
            widest + 0.5 * lettering.leading
        }
    }

    /// Divides the tile of the cells that agree with `cell` before this `depth`. Labels go just inside
    /// `margin`, and only for tiles that touch the top and the left, as `is_outermost` says in that order.
    fn split(
        &self,
        painter: &mut Painter,
        tile: Rect,
        depth: usize,
        cell: usize,
        margin: Rect,
        is_outermost: [bool; 2],
    ) {
        let Some(dimension) = self.dimensions.get(depth) else { return self.draw_tile(painter, tile, cell) };
        let totals = dimension.totals(&self.counts, (cell..self.counts.len()).step_by(dimension.stride));
        let (total, is_vertical) = (totals.iter().sum::<f64>(), dimension.side == Side::Top);
        let (gap, room, mut start) =
            (dimension.gaps / (totals.len().max(2) - 1) as f64, self.label_room(painter, dimension), 0.0);
        let inner = margin.inset(if is_vertical { [0.0, 0.0, room, 0.0] } else { [0.0, room, 0.0, 0.0] });
        for (level, count) in totals.iter().enumerate() {
            let end =
                start + if total > 0.0 { count / total } else { 1.0 / totals.len() as f64 } * (1.0 - dimension.gaps);
            let part = tile.part(Rect::from_edges(if is_vertical {
                [start, end, 0.0, 1.0]
            } else {
                [0.0, 1.0, 1.0 - end, 1.0 - start]
            }));
            if is_outermost[usize::from(!is_vertical)] {
                let at = if is_vertical {
                    point(part.centre().x, margin.top - room / 2.0)
                } else {
                    point(margin.left + room / 2.0, part.centre().y)
                };
                let angle = if painter.style.label_direction.is_parallel_to(dimension.side) == is_vertical {
                    0.0
                } else {
                    90.0
                };
                painter.text(
                    &dimension.labels[level].as_str().into(),
                    Anchor::adjusted(at, 0.5, 0.5).turned(angle),
                    self.text,
                );
            }
            let touches =
                [is_outermost[0] && (is_vertical || level == 0), is_outermost[1] && (!is_vertical || level == 0)];
            self.split(painter, part, depth + 1, cell + level * dimension.stride, inner, touches);
            start = end + gap;
        }
    }

    fn draw_tile(&self, painter: &mut Painter, tile: Rect, cell: usize) {
        let brush = match &self.residuals {
            Some(residuals) => self.shade(CUTS.partition_point(|&cut| cut < residuals[cell])),
            None if self.counts[cell] == 0.0 => Brush::solid(Colour::TRANSPARENT, self.border.dashed(Dashes::DASHED)),
            None => Brush::solid(self.fills.at(self.dimensions.last().map_or(0, |last| last.level(cell))), self.border),
        };
        painter.rect(tile.corners()[0], tile.corners()[2], brush);
    }

    /// Red and dashed below zero, blue above, and stronger further out.
    fn shade(&self, band: usize) -> Brush {
        let (hue, dashes) = if band < 3 { (0.0, Dashes::DASHED) } else { (4.0 / 6.0, Dashes::SOLID) };
        let saturation = ((band as f64 - 2.5).abs() - 0.5) / 2.0;
        Brush::solid(Colour::from_intensities(from_hsv(hue, saturation, 1.0)), self.border.dashed(dashes))
    }

    fn draw_key(&self, painter: &mut Painter, area: Rect, line: f64) {
        let upright = |x: f64, share: f64| point(area.left + x * line, area.bottom + share * area.height());
        for (band, label) in ["<-4", "-4:-2", "-2:0", "0:2", "2:4", ">4"].into_iter().enumerate() {
            let start = 0.3 + 0.7 * band as f64 / 6.0;
            painter.rect(upright(2.0, start), upright(3.0, start + 0.1), self.shade(band));
            painter.text(&label.into(), Anchor::centred(upright(4.0, start + 0.05)).turned(90.0), self.text);
        }
        painter.text(
            &"Standardized\nResiduals:".into(),
            Anchor::adjusted(upright(3.2, 0.02), 0.0, 0.5).turned(90.0),
            self.text,
        );
    }
}

fn spine_of_formula(r: &mut Interpreter, formula: Value, data: Value, rest: LazyDots, subset: Lazy) -> Result<Value> {
    let frame =
        ModelFrame::evaluate(r, &formula, &if data.is_empty() { Value::Null } else { data }, &subset, &NaAction::Omit)?;
    ensure!(frame.columns.len() == 2, "'formula' should specify exactly two variables");
    let variables = frame
        .names
        .iter()
        .zip(frame.columns)
        .rev()
        .map(|(name, column)| Promise::labelled(Value::symbol(name), column).into());
    r.call_default("spineplot", variables.chain(rest.0).collect())
}

fn spineplot(r: &mut Interpreter, x: Labelled<Value>, y: Labelled<Option<Value>>, args: Args) -> Result<Value> {
    let (mut categories, mut breaks) = (x.value.clone(), None);
    if x.value.is_numeric() && y.value.is_some() {
        let present: Vec<f64> = x.value.doubles()?.iter().copied().filter(|x| x.is_finite()).collect();
        breaks = super::histogram::tabulate(r, &present, "x", &args)?.field("breaks").cloned();
        categories = r.call_base(
            "cut",
            vec![categories.into(), Value::from(breaks.clone()).into(), Arg::named("include.lowest", true)],
        )?;
    }
    let name = |given: &str, usual: String| args.value(given).and_then(Value::as_str).map_or(usual, String::from);
    let table = match &y.value {
        Some(responses) => r.call_base(
            "table",
            vec![
                Arg::named(&name("xlab", x.label()), categories),
                Arg::named(&name("ylab", y.label()), responses.clone()),
            ],
        )?,
        None => categories,
    };
    let Some((rows, columns)) = table.matrix_shape().filter(|_| !table.is_empty()) else {
        bail!("a 2-way table has to be specified")
    };
    let order = args.value("ylevels").cloned().unwrap_or_else(|| (1..=columns as i32).rev().collect());
    let stacked = crate::value::extract::subset(&table, &[Value::Missing, order], false)?;
    let title = |i: usize| table.axis_titles().and_then(|titles| titles.get(i)).cloned();
    let gap = args.number("off")?.map_or(if breaks.is_some() { 0.0 } else { 0.02 }, |percent| percent / 100.0);
    draw_spines(r, &stacked, rows, gap, breaks, &args.or("xlab", title(0)).or("ylab", title(1)))?;
    Ok(table)
}

fn draw_spines(
    r: &mut Interpreter,
    table: &Value,
    rows: usize,
    gap: f64,
    breaks: Option<Value>,
    args: &Args,
) -> Result<()> {
    let (counts, columns) = (table.doubles()?, table.len() / rows);
    let (total, mut left, mut tiles, mut edges) = (counts.iter().sum::<f64>(), 0.0, Vec::new(), vec![0.0]);
    for row in 0..rows {
        let parts = counts.iter().skip(row).step_by(rows);
        let (size, mut bottom) = (parts.clone().sum::<f64>(), 0.0);
        for part in parts {
            tiles.push([point(left, bottom), point(left + size / total, bottom + part / size)]);
            bottom += part / size;
        }
        left += size / total + gap;
        edges.push(left);
    }
    start_plot(r, [0.0, left - gap], [0.0, 1.0], &args.with("xaxs", "i").with("yaxs", "i"))?;
    draw_rects(r, tiles.iter().copied(), &args.or("col", default_greys(columns)))?;
    if args.need("axes")? {
        let labels = |name, axis: usize| args.value(name).cloned().or(table.labels(axis).map(Value::from));
        let middles: Value = edges.windows(2).map(|ends| (ends[0] + ends[1] - gap) / 2.0).collect();
        let across = match breaks {
            Some(breaks) => args.shared().with("at", edges).with("labels", breaks),
            None => args.shared().with("at", middles).with("labels", labels("xaxlabels", 0)).with("tick", false),
        };
        draw_axis(r, Side::Bottom, &across)?;
        let heights: Vec<f64> = tiles.iter().take(columns).map(|[low, high]| low.y.midpoint(high.y)).collect();
        let is_crowded = !tiles.iter().take(columns).all(|[low, high]| high.y - low.y >= 0.05);
        let heights =
            if is_crowded { (0..columns).map(|i| (i as f64 + 0.5) / columns as f64).collect() } else { heights };
        draw_axis(
            r,
            Side::Left,
            &args.shared().with("at", heights).with("labels", labels("yaxlabels", 1)).with("tick", false),
        )?;
        draw_axis(r, Side::Right, &args.shared())?;
    }
    annotate(r, args)
}
