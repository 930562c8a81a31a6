//! What a vector can hold, each with its missing value.

use super::{Data, Kind, Value, View, coerce};
use lean_string::LeanString;
use std::fmt;
use std::hash::{Hash, Hasher};

pub const NA_INTEGER: i32 = i32::MIN;

/// R's `NA` is the NaN whose low word is 1954. Hardware arithmetic carries that along.
pub const NA_REAL: f64 = f64::from_bits(0x7FF8_0000_0000_07A2);

/// True for `NA` but not for `NaN`. [`Element::is_na`] is true for both, as `is.na` is.
pub fn is_na_real(x: f64) -> bool {
    x.is_nan() && x.to_bits() as u32 == 1954
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Logical {
    #[default]
    False,
    True,
    Na,
}

impl Logical {
    pub fn is_true(self) -> bool {
        self == Logical::True
    }

    pub fn get(self) -> Option<bool> {
        (self != Logical::Na).then_some(self.is_true())
    }

    pub fn and(self, other: Logical) -> Logical {
        match (self, other) {
            (Logical::False, _) | (_, Logical::False) => Logical::False,
            (Logical::True, Logical::True) => Logical::True,
            _ => Logical::Na,
        }
    }

    pub fn or(self, other: Logical) -> Logical {
        !(!self).and(!other)
    }
}

impl std::ops::Not for Logical {
    type Output = Logical;

    fn not(self) -> Logical {
        self.get().map(|flag| !flag).into()
    }
}

impl From<bool> for Logical {
    fn from(flag: bool) -> Logical {
        if flag { Logical::True } else { Logical::False }
    }
}

impl From<Option<bool>> for Logical {
    fn from(flag: Option<bool>) -> Logical {
        flag.map_or(Logical::Na, Logical::from)
    }
}

/// One string, or `NA`. Up to 16 bytes are held inline, and longer text is shared.
/// It dereferences to its text, which for `NA` is `"NA"`; [`Str::get`] tells the two apart.
#[derive(Clone, Debug, Eq)]
pub struct Str(Option<LeanString>);

impl Str {
    pub const NA: Str = Str(None);
    pub const EMPTY: Str = Str::literal("");

    pub const fn literal(text: &'static str) -> Str {
        Str(Some(LeanString::from_static_str(text)))
    }

    pub fn get(&self) -> Option<&str> {
        self.0.as_deref()
    }

    pub fn as_str(&self) -> &str {
        self.get().unwrap_or("NA")
    }

    /// Transforms the text, keeping `NA`.
    pub fn map<'a, T: Into<Str>>(&'a self, transform: impl FnOnce(&'a str) -> T) -> Str {
        self.get().map_or(Str::NA, |text| transform(text).into())
    }
}

impl Default for Str {
    fn default() -> Str {
        Str::EMPTY
    }
}

impl std::ops::Deref for Str {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Str {
    fn as_ref(&self) -> &str {
        self
    }
}

/// Text of up to 16 bytes, as labels nearly always are, in two words that with its length identify it.
/// Overlapping reads serve many lengths alike, since a branch on the length cannot be predicted.
#[inline(always)]
fn packed(bytes: &[u8]) -> Option<u128> {
    let quarter = |start: usize| bytes[start..].first_chunk().map_or(0, |&four| u128::from(u32::from_ne_bytes(four)));
    match bytes.len() {
        len @ 4..=16 => {
            let (inset, last) = (len / 8 * 4, len - 4);
            Some(quarter(0) | quarter(inset) << 32 | quarter(last - inset) << 64 | quarter(last) << 96)
        }
        len @ 1..4 => Some(u32::from_ne_bytes([bytes[0], bytes[len / 2], bytes[len - 1], 0]).into()),
        _ => None,
    }
}

impl PartialEq for Str {
    #[inline]
    fn eq(&self, other: &Str) -> bool {
        match (self.get(), other.get()) {
            (Some(a), Some(b)) if a.len() == b.len() => {
                packed(a.as_bytes()).map_or_else(|| a == b, |words| Some(words) == packed(b.as_bytes()))
            }
            (a, b) => a.or(b).is_none(),
        }
    }
}

impl Hash for Str {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match packed(self.as_bytes()) {
            // Folding brings the high bytes down, where a multiplying hash makes use of them.
            Some(words) => {
                [words as u64, (words >> 64) as u64].iter().for_each(|word| state.write_u64(word ^ word >> 29))
            }
            None => state.write(self.as_bytes()),
        }
    }
}

impl PartialEq<str> for Str {
    fn eq(&self, other: &str) -> bool {
        self.get() == Some(other)
    }
}

impl PartialEq<&str> for Str {
    fn eq(&self, other: &&str) -> bool {
        self == *other
    }
}

impl From<&str> for Str {
    fn from(text: &str) -> Str {
        Str(Some(text.into()))
    }
}

impl From<String> for Str {
    fn from(text: String) -> Str {
        text.as_str().into()
    }
}

impl From<std::borrow::Cow<'_, str>> for Str {
    fn from(text: std::borrow::Cow<str>) -> Str {
        text.as_ref().into()
    }
}

impl From<super::Symbol> for Str {
    fn from(name: super::Symbol) -> Str {
        Str::literal(name.as_str())
    }
}

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

/// The five element types, so that an algorithm is written once for every kind of vector.
/// The default is what `vector()` fills with.
pub trait Element: Clone + Default + 'static {
    const KIND: Kind;

    fn na() -> Self;
    fn is_na(&self) -> bool;
    fn into_data(elements: Vec<Self>) -> Data;
    fn in_view(view: View<'_>) -> Option<&[Self]>;
    fn in_data(data: &mut Data) -> Option<&mut Vec<Self>>;
    /// The elements of any vector as this type, by R's rules and with its warnings.
    fn convert(view: View) -> super::Result<Vec<Self>>;
    /// A vector of this one element.
    fn into_vector(self) -> Value;
}

macro_rules! element {
    ($type:ty, $variant:ident, $na:expr, $is_na:expr, $convert:path, $into_vector:expr) => {
        impl Element for $type {
            const KIND: Kind = Kind::$variant;

            #[inline]
            fn na() -> Self {
                $na
            }

            #[inline]
            fn is_na(&self) -> bool {
                $is_na(self)
            }

            fn into_data(elements: Vec<Self>) -> Data {
                Data::$variant(elements)
            }

            #[inline]
            fn in_view(view: View<'_>) -> Option<&[Self]> {
                if let View::$variant(elements) = view { Some(elements) } else { None }
            }

            #[inline]
            fn in_data(data: &mut Data) -> Option<&mut Vec<Self>> {
                if let Data::$variant(elements) = data { Some(elements) } else { None }
            }

            fn convert(view: View) -> super::Result<Vec<Self>> {
                $convert(view)
            }

            #[inline]
            fn into_vector(self) -> Value {
                $into_vector(self)
            }
        }
    };
}

fn boxed<T: Element>(element: T) -> Value {
    T::into_data(vec![element]).into()
}

/// `is.na(list(NA, 1))` is `c(TRUE, FALSE)`.
fn is_lone_na(item: &Value) -> bool {
    item.is_atomic() && item.len() == 1 && super::with_elements!(item, elements => elements[0].is_na())
}

element!(Logical, Logical, Logical::Na, |x: &Logical| *x == Logical::Na, coerce::to_logicals, Value::Logical);
element!(i32, Integer, NA_INTEGER, |x: &i32| *x == NA_INTEGER, coerce::to_integers, Value::Integer);
element!(f64, Double, NA_REAL, |x: &f64| x.is_nan(), coerce::to_doubles, Value::Double);
element!(Str, Character, Str::NA, |x: &Str| x.0.is_none(), coerce::to_strings, boxed);
element!(Value, List, Value::Null, is_lone_na, coerce::to_items, boxed);
