//! Environments: numbered slots, and the names that lead to them.

use super::{Attributes, Result, Str, Symbol, Value, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{OnceCell, Ref, RefCell, RefMut};
use std::fmt;
use std::rc::{Rc, Weak};

/// The variables of a function, in slot order. Every frame of the function shares it, so its
/// code can name variables by number.
#[derive(Debug, Default)]
pub struct Layout {
    names: Vec<Symbol>,
    /// The union of the names' bits, which rules most other names out at once.
    bits: u64,
}

impl Layout {
    pub fn add(&mut self, name: Symbol) {
        if self.slot(name).is_none() {
            name.mark_shadowed();
            self.names.push(name);
            self.bits |= name.bit();
        }
    }

    #[inline]
    pub fn slot(&self, name: Symbol) -> Option<usize> {
        if self.bits & name.bit() == 0 { None } else { self.names.iter().position(|&candidate| candidate == name) }
    }

    pub fn slot_count(&self) -> usize {
        self.names.len()
    }
}

/// The contents of an environment. A slot keeps its number for good, so compiled code stays valid:
/// removing a variable leaves its slot unbound.
#[derive(Default)]
pub struct Bindings {
    pub slots: Vec<Value>,
    pub parent: Option<Env>,
    layout: Option<Rc<Layout>>,
    extras: Option<Box<Extras>>,
}

/// What an ordinary function's frame never needs.
#[derive(Default)]
struct Extras {
    /// The names of the slots past the layout's.
    names: Vec<Symbol>,
    slots: FxHashMap<Symbol, usize>,
    /// Its name on the search path.
    title: Option<Str>,
    is_locked: bool,
    locked_names: FxHashSet<Symbol>,
}

impl Bindings {
    #[inline]
    pub fn slot(&self, name: Symbol) -> Option<usize> {
        let in_layout = self.layout.as_ref().and_then(|layout| layout.slot(name));
        in_layout.or_else(|| self.extras.as_ref()?.slots.get(&name).copied())
    }

    #[inline]
    pub fn get(&self, name: Symbol) -> Option<&Value> {
        self.slots.get(self.slot(name)?).filter(|value| !matches!(value, Value::Unbound))
    }

    /// The slots, and the parent if every variable here is one that compiled code knows of.
    #[inline]
    pub fn slots_and_outside(&mut self) -> (&mut [Value], Option<&Env>) {
        (&mut self.slots, self.parent.as_ref().filter(|_| self.extras.is_none()))
    }

    /// Whether an assignment here has to be checked first.
    #[inline]
    pub fn has_locks(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.is_locked || !extras.locked_names.is_empty())
    }

    /// The name of each slot, bound or not.
    fn slot_names(&self) -> impl Iterator<Item = Symbol> {
        let in_layout = self.layout.iter().flat_map(|layout| &layout.names);
        in_layout.chain(self.extras.iter().flat_map(|extras| &extras.names)).copied()
    }

    fn add_slot(&mut self, name: Symbol) -> usize {
        let extras = self.extras.get_or_insert_default();
        extras.names.push(name);
        extras.slots.insert(name, self.slots.len());
        self.slots.push(Value::Unbound);
        self.slots.len() - 1
    }
}

#[derive(Clone)]
pub struct Env(Rc<Shared>);

pub struct WeakEnv(Weak<Shared>);

struct Shared {
    bindings: RefCell<Bindings>,
    attributes: OnceCell<Box<Revision>>,
}

/// An environment's attributes change through a shared reference. Each change is appended, so
/// that they can be lent out like those of any other value.
struct Revision {
    attributes: Attributes,
    next: OnceCell<Box<Revision>>,
}

impl Env {
    pub fn new(parent: Option<Env>) -> Env {
        Env::holding(Bindings { parent, ..Bindings::default() })
    }

    /// The frame of a call. There must be one value for each slot of the layout.
    #[inline]
    pub fn frame(parent: Env, layout: Rc<Layout>, slots: Vec<Value>) -> Env {
        Env::holding(Bindings { slots, parent: Some(parent), layout: Some(layout), extras: None })
    }

    /// The environment of the builtins, whose names shadow nothing.
    pub fn base(parent: Env, builtins: impl Iterator<Item = (Symbol, Value)>) -> Env {
        let mut bindings = Bindings { parent: Some(parent), ..Bindings::default() };
        bindings.extras.get_or_insert_default().slots.reserve(builtins.size_hint().0);
        for (name, value) in builtins {
            let slot = bindings.add_slot(name);
            bindings.slots[slot] = value;
        }
        Env::holding(bindings)
    }

    /// An environment with a variable for each named item of a list or data frame.
    pub fn from_list(list: &Value, parent: Env) -> Env {
        let env = Env::new(Some(parent));
        for (name, item) in list.names().unwrap_or_default().iter().zip(list.items().iter()) {
            // Of two items with one name, the first counts.
            if let Some(name) = Symbol::unless_empty(name).filter(|&name| !env.has(name)) {
                env.set(name, item.clone());
            }
        }
        env
    }

    #[inline]
    fn holding(bindings: Bindings) -> Env {
        Env(Rc::new(Shared { bindings: RefCell::new(bindings), attributes: OnceCell::new() }))
    }

    #[inline]
    pub fn bindings(&self) -> Ref<'_, Bindings> {
        self.0.bindings.borrow()
    }

    #[inline]
    pub fn bindings_mut(&self) -> RefMut<'_, Bindings> {
        self.0.bindings.borrow_mut()
    }

    pub fn layout(&self) -> Option<Rc<Layout>> {
        self.bindings().layout.clone()
    }

    pub fn parent(&self) -> Option<Env> {
        self.bindings().parent.clone()
    }

    /// This environment, then each that encloses it.
    pub fn ancestry(&self) -> impl Iterator<Item = Env> + use<> {
        std::iter::successors(Some(self.clone()), Env::parent)
    }

    /// The variable in this environment alone. It may be a promise.
    pub fn get(&self, name: Symbol) -> Option<Value> {
        self.bindings().get(name).cloned()
    }

    pub fn has(&self, name: Symbol) -> bool {
        self.bindings().get(name).is_some()
    }

    /// The variable here or in the nearest enclosing environment. It may be a promise.
    pub fn find(&self, name: Symbol) -> Option<Value> {
        let bindings = self.bindings();
        bindings.get(name).cloned().or_else(|| bindings.parent.as_ref()?.find(name))
    }

    /// The nearest variable of this name that is a function, or may turn out to be one. For a
    /// promise, also where to look next if it does not.
    pub fn find_callable(&self, name: Symbol) -> Option<(Value, Option<Env>)> {
        let bindings = self.bindings();
        match bindings.get(name) {
            Some(found @ (Value::Closure(_) | Value::Builtin(_) | Value::Missing)) => Some((found.clone(), None)),
            Some(found @ Value::Promise(_)) => Some((found.clone(), bindings.parent.clone())),
            _ => bindings.parent.as_ref()?.find_callable(name),
        }
    }

    /// The nearest environment that has the variable.
    pub fn holder(&self, name: Symbol) -> Option<Env> {
        self.ancestry().find(|env| env.has(name))
    }

    /// The slot for `name`, added if there is none.
    pub fn slot_for(&self, name: Symbol) -> usize {
        let mut bindings = self.bindings_mut();
        bindings.slot(name).unwrap_or_else(|| {
            name.mark_shadowed();
            bindings.add_slot(name)
        })
    }

    pub fn slot_name(&self, slot: usize) -> Symbol {
        self.bindings().slot_names().nth(slot).unwrap_or_else(|| Symbol::new("*tmp*"))
    }

    /// Binds a variable, whatever is locked.
    pub fn set(&self, name: Symbol, value: Value) {
        let slot = self.slot_for(name);
        self.bindings_mut().slots[slot] = value;
    }

    /// Binds a variable on behalf of R code.
    pub fn assign(&self, name: Symbol, value: Value) -> Result<()> {
        self.check_assignable(name)?;
        self.set(name, value);
        Ok(())
    }

    pub fn check_assignable(&self, name: Symbol) -> Result<()> {
        if let Some(extras) = &self.bindings().extras {
            ensure!(!extras.locked_names.contains(&name), "cannot change value of locked binding for '{name}'");
            ensure!(!extras.is_locked || self.has(name), "cannot add binding of '{name}' to a locked environment");
        }
        Ok(())
    }

    /// Unbinds a variable, and gives what it held.
    pub fn remove(&self, name: Symbol) -> Option<Value> {
        let mut bindings = self.bindings_mut();
        let slot = bindings.slot(name)?;
        Some(std::mem::replace(&mut bindings.slots[slot], Value::Unbound)).filter(|old| !matches!(old, Value::Unbound))
    }

    /// The bound names, oldest slot first.
    pub fn names(&self) -> Vec<Symbol> {
        let bindings = self.bindings();
        let pairs = bindings.slot_names().zip(&bindings.slots);
        pairs.filter(|(_, value)| !matches!(value, Value::Unbound)).map(|(name, _)| name).collect()
    }

    /// Its name on the search path, which only long-lived environments have.
    pub fn title(&self) -> Option<Str> {
        self.bindings().extras.as_ref()?.title.clone()
    }

    pub fn titled(self, title: &str) -> Env {
        self.bindings_mut().extras.get_or_insert_default().title = Some(title.into());
        self
    }

    pub fn lock(&self) {
        self.bindings_mut().extras.get_or_insert_default().is_locked = true;
    }

    pub fn is_locked(&self) -> bool {
        self.bindings().extras.as_ref().is_some_and(|extras| extras.is_locked)
    }

    pub fn set_binding_lock(&self, name: Symbol, is_locked: bool) {
        let mut bindings = self.bindings_mut();
        let locked = &mut bindings.extras.get_or_insert_default().locked_names;
        _ = if is_locked { locked.insert(name) } else { locked.remove(&name) };
    }

    pub(super) fn attributes(&self) -> Option<&Attributes> {
        self.revisions().last().map(|revision| &revision.attributes)
    }

    pub(super) fn edit_attributes(&self, edit: impl FnOnce(&mut Attributes)) {
        let mut attributes = self.attributes().cloned().unwrap_or_default();
        edit(&mut attributes);
        let end = self.revisions().last().map_or(&self.0.attributes, |revision| &revision.next);
        end.get_or_init(|| Box::new(Revision { attributes, next: OnceCell::new() }));
    }

    fn revisions(&self) -> impl Iterator<Item = &Revision> {
        std::iter::successors(self.0.attributes.get(), |revision| revision.next.get()).map(|revision| &**revision)
    }

    pub fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    #[inline]
    pub(super) fn reference_count(&self) -> usize {
        Rc::strong_count(&self.0)
    }

    pub fn downgrade(&self) -> WeakEnv {
        WeakEnv(Rc::downgrade(&self.0))
    }
}

impl WeakEnv {
    pub fn upgrade(&self) -> Option<Env> {
        self.0.upgrade().map(Env)
    }
}

impl PartialEq for Env {
    fn eq(&self, other: &Env) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// As R prints it.
impl fmt::Display for Env {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.title() {
            Some(title) => write!(f, "<environment: {title}>"),
            None => write!(f, "<environment: {:#014x}>", self.address()),
        }
    }
}

impl fmt::Debug for Env {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
