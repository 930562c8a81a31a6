//! The random generator's state, which lives in `.Random.seed` so that R code can save and restore it.

use crate::library::prelude::*;
use crate::stats::random::{Generator, IndexMethod, STATE_LENGTH};
use crate::value::symbol;

builtins! {
    /// Starts the random numbers from a known point, so that a simulation can be repeated exactly.
    ///
    /// - seed: any whole number.
    /// - sample.kind: `"Rounding"` makes `sample` agree with books written before 2019.
    ///
    /// > set.seed(1)
    /// > sample(10)
    "set.seed(seed, kind = NULL, normal.kind = NULL, sample.kind = NULL)" => set_seed, invisible;

    /// Tells which methods make the random numbers, or changes the one that `sample` uses.
    ///
    /// > RNGkind()
    "RNGkind(kind = NULL, normal.kind = NULL, sample.kind = NULL)" => rng_kind, keeps_visibility;

    /// Makes `sample` draw as an earlier version of R did.
    ///
    /// > RNGversion("4.0.0")
    "RNGversion(vstr)" => rng_version, invisible;
}

choices!(IndexMethod { "Rounding" => Rounding, "Rejection" => Rejection });

const GENERATOR: &str = "Mersenne-Twister";
const NORMAL_METHOD: &str = "Inversion";

/// The first element of `.Random.seed`, which names the methods.
fn code(method: IndexMethod) -> i32 {
    match method {
        IndexMethod::Rounding => 403,
        IndexMethod::Rejection => 10403,
    }
}

/// The method of sampling, which outlasts the removal of `.Random.seed`.
struct LastMethod(IndexMethod);

impl Default for LastMethod {
    fn default() -> Self {
        LastMethod(IndexMethod::Rejection)
    }
}

/// Runs `work` with the session's generator, seeding it from the clock if nothing has.
#[inline]
pub fn with_generator<T>(r: &mut Interpreter, work: impl FnOnce(&mut Generator) -> T) -> Result<T> {
    let slot = r.global.slot_for(symbol!(".Random.seed"));
    if matches!(r.global.bindings().slots[slot], Value::Unbound) {
        let state = fresh_state(r);
        r.global.set(symbol!(".Random.seed"), state);
    }
    let result = generator_in(&mut r.global.bindings_mut().slots[slot]).map(|mut generator| work(&mut generator));
    result.ok_or_else(|| {
        error!("'.Random.seed' is not a state of the Mersenne Twister").help("call `set.seed()` to start afresh")
    })
}

#[inline]
fn generator_in(seed: &mut Value) -> Option<Generator<'_>> {
    let state: &mut [i32; STATE_LENGTH] = seed.elements_mut::<i32>()?.as_mut_slice().try_into().ok()?;
    let method = method_with_code(state[0])?;
    Some(Generator::new(state, method))
}

fn method_with_code(given: i32) -> Option<IndexMethod> {
    IndexMethod::VALUES.iter().copied().find(|&method| code(method) == given)
}

fn current_method(r: &mut Interpreter) -> IndexMethod {
    let seed = r.global.get(symbol!(".Random.seed"));
    seed.and_then(|seed| method_with_code(*seed.slice::<i32>()?.first()?)).unwrap_or(r.state::<LastMethod>().0)
}

fn seeded_state(seed: i32, method: IndexMethod) -> Value {
    let mut state = [code(method); STATE_LENGTH];
    Generator::new(&mut state, method).seed(seed);
    Value::from(&state[..])
}

#[cold]
fn fresh_state(r: &mut Interpreter) -> Value {
    seeded_state((r.host.now() * 1e6) as u64 as i32, current_method(r))
}

fn set_seed(
    r: &mut Interpreter,
    seed: Value,
    kind: Option<Str>,
    normal: Option<Str>,
    sample: Option<Str>,
) -> Result<()> {
    choose_methods(r, kind, normal, sample)?;
    let state = match seed.integers()?.first() {
        _ if seed.is_null() => fresh_state(r),
        Some(&seed) if !seed.is_na() => seeded_state(seed, current_method(r)),
        _ => {
            let help = "a seed is a whole number no larger than 2147483647";
            return Err(error!("supplied seed is not a valid integer").help(help));
        }
    };
    r.global.set(symbol!(".Random.seed"), state);
    Ok(())
}

fn rng_kind(r: &mut Interpreter, kind: Option<Str>, normal: Option<Str>, sample: Option<Str>) -> Result<Value> {
    let previous = Value::texts([GENERATOR, NORMAL_METHOD, current_method(r).name()]);
    r.is_visible = kind.is_none() && normal.is_none() && sample.is_none();
    choose_methods(r, kind, normal, sample)?;
    Ok(previous)
}

fn rng_version(r: &mut Interpreter, version: Texts) -> Result<Value> {
    let text = version.first().cloned().unwrap_or_default();
    let numbers: Vec<u32> = text.split('.').map_while(|part| part.parse().ok()).collect();
    ensure!(numbers.len() >= 2, "malformed version string");
    if numbers[..2] < [1, 7][..] {
        return Err(Error::unsupported("the random numbers of R before 1.7.0"));
    }
    let method = if numbers[..2] < [3, 6][..] { IndexMethod::Rounding } else { IndexMethod::Rejection };
    rng_kind(r, None, None, Some(method.name().into()))
}

fn choose_methods(r: &mut Interpreter, kind: Option<Str>, normal: Option<Str>, sample: Option<Str>) -> Result<()> {
    let is_default = |name: &Str| "default".starts_with(name.as_str());
    for (given, supported) in [(kind, GENERATOR), (normal, NORMAL_METHOD)] {
        if let Some(name) = given.filter(|name| !is_default(name) && !supported.starts_with(name.as_str())) {
            return Err(Error::unsupported(format!("the random generator \"{name}\""))
                .help(format!("it has only \"{supported}\"")));
        }
    }
    let Some(name) = sample else { return Ok(()) };
    let method =
        if is_default(&name) { Ok(IndexMethod::Rejection) } else { IndexMethod::from_value(name.clone().into(), "") };
    let method = method.map_err(|_| error!("'{name}' is not a valid choice"))?;
    if method == IndexMethod::Rounding {
        warn("non-uniform 'Rounding' sampler used");
    }
    r.state::<LastMethod>().0 = method;
    if let Some(mut seed) = r.global.get(symbol!(".Random.seed"))
        && let Some(first) = seed.elements_mut::<i32>().and_then(|state| state.first_mut())
    {
        *first = code(method);
        r.global.set(symbol!(".Random.seed"), seed);
    }
    Ok(())
}
