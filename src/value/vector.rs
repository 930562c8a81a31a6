//! Vectors: how they are stored, made, read and changed in place.

use super::{Attributes, Element, Kind, Logical, Result, Str, Value, coerce, ensure};
use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

/// The longest vector that can be made: 4 GiB of doubles, or an eighth of that in a browser.
pub const MAX_LENGTH: usize = if cfg!(target_arch = "wasm32") { 1 << 26 } else { 1 << 29 };

/// A length that the user asked for, refused before any memory is taken if it is too large.
pub fn checked_length(length: f64) -> Result<usize> {
    ensure!(length >= 0.0, "invalid 'length' argument");
    ensure!(length <= MAX_LENGTH as f64, "cannot allocate vector of size {:.1} Gb", length * 8.0 / f64::from(1 << 30));
    Ok(length as usize)
}

#[derive(Clone, Debug)]
pub struct Vector {
    pub data: Data,
    pub attributes: Attributes,
    pub(super) is_expression: bool,
}

#[derive(Clone, Debug)]
pub enum Data {
    Logical(Vec<Logical>),
    Integer(Vec<i32>),
    Double(Vec<f64>),
    Character(Vec<Str>),
    List(Vec<Value>),
    /// `1:n`, spelt out only when somebody needs a slice.
    Range {
        start: i32,
        len: u32,
        elements: OnceCell<Box<[i32]>>,
    },
    /// Integers as text, spelt out only when read. The names of residuals seldom are.
    Numerals {
        numbers: Rc<Vector>,
        elements: OnceCell<Box<[Str]>>,
    },
}

/// The elements of a value, whatever its storage. `NULL` is an empty logical vector, and anything
/// that is not a vector is a list of itself, which is how `c()` takes them.
#[derive(Clone, Copy, Debug)]
pub enum View<'a> {
    Logical(&'a [Logical]),
    Integer(&'a [i32]),
    Double(&'a [f64]),
    Character(&'a [Str]),
    List(&'a [Value]),
}

/// Runs the same code on a value's slice of elements, whichever [`Element`] type they have.
macro_rules! with_elements {
    ($value:expr, $elements:ident => $body:expr) => {
        match $value.view() {
            $crate::value::View::Logical($elements) => $body,
            $crate::value::View::Integer($elements) => $body,
            $crate::value::View::Double($elements) => $body,
            $crate::value::View::Character($elements) => $body,
            $crate::value::View::List($elements) => $body,
        }
    };
}
pub(crate) use with_elements;

impl Vector {
    pub fn kind(&self) -> Kind {
        match self.data {
            Data::Logical(_) => Kind::Logical,
            Data::Integer(_) | Data::Range { .. } => Kind::Integer,
            Data::Double(_) => Kind::Double,
            Data::Character(_) | Data::Numerals { .. } => Kind::Character,
            Data::List(_) if self.is_expression => Kind::Expression,
            Data::List(_) => Kind::List,
        }
    }
}

impl Data {
    #[inline]
    pub fn view(&self) -> View<'_> {
        match self {
            Data::Logical(elements) => View::Logical(elements),
            Data::Integer(elements) => View::Integer(elements),
            Data::Double(elements) => View::Double(elements),
            Data::Character(elements) => View::Character(elements),
            Data::List(elements) => View::List(elements),
            Data::Range { start, len, elements } => {
                View::Integer(elements.get_or_init(|| (0..*len).map(|i| start.wrapping_add_unsigned(i)).collect()))
            }
            Data::Numerals { numbers, elements } => View::Character(
                elements.get_or_init(|| coerce::to_strings(numbers.data.view()).unwrap_or_default().into()),
            ),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Data::Range { len, .. } => *len as usize,
            Data::Numerals { numbers, .. } => numbers.data.len(),
            _ => with_elements!(self, elements => elements.len()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Turns a compact form into plain elements, which can be changed.
    fn spell_out(&mut self) {
        if let Data::Range { .. } | Data::Numerals { .. } = self {
            *self = with_elements!(self, elements => Element::into_data(elements.to_vec()));
        }
    }
}

impl Value {
    /// `len` consecutive integers, which take no memory.
    pub fn range(start: i32, len: usize) -> Value {
        Data::Range { start, len: len as u32, elements: OnceCell::new() }.into()
    }

    /// `as.character` of a vector of integers, put off until the text is read.
    pub fn numerals(numbers: Value) -> Value {
        match numbers {
            Value::Vector(numbers) => Data::Numerals { numbers, elements: OnceCell::new() }.into(),
            scalar => Value::numerals(with_elements!(scalar, elements => Element::into_data(elements.to_vec()).into())),
        }
    }

    /// A vector of any kind, filled as `vector()` fills it.
    pub fn zeros(kind: Kind, len: usize) -> Value {
        match kind {
            Kind::Null => Value::Null,
            Kind::Logical => vec![Logical::False; len].into(),
            Kind::Integer => vec![0; len].into(),
            Kind::Double => vec![0.0; len].into(),
            Kind::Character => vec![Str::EMPTY; len].into(),
            Kind::Expression => Value::expression(vec![Value::Null; len]),
            _ => vec![Value::Null; len].into(),
        }
    }

    pub fn expression(items: Vec<Value>) -> Value {
        Value::Vector(Rc::new(Vector {
            data: Data::List(items),
            attributes: Attributes::default(),
            is_expression: true,
        }))
    }

    /// A named list: `Value::record([("n", 3.into()), ("mean", 1.5.into())])`.
    pub fn record<N: Into<Str>>(fields: impl IntoIterator<Item = (N, Value)>) -> Value {
        Value::named(fields)
    }

    /// A named vector: `Value::named([("t", 2.1), ("df", 9.0)])`.
    pub fn named<N: Into<Str>, T: Element>(pairs: impl IntoIterator<Item = (N, T)>) -> Value {
        let (names, elements): (Vec<Str>, Vec<T>) = pairs.into_iter().map(|(name, x)| (name.into(), x)).unzip();
        Value::from(elements).with("names", names)
    }

    /// A character vector.
    pub fn texts<T: Into<Str>>(texts: impl IntoIterator<Item = T>) -> Value {
        texts.into_iter().map(Into::into).collect::<Vec<Str>>().into()
    }

    /// A matrix of `elements`, taken column by column.
    pub fn matrix(elements: impl Into<Value>, rows: usize, columns: usize) -> Value {
        elements.into().with("dim", vec![rows as i32, columns as i32])
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        match self {
            Value::Vector(vector) => vector.data.view(),
            Value::Double(x) => View::Double(std::slice::from_ref(x)),
            Value::Integer(x) => View::Integer(std::slice::from_ref(x)),
            Value::Logical(x) => View::Logical(std::slice::from_ref(x)),
            Value::Null => View::Logical(&[]),
            other => View::List(std::slice::from_ref(other)),
        }
    }

    /// What `length` tells, before any S3 method.
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Value::Null => 0,
            Value::Vector(vector) => vector.data.len(),
            Value::Call(call) => 1 + call.args.len(),
            Value::Env(env) => env.names().len(),
            _ => 1,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The first element and the length, if this is a compact `a:b`.
    pub fn as_range(&self) -> Option<(i32, usize)> {
        let Value::Vector(vector) = self else { return None };
        if let Data::Range { start, len, .. } = vector.data { Some((start, len as usize)) } else { None }
    }

    /// The elements, if they have exactly this type.
    #[inline]
    pub fn slice<T: Element>(&self) -> Option<&[T]> {
        if self.is_vector() { T::in_view(self.view()) } else { None }
    }

    /// The elements as type `T`, coerced if need be. A factor gives its codes.
    pub fn elements<T: Element>(&self) -> Result<Cow<'_, [T]>> {
        match T::in_view(self.view()) {
            Some(elements) => Ok(Cow::Borrowed(elements)),
            None => T::convert(self.view()).map(Cow::Owned),
        }
    }

    pub fn logicals(&self) -> Result<Cow<'_, [Logical]>> {
        self.elements()
    }

    pub fn integers(&self) -> Result<Cow<'_, [i32]>> {
        self.elements()
    }

    pub fn doubles(&self) -> Result<Cow<'_, [f64]>> {
        self.elements()
    }

    /// The elements as text. A factor gives its labels, and a symbol its name.
    pub fn strings(&self) -> Result<Cow<'_, [Str]>> {
        match super::Factor::view(self) {
            Some(factor) => Ok(Cow::Owned(factor.labels())),
            None => self.elements(),
        }
    }

    /// The elements as values of their own: a list's items, or an atomic vector's scalars.
    pub fn items(&self) -> Cow<'_, [Value]> {
        self.elements().unwrap_or_default()
    }

    /// Item `i` as `[[` gives it, with no attributes from the container. Past the end it is `NA` or `NULL`.
    pub fn item(&self, i: usize) -> Value {
        fn scalar<T: Element>(elements: &[T], i: usize) -> Value {
            elements.get(i).map_or_else(T::na, T::clone).into_vector()
        }
        match self.as_range() {
            Some((start, len)) if i < len => Value::Integer(start.wrapping_add(i as i32)),
            _ => match self.view() {
                View::List(items) => items.get(i).cloned().unwrap_or_default(),
                _ => with_elements!(self, elements => scalar(elements, i)),
            },
        }
    }

    /// The item of a list that has exactly this name.
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.slice::<Value>()?.get(self.names()?.iter().position(|candidate| candidate == name)?)
    }

    /// The only element, if it is a number or a logical.
    pub fn as_f64(&self) -> Option<f64> {
        match self.view() {
            View::Double(&[x]) => Some(x),
            View::Integer(&[x]) => Some(coerce::integer_to_double(x)),
            View::Logical(&[x]) => Some(coerce::integer_to_double(coerce::logical_to_integer(x))),
            _ => None,
        }
    }

    /// The only element, if it is a string other than `NA`.
    pub fn as_str(&self) -> Option<&str> {
        if let [text] = self.slice::<Str>()? { text.get() } else { None }
    }

    /// What `isTRUE` tells.
    pub fn is_true(&self) -> bool {
        matches!(self.view(), View::Logical([Logical::True]))
    }

    /// Which elements are `NA` or `NaN`.
    pub fn na_mask(&self) -> Vec<bool> {
        with_elements!(self, elements => elements.iter().map(Element::is_na).collect())
    }

    pub fn has_na(&self) -> bool {
        // A fold over each block has no early exit, so the compiler can vectorise it.
        self.as_range().is_none()
            && with_elements!(self, elements => elements.chunks(256).any(|block| block.iter().fold(false, |any, x| any | x.is_na())))
    }

    /// The vector, for changing in place. It is copied first if anything else holds it.
    pub fn vector_mut(&mut self) -> Option<&mut Vector> {
        if let Value::Logical(_) | Value::Integer(_) | Value::Double(_) = self {
            *self = with_elements!(self, elements => Element::into_data(elements.to_vec()).into());
        }
        if let Value::Vector(vector) = self { Some(Rc::make_mut(vector)) } else { None }
    }

    /// The elements, for changing in place, if they have exactly this type.
    pub fn elements_mut<T: Element>(&mut self) -> Option<&mut Vec<T>> {
        let data = &mut self.vector_mut()?.data;
        data.spell_out();
        T::in_data(data)
    }

    /// The elements as type `T`, without a copy if nothing else holds them.
    pub fn into_elements<T: Element>(mut self) -> Result<Vec<T>> {
        if let Value::Vector(vector) = &mut self
            && let Some(elements) = Rc::get_mut(vector).and_then(|vector| T::in_data(&mut vector.data))
        {
            return Ok(std::mem::take(elements));
        }
        Ok(self.elements()?.into_owned())
    }

    /// Makes a list an expression vector if `model` is one.
    pub(super) fn in_container_of(mut self, model: Kind) -> Value {
        if model == Kind::Expression
            && let Some(vector) = self.vector_mut()
        {
            vector.is_expression = true;
        }
        self
    }
}

impl From<Data> for Value {
    fn from(data: Data) -> Value {
        Value::Vector(Rc::new(Vector { data, attributes: Attributes::default(), is_expression: false }))
    }
}

impl<T: Element> From<Vec<T>> for Value {
    fn from(mut elements: Vec<T>) -> Value {
        match elements.len() {
            1 if T::KIND < Kind::Character => elements.swap_remove(0).into_vector(),
            _ => T::into_data(elements).into(),
        }
    }
}

impl<T: Element> From<&[T]> for Value {
    fn from(elements: &[T]) -> Value {
        elements.to_vec().into()
    }
}

impl From<Vec<bool>> for Value {
    fn from(flags: Vec<bool>) -> Value {
        flags.into_iter().map(Logical::from).collect()
    }
}

impl<T: Element> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Value {
        Vec::from_iter(elements).into()
    }
}

/// `None` is `NULL`.
impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

macro_rules! scalar_from {
    ($($type:ty => $make:expr),* $(,)?) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from(x: $type) -> Value {
                $make(x)
            }
        }
    )*};
}

scalar_from! {
    () => |()| Value::Null,
    bool => |flag: bool| Value::Logical(flag.into()),
    Logical => Value::Logical,
    i32 => Value::Integer,
    usize => |n: usize| i32::try_from(n).map_or(Value::Double(n as f64), Value::Integer),
    f64 => Value::Double,
    Str => Element::into_vector,
    &str => |text| Str::from(text).into_vector(),
    String => |text| Str::from(text).into_vector(),
    super::Symbol => Value::Symbol,
    super::Env => Value::Env,
    super::Call => |call| Value::Call(Rc::new(call)),
}
