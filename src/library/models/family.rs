//! Families: the lists that tell `glm` how a response varies and how its mean is linked to the predictors.

use crate::library::prelude::*;
use crate::stats::model::{Family, Link, Variance};
use crate::value::{Lambda, recycle};

builtins! {
    /// The family for successes and failures, which makes `glm` a logistic regression.
    ///
    /// - link: `"logit"`, `"probit"`, `"cloglog"`, `"cauchit"` or `"log"`.
    ///
    /// > glm(am ~ wt, family = binomial, data = mtcars)
    "binomial(link = \"logit\")" => |r: &mut Interpreter, link| named_family(r, "binomial", link);

    /// The family for counts.
    ///
    /// > glm(breaks ~ tension, family = poisson, data = warpbreaks)
    "poisson(link = \"log\")" => |r: &mut Interpreter, link| named_family(r, "poisson", link);

    /// The family for normal errors, with which `glm` gives the same fit as `lm`.
    ///
    /// > gaussian()
    "gaussian(link = \"identity\")" => |r: &mut Interpreter, link| named_family(r, "gaussian", link);

    /// The family for positive amounts whose spread grows in step with their mean.
    ///
    /// > glm(Volume ~ log(Girth), family = Gamma(link = "log"), data = trees)
    "Gamma(link = \"inverse\")" => |r: &mut Interpreter, link| named_family(r, "Gamma", link);

    /// The family for positive amounts whose variance grows as the cube of their mean.
    ///
    /// > inverse.gaussian()
    "inverse.gaussian(link = \"1/mu^2\")" => |r: &mut Interpreter, link| named_family(r, "inverse.gaussian", link);

    /// Like `binomial`, but estimates how much more the data vary than it would allow.
    ///
    /// > quasibinomial()
    "quasibinomial(link = \"logit\")" => |r: &mut Interpreter, link| named_family(r, "quasibinomial", link);

    /// Like `poisson`, but estimates how much more the counts vary than it would allow.
    ///
    /// > glm(breaks ~ tension, family = quasipoisson, data = warpbreaks)
    "quasipoisson(link = \"log\")" => |r: &mut Interpreter, link| named_family(r, "quasipoisson", link);

    /// A family given only by its link and by how the variance depends on the mean.
    ///
    /// - variance: `"constant"`, `"mu"`, `"mu^2"`, `"mu^3"` or `"mu(1-mu)"`.
    ///
    /// > quasi(link = "log", variance = "mu")
    "quasi(link = \"identity\", variance = \"constant\")" => |r: &mut Interpreter, link, variance| {
        family_value(&r.base.clone(), "quasi", named_choice(r, link, "link")?, named_choice(r, variance, "variance")?)
    };

    /// The family of a fitted model.
    ///
    /// > family(glm(am ~ wt, binomial, mtcars))
    "family(object, ...)" => |r: &mut Interpreter, object: Value| match object.field("family") {
        Some(family) => Ok(family.clone()),
        None if object.inherits("lm") => family_value(&r.base.clone(), "gaussian", Link::Identity, Variance::Gaussian),
        None => Err(crate::eval::no_method("family", &object)),
    }, generic, ignores_dots;

    /// Prints a family's name and its link.
    ///
    /// > print(binomial())
    "print.family(x, ...)" => |r: &mut Interpreter, x: Value| {
        let [family, link] = ["family", "link"].map(|name| x.field(name).and_then(Value::as_str).unwrap_or_default());
        r.write(&format!("\nFamily: {family} \nLink function: {link} \n\n")).map(|()| x.clone())
    }, invisible, ignores_dots;

    /// Does the work of the functions that a family holds, such as `linkinv`.
    ///
    /// > binomial()$linkinv(0)
    ".family(part, link, variance, x, mu = 0, wt = 1)" => evaluate_part;
}

choices!(Link {
    "identity" => Identity, "log" => Log, "logit" => Logit, "probit" => Probit, "cauchit" => Cauchit,
    "cloglog" => Cloglog, "inverse" => Inverse, "1/mu^2" => InverseSquare, "sqrt" => Sqrt,
});

choices!(Variance {
    "constant" => Gaussian, "mu(1-mu)" => Binomial, "mu" => Poisson, "mu^2" => Gamma, "mu^3" => InverseGaussian,
});

/// The functions that a family holds.
#[derive(Clone, Copy)]
enum Part {
    Link,
    Mean,
    Variance,
    Deviance,
    Slope,
}

choices!(Part {
    "linkfun" => Link, "linkinv" => Mean, "variance" => Variance, "dev.resids" => Deviance, "mu.eta" => Slope,
});

pub(super) fn family_from_value(list: &Value) -> Result<Family> {
    let text = |name: &str| list.field(name).and_then(Value::as_str);
    let Some(name) = text("family") else { bail!("'family' not recognized") };
    let variance = if name == "quasi" { text("varfun").and_then(by_name) } else { variance_of(name) };
    match (text("link").and_then(by_name), variance) {
        (Some(link), Some(variance)) => Ok(Family { link, variance, is_quasi: name.starts_with("quasi") }),
        _ => Err(Error::unsupported("families and links other than R's own")),
    }
}

/// A `family` argument, which may be the list, the function that makes it, or that function's name.
pub(super) fn family_argument(r: &mut Interpreter, given: Value) -> Result<Value> {
    if given.is_list() {
        return Ok(given);
    }
    let function = r.function(&given)?;
    r.call(&function, Vec::new())
}

fn variance_of(family: &str) -> Option<Variance> {
    match family.trim_start_matches("quasi") {
        "gaussian" => Some(Variance::Gaussian),
        "binomial" => Some(Variance::Binomial),
        "poisson" => Some(Variance::Poisson),
        "Gamma" => Some(Variance::Gamma),
        "inverse.gaussian" => Some(Variance::InverseGaussian),
        _ => None,
    }
}

fn by_name<T: Choice>(name: &str) -> Option<T> {
    T::NAMES.iter().position(|candidate| *candidate == name).map(|i| T::VALUES[i])
}

/// A link or a variance may be named without quotes, as in `binomial(link = probit)`.
fn named_choice<T: Choice>(r: &mut Interpreter, argument: Lazy, what: &str) -> Result<T> {
    if let Some(choice) = by_name(&argument.expr().deparsed().replace(' ', "")) {
        return Ok(choice);
    }
    let given = argument.force(r)?;
    let name = given.as_str().unwrap_or_default();
    by_name(name)
        .ok_or_else(|| error!("‘{name}’ {what} not recognised").help(format!("choose from {}", T::NAMES.join(", "))))
}

fn named_family(r: &mut Interpreter, name: &str, link: Lazy) -> Result<Value> {
    family_value(&r.base.clone(), name, named_choice(r, link, "link")?, variance_of(name).unwrap_or(Variance::Gaussian))
}

fn family_value(base: &Env, name: &str, link: Link, variance: Variance) -> Result<Value> {
    let mut parts = vec![("family", name.into()), ("link", link.name().into())];
    for part in Part::VALUES {
        let parameters: &[&str] = match part {
            Part::Link | Part::Variance => &["mu"],
            Part::Mean | Part::Slope => &["eta"],
            Part::Deviance => &["y", "mu", "wt"],
        };
        let names = [part.name(), link.name(), variance.name()].map(Value::from);
        let body = Call::to(".family", names.into_iter().chain(parameters.iter().map(|name| Value::symbol(name))));
        let formals = Value::record(parameters.iter().map(|&name| (name, Value::Missing)));
        parts.push((part.name(), Lambda::new(&formals, body.into(), Default::default())?.close(base.clone())));
    }
    parts.extend((name == "quasi").then(|| ("varfun", variance.name().into())));
    let is_fixed = Family { link, variance, is_quasi: name.starts_with("quasi") }.has_fixed_dispersion();
    parts.push(("dispersion", if is_fixed { 1.0 } else { NA_REAL }.into()));
    Ok(Value::record(parts).with_class(&["family"]))
}

fn evaluate_part(
    part: Part,
    link: Link,
    variance: Variance,
    xs: Numbers,
    means: Numbers,
    weights: Numbers,
) -> Result<Value> {
    let evaluate = |i: usize| {
        let x = xs[i % xs.len()];
        match part {
            Part::Link => link.apply(x),
            Part::Mean => link.mean(x),
            Part::Slope => link.slope(x),
            Part::Variance => variance.at(x),
            Part::Deviance => weights[i % weights.len()] * variance.unit_deviance(x, means[i % means.len()]),
        }
    };
    let results: Value = (0..recycle::common_length([xs.len(), means.len(), weights.len()])).map(evaluate).collect();
    Ok(if results.len() == xs.len() { results.with_shape_of(xs.value()) } else { results })
}
