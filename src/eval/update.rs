//! Assignment to part of a variable, such as `d$a[i] <- v` or `names(x)[2] <- "b"`.
//!
//! Where no R code has to run, the part is changed in place. Otherwise each step's getter and
//! setter are called, as R defines it: `` x <- `names<-`(x, `[<-`(names(x), 2, value = "b")) ``.

use super::machine::Machine;
use crate::value::code::{Brackets, Step, Update};
use crate::value::{Arg, Env, Frame, Result, Symbol, Value, bail, replace, subscript, symbol};
use smallvec::SmallVec;

/// A step with its subscripts evaluated. `$name` has the name as its one subscript.
struct Part<'a> {
    step: &'a Step,
    subscripts: SmallVec<[Value; 2]>,
}

impl Part<'_> {
    fn getter_and_setter(&self) -> (&'static str, &'static str) {
        match self.step {
            Step::Member(_) => ("$", "$<-"),
            Step::Index(brackets, _) => (brackets.getter(), brackets.setter()),
            Step::Function { getter, setter, .. } => (getter.as_str(), setter.as_str()),
        }
    }

    /// The item of a list, or the variable of an environment, that this step picks.
    fn key(&self) -> Option<&Value> {
        match (self.step, &self.subscripts[..]) {
            (Step::Member(_) | Step::Index(Brackets::Double, _), [key]) if key.len() == 1 => Some(key),
            _ => None,
        }
    }
}

impl Machine<'_> {
    pub(super) fn update(&mut self, update: &Update) -> Result<()> {
        let value = self.read(update.value)?;
        let mut path = SmallVec::<[Part; 2]>::new();
        for step in &update.steps {
            let subscripts = match step {
                Step::Member(name) => [crate::value::Str::from(*name).into()].into_iter().collect(),
                Step::Index(_, places) => {
                    places.iter().map(|&place| self.read_subscript(place)).collect::<Result<_>>()?
                }
                Step::Function { .. } => SmallVec::new(),
            };
            path.push(Part { step, subscripts });
        }
        let name = update.variable;
        let holder = if update.is_outer { self.outer_holder(name) } else { self.env.clone() };
        let current = self.r.variable(name, &holder)?;
        holder.assign(name, current)?;
        if !self.replace_in_variable(&holder, name, &path, &value)? {
            let replaced = self.replace_by_calls(holder.get(name).into(), &path, value)?;
            holder.set(name, replaced);
        }
        Ok(())
    }

    /// Takes the value out of its variable for the while, so that nothing else holds it.
    fn replace_in_variable(&mut self, env: &Env, name: Symbol, path: &[Part], value: &Value) -> Result<bool> {
        env.check_assignable(name)?;
        let Some(mut target) = env.remove(name) else { return Ok(false) };
        let result =
            if target.settled().is_some() { self.replace_in_place(&mut target, path, value) } else { Ok(false) };
        env.set(name, target);
        result
    }

    /// False, with nothing changed, if a function would have to be called.
    fn replace_in_place(&mut self, target: &mut Value, path: &[Part], value: &Value) -> Result<bool> {
        let Some((first, rest)) = path.split_first() else { return Ok(false) };
        let (getter, setter) = first.getter_and_setter();
        if matches!(first.step, Step::Function { .. }) || matches!(target, Value::Promise(_)) {
            return Ok(false);
        }
        let setter = self.r.method_for(setter, target, self.env)?;
        let getter = if rest.is_empty() { None } else { self.r.method_for(getter, target, self.env)? };
        match (setter, getter) {
            (None, None) => {}
            (Some(Value::Builtin(_)), None | Some(Value::Builtin(_))) => return set_frame_cell(target, path, value),
            _ => return Ok(false),
        }
        match (first.step, first.key()) {
            (Step::Member(name), _) if rest.is_empty() => set_member(target, name.as_str(), value)?,
            (Step::Index(Brackets::Single, _), _) if rest.is_empty() => {
                replace::subset(target, &first.subscripts, value)?
            }
            _ if rest.is_empty() => set_element(target, &first.subscripts, value)?,
            (_, Some(key)) => return self.replace_in_item(target, key, rest, value),
            (_, None) => return Ok(false),
        }
        Ok(true)
    }

    fn replace_in_item(&mut self, container: &mut Value, key: &Value, rest: &[Part], value: &Value) -> Result<bool> {
        if let (Value::Env(env), Some(name)) = (&*container, key.as_str()) {
            return self.replace_in_variable(env, Symbol::new(name), rest, value);
        }
        let position = subscript::select_one(key, container.len(), container.names_value())?;
        match position.and_then(|position| container.elements_mut::<Value>()?.get_mut(position)) {
            Some(item) => self.replace_in_place(item, rest, value),
            None => Ok(false),
        }
    }

    fn replace_by_calls(&mut self, target: Value, path: &[Part], mut value: Value) -> Result<Value> {
        let Some((first, rest)) = path.split_first() else { return Ok(value) };
        let (getter, setter) = first.getter_and_setter();
        if !rest.is_empty() {
            let part = self.call_step(getter, target.clone(), first, None)?;
            value = self.replace_by_calls(part, rest, value)?;
        }
        self.call_step(setter, target, first, Some(value))
    }

    fn call_step(&mut self, name: &str, target: Value, part: &Part, value: Option<Value>) -> Result<Value> {
        let function = self.r.find_function(Symbol::new(name), self.env)?;
        let mut args: Vec<Arg> =
            std::iter::once(target).chain(part.subscripts.iter().cloned()).map(Arg::from).collect();
        if let Step::Function { args: sites, .. } = part.step {
            self.r.promises(sites, self.env, &mut args)?;
        }
        args.extend(value.map(|value| Arg { name: Some(symbol!("value")), value }));
        self.apply(&function, args)
    }
}

/// `d[i, j] <- v` and `d$a[i] <- v` for one plain cell, which loops do many times over.
fn set_frame_cell(target: &mut Value, path: &[Part], value: &Value) -> Result<bool> {
    let (row, column) = match path {
        [Part { step: Step::Index(..), subscripts }] if subscripts.len() == 2 => (&subscripts[0], Some(&subscripts[1])),
        [column, Part { step: Step::Index(..), subscripts }] if subscripts.len() == 1 => (&subscripts[0], column.key()),
        _ => return Ok(false),
    };
    let is_plain = value.is_atomic() && value.len() == 1 && !value.is_object();
    match Frame::view(target).zip(column).and_then(|(frame, column)| frame.locate(row, column)) {
        Some(cell) if is_plain => Frame::set_cell(target, cell, value).map(|()| true),
        _ => Ok(false),
    }
}

/// `x$name <- value`, with no S3 dispatch.
pub fn set_member(x: &mut Value, name: &str, value: &Value) -> Result<()> {
    if let Value::Env(env) = x { env.assign(Symbol::new(name), value.clone()) } else { replace::member(x, name, value) }
}

/// `x[[...]] <- value`, with no S3 dispatch.
pub fn set_element(x: &mut Value, subscripts: &[Value], value: &Value) -> Result<()> {
    match (&*x, subscripts.first().and_then(Value::as_str)) {
        (Value::Env(_), Some(name)) => set_member(x, name, value),
        (Value::Env(_), None) => bail!("wrong args for environment subassignment"),
        _ => replace::element(x, subscripts, value),
    }
}
