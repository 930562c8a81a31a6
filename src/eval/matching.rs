//! Which parameter takes each argument: by exact name, then by the start of a name, then by position.

use crate::value::{Arg, Call, Result, Symbol, Value, bail, ensure};
use smallvec::{SmallVec, smallvec};

const UNMATCHED: usize = usize::MAX;

/// For each argument, the position of its parameter. `dots` is the position of `...`, which takes the rest.
pub fn match_arguments(parameters: &[Symbol], dots: Option<usize>, args: &[Arg]) -> Result<SmallVec<[usize; 8]>> {
    if (dots.is_some() || args.len() <= parameters.len()) && args.iter().all(|arg| arg.name.is_none()) {
        return Ok((0..args.len()).map(|i| dots.map_or(i, |dots| i.min(dots))).collect());
    }
    let mut targets: SmallVec<[usize; 8]> = smallvec![UNMATCHED; args.len()];
    let mut is_taken: SmallVec<[bool; 32]> = smallvec![false; parameters.len()];
    let before_dots = dots.unwrap_or(parameters.len());
    let named = || args.iter().enumerate().filter_map(|(i, arg)| Some((i, arg.name?)));

    for (i, name) in named() {
        if let Some(p) = parameters.iter().position(|&parameter| parameter == name).filter(|&p| Some(p) != dots) {
            ensure!(!is_taken[p], "formal argument \"{name}\" matched by multiple actual arguments");
            (targets[i], is_taken[p]) = (p, true);
        }
    }
    let is_exact = is_taken.clone();
    for (i, name) in named() {
        let mut candidates =
            (0..before_dots).filter(|&p| !is_exact[p] && parameters[p].as_str().starts_with(name.as_str()));
        if targets[i] == UNMATCHED
            && let Some(p) = candidates.next()
        {
            ensure!(candidates.next().is_none(), "argument {} matches multiple formal arguments", i + 1);
            ensure!(!is_taken[p], "formal argument \"{}\" matched by multiple actual arguments", parameters[p]);
            (targets[i], is_taken[p]) = (p, true);
        }
    }
    let mut free = (0..before_dots).filter(|&p| !is_taken[p]);
    for (target, arg) in targets.iter_mut().zip(args).filter(|(target, _)| **target == UNMATCHED) {
        let by_position = if arg.name.is_none() { free.next() } else { None };
        *target = by_position.or(dots).unwrap_or(UNMATCHED);
    }
    if targets.contains(&UNMATCHED) {
        let unused: Vec<Arg> =
            args.iter().zip(&targets).filter(|&(_, &target)| target == UNMATCHED).map(|(arg, _)| arg.clone()).collect();
        let plural = if unused.len() > 1 { "s" } else { "" };
        bail!("unused argument{plural} {}", &Value::from(Call::new(Value::symbol("f"), unused)).deparsed()[1..]);
    }
    Ok(targets)
}
