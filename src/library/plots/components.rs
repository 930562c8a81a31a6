//! Plots of the parts of a fit: the terms of a regression, and principal components.

use super::annotation::{draw_axis, draw_text};
use super::args::{Args, add_default};
use super::coordinates::{Xy, positions, set_window};
use super::scatter::{draw, scatter};
use super::shapes::draw_segments;
use crate::graphics::geometry::point;
use crate::graphics::painter::ArrowHead;
use crate::graphics::pretty::finite_range;
use crate::graphics::{Point, Side};
use crate::library::prelude::*;
use crate::value::Promise;

builtins! {
    /// Draws what each term of a fit adds to the fitted values, against its variable.
    ///
    /// - partial.resid: `TRUE` to show the residuals around each line.
    /// - se: `TRUE` for lines two standard errors to each side.
    ///
    /// > termplot(lm(mpg ~ wt + hp, mtcars), partial.resid = TRUE)
    "termplot(model, data = NULL, partial.resid = FALSE, rug = FALSE, terms = NULL, se = FALSE, xlabs = NULL, ylabs = NULL, \
        main = NULL, col.term = 2, lwd.term = 1.5, col.se = \"orange\", lty.se = 2, lwd.se = 1, col.res = \"gray\", \
        smooth = NULL, ...)" => termplot, invisible, refuses("data");

    /// Draws the variance of each principal component.
    ///
    /// > screeplot(prcomp(USArrests, scale. = TRUE), type = "lines")
    "screeplot(x, npcs = min(10, length(x$sdev)), type = c(\"barplot\", \"lines\"), ...)" => screeplot, invisible, alias("plot.prcomp");

    /// Draws the observations as labels and the variables as arrows, in the plane of two principal components.
    ///
    /// > biplot(prcomp(USArrests, scale. = TRUE))
    "biplot(x, choices = 1:2, scale = 1, col = 1:2, xlabs = NULL, ylabs = NULL, arrow.len = 0.1, ...)" => biplot, generic, invisible;
}

fn termplot(r: &mut Interpreter, fit: Value, args: Args) -> Result<usize> {
    let request = vec![
        fit.clone().into(),
        Arg::named("type", "terms"),
        Arg::named("se.fit", true),
        Arg::named("terms", args.value("terms").cloned()),
    ];
    let (predicted, model) = (r.call_base("predict", request)?, r.call_on("model.frame", &fit)?);
    let [effects, errors] = ["fit", "se.fit"].map(|name| predicted.field(name).cloned().unwrap_or_default());
    let residuals: Vec<f64> = if args.need("partial.resid")? {
        fit.field("residuals").cloned().unwrap_or_default().into_elements()?
    } else {
        Vec::new()
    };
    let (names, mut terms) = (effects.labels(1).unwrap_or_default(), Vec::new());
    for j in 0..names.len() {
        let (effect, error): (Vec<f64>, Vec<f64>) =
            (effects.column(j).into_elements()?, errors.column(j).into_elements()?);
        let band = |sign: f64| effect.iter().zip(&error).map(|(effect, error)| effect + 2.0 * sign * error).collect();
        let bands = if args.need("se")? { vec![band(-1.0), band(1.0)] } else { Vec::new() };
        terms.push(Term {
            partial: effect.iter().zip(&residuals).map(|(effect, residual)| effect + residual).collect(),
            effect,
            bands,
        });
    }
    let limits = finite_range(
        terms.iter().flat_map(|term| term.bands.iter().flatten().chain(&term.effect).chain(&term.partial)),
    );
    for (j, (name, term)) in names.iter().zip(&terms).enumerate() {
        let Some(variable) = model.field(name).filter(|variable| variable.dim().is_none()) else {
            return Err(Error::unsupported(format!("termplot() of the term {name}, which is not one variable")));
        };
        let own = |titles| args.value(titles).map(|titles| titles.take(&[j]));
        let look = args
            .with("xlab", own("xlabs"))
            .with("ylab", own("ylabs"))
            .or("xlab", name.clone())
            .or("ylab", format!("Partial for {name}"));
        term.draw(
            r,
            &if variable.is_numeric() { variable.clone() } else { Factor::from_values(variable)? },
            &look.or("ylim", limits.to_vec()),
        )?;
    }
    Ok(terms.len())
}

/// One number for each observation.
struct Term {
    effect: Vec<f64>,
    bands: Vec<Vec<f64>>,
    partial: Vec<f64>,
}

impl Term {
    fn draw(&self, r: &mut Interpreter, variable: &Value, args: &Args) -> Result<()> {
        let (x, levels) = (positions(r, variable)?, variable.attr("levels"));
        let frame = levels
            .map_or(args.clone(), |levels| args.or("xlim", vec![0.5, levels.len() as f64 + 0.5]).with("xaxt", "n"));
        scatter(r, Xy::new(x.clone(), self.effect.clone()), &frame.with("type", "n"))?;
        if let Some(levels) = levels {
            draw_axis(
                r,
                Side::Bottom,
                &args.shared().with("at", Value::range(1, levels.len())).with("labels", levels.clone()),
            )?;
        }
        let look = |part: &str| {
            ["col", "lty", "lwd"]
                .iter()
                .fold(args.shared(), |own, name| own.with_from(name, args, &format!("{name}.{part}")))
        };
        for (values, look) in
            std::iter::once((&self.effect, look("term"))).chain(self.bands.iter().map(|band| (band, look("se"))))
        {
            let mut points: Vec<Point> = Xy::new(x.clone(), values.clone()).points().collect();
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            points.dedup_by_key(|p| p.x);
            match levels {
                Some(_) => {
                    draw_segments(r, points.iter().map(|p| [-0.4, 0.4].map(|half| point(p.x + half, p.y))), &look)?
                }
                None => draw(r, &points.into_iter().collect(), &look.with("type", "l"))?,
            }
        }
        if !self.partial.is_empty() {
            let residuals = args.with_from("col", args, "col.res");
            let smooth = args.value("smooth").filter(|_| levels.is_none());
            super::panels::draw_panel(r, smooth, &Xy::new(x.clone(), self.partial.clone()), &residuals)?;
        }
        if args.need("rug")? { r.call_on("rug", &x.into()).map(drop) } else { Ok(()) }
    }
}

fn screeplot(
    r: &mut Interpreter,
    fit: Labelled<Value>,
    count: Option<usize>,
    kind: Value,
    LazyDots(mut args): LazyDots,
) -> Result<()> {
    let deviations = fit.value.field("sdev").cloned().unwrap_or_default().into_elements::<f64>()?;
    let variances: Value = deviations.iter().take(count.unwrap_or(10)).map(|deviation| deviation * deviation).collect();
    add_default(&mut args, "main", fit.label());
    add_default(&mut args, "ylab", "Variances");
    let is_bars = crate::eval::choose(&kind, &["barplot", "lines"])? == 0;
    if !is_bars {
        args.extend([Arg::named("type", "b"), Arg::named("xlab", "")]);
    }
    r.call_base(
        if is_bars { "barplot" } else { "plot" },
        [vec![Promise::labelled(fit.expr, variances).into()], args].concat(),
    )
    .map(drop)
}

/// Gabriel (1971). `scale` moves the sizes of the components from the observations to the variables.
fn biplot(r: &mut Interpreter, fit: Value, choices: Numbers, scale: f64, args: Args) -> Result<()> {
    let Some((scores, loadings)) = fit.field("x").zip(fit.field("rotation")) else { bail!("object 'x' has no scores") };
    let deviations = fit.field("sdev").cloned().unwrap_or_default().into_elements::<f64>()?;
    let available = [scores, loadings]
        .iter()
        .map(|part| part.matrix_shape().map_or(0, |(_, columns)| columns))
        .fold(deviations.len(), usize::min);
    let [a, b] = choices[..] else { bail!("length of choices must be 2") };
    ensure!([a, b].iter().all(|choice| (1.0..=available as f64).contains(choice)), "subscript out of bounds");
    let chosen = [a as usize - 1, b as usize - 1];
    let plane = |matrix: &Value, power: f64| -> Result<Xy> {
        let size = |j: usize| (deviations[j] * (scores.row_count() as f64).sqrt()).powf(power);
        let [x, y] = chosen
            .map(|j| matrix.column(j).doubles().map(|values| values.iter().map(|value| value * size(j)).collect()));
        Ok(Xy::new(x?, y?).titled(format!("PC{}", chosen[0] + 1), format!("PC{}", chosen[1] + 1)))
    };
    let (cases, variables) = (plane(scores, -scale)?, plane(loadings, scale)?);
    let [limits, reach] = [&cases, &variables].map(|xy| finite_range(xy.x.iter().chain(&xy.y).chain(&[0.0])));
    let ratio = (reach[0] / limits[0]).max(reach[1] / limits[1]);
    let labelled = |i: usize, name, matrix: &Value| {
        let own = matrix.labels(0).map_or(Value::range(1, matrix.row_count()), Value::from);
        super::scatter::for_series(&args, i).with("labels", own).with_from("labels", &args, name).with("xpd", true)
    };
    scatter(r, cases.clone(), &args.or("xlim", limits.to_vec()).or("ylim", limits.to_vec()).with("type", "n"))?;
    draw_text(r, &cases, &labelled(0, "xlabs", scores))?;
    let [across, up] =
        ["xlim", "ylim"].map(|name| args.limits(name).map(|given| given.unwrap_or(limits).map(|end| end * ratio)));
    set_window(r, across?, up?, &args.shared())?;
    [Side::Top, Side::Right].into_iter().try_for_each(|side| draw_axis(r, side, &args.shared()).map(drop))?;
    let look = labelled(1, "ylabs", loadings);
    draw_text(r, &variables, &look)?;
    let mut painter = look.painter(r)?;
    let (pen, origin) = (look.pens("col", painter.style.pen())?(0), painter.canvas.locate(Point::default()));
    let head = ArrowHead { length: args.need::<f64>("arrow.len")? * crate::graphics::POINTS_PER_INCH, angle: 30.0 };
    for tip in variables.on_page(painter.canvas).into_iter().map(|end| origin.towards(end, 0.8)) {
        painter.line([origin, tip], pen);
        painter.arrow_head(origin, tip, head, pen);
    }
    Ok(())
}
