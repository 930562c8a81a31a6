//! The formula methods of the tests, which find the samples, run the default method and relabel its result.

use super::Htest;
use super::arguments::{Grouped, Sample};
use crate::library::models::{Formula, ModelFrame, NaAction};
use crate::library::prelude::*;

builtins! {
    /// A test of two groups, `y ~ group`, of one sample, `y ~ 1`, or of pairs, `Pair(before, after) ~ 1`.
    ///
    /// > t.test(mpg ~ am, data = mtcars)
    "t.test.formula(formula, data, subset, na.action = na.pass, ...)" => of_location, alias("wilcox.test.formula");

    /// A test of the two groups in `y ~ group`.
    ///
    /// > var.test(mpg ~ am, data = mtcars)
    "var.test.formula(formula, data, subset, na.action, ...)" => of_two_groups, alias("mood.test.formula");

    /// The Kolmogorov-Smirnov test of the two groups in `y ~ group`.
    ///
    /// > ks.test(mpg ~ am, data = mtcars)
    "ks.test.formula(formula, data, subset, na.action, ...)" => of_distributions;

    /// A test of all the groups in `y ~ group`.
    ///
    /// > kruskal.test(weight ~ feed, data = chickwts)
    "kruskal.test.formula(formula, data, subset, na.action, ...)"
        => of_many_groups, alias("bartlett.test.formula fligner.test.formula");

    /// A test of the treatments in `y ~ treatment | block`.
    ///
    /// > friedman.test(extra ~ group | ID, data = sleep)
    "friedman.test.formula(formula, data, subset, na.action, ...)" => of_blocks, alias("quade.test.formula");

    /// A test of the correlation in `~ x + y`.
    ///
    /// > cor.test(~ speed + dist, data = cars)
    "cor.test.formula(formula, data, subset, na.action, ...)" => of_correlation;

    /// Joins two measurements of the same subjects, for a paired test by formula.
    ///
    /// > t.test(Pair(Sepal.Length, Petal.Length) ~ 1, data = iris)
    "Pair(x, y)" => |r: &mut Interpreter, x: Value, y: Value| {
        Ok(r.call_base("cbind", vec![Arg::named("x", x), Arg::named("y", y)])?.with_class(&["Pair"]))
    };
}

const BAD_FORMULA: &str = "'formula' missing or incorrect";

/// One call of a formula method.
struct Request {
    generic: &'static str,
    frame: ModelFrame,
    options: Vec<Arg>,
}

impl Request {
    fn new(
        r: &mut Interpreter,
        formula: &Value,
        data: Option<Value>,
        subset: &Lazy,
        na: &NaAction,
        dots: LazyDots,
    ) -> Result<Request> {
        let generic = r.generic();
        Ok(Request { generic, frame: ModelFrame::evaluate(r, formula, &data.into(), subset, na)?, options: dots.0 })
    }

    fn run(&self, r: &mut Interpreter, samples: Vec<Arg>, data_name: String) -> Result<Htest> {
        // Named thus, the samples are not deparsed for a `data:` line that is about to be replaced.
        let labelled = |arg: Arg| Arg { value: crate::value::Promise::labelled(Value::symbol("x"), arg.value), ..arg };
        let args = samples.into_iter().map(labelled).chain(self.options.iter().cloned()).collect();
        Ok(Htest::read(&r.call_default(self.generic, args)?).replace("data.name", |_| data_name.into()))
    }

    fn run_on_columns(&self, r: &mut Interpreter, conjunction: &str) -> Result<Htest> {
        self.run(r, self.frame.columns.iter().cloned().map(Arg::from).collect(), self.data_name(conjunction))
    }

    fn data_name(&self, conjunction: &str) -> String {
        self.frame.names.iter().map(Str::as_str).collect::<Vec<_>>().join(conjunction)
    }

    /// The result for two groups, and their names.
    fn run_on_two_groups(&self, r: &mut Interpreter) -> Result<(Htest, Vec<Str>)> {
        let (Some(response), [group]) = (self.frame.response(), self.frame.predictors()) else {
            return Err(error!("{BAD_FORMULA}").help("write the measurement, then `~`, then one grouping variable"));
        };
        let Sample(values) = Sample::from_value(response.clone(), &self.frame.names[0])
            .map_err(|error| error.help("the measurement goes before `~`, and the grouping variable after it"))?;
        let Grouped { levels, groups } = Grouped::split(r, &values, group)?;
        if levels.len() != 2 {
            return Err(self.not_two_groups(&levels));
        }
        let samples = groups.into_iter().map(|group| Value::from(group).into()).collect();
        Ok((self.run(r, samples, self.data_name(" by "))?, levels))
    }

    fn not_two_groups(&self, levels: &[Str]) -> Error {
        const MOST_LISTED: usize = 8;
        let (error, group) = (error!("grouping factor must have exactly 2 levels"), &self.frame.names[1]);
        let listed = levels.iter().map(Str::as_str).collect::<Vec<_>>().join(", ");
        match levels.len() {
            0 => error.help(format!("`{group}` has no values here")),
            1 => error.help(format!("`{group}` has only one group here: {listed}")),
            count @ ..=MOST_LISTED => error
                .help(format!("`{group}` has {count} groups: {listed}"))
                .help("pick two with `subset =`, or compare them all with `aov` or `kruskal.test`"),
            count => error
                .help(format!("`{group}` has {count} values; if it is a second sample, put a comma in place of `~`")),
        }
    }
}

fn of_location(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    subset: Lazy,
    na: NaAction,
    dots: LazyDots,
) -> Result<Htest> {
    if dots.0.iter().filter_map(|arg| arg.name).any(|name| "paired".starts_with(name.as_str())) {
        return Err(error!("cannot use 'paired' in formula method")
            .help(format!("for pairs, give two vectors: `{}(before, after, paired = TRUE)`", r.generic()))
            .help("or, with one row for each subject, write `Pair(before, after) ~ 1`; for independent groups, drop `paired`"));
    }
    let na = if let NaAction::Default = na { NaAction::Pass } else { na };
    let request = Request::new(r, &formula, data, &subset, &na, dots)?;
    match (request.frame.response(), request.frame.predictors()) {
        (Some(pairs), [])
            if pairs.inherits("Pair") && pairs.matrix_shape().is_some_and(|(_, columns)| columns == 2) =>
        {
            let samples = vec![pairs.column(0).into(), pairs.column(1).into(), Arg::named("paired", true)];
            request.run(r, samples, request.data_name(""))
        }
        (Some(_), []) => request.run_on_columns(r, ""),
        _ => {
            let (test, levels) = request.run_on_two_groups(r)?;
            Ok(if request.generic == "t.test" { with_group_names(test, &levels[0], &levels[1]) } else { test })
        }
    }
}

fn with_group_names(test: Htest, first: &str, second: &str) -> Htest {
    let means = Value::texts([first, second].map(|level| format!("mean in group {level}")));
    let difference = format!("difference in means between group {first} and group {second}");
    test.replace("estimate", |estimate| estimate.with("names", means))
        .replace("null.value", |null| null.with("names", difference))
}

fn of_two_groups(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    subset: Lazy,
    na: NaAction,
    dots: LazyDots,
) -> Result<Htest> {
    Ok(Request::new(r, &formula, data, &subset, &na, dots)?.run_on_two_groups(r)?.0)
}

fn of_distributions(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    subset: Lazy,
    na: NaAction,
    dots: LazyDots,
) -> Result<Value> {
    let request = Request::new(r, &formula, data, &subset, &na, dots)?;
    let test = if request.frame.predictors().is_empty() {
        request.run_on_columns(r, "")?
    } else {
        let (test, levels) = request.run_on_two_groups(r)?;
        test.field("response", request.frame.names[0].clone()).field("groups", levels)
    };
    Ok(test.into_class(&["ks.test", "htest"]))
}

fn of_many_groups(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    subset: Lazy,
    na: NaAction,
    dots: LazyDots,
) -> Result<Htest> {
    let request = Request::new(r, &formula, data, &subset, &na, dots)?;
    ensure!(request.frame.response().is_some(), "{BAD_FORMULA}");
    if request.frame.predictors().len() != 1 {
        return Err(error!("'formula' should be of the form response ~ group")
            .help("for the combinations of two factors, write `y ~ interaction(a, b)`"));
    }
    request.run_on_columns(r, " by ")
}

fn of_blocks(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    subset: Lazy,
    na: NaAction,
    dots: LazyDots,
) -> Result<Htest> {
    let mut formula = Formula::read(r, &formula)?;
    let (Some(_), Some(sides @ [_, _])) = (&formula.response, formula.predictors.args_of("|")) else {
        return Err(error!("incorrect specification for 'formula'").help("write `y ~ treatment | block`"));
    };
    formula.predictors = Call::to("+", sides.iter().map(|side| side.value.clone())).into();
    Request::new(r, &formula.to_value(), data, &subset, &na, dots)?.run_on_columns(r, " and ")
}

fn of_correlation(
    r: &mut Interpreter,
    formula: Value,
    data: Option<Value>,
    subset: Lazy,
    na: NaAction,
    dots: LazyDots,
) -> Result<Htest> {
    let request = Request::new(r, &formula, data, &subset, &na, dots)?;
    let advice = "neither variable is the response, so both go after the tilde: `~ x + y`";
    match (request.frame.response(), request.frame.predictors()) {
        (None, [_, _]) => request.run_on_columns(r, " and "),
        (None, _) => Err(error!("invalid formula").help(advice)),
        _ => Err(error!("'formula' missing or invalid").help(advice)),
    }
}
