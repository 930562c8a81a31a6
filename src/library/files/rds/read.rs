//! From a saved file to values. Nothing in the file is evaluated.

use super::input::{Input, damaged};
use super::{BUILTIN_NAME, Contents, HAS_ATTRIBUTES, HAS_TAG, IS_ACTIVE_BINDING, MAX_DEPTH, code};
use crate::library::prelude::*;
use crate::syntax::Span;
use crate::value::{Lambda, Promise, Thunk, checked_length};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The value in a file. A workspace is a named list.
pub fn read(r: &Interpreter, bytes: &[u8], contents: Contents) -> Result<Value> {
    let input = Input::open(bytes, contents)?;
    let mut reader = Reader { r, input, references: Vec::new(), shared_cells: FxHashMap::default(), depth: 0 };
    let value = reader.item()?;
    reader.input.finish()?;
    Ok(value)
}

struct Reader<'a> {
    r: &'a Interpreter,
    input: Input<'a>,
    references: Vec<Value>,
    /// The pieces of code that one compiled function uses more than once.
    shared_cells: FxHashMap<u32, Value>,
    depth: usize,
}

type ReadItem<'a> = fn(&mut Reader<'a>, u32) -> Result<Value>;

impl<'a> Reader<'a> {
    fn item(&mut self) -> Result<Value> {
        self.nested(Reader::value)
    }

    /// Reads the flags of the next item, and then the rest of it with `read`.
    fn nested(&mut self, read: ReadItem<'a>) -> Result<Value> {
        ensure!(self.depth < MAX_DEPTH, "the file holds values nested more than {MAX_DEPTH} deep");
        let flags = self.input.word()?;
        self.depth += 1;
        let item = read(self, flags);
        self.depth -= 1;
        item
    }

    fn item_if(&mut self, is_present: bool) -> Result<Value> {
        if is_present { self.item() } else { Ok(Value::Null) }
    }

    fn value(&mut self, flags: u32) -> Result<Value> {
        Ok(match flags as u8 {
            code::NULL | code::UNBOUND => Value::Null,
            code::MISSING => Value::Missing,
            code::GLOBAL_ENVIRONMENT => self.r.global.clone().into(),
            code::BASE_ENVIRONMENT | code::BASE_NAMESPACE => self.r.base.clone().into(),
            code::EMPTY_ENVIRONMENT => self.r.base.parent().into(),
            code::REFERENCE => {
                let number = if flags >> 8 == 0 { self.input.word()? } else { flags >> 8 };
                self.references.get((number as usize).wrapping_sub(1)).ok_or_else(damaged)?.clone()
            }
            code::SYMBOL => {
                let name = self.input.string()?;
                self.remember(Value::symbol(&name))
            }
            code::PACKAGE | code::NAMESPACE => {
                self.input.word()?;
                self.repeated(|reader| reader.input.string())?;
                self.remember(self.r.base.clone().into())
            }
            code::ENVIRONMENT => self.environment()?,
            code::PAIRLIST | code::CALL | code::CLOSURE => self.code(flags)?,
            code::COMPACT => {
                let (kind, state) = (self.item()?, self.item()?);
                with_attributes(spell_out(&kind, &state)?, &self.item()?)?
            }
            _ => with_attributes(self.contents(flags)?, &self.item_if(flags & HAS_ATTRIBUTES != 0)?)?,
        })
    }

    /// An item whose attributes follow it.
    fn contents(&mut self, flags: u32) -> Result<Value> {
        let logical = |bytes| Some(i32::from_be_bytes(bytes)).filter(|&x| x != NA_INTEGER).map(|x| x != 0);
        Ok(match flags as u8 {
            code::LOGICAL => self.input.numbers(|bytes| Logical::from(logical(bytes)))?.into(),
            code::INTEGER => self.input.numbers(i32::from_be_bytes)?.into(),
            code::DOUBLE => self.input.numbers(f64::from_be_bytes)?.into(),
            code::CHARACTER => self.repeated(|reader| reader.input.string())?.into(),
            code::LIST => self.repeated(Reader::item)?.into(),
            code::EXPRESSION => Value::expression(self.repeated(Reader::item)?),
            code::BUILTIN | code::SPECIAL => {
                let name = self.input.name()?;
                self.builtin(&name)?
            }
            code::BYTE_CODE => {
                self.input.word()?;
                self.compiled_expression()?
            }
            // An address means nothing once it is saved. readr and data.table leave one on their tables.
            code::POINTER => {
                self.remember(Value::Null);
                self.item().and_then(|_| self.item()).map(|_| Value::Null)?
            }
            code::PROMISE => bail!("the file holds a promise, which would run code when it is opened"),
            code::COMPLEX => return Err(Error::unsupported("complex numbers, which the file holds")),
            code::RAW => return Err(Error::unsupported("raw vectors, which the file holds")),
            code::S4 => return Err(Error::unsupported("S4 objects, which the file holds")),
            _ => return Err(damaged()),
        })
    }

    fn repeated<T>(&mut self, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.input.length()?).map(|_| read(self)).collect()
    }

    fn remember(&mut self, value: Value) -> Value {
        self.references.push(value.clone());
        value
    }

    /// A pairlist, a call or a function, whose attributes come first.
    fn code(&mut self, flags: u32) -> Result<Value> {
        let attributes = self.item_if(flags & HAS_ATTRIBUTES != 0)?;
        let value = if flags as u8 == code::CLOSURE {
            let env = self.item_if(flags & HAS_TAG != 0)?.as_env().ok_or_else(damaged)?.clone();
            Lambda::new(&self.item()?, self.item()?, Span::default())?.close(env)
        } else {
            linked(flags as u8 == code::CALL, self.cells(flags & !HAS_ATTRIBUTES, Reader::value)?)
        };
        match attributes.field(BUILTIN_NAME).and_then(Value::as_str) {
            Some(name) => self.builtin(name),
            None => with_attributes(value, &attributes),
        }
    }

    fn builtin(&self, name: &str) -> Result<Value> {
        let builtin = Symbol::existing(name).and_then(|name| self.r.base.get(name));
        builtin.ok_or_else(|| Error::unsupported(format!("the function `{name}`, which the file holds")))
    }

    /// The linked cells that start with these flags. A tail that is no cell counts as the last.
    fn cells(&mut self, mut flags: u32, read: ReadItem<'a>) -> Result<Vec<Arg>> {
        let mut cells = Vec::new();
        while matches!(flags as u8, code::PAIRLIST | code::CALL | code::DOTS) {
            if flags & IS_ACTIVE_BINDING != 0 {
                return Err(Error::unsupported("active bindings, which the file holds"));
            }
            self.item_if(flags & HAS_ATTRIBUTES != 0)?;
            cells.push(Arg { name: self.item_if(flags & HAS_TAG != 0)?.as_symbol(), value: self.nested(read)? });
            flags = self.input.word()?;
        }
        cells.extend(self.value(flags)?.non_null().map(Arg::from));
        Ok(cells)
    }

    fn environment(&mut self) -> Result<Value> {
        let env = Env::new(self.r.base.parent());
        let value = self.remember(env.clone().into());
        let is_locked = self.input.word()? != 0;
        let parent = self.item()?.as_env().cloned();
        let parent = parent.filter(|parent| parent.ancestry().all(|ancestor| ancestor != env)).ok_or_else(damaged)?;
        env.bindings_mut().parent = Some(parent);
        let mut groups = vec![self.nested(Reader::variables)?];
        if self.input.word()? as u8 == code::LIST {
            groups.extend(self.repeated(|reader| reader.nested(Reader::variables))?);
        }
        for variable in groups.iter().flat_map(Arg::from_list) {
            env.set(variable.name.ok_or_else(damaged)?, variable.value);
        }
        if is_locked {
            env.lock();
        }
        with_attributes(value, &self.item()?)
    }

    fn variables(&mut self, flags: u32) -> Result<Value> {
        self.cells(flags, Reader::variable).map(Arg::into_list)
    }

    /// The frame of a function is the one place where an argument may still await evaluation.
    fn variable(&mut self, flags: u32) -> Result<Value> {
        match flags as u8 {
            code::DOTS => Ok(Value::Dots(Rc::new(self.cells(flags, Reader::variable)?))),
            code::PROMISE => {
                self.item_if(flags & HAS_ATTRIBUTES != 0)?;
                let env = self.item_if(flags & HAS_TAG != 0)?;
                let (value, expr) = (self.item()?, self.nested(Reader::variable)?);
                let thunk = Rc::new(Thunk::new(expr, Span::default()));
                Ok(if let Value::Env(env) = env { Promise::pending(thunk, env) } else { Promise::kept(thunk, value) })
            }
            _ => self.value(flags),
        }
    }

    /// Compiled code is a vector of instructions and then its constants, of which the first is its source.
    fn compiled_expression(&mut self) -> Result<Value> {
        self.item()?;
        self.repeated(|reader| reader.nested(Reader::constant))?.into_iter().next().ok_or_else(damaged)
    }

    fn constant(&mut self, kind: u32) -> Result<Value> {
        match kind as u8 {
            code::BYTE_CODE => self.compiled_expression(),
            code::SHARED_CELL_USE => self.shared_cells.get(&self.input.word()?).cloned().ok_or_else(damaged),
            code::SHARED_CELL => {
                let (number, cell) = (self.input.word()?, self.nested(Reader::constant)?);
                self.shared_cells.insert(number, cell.clone());
                Ok(cell)
            }
            kind @ (code::CALL | code::PAIRLIST | code::CALL_WITH_ATTRIBUTES | code::PAIRLIST_WITH_ATTRIBUTES) => {
                let attributes = self.item_if(kind >= code::PAIRLIST_WITH_ATTRIBUTES)?;
                let mut cells = vec![Arg { name: self.item()?.as_symbol(), value: self.nested(Reader::constant)? }];
                cells.extend(Arg::from_list(&self.nested(Reader::constant)?));
                with_attributes(linked(matches!(kind, code::CALL | code::CALL_WITH_ATTRIBUTES), cells), &attributes)
            }
            _ => self.item(),
        }
    }
}

fn linked(is_call: bool, mut cells: Vec<Arg>) -> Value {
    if is_call && !cells.is_empty() { Call::new(cells.remove(0).value, cells).into() } else { Arg::into_list(cells) }
}

fn with_attributes(mut value: Value, attributes: &Value) -> Result<Value> {
    for (name, attribute) in attributes.names().unwrap_or_default().iter().zip(attributes.items().iter()) {
        if !value.is_null() && !matches!(name.as_str(), "srcref" | "srcfile" | "wholeSrcref") {
            value.assign_attr(name, attribute.clone())?;
        }
    }
    Ok(value)
}

/// The vector that one of R's compact forms stands for.
fn spell_out(kind: &Value, state: &Value) -> Result<Value> {
    match kind.item(0).as_symbol().ok_or_else(damaged)?.as_str() {
        name @ ("compact_intseq" | "compact_realseq") => {
            let &[length, start, step] = &*state.doubles()? else { return Err(damaged()) };
            let length = checked_length(length)?;
            let terms = (0..length).map(|i| start + step * i as f64);
            Ok(match name {
                "compact_realseq" => terms.collect(),
                _ if step == 1.0 => Value::range(start as i32, length),
                _ => terms.map(|term| term as i32).collect(),
            })
        }
        "deferred_string" => state.item(0).bare(Kind::Character),
        name if name.starts_with("wrap_") => Ok(state.item(0).without_attributes()),
        name => Err(Error::unsupported(format!("vectors stored as `{name}`, which the file holds"))),
    }
}
