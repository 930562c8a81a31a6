//! S3: finding the method for a class, for `UseMethod`, `NextMethod` and the builtin generics.

use super::call::Caller;
use super::{Dispatch, Interpreter, Signature};
use crate::value::{Arg, Call, Env, Lambda, Result, Str, Symbol, Unwind, Value, bail, error, symbol, warn};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The symbols for `generic.class`, so that the text is put together only once.
pub(super) type MethodNames = FxHashMap<(&'static str, Str), Symbol>;

/// How a method came to be chosen, which is what `NextMethod` needs to go on.
pub(super) struct MethodContext {
    pub generic: Symbol,
    pub is_group: bool,
    group: Option<&'static str>,
    remaining_classes: Vec<Str>,
}

type Found = Option<(Value, Rc<MethodContext>)>;

impl Interpreter {
    /// The function named `generic.class`, if there is one.
    pub fn method(&mut self, generic: &'static str, class: &Str, env: &Env) -> Result<Option<Value>> {
        let name =
            *self.methods.entry((generic, class.clone())).or_insert_with(|| Symbol::new(&format!("{generic}.{class}")));
        self.lookup_function(name, env)
    }

    /// The method of `generic` for the explicit class of `object`, if there is one.
    pub fn method_for(&mut self, generic: &'static str, object: &Value, env: &Env) -> Result<Option<Value>> {
        object.explicit_class().iter().find_map(|class| self.method(generic, class, env).transpose()).transpose()
    }

    fn search(
        &mut self,
        generic: &'static str,
        group: Option<&'static str>,
        classes: &[Str],
        env: &Env,
    ) -> Result<Found> {
        for (i, class) in classes.iter().enumerate() {
            for name in std::iter::once(generic).chain(group) {
                if let Some(method) = self.method(name, class, env)? {
                    let remaining_classes = classes[i + 1..].to_vec();
                    let context = MethodContext {
                        generic: Symbol::new(generic),
                        is_group: group.is_some(),
                        group,
                        remaining_classes,
                    };
                    return Ok(Some((method, Rc::new(context))));
                }
            }
        }
        Ok(None)
    }

    fn search_with_default(&mut self, generic: &'static str, object: &Value, env: &Env) -> Result<Found> {
        let mut classes = object.dispatch_class();
        classes.push(Str::literal("default"));
        self.search(generic, None, &classes, env)
    }

    /// Whether a builtin generic could have a method for this argument.
    #[inline]
    pub(super) fn may_dispatch(dispatch: Dispatch, object: &Value) -> bool {
        match dispatch {
            Dispatch::Never => false,
            Dispatch::Generic if Symbol::any_method_for_plain_vectors() || !object.is_vector() => true,
            Dispatch::Generic => object.is_object() || object.dim().is_some(),
            Dispatch::Internal(_) | Dispatch::Operator => object.is_object(),
        }
    }

    /// The method to call instead of a builtin. Only the arguments that decide it are evaluated.
    pub(super) fn method_for_builtin(&mut self, signature: &Signature, args: &mut [Arg], env: &Env) -> Result<Found> {
        let (generic, dispatch) = (signature.builtin.name(), signature.builtin.dispatch);
        if dispatch == Dispatch::Operator {
            return self.method_for_operator(generic, args, env);
        }
        let Some(position) = dispatched_position(signature.names.first().copied(), args) else { return Ok(None) };
        if args[position].value.is_missing() || self.stands_for_missing(&args[position].value) {
            return Ok(None);
        }
        let object = self.force(args[position].value.clone())?;
        let found = match dispatch {
            _ if !Interpreter::may_dispatch(dispatch, &object) => None,
            Dispatch::Internal(group) => self.search(generic, group, object.explicit_class(), env)?,
            _ => self.search_with_default(generic, &object, env)?,
        };
        // A method for `$` gets the name as a string.
        if found.is_some()
            && matches!(generic, "$" | "$<-")
            && let Some(name) = args.get(1).and_then(|arg| arg.value.expr().as_symbol())
        {
            args[1].value = name.as_str().into();
        }
        Ok(found)
    }

    fn method_for_operator(&mut self, operator: &'static str, args: &[Arg], env: &Env) -> Result<Found> {
        let mut found = [None, None];
        for (found, arg) in found.iter_mut().zip(args) {
            let operand = self.force(arg.value.clone())?;
            *found = self.search(operator, Some("Ops"), operand.explicit_class(), env)?;
        }
        Ok(match found {
            // Dates and durations have different methods, both builtin, which know each other.
            [Some((left @ Value::Closure(_), _)), Some((right @ Value::Closure(_), _))] if !left.identical(&right) => {
                warn(format!("Incompatible methods for \"{operator}\""));
                None
            }
            [left, right] => left.or(right),
        })
    }

    /// `UseMethod`: calls the method in place of the function that is running in `env`.
    pub fn use_method(&mut self, generic: Symbol, object: Option<Value>, env: &Env) -> Result<Value> {
        let Some(position) = self.activation_of(env) else { bail!("UseMethod called from outside a function") };
        let activation = &self.stack[position];
        let (call, caller, args) = (activation.call.clone(), activation.caller.clone(), activation.args.clone());
        let object = match object {
            Some(object) => object,
            None => self.dispatched_object(position)?,
        };
        let found = match self.search_with_default(generic.as_str(), &object, &caller)? {
            None => self.search_with_default(generic.as_str(), &object, env)?,
            found => found,
        };
        let value = match found {
            Some((method, context)) => {
                self.apply(&method, args, Caller { call: &call, env: &caller, method: Some(&context) })?
            }
            None if self.default_method(Symbol::new(&format!("{generic}.default"))).is_some() => {
                self.call_builtin_default(generic, args, Caller { call: &call, env: &caller, method: None })?
            }
            None => return Err(no_method(generic.as_str(), &object)),
        };
        Err(Unwind::Return(env.clone(), value).into())
    }

    /// `NextMethod`: calls the method that comes after the one running in `env`.
    pub fn next_method(&mut self, generic: Option<Symbol>, extra: Vec<Arg>, env: &Env) -> Result<Value> {
        let Some(position) = self.activation_of(env) else { bail!("NextMethod called from outside a method dispatch") };
        let activation = &self.stack[position];
        let (call, caller, mut args) = (activation.call.clone(), activation.caller.clone(), activation.args.clone());
        let context = match activation.method.clone() {
            Some(context) => context,
            None => self.context_of_direct_call(position, generic)?,
        };
        for arg in extra {
            match args.iter_mut().find(|old| old.name.is_some() && old.name == arg.name) {
                Some(old) => *old = arg,
                None => args.push(arg),
            }
        }
        let classes: Vec<Str> = context.remaining_classes.iter().cloned().chain([Str::literal("default")]).collect();
        let caller = Caller { call: &call, env: &caller, method: None };
        match self.search(context.generic.as_str(), context.group, &classes, env)? {
            Some((method, context)) => self.apply(&method, args, Caller { method: Some(&context), ..caller }),
            None => self.call_builtin_default(context.generic, args, caller),
        }
    }

    /// A method that was called by its own name, as `print.foo(x)`, goes on from that name.
    fn context_of_direct_call(&mut self, position: usize, generic: Option<Symbol>) -> Result<Rc<MethodContext>> {
        let classes = self.dispatched_object(position)?.dispatch_class();
        let name = self.stack[position].call.as_call().and_then(Call::name).unwrap_or_default();
        let own = classes
            .iter()
            .enumerate()
            .find_map(|(i, class)| Some((i + 1, name.strip_suffix(class.as_str())?.strip_suffix('.')?)));
        let (skipped, prefix) = own.unwrap_or((0, name.split('.').next().unwrap_or(name)));
        let generic = generic.unwrap_or_else(|| Symbol::new(prefix));
        Ok(Rc::new(MethodContext {
            generic,
            is_group: false,
            group: None,
            remaining_classes: classes[skipped..].to_vec(),
        }))
    }

    fn dispatched_object(&mut self, position: usize) -> Result<Value> {
        let activation = &self.stack[position];
        let first = activation.function.lambda.parameters.first().map(|parameter| parameter.name);
        let argument = dispatched_position(first, &activation.args).map(|i| activation.args[i].value.clone());
        self.force(argument.or_else(|| activation.env.get(first?)?.settled().cloned()).unwrap_or_default())
    }

    /// Runs the body of a builtin generic without looking for a method, as a builtin method does
    /// once it has done its own part.
    pub fn call_default(&mut self, generic: &str, args: Vec<Arg>) -> Result<Value> {
        let (call, env) = (self.current_call().clone(), self.caller());
        self.call_builtin_default(Symbol::new(generic), args, Caller { call: &call, env: &env, method: None })
    }

    fn call_builtin_default(&mut self, generic: Symbol, args: Vec<Arg>, caller: Caller) -> Result<Value> {
        let Some(Value::Builtin(id)) = self.base.get(generic) else { bail!("no more methods for NextMethod") };
        let signature = self.signature(id)?;
        self.apply_default(&signature, args, caller)
    }

    /// `print.default` and its like, made on demand from the generic whose body it is.
    pub(super) fn default_method(&mut self, name: Symbol) -> Option<Value> {
        let generic = name.as_str().strip_suffix(".default")?;
        let Value::Builtin(id) = self.base.get(Symbol::existing(generic)?)? else { return None };
        let body = Call::to(".default", [generic.into(), symbol!("...").into()]);
        let lambda = Lambda::new(&Value::record([("...", Value::Missing)]), body.into(), Default::default()).ok()?;
        (self.builtin(id).dispatch != Dispatch::Never).then(|| lambda.close(self.base.clone()))
    }
}

/// R's error for a generic that has no method for an object.
pub fn no_method(generic: &str, object: &Value) -> crate::value::Error {
    let class = match &object.dispatch_class()[..] {
        [only] => only.to_string(),
        classes => format!("c('{}')", classes.iter().map(Str::as_str).collect::<Vec<_>>().join("', '")),
    };
    error!("no applicable method for '{generic}' applied to an object of class \"{class}\"")
}

/// The argument that the first parameter takes, or failing that the first of all.
fn dispatched_position(first: Option<Symbol>, args: &[Arg]) -> Option<usize> {
    let Some(first) = first.filter(|first| !first.is_dots()) else { return (!args.is_empty()).then_some(0) };
    let by_name = args.iter().position(|arg| arg.name.is_some_and(|name| first.as_str().starts_with(name.as_str())));
    by_name.or_else(|| args.iter().position(|arg| arg.name.is_none())).or((!args.is_empty()).then_some(0))
}
