//! What the evaluator tells `teach`, which it cannot depend on.

use super::{Diagnostic, Interpreter, Signature};
use crate::syntax::Expr;
use crate::value::{Arg, Symbol, Value};

pub trait Teacher {
    /// The text of an error, a warning or a note.
    fn word(&self, r: &mut Interpreter, diagnostic: &Diagnostic) -> String;

    /// Looks over a top-level expression before it runs.
    fn read(&self, r: &mut Interpreter, expr: &Expr);

    /// Looks at something suspicious, the first time that it happens in `call`.
    fn notice(&self, r: &mut Interpreter, trap: Trap, call: &Value);
}

/// Something that R runs silently, and that may not be what was meant.
pub enum Trap<'a> {
    /// `x$name` was `NULL`.
    AbsentMember(&'a Value, Symbol),
    /// A vector is being compared by `==` or `!=` with something shorter.
    Equality(&'a Value, &'a Value),
    /// Text is being put in order against a number.
    TextOrder(&'a Value),
    /// These fell into the `...` of a builtin that does not use it.
    IgnoredArguments(&'a Signature, &'a [Arg]),
}

impl Interpreter {
    /// After the first time at a place, this costs one look-up.
    pub(super) fn suspect(&mut self, trap: Trap, call: &Value) {
        if call.as_call().and_then(|call| call.span.known()).is_some_and(|span| self.suspected.insert(span))
            && self.gives_notes()
        {
            self.teacher.notice(self, trap, call);
        }
    }

    pub(super) fn gives_notes(&self) -> bool {
        self.options.is_on("rstat.notes")
    }
}
