//! From values to a file that GNU R can open.

use super::{BUILTIN_NAME, Contents, HAS_ATTRIBUTES, HAS_TAG, IS_ASCII, IS_OBJECT, IS_UTF8, MAX_DEPTH, Version, code};
use crate::library::prelude::*;
use crate::syntax::Span;
use crate::value::coerce::logical_to_integer;
use crate::value::{BuiltinId, Lambda};
use rustc_hash::FxHashMap;

/// Versions of R, with a byte for each part.
const R_4_5_3: u32 = 0x0004_0503;
const R_3_5_0: u32 = 0x0003_0500;
const R_2_3_0: u32 = 0x0002_0300;

/// The bytes of a file, before any compression. A workspace is a named list.
pub fn write(r: &Interpreter, value: &Value, contents: Contents, version: Version) -> Result<Vec<u8>> {
    let mut writer = Writer { r, out: Vec::new(), references: FxHashMap::default(), depth: 0 };
    writer.header(contents, version);
    match contents {
        Contents::Object => writer.item(value)?,
        Contents::Workspace => writer.pairlist(value)?,
    }
    Ok(writer.out)
}

struct Writer<'a> {
    r: &'a Interpreter,
    out: Vec<u8>,
    references: FxHashMap<Shared, u32>,
    depth: usize,
}

/// What is written only once.
#[derive(PartialEq, Eq, Hash)]
enum Shared {
    Symbol(Symbol),
    Environment(usize),
}

impl Writer<'_> {
    fn header(&mut self, contents: Contents, version: Version) {
        if contents == Contents::Workspace {
            self.out.extend(format!("RDX{}\n", version as u32).bytes());
        }
        self.out.extend(b"X\n");
        self.word(version as u32);
        self.word(R_4_5_3);
        self.word(if version == Version::Two { R_2_3_0 } else { R_3_5_0 });
        if version == Version::Three {
            self.text("UTF-8");
        }
    }

    fn word(&mut self, word: impl Into<u32>) {
        self.out.extend(word.into().to_be_bytes());
    }

    fn text(&mut self, text: &str) {
        self.word(text.len() as u32);
        self.out.extend(text.as_bytes());
    }

    fn string(&mut self, string: &Str) {
        let Some(text) = string.get() else {
            self.word(code::STRING);
            return self.word(u32::MAX);
        };
        self.word(u32::from(code::STRING) | if text.is_ascii() { IS_ASCII } else { IS_UTF8 });
        self.text(text);
    }

    fn item(&mut self, value: &Value) -> Result<()> {
        ensure!(self.depth < MAX_DEPTH / 2, "cannot save values nested more than {} deep", MAX_DEPTH / 2);
        self.depth += 1;
        match value {
            Value::Null | Value::Unbound => self.word(code::NULL),
            Value::Missing => self.word(code::MISSING),
            Value::Symbol(name) => self.symbol(*name),
            Value::Builtin(id) => self.builtin(*id)?,
            Value::Env(env) => self.environment(env)?,
            Value::Call(call) => self.call(value, call)?,
            Value::Closure(closure) => {
                self.flags(code::CLOSURE, value, HAS_TAG);
                self.attributes(value)?;
                self.environment(&closure.env)?;
                self.pairlist(&closure.lambda.formals())?;
                self.item(&closure.lambda.body)?;
            }
            Value::Promise(_) | Value::Dots(_) => self.item(value.settled().unwrap_or(&Value::Null))?,
            _ => self.vector(value)?,
        }
        self.depth -= 1;
        Ok(())
    }

    fn flags(&mut self, kind: u8, value: &Value, others: u32) {
        let object = if value.is_object() { IS_OBJECT } else { 0 };
        self.word(u32::from(kind) | others | object | value.attributes().map_or(0, |_| HAS_ATTRIBUTES));
    }

    fn attributes(&mut self, value: &Value) -> Result<()> {
        if value.attributes().is_none() {
            return Ok(());
        }
        let compact = Frame::view(value).and_then(|frame| frame.compact_row_names());
        for (name, attribute) in value.attrs() {
            self.cell(code::PAIRLIST, Some(Symbol::new(name)));
            self.item(compact.as_ref().filter(|_| name == "row.names").unwrap_or(attribute))?;
        }
        self.item(&Value::Null)
    }

    fn vector(&mut self, value: &Value) -> Result<()> {
        let kind = match value.kind() {
            Kind::Logical => code::LOGICAL,
            Kind::Integer => code::INTEGER,
            Kind::Double => code::DOUBLE,
            Kind::Character => code::CHARACTER,
            Kind::Expression => code::EXPRESSION,
            _ => code::LIST,
        };
        self.flags(kind, value, 0);
        self.word(value.len() as u32);
        match value.view() {
            View::Logical(xs) => self.out.extend(xs.iter().flat_map(|&x| logical_to_integer(x).to_be_bytes())),
            View::Integer(xs) => self.out.extend(xs.iter().flat_map(|x| x.to_be_bytes())),
            View::Double(xs) => self.out.extend(xs.iter().flat_map(|x| x.to_be_bytes())),
            View::Character(xs) => xs.iter().for_each(|x| self.string(x)),
            View::List(items) => items.iter().try_for_each(|item| self.item(item))?,
        }
        self.attributes(value)
    }

    /// Writes a reference if this has been written before, and tells whether it had.
    fn refer_to(&mut self, shared: Shared) -> bool {
        let next = self.references.len() as u32 + 1;
        let number = *self.references.entry(shared).or_insert(next);
        if number != next {
            self.word(code::REFERENCE);
            self.word(number);
        }
        number != next
    }

    fn symbol(&mut self, name: Symbol) {
        if !self.refer_to(Shared::Symbol(name)) {
            self.word(code::SYMBOL);
            self.string(&name.into());
        }
    }

    /// The start of one link of a pairlist, which its value follows.
    fn cell(&mut self, kind: u8, name: Option<Symbol>) {
        self.word(u32::from(kind) | name.map_or(0, |_| HAS_TAG));
        if let Some(name) = name {
            self.symbol(name);
        }
    }

    fn pairlist(&mut self, list: &Value) -> Result<()> {
        for arg in Arg::from_list(list) {
            self.cell(code::PAIRLIST, arg.name);
            self.item(&arg.value)?;
        }
        self.item(&Value::Null)
    }

    fn call(&mut self, value: &Value, call: &Call) -> Result<()> {
        self.flags(code::CALL, value, 0);
        self.attributes(value)?;
        self.item(&call.function)?;
        for (i, arg) in call.args.iter().enumerate() {
            self.cell(code::PAIRLIST, arg.name);
            let is_formals = i == 0 && call.name() == Some("function");
            if is_formals { self.pairlist(&arg.value)? } else { self.item(arg.value.expr())? }
        }
        self.item(&Value::Null)
    }

    /// Most of rstat's builtins are ordinary functions in GNU R, which can only be reached by name.
    fn builtin(&mut self, id: BuiltinId) -> Result<()> {
        let name = self.r.builtin(id).name();
        let lookup = Call::to("get", [name.into(), Call::to("globalenv", []).into()]);
        let body = Call::new(lookup.into(), vec![Value::symbol("...").into()]);
        let lambda = Lambda::new(&Value::record([("...", Value::Missing)]), body.into(), Span::default())?;
        self.item(&lambda.close(self.r.base.clone()).with(BUILTIN_NAME, name))
    }

    fn environment(&mut self, env: &Env) -> Result<()> {
        let special = match env.title().as_deref() {
            _ if *env == self.r.global => Some(code::GLOBAL_ENVIRONMENT),
            _ if *env == self.r.base => Some(code::BASE_NAMESPACE),
            Some("R_EmptyEnv") => Some(code::EMPTY_ENVIRONMENT),
            _ => None,
        };
        if let Some(special) = special {
            self.word(special);
        } else if !self.refer_to(Shared::Environment(env.address())) {
            self.word(code::ENVIRONMENT);
            self.word(env.is_locked());
            self.item(&env.parent().or_else(|| self.r.base.parent()).into())?;
            for name in env.names() {
                self.cell(code::PAIRLIST, Some(name));
                self.variable(&env.get(name).unwrap_or_default())?;
            }
            // The variables end, and there is no hash table.
            self.word(code::NULL);
            self.word(code::NULL);
            self.pairlist(&Value::record(Value::from(env.clone()).attrs().map(|(name, value)| (name, value.clone()))))?;
        }
        Ok(())
    }

    fn variable(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Promise(promise) => {
                self.word(u32::from(code::PROMISE) | promise.env().map_or(0, |_| HAS_TAG));
                promise.env().map_or(Ok(()), |env| self.item(&env.into()))?;
                match promise.value() {
                    Some(value) => self.item(value)?,
                    None => self.word(code::UNBOUND),
                }
                self.item(value.expr())
            }
            Value::Dots(args) if args.is_empty() => self.item(&Value::Missing),
            Value::Dots(args) => {
                for (i, arg) in args.iter().enumerate() {
                    self.cell(if i == 0 { code::DOTS } else { code::PAIRLIST }, arg.name);
                    self.variable(&arg.value)?;
                }
                self.item(&Value::Null)
            }
            _ => self.item(value),
        }
    }
}
