//! Interned names.

use rustc_hash::FxHashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

/// The name of a variable or an argument. Equal names share one address, and are never freed.
#[derive(Clone, Copy)]
pub struct Symbol(&'static Interned);

struct Interned {
    name: &'static str,
    number: u32,
    is_shadowed: AtomicBool,
    is_assumed: AtomicBool,
}

/// The symbol for a literal name, interned only once.
macro_rules! symbol {
    ($name:literal) => {{
        static SYMBOL: std::sync::LazyLock<$crate::value::Symbol> =
            std::sync::LazyLock::new(|| $crate::value::Symbol::new($name));
        *SYMBOL
    }};
}
pub(crate) use symbol;

static BROKEN_ASSUMPTIONS: AtomicU32 = AtomicU32::new(0);
static ANY_PLAIN_METHOD: AtomicBool = AtomicBool::new(false);

fn table() -> MutexGuard<'static, FxHashMap<&'static str, Symbol>> {
    static TABLE: LazyLock<Mutex<FxHashMap<&str, Symbol>>> =
        LazyLock::new(|| Mutex::new(FxHashMap::with_capacity_and_hasher(3000, Default::default())));
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Symbol {
    pub fn new(name: &str) -> Symbol {
        let mut table = table();
        if let Some(&symbol) = table.get(name) {
            return symbol;
        }
        let name: &'static str = Box::leak(name.into());
        let number = table.len() as u32;
        let symbol =
            Symbol(Box::leak(Box::new(Interned { name, number, is_shadowed: false.into(), is_assumed: false.into() })));
        table.insert(name, symbol);
        symbol
    }

    /// The symbol, unless nothing has ever had this name.
    pub fn existing(name: &str) -> Option<Symbol> {
        table().get(name).copied()
    }

    /// No symbol for the empty name, which is how R marks an element that has none.
    pub fn unless_empty(name: &str) -> Option<Symbol> {
        (!name.is_empty()).then(|| Symbol::new(name))
    }

    pub fn as_str(self) -> &'static str {
        self.0.name
    }

    pub fn is_dots(self) -> bool {
        self.0.name == "..."
    }

    /// One of 64 bits, for a quick test that a frame has no such variable.
    pub(super) fn bit(self) -> u64 {
        1 << (self.0.number % 64)
    }

    /// Whether any environment but the base one has ever had room for this name. Until one has,
    /// the name can only mean the builtin, and need not be looked up.
    pub fn is_shadowed(self) -> bool {
        self.0.is_shadowed.load(Relaxed)
    }

    pub(super) fn mark_shadowed(self) {
        if self.is_shadowed() || self.0.is_shadowed.swap(true, Relaxed) {
            return;
        }
        if self.0.is_assumed.load(Relaxed) {
            BROKEN_ASSUMPTIONS.fetch_add(1, Relaxed);
        }
        let suffix = self.0.name.rsplit_once('.').map_or("", |(_, suffix)| suffix);
        if matches!(suffix, "default" | "numeric" | "double" | "integer" | "logical" | "character" | "list" | "NULL") {
            ANY_PLAIN_METHOD.store(true, Relaxed);
        }
    }

    /// Whether R code has ever made a name like `mean.numeric`. Until it has, a builtin generic
    /// need not look for a method for a plain vector.
    pub fn any_method_for_plain_vectors() -> bool {
        ANY_PLAIN_METHOD.load(Relaxed)
    }

    /// Lets compiled code take the name, such as `+`, to mean the builtin, if it still must.
    /// Shadowing it later starts a new [epoch](Symbol::epoch).
    pub fn assume_builtin(self) -> bool {
        self.0.is_assumed.store(true, Relaxed);
        !self.is_shadowed()
    }

    /// Code compiled in an earlier epoch may have assumed what no longer holds.
    pub fn epoch() -> u32 {
        BROKEN_ASSUMPTIONS.load(Relaxed)
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Symbol) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

impl PartialEq<&str> for Symbol {
    fn eq(&self, other: &&str) -> bool {
        self.0.name == *other
    }
}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(std::ptr::from_ref(self.0).addr());
    }
}

impl From<&str> for Symbol {
    fn from(name: &str) -> Symbol {
        Symbol::new(name)
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0.name)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{self}`")
    }
}
