//! Calling a builtin: giving way to S3 methods, matching its arguments and running its body.

use super::call::{BuiltinCall, Caller};
use super::signature::Role;
use super::{Arguments, Dispatch, Interpreter, Signature, Trap, match_arguments};
use crate::value::{Arg, BuiltinId, Error, Result, Value};

impl Interpreter {
    pub(super) fn apply_builtin(&mut self, id: BuiltinId, mut args: Vec<Arg>, caller: Caller) -> Result<Value> {
        let signature = self.signature(id)?;
        if signature.builtin.allows_empty {
            args.iter_mut()
                .filter(|arg| self.stands_for_missing(&arg.value))
                .for_each(|arg| arg.value = Value::Missing);
        }
        let may_dispatch = |arg: &Arg| {
            matches!(arg.value, Value::Promise(_)) || Interpreter::may_dispatch(signature.builtin.dispatch, &arg.value)
        };
        if signature.builtin.dispatch != Dispatch::Never
            && args.iter().any(may_dispatch)
            && let Some((method, context)) = self.method_for_builtin(&signature, &mut args, caller.env)?
            // An alias such as `subset.data.frame` is the generic's own body.
            && !matches!(method, Value::Builtin(found) if found == id)
        {
            return self.apply(&method, args, Caller { method: Some(&context), ..caller });
        }
        self.apply_default(&signature, args, caller)
    }

    /// Runs a builtin's own body, whatever the class of its arguments.
    pub(super) fn apply_default(&mut self, signature: &Signature, args: Vec<Arg>, caller: Caller) -> Result<Value> {
        let targets =
            match_arguments(&signature.names, signature.dots, &args).map_err(|error| self.blame(error, caller.call))?;
        let mut arguments = Arguments::empty(signature);
        args.into_iter().zip(targets).for_each(|(arg, target)| arguments.supply(target, arg));
        self.run_builtin(&mut arguments, caller)
    }

    pub(super) fn run_builtin(&mut self, arguments: &mut Arguments, caller: Caller) -> Result<Value> {
        let builtin = arguments.signature.builtin;
        if builtin.ignores_dots && !arguments.dots.is_empty() {
            self.suspect(Trap::IgnoredArguments(arguments.signature, &arguments.dots), caller.call);
        }
        let generic = caller.method.map(|method| method.generic);
        let outer = std::mem::replace(
            &mut self.current,
            BuiltinCall { call: caller.call.clone(), env: caller.env.clone(), generic },
        );
        let result = self.nested(|r| {
            r.check_refused(arguments)?;
            builtin.body.run(r, arguments)
        });
        self.current = outer;
        if !builtin.keeps_visibility {
            self.is_visible = !builtin.is_invisible;
        }
        self.signal_pending_warnings(caller.call)?;
        result.map_err(|error| self.blame(error, caller.call))
    }

    fn check_refused(&mut self, arguments: &Arguments) -> Result<()> {
        let signature = arguments.signature;
        if signature.taken.len() == signature.names.len() {
            return Ok(());
        }
        for (i, _) in signature.roles.iter().enumerate().filter(|(_, role)| **role == Role::Refused) {
            let (given, default) = (&arguments.values[i], &signature.defaults[i]);
            let refused = match arguments.dots.iter().find(|arg| !arg.value.is_missing()) {
                Some(extra) if Some(i) == signature.dots => {
                    extra.name.map_or_else(|| extra.value.deparsed(), |name| name.to_string())
                }
                _ if given.is_missing() || self.stands_for_missing(given) => continue,
                _ if !default.is_missing() && is_default(&self.force(given.clone())?, default) => continue,
                _ => signature.names[i].to_string(),
            };
            return Err(Error::unsupported(format!("the argument '{refused}' of {}()", signature.builtin.name())));
        }
        Ok(())
    }
}

impl<'a> Arguments<'a> {
    #[inline]
    pub(super) fn empty(signature: &'a Signature) -> Arguments<'a> {
        Arguments {
            signature,
            values: signature.names.iter().map(|_| Value::Missing).collect(),
            dots: Vec::new(),
            next: 0,
        }
    }

    #[inline]
    pub(super) fn supply(&mut self, parameter: usize, arg: Arg) {
        if Some(parameter) == self.signature.dots {
            self.dots.push(arg)
        } else {
            self.values[parameter].overwrite(arg.value)
        }
    }
}

/// `7L` is as good as `7`, and the first of a list of choices as good as the list.
fn is_default(given: &Value, default: &Value) -> bool {
    given.identical(default)
        || given.as_f64().is_some_and(|x| default.as_f64() == Some(x))
        || (default.is_character() && given.identical(&default.item(0)))
}
