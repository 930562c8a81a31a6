//! The six diagnostic plots of a fitted model.

use super::annotation::{draw_axis, draw_text, draw_titles, margin_text};
use super::args::Args;
use super::coordinates::Xy;
use super::device::canvas;
use super::legend::draw_legend;
use super::panels::draw_lowess;
use super::quantile::{line_through, scores};
use super::scatter::{draw, scatter};
use super::shapes::abline;
use crate::graphics::Side;
use crate::graphics::pretty::{Pretty, evenly_spaced, extended, finite_range};
use crate::library::prelude::*;
use crate::stats::describe::{QuantileType, quantiles};
use crate::stats::distribution::{Distribution, Normal};
use crate::stats::smooth::Lowess;

builtins! {
    /// Draws plots that check the assumptions of a fitted model.
    ///
    /// - which: 1 residuals against fitted values, 2 normal quantiles, 3 spread, 4 Cook's distances,
    ///   5 residuals against leverage, 6 Cook's distances against leverage.
    /// - id.n: how many of the most extreme points to name.
    ///
    /// > par(mfrow = c(2, 2))
    /// > plot(lm(dist ~ speed, cars))
    "plot.lm(x, which = c(1, 2, 3, 5), caption, panel, sub.caption = NULL, main = \"\", ask, ..., id.n = 3, labels.id, \
        cex.id = 0.75, qqline = TRUE, cook.levels = c(0.5, 1), cook.col = 8, cook.lty = 2, add.smooth = TRUE, \
        iter.smooth = if (isGlm) 0 else 3, label.pos = c(4, 2), cex.caption = 1, cex.oma.main = 1.25)" => plot_fit, invisible;
}

/// The room above and below the points for their names, as a share of their range.
const ROOM: f64 = 0.08;

/// One number of each kind for each observation that has weight.
struct Diagnostics {
    fit: Value,
    is_glm: bool,
    fitted: Vec<f64>,
    residuals: Vec<f64>,
    standardised: Vec<f64>,
    leverages: Vec<f64>,
    cooks: Vec<f64>,
    names: Value,
    rank: f64,
    args: Args,
}

fn plot_fit(r: &mut Interpreter, fit: Value, which: Value, args: Args) -> Result<()> {
    let which: Vec<f64> = which.is_numeric().then(|| which.into_elements()).transpose()?.unwrap_or_else(|| vec![0.0]);
    if !which.iter().all(|number| (1.0..=6.0).contains(number)) {
        return Err(error!("'which' must be in 1:6")
            .help("plot(fit) draws checks of the fit: for the data and the line use plot(y ~ x), then abline(fit)"));
    }
    let diagnostics = Diagnostics::of(r, fit, args)?;
    let plots = [
        Diagnostics::residuals_plot,
        Diagnostics::quantile_plot,
        Diagnostics::spread_plot,
        Diagnostics::cook_plot,
        Diagnostics::leverage_plot,
        Diagnostics::influence_plot,
    ];
    for (number, plot) in (1..).zip(plots).filter(|&(number, _)| which.contains(&f64::from(number))) {
        let caption = plot(&diagnostics, r)?;
        diagnostics.caption(r, number as usize, caption, f64::from(number) == finite_range(&which)[1])?;
    }
    Ok(())
}

impl Diagnostics {
    fn of(r: &mut Interpreter, mut fit: Value, args: Args) -> Result<Diagnostics> {
        let is_glm = fit.inherits("glm");
        // With no `na.action`, nothing is padded to the length of the data.
        crate::eval::set_member(&mut fit, "na.action", &Value::Null)?;
        let pearson = |r: &mut Interpreter, function| {
            r.call_base(
                function,
                std::iter::once(fit.clone().into()).chain(is_glm.then(|| Arg::named("type", "pearson"))).collect(),
            )
        };
        let (residuals, standardised) = (pearson(r, "residuals")?, pearson(r, "rstandard")?.into_elements()?);
        let weights =
            fit.field("prior.weights").or(fit.field("weights")).cloned().unwrap_or_default().into_elements::<f64>()?;
        let kept: Vec<usize> = (0..residuals.len()).filter(|&i| weights.get(i) != Some(&0.0)).collect();
        let fitted = fit.field(if is_glm { "linear.predictors" } else { "fitted.values" }).cloned().unwrap_or_default();
        let names = args
            .value("labels.id")
            .or(residuals.names_value())
            .cloned()
            .unwrap_or_else(|| Value::range(1, residuals.len()));
        Ok(Diagnostics {
            is_glm,
            fitted: fitted.gather(&kept).into_elements()?,
            residuals: residuals.gather(&kept).into_elements()?,
            standardised,
            leverages: r.call_on("hatvalues", &fit)?.into_elements()?,
            cooks: r.call_on("cooks.distance", &fit)?.into_elements()?,
            names: if kept.len() == residuals.len() { names } else { names.take(&kept) },
            rank: fit.field("rank").and_then(Value::as_f64).unwrap_or(1.0),
            fit,
            args,
        })
    }

    fn fitted_title(&self) -> &'static str {
        if self.is_glm { "Predicted values" } else { "Fitted values" }
    }

    fn standardised_title(&self) -> &'static str {
        if self.is_glm { "Std. Pearson resid." } else { "Standardized residuals" }
    }

    /// The points with a smooth curve through them, or whatever `panel` draws.
    fn smoothed(&self, r: &mut Interpreter, xy: &Xy, args: &Args) -> Result<()> {
        scatter(r, xy.clone(), &args.with("type", "n"))?;
        if let Some(panel) = args.value("panel") {
            let coordinates = [&xy.x, &xy.y].map(|values| Value::from(values.clone()).into());
            return r.call(panel, [&coordinates[..], &args.dots].concat()).map(drop);
        }
        draw(r, xy, args)?;
        let iterations = args.get("iter.smooth")?.unwrap_or(if self.is_glm { 0 } else { 3 });
        if args.need("add.smooth")? {
            draw_lowess(r, xy, Lowess { iterations, ..Lowess::default() }, &args.with("col", 2))
        } else {
            Ok(())
        }
    }

    /// Names the points whose `scores` are furthest from zero.
    fn name_extremes(&self, r: &mut Interpreter, xy: &Xy, scores: &[f64], side: Option<Side>) -> Result<()> {
        let mut order: Vec<usize> = (0..scores.len().min(xy.x.len())).filter(|&i| !scores[i].is_nan()).collect();
        order.sort_by(|&a, &b| scores[b].abs().total_cmp(&scores[a].abs()));
        order.truncate(self.args.get("id.n")?.unwrap_or(0));
        let (scale, sides) = (canvas(r)?.x, self.args.cycle("label.pos", Side::Right)?);
        let side = |&i: &usize| side.unwrap_or(sides.at(usize::from(scale.fraction(xy.x[i]) > 0.5))) as i32 + 1;
        let labels = Args::default()
            .with("labels", self.names.take(&order))
            .with("pos", order.iter().map(side).collect::<Value>());
        let (x, y) = order.iter().map(|&i| (xy.x[i], xy.y[i])).unzip();
        draw_text(
            r,
            &Xy::new(x, y),
            &labels.with("offset", 0.25).with("xpd", true).with_from("cex", &self.args, "cex.id"),
        )
    }

    fn caption(&self, r: &mut Interpreter, number: usize, usual: Value, is_last: bool) -> Result<()> {
        let text = self.args.value("caption").map_or(usual, |captions| captions.item(number - 1));
        if !text.is_empty() && !self.args.is_null("caption") {
            margin_text(
                r,
                &Args::default().with("text", text).with("line", 0.25).with_from("cex", &self.args, "cex.caption"),
            )?;
        }
        let subtitle = self.args.value("sub.caption").cloned().unwrap_or_else(|| self.short_call().into());
        let page = canvas(r)?;
        if page.arrangement.layout.cells.len() == 1 {
            draw_titles(r, &self.args.shared().with("sub", subtitle))?;
        } else if is_last && page.arrangement.outer_margins.in_lines(page.regions.line)[2] >= 1.0 {
            margin_text(
                r,
                &Args::default().with("text", subtitle).with("outer", true).with_from(
                    "cex",
                    &self.args,
                    "cex.oma.main",
                ),
            )?;
        }
        Ok(())
    }

    /// The fitting function with only its formula.
    fn short_call(&self) -> String {
        const LONGEST: usize = 75;
        let Some(call) = self.fit.field("call").and_then(Value::as_call) else { return String::new() };
        let formula = call.args.iter().take(1).map(|arg| arg.value.clone().into()).collect();
        let text = Value::from(Call::new(call.function.clone(), formula)).deparsed();
        if text.chars().count() > LONGEST { text.chars().take(LONGEST).chain(" ...".chars()).collect() } else { text }
    }

    fn residuals_plot(&self, r: &mut Interpreter) -> Result<Value> {
        let title = if self.is_glm { "Pearson Residuals" } else { "Residuals" };
        let xy = Xy::new(self.fitted.clone(), self.residuals.clone()).titled(self.fitted_title(), title);
        self.smoothed(r, &xy, &self.with_room(&xy.y)?)?;
        self.name_extremes(r, &xy, &xy.y, None)?;
        abline(r, faint().with("h", 0.0))?;
        Ok("Residuals vs Fitted".into())
    }

    fn with_room(&self, values: &[f64]) -> Result<Args> {
        let share = if self.args.get::<usize>("id.n")?.unwrap_or(0) > 0 { ROOM } else { 0.0 };
        Ok(self.args.or("ylim", extended(finite_range(values), share).to_vec()))
    }

    /// A generalised model's residuals are compared in size alone, with a half-normal distribution.
    fn quantile_plot(&self, r: &mut Interpreter) -> Result<Value> {
        let quantile = |p: f64| Normal::STANDARD.quantile(if self.is_glm { (p + 1.0) / 2.0 } else { p });
        let (values, title) = match self.is_glm {
            true => (
                r.call_on("rstandard", &self.fit)?.doubles()?.iter().map(|x| x.abs()).collect(),
                "|Std. Deviance resid.|",
            ),
            false => (self.standardised.clone(), self.standardised_title()),
        };
        let (xy, [low, high]) = (Xy::new(scores(&values, quantile), values.clone()), finite_range(&values));
        scatter(
            r,
            xy.clone().titled("Theoretical Quantiles", title),
            &self.args.or("ylim", vec![low, high + 0.075 * (high - low)]),
        )?;
        if self.args.need("qqline")? {
            let present: Vec<f64> = values.into_iter().filter(|x| !x.is_nan()).collect();
            let quartiles =
                Xy::new([0.25, 0.75].map(quantile).into(), quantiles(&present, &[0.25, 0.75], QuantileType::DEFAULT));
            line_through(r, &quartiles, &faint().with("col", "gray50"))?;
        }
        self.name_extremes(r, &xy, &xy.y, None)?;
        Ok("Q-Q Residuals".into())
    }

    fn spread_plot(&self, r: &mut Interpreter) -> Result<Value> {
        let xy = Xy::new(self.fitted.clone(), self.standardised.iter().map(|x| x.abs().sqrt()).collect());
        let title = Call::to("sqrt", [Call::to("abs", [self.standardised_title().into()]).into()]);
        self.smoothed(
            r,
            &xy,
            &from_zero(&self.args, "ylim", &xy.y, 1.0).or("xlab", self.fitted_title()).or("ylab", title),
        )?;
        self.name_extremes(r, &xy, &xy.y, None)?;
        Ok("Scale-Location".into())
    }

    fn cook_plot(&self, r: &mut Interpreter) -> Result<Value> {
        let xy = Xy::indexed(self.cooks.clone()).titled("Obs. number", "Cook's distance");
        scatter(r, xy.clone(), &from_zero(&self.args, "ylim", &xy.y, 1.075).with("type", "h"))?;
        self.name_extremes(r, &xy, &xy.y, Some(Side::Top))?;
        Ok("Cook's distance".into())
    }

    fn leverage_plot(&self, r: &mut Interpreter) -> Result<Value> {
        let ([least, most], args) = (finite_range(&self.leverages), self.with_room(&self.standardised)?);
        if most - least <= 1e-10 * most {
            return self.level_plot(r, &args);
        }
        let leverages: Vec<f64> = self.leverages.iter().map(|&h| if h < 1.0 { h } else { NA_REAL }).collect();
        let xy = Xy::new(leverages, self.standardised.clone()).titled("Leverage", self.standardised_title());
        self.smoothed(r, &xy, &from_zero(&args, "xlim", &xy.x, 1.0))?;
        abline(r, faint().with("h", 0.0).with("v", 0.0))?;
        self.cook_contours(r, least.min(most / 100.0))?;
        self.name_extremes(r, &xy, &self.cooks, None)?;
        Ok("Residuals vs Leverage".into())
    }

    fn cook_contours(&self, r: &mut Interpreter, start: f64) -> Result<()> {
        let (levels, end) = (self.args.numbers("cook.levels")?, canvas(r)?.x.ends[1].min(0.99));
        let look = Args::default().with_from("lty", &self.args, "cook.lty").with_from("col", &self.args, "cook.col");
        let mut marks = Vec::new();
        for (level, sign) in levels.iter().flat_map(|&level| [(level, 1.0), (level, -1.0)]) {
            let (leverages, residual) =
                (evenly_spaced(start, end, 100), |h: f64| sign * (level * self.rank * (1.0 - h) / h).sqrt());
            draw(
                r,
                &Xy::new(leverages.clone(), leverages.into_iter().map(residual).collect()),
                &look.with("type", "l"),
            )?;
            marks.push((residual(end), level));
        }
        if !marks.is_empty() {
            let key = look.with("x", "bottomleft").with("legend", "Cook's distance").with("bty", "n");
            draw_legend(r, &key.with_from("text.col", &look, "col").with("x.intersp", 0.25).with("y.intersp", 0.125))?;
            let (at, labels): (Vec<f64>, Vec<f64>) = marks.into_iter().unzip();
            let axis = Args::default()
                .with("at", at)
                .with("labels", labels)
                .with("mgp", vec![0.25, 0.25, 0.0])
                .with("las", 2)
                .with("tck", 0.0);
            draw_axis(
                r,
                Side::Right,
                &axis.with_from("cex.axis", &self.args, "cex.id").with_from("col.axis", &look, "col"),
            )?;
        }
        Ok(())
    }

    /// In a balanced design every leverage is the same, so the residuals are shown by group.
    fn level_plot(&self, r: &mut Interpreter, args: &Args) -> Result<Value> {
        let model = r.call_on("model.frame", &self.fit)?;
        let factors = Frame::view(&model).into_iter().flat_map(|model| model.iter().skip(1));
        let factors: Vec<(&Str, &Value)> =
            factors.filter(|(_, column)| column.is_factor() || column.is_character()).collect();
        let columns: Vec<Value> =
            factors.iter().map(|(_, column)| Factor::from_values(column)).collect::<Result<_>>()?;
        let views: Vec<Factor> = columns.iter().filter_map(Factor::view).collect();
        let cell = |i: usize| {
            views.iter().fold(0.0, |cell, factor| {
                cell * factor.levels.len() as f64
                    + f64::from(factor.codes.get(i).map_or(0, |code| code.saturating_sub(1)))
            })
        };
        let count: f64 = views.iter().map(|factor| factor.levels.len() as f64).product();
        let xy = Xy::new((0..self.standardised.len()).map(cell).collect(), self.standardised.clone());
        let frame = args.or("xlim", vec![-0.5, count - 0.5]).with("xaxt", "n");
        self.smoothed(r, &xy.clone().titled("Factor Level Combinations", self.standardised_title()), &frame)?;
        if let Some((first, (name, _))) = views.first().zip(factors.first()) {
            let width = count / first.levels.len() as f64;
            let starts: Vec<f64> = (0..first.levels.len()).map(|level| level as f64 * width - 0.5).collect();
            let middles: Value = starts.iter().map(|start| start + width / 2.0).collect();
            draw_axis(r, Side::Bottom, &args.shared().with("at", middles).with("labels", first.levels))?;
            margin_text(
                r,
                &Args::default()
                    .with("text", format!("{name} :"))
                    .with("side", 1)
                    .with("line", 0.25)
                    .with("adj", -0.05),
            )?;
            abline(r, faint().with("v", [starts, vec![count - 0.5]].concat()).with("lty", "F4"))?;
        }
        abline(r, faint().with("h", 0.0))?;
        self.name_extremes(r, &xy, &xy.y, None)?;
        Ok("Constant Leverage:\n Residuals vs Factor Levels".into())
    }

    /// Each straight line from the origin joins the points that have one size of standardised residual.
    fn influence_plot(&self, r: &mut Interpreter) -> Result<Value> {
        let odds = |h: f64| h / (1.0 - h);
        let xy = Xy::new(self.leverages.iter().map(|&h| odds(h)).collect(), self.cooks.clone());
        let leverage: Value = Call::to("[", [Value::symbol("h"), Value::symbol("ii")]).into();
        let args =
            from_zero(&from_zero(&self.args, "xlim", &xy.x, 1.0), "ylim", &xy.y, 1.025).or("ylab", "Cook's distance");
        self.smoothed(
            r,
            &xy,
            &args.or("xlab", Call::to("*", ["Leverage  ".into(), leverage.clone()])).with("xaxt", "n"),
        )?;
        let ([least, most], [_, largest]) = (
            finite_range(&self.leverages),
            finite_range(&self.standardised.iter().map(|x| x.abs()).collect::<Vec<_>>()),
        );
        let ticks = Pretty::new(5).values(least, most);
        draw_axis(
            r,
            Side::Bottom,
            &self.args.shared().with("at", ticks.iter().map(|&h| odds(h)).collect::<Value>()).with("labels", ticks),
        )?;
        let (right, top) = canvas(r).map(|page| (page.x.ends[1], page.y.ends[1]))?;
        for size in Pretty::new(5).values(0.0, largest) {
            let (slope, look) = (size * size / self.rank, Args::default());
            abline(r, look.with("a", 0.0).with("b", slope).with_from("lty", &self.args, "cook.lty"))?;
            let (end, side) = if slope * right < top { (right, 2) } else { (top / slope, 1) };
            draw_text(
                r,
                &Xy::new(vec![end], vec![slope * end]),
                &look.with("labels", size).with("pos", side).with("offset", 0.2).with("xpd", true),
            )?;
        }
        self.name_extremes(r, &xy, &xy.y, None)?;
        let rest = Call::to("(", [Call::to("-", [1.0.into(), leverage.clone()]).into()]);
        Ok(Call::to("*", ["Cook's dist vs Leverage* ".into(), Call::to("/", [leverage, rest.into()]).into()]).into())
    }
}

fn faint() -> Args {
    Args::default().with("lty", 3).with("col", "gray")
}

fn from_zero(args: &Args, limits: &str, values: &[f64], stretch: f64) -> Args {
    args.or(limits, vec![0.0, finite_range(values)[1] * stretch])
}
