//! The declaration of a builtin, from which argument matching, help and completion all draw.

use super::Interpreter;
use super::argument::{Arguments, Parameter};
use crate::value::{Result, Value};
use std::marker::PhantomData;

/// Declares the builtins of one file, as `BUILTINS`.
///
/// ```text
/// builtins! {
///     /// Standard deviation, with n - 1 in the denominator.
///     ///
///     /// > sd(c(2, 4, 6))
///     "sd(x, na.rm = FALSE)" => sd;
/// }
///
/// fn sd(x: Numbers, na_rm: bool) -> Result<f64> { ... }
/// ```
///
/// The function takes `&mut Interpreter` if it needs it, then one [`Parameter`] for each in the
/// signature, and returns a `Result` of anything that converts to a value. The methods of
/// [`Builtin`] that return `Self` may follow it, as in `=> sort, generic, refuses("partial");`.
macro_rules! builtins {
    ($($(#[doc = $doc:literal])* $signature:literal => $body:expr $(, $flag:ident $(($detail:expr))?)*;)*) => {
        pub static BUILTINS: &[$crate::eval::Builtin] = &[$(
            $crate::eval::Builtin::new(
                $signature,
                concat!($($doc, "\n"),*),
                &$crate::eval::Adapter($body, std::marker::PhantomData),
            )$(.$flag($($detail)?))*
        ),*];
    };
}
pub(crate) use builtins;

/// The `BUILTINS` of every file of one subject.
pub struct Subject {
    pub title: &'static str,
    pub builtins: &'static [&'static [Builtin]],
}

pub struct Builtin {
    /// As R's help gives it: `sd(x, na.rm = FALSE)`.
    pub signature: &'static str,
    /// What it is for, then a line `- name: meaning` for each argument that needs one, then an
    /// example in lines that start with `>`, or with `+` to continue.
    pub help: &'static str,
    pub dispatch: Dispatch,
    pub is_invisible: bool,
    /// Whether the result is as visible as the last one that it evaluated.
    pub keeps_visibility: bool,
    pub ignores_dots: bool,
    pub allows_empty: bool,
    pub(super) body: &'static dyn Body,
    aliases: &'static str,
    refused: &'static str,
}

/// How a builtin gives way to S3 methods.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dispatch {
    Never,
    /// As by `UseMethod`: the other arguments stay unevaluated until the method is known.
    Generic,
    /// On the first argument, once all are evaluated, and then by the group's method if there is a group.
    Internal(Option<&'static str>),
    /// On either operand, in the group `Ops`.
    Operator,
}

impl Builtin {
    pub const fn new(signature: &'static str, help: &'static str, body: &'static dyn Body) -> Builtin {
        let (is_invisible, keeps_visibility, ignores_dots, allows_empty) = (false, false, false, false);
        Builtin {
            signature,
            help,
            body,
            dispatch: Dispatch::Never,
            is_invisible,
            keeps_visibility,
            ignores_dots,
            allows_empty,
            aliases: "",
            refused: "",
        }
    }

    /// An S3 generic like `summary`, whose body is its default method.
    pub const fn generic(self) -> Self {
        Builtin { dispatch: Dispatch::Generic, ..self }
    }

    /// Dispatches like `length` or `c`.
    pub const fn internal_generic(self) -> Self {
        Builtin { dispatch: Dispatch::Internal(None), ..self }
    }

    /// A member of the group `Math` or `Summary`.
    pub const fn group(self, group: &'static str) -> Self {
        Builtin { dispatch: Dispatch::Internal(Some(group)), ..self }
    }

    pub const fn operator(self) -> Self {
        Builtin { dispatch: Dispatch::Operator, ..self }
    }

    /// The result is not printed at the top level.
    pub const fn invisible(self) -> Self {
        Builtin { is_invisible: true, ..self }
    }

    /// The body leaves [`Interpreter::is_visible`] as it should be.
    pub const fn keeps_visibility(self) -> Self {
        Builtin { keeps_visibility: true, ..self }
    }

    /// R ignores what falls into `...` here, so the body has no parameter for it.
    pub const fn ignores_dots(self) -> Self {
        Builtin { ignores_dots: true, ..self }
    }

    /// An empty argument in `...`, as in `x[1, ]`, is passed on as [`Value::Missing`].
    pub const fn allows_empty(self) -> Self {
        Builtin { allows_empty: true, ..self }
    }

    /// Other names for it, separated by spaces.
    pub const fn alias(self, aliases: &'static str) -> Self {
        Builtin { aliases, ..self }
    }

    /// Parameters of R's, separated by spaces, that the body does not have. Giving one of them
    /// anything but its default is an error. `...` may be among them.
    pub const fn refuses(self, refused: &'static str) -> Self {
        Builtin { refused, ..self }
    }

    pub fn name(&self) -> &'static str {
        self.split_signature().0
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name()).chain(self.aliases.split_ascii_whitespace())
    }

    /// The signature between its parentheses.
    pub fn parameter_text(&self) -> &'static str {
        self.split_signature().1
    }

    /// The code of the example.
    pub fn example(&self) -> String {
        let code = self.help.lines().filter_map(|line| line.strip_prefix(" > ").or_else(|| line.strip_prefix(" + ")));
        code.flat_map(|line| [line, "\n"]).collect()
    }

    pub fn refused(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.refused.split_ascii_whitespace()
    }

    fn split_signature(&self) -> (&'static str, &'static str) {
        let text = self.signature.strip_suffix(')').unwrap_or(self.signature);
        let parts = text.strip_prefix('`').map_or_else(|| text.split_once('('), |quoted| quoted.split_once("`("));
        parts.unwrap_or((text, ""))
    }
}

/// A Rust function that R code can call.
pub trait Body: Sync {
    fn run(&self, r: &mut Interpreter, arguments: &mut Arguments) -> Result<Value>;
    fn passing(&self) -> &'static [Passing];
}

/// How an argument reaches one parameter of a [`Body`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passing {
    Evaluated,
    Unevaluated,
    /// The parameter takes no argument of its own, but sees the expressions of all.
    WholeCall,
    /// The parameter takes all the arguments that are left, unevaluated.
    Remaining,
}

/// Makes a function a [`Body`]. `Shape` is inferred, and only tells the implementations apart.
pub struct Adapter<F, Shape>(pub F, pub PhantomData<fn(Shape)>);

pub struct WithInterpreter;

macro_rules! adapt {
    () => { adapt!(@one); };
    ($first:ident $($rest:ident)*) => { adapt!(@one $first $($rest)*); adapt!($($rest)*); };
    (@one $($P:ident)*) => {
        impl<Function, Out: Into<Value>, $($P: Parameter),*> Body for Adapter<Function, (Out, ($($P,)*))>
        where
            Function: Fn($($P),*) -> Result<Out> + Sync,
        {
            fn run(&self, _r: &mut Interpreter, _arguments: &mut Arguments) -> Result<Value> {
                Ok(self.0($($P::take(_r, _arguments)?),*)?.into())
            }

            fn passing(&self) -> &'static [Passing] {
                &[$($P::PASSING),*]
            }
        }

        impl<Function, Out: Into<Value>, $($P: Parameter),*> Body for Adapter<Function, (WithInterpreter, Out, ($($P,)*))>
        where
            Function: Fn(&mut Interpreter, $($P),*) -> Result<Out> + Sync,
        {
            #[allow(non_snake_case, reason = "each value is named after its type")]
            fn run(&self, r: &mut Interpreter, _arguments: &mut Arguments) -> Result<Value> {
                $(let $P = $P::take(r, _arguments)?;)*
                Ok(self.0(r, $($P),*)?.into())
            }

            fn passing(&self) -> &'static [Passing] {
                &[$($P::PASSING),*]
            }
        }
    };
}

adapt!(A B C D E F G H I J K L M N O P);
