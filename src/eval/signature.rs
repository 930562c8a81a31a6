//! A builtin's signature, parsed when the builtin is first used.

use super::builtin::Passing;
use super::{Builtin, Interpreter};
use crate::syntax::{self, SourceId};
use crate::value::{Arg, BuiltinId, Result, Symbol, Value, ensure, error};
use std::rc::Rc;

/// A default that calls only these is the same on every call, and so is worked out once.
const CONSTANT_FUNCTIONS: [&str; 14] =
    ["c", "list", "(", "+", "-", "*", "/", "^", ":", "seq", "sqrt", "character", "numeric", "integer"];

pub struct Signature {
    pub builtin: &'static Builtin,
    pub names: Vec<Symbol>,
    /// What `formals` gives.
    pub formals: Value,
    pub dots: Option<usize>,
    /// `Missing` where there is none, or where it depends on other arguments and the body works it out.
    pub(super) defaults: Vec<Value>,
    pub(super) roles: Vec<Role>,
    /// The parameters that the body takes, in its order.
    pub(super) taken: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Evaluated,
    Unevaluated,
    Refused,
    Ignored,
}

impl Interpreter {
    /// It fails only if the builtin is declared wrongly.
    #[inline]
    pub fn signature(&mut self, id: BuiltinId) -> Result<Rc<Signature>> {
        match self.builtins[id.0 as usize].1.get() {
            Some(signature) => Ok(signature.clone()),
            None => self.read_signature(id),
        }
    }

    #[cold]
    fn read_signature(&mut self, id: BuiltinId) -> Result<Rc<Signature>> {
        let builtin = self.builtin(id);
        let parsed = syntax::parse(&format!("function({}) 0", builtin.parameter_text()), SourceId::NONE)?;
        let definition = Value::from_syntax(&parsed[0])?;
        let formals =
            definition.as_call().map(|call| call.args[0].value.clone()).ok_or_else(|| error!("bad signature"))?;
        let parameters = Arg::from_list(&formals);
        let names: Vec<Symbol> = parameters.iter().filter_map(|parameter| parameter.name).collect();
        let base = self.base.clone();
        let default =
            |Arg { value, .. }: &Arg| if is_constant(value) { self.eval(value, &base) } else { Ok(Value::Missing) };
        let defaults = parameters.iter().map(default).collect::<Result<_>>()?;
        let roles = roles(builtin, &names)?;
        let taken = (0..names.len()).filter(|&i| matches!(roles[i], Role::Evaluated | Role::Unevaluated)).collect();
        let dots = names.iter().position(|name| name.is_dots());
        let signature = Rc::new(Signature { builtin, names, formals, dots, defaults, roles, taken });
        Ok(self.builtins[id.0 as usize].1.get_or_init(|| signature).clone())
    }
}

fn is_constant(default: &Value) -> bool {
    match default {
        Value::Call(call) => {
            call.name().is_some_and(|name| CONSTANT_FUNCTIONS.contains(&name))
                && call.args.iter().all(|arg| is_constant(&arg.value))
        }
        other => !other.is_language(),
    }
}

fn roles(builtin: &Builtin, names: &[Symbol]) -> Result<Vec<Role>> {
    let sees_call = builtin.body.passing().contains(&Passing::WholeCall);
    let mut passing = builtin.body.passing().iter().filter(|&&passing| passing != Passing::WholeCall).peekable();
    let role = |&name: &Symbol| match name {
        _ if builtin.refused().any(|refused| name == refused) => Some(Role::Refused),
        _ if name.is_dots() && builtin.ignores_dots => Some(Role::Ignored),
        _ if passing.peek() == Some(&&Passing::Remaining) => Some(Role::Unevaluated),
        _ => passing.next().map(|&passing| {
            if sees_call || passing == Passing::Unevaluated { Role::Unevaluated } else { Role::Evaluated }
        }),
    };
    let roles: Vec<Role> = names.iter().map_while(role).collect();
    let refuses_known = builtin.refused().all(|refused| names.iter().any(|&name| name == refused));
    ensure!(
        roles.len() == names.len() && passing.all(|&passing| passing == Passing::Remaining) && refuses_known,
        "the signature of {} does not fit its body",
        builtin.name()
    );
    Ok(roles)
}
