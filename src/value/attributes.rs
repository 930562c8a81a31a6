//! Attributes, and the ones that give a vector its shape and class.

use super::{Kind, Result, Str, Value, bail, ensure, error};
use std::rc::Rc;

/// Named values in the order in which they were set. There are seldom more than four.
#[derive(Clone, Debug, Default)]
pub struct Attributes(Vec<(Str, Value)>);

impl Attributes {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// The attribute of this name, if there is no other.
    #[inline]
    pub fn only(&self, name: &str) -> Option<&Value> {
        if let [(key, value)] = &self.0[..] { (key == name).then_some(value) } else { None }
    }

    /// Setting an attribute to `NULL` removes it.
    pub fn set(&mut self, name: &str, value: Value) {
        match (self.0.iter().position(|(key, _)| key == name), value) {
            (Some(i), Value::Null) => drop(self.0.remove(i)),
            (Some(i), value) => self.0[i].1 = value,
            (None, Value::Null) => {}
            (None, value) => self.0.push((name.into(), value)),
        }
    }

    /// Adds an attribute that is not there yet, ahead of the others.
    pub(super) fn set_first(&mut self, name: &str, value: Value) {
        self.0.insert(0, (name.into(), value));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|(name, _)| keep(name));
    }
}

/// Whether an attribute describes the layout of the elements, and so cannot outlive it.
fn is_shape(name: &str) -> bool {
    matches!(name, "names" | "dim" | "dimnames")
}

impl Value {
    #[inline]
    pub fn attributes(&self) -> Option<&Attributes> {
        let attributes = match self {
            Value::Vector(vector) => &vector.attributes,
            Value::Call(call) => &call.attributes,
            Value::Closure(closure) => &closure.attributes,
            Value::Env(env) => env.attributes()?,
            _ => return None,
        };
        (!attributes.is_empty()).then_some(attributes)
    }

    /// Every attribute with its name.
    pub fn attrs(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.attributes().into_iter().flat_map(Attributes::iter)
    }

    #[inline]
    pub fn attr(&self, name: &str) -> Option<&Value> {
        self.attributes()?.get(name)
    }

    /// Changes the attributes, unchecked. `NULL`, symbols and builtins have none, and stay so.
    pub fn edit_attributes(&mut self, edit: impl FnOnce(&mut Attributes)) {
        match self {
            Value::Call(call) => edit(&mut Rc::make_mut(call).attributes),
            Value::Closure(closure) => edit(&mut Rc::make_mut(closure).attributes),
            Value::Env(env) => env.edit_attributes(edit),
            _ => {
                if let Some(vector) = self.vector_mut() {
                    edit(&mut vector.attributes);
                }
            }
        }
    }

    /// Sets an attribute that is known to fit. For one that R code supplied, see [`Value::assign_attr`].
    pub fn set_attr(&mut self, name: &str, value: impl Into<Value>) {
        let value = value.into();
        if !value.is_null() || self.attr(name).is_some() {
            self.edit_attributes(|attributes| attributes.set(name, value));
        }
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Value {
        self.set_attr(name, value);
        self
    }

    pub fn with_class(self, classes: &[&str]) -> Value {
        self.with("class", Value::texts(classes.iter().copied()))
    }

    /// Sets `dimnames`, unless every entry is `NULL`.
    pub fn with_dimnames(self, labels: impl Into<Vec<Value>>) -> Value {
        let labels = labels.into();
        self.with("dimnames", labels.iter().any(|entry| !entry.is_null()).then_some(labels))
    }

    /// Copies those attributes of `source` that `wanted` picks.
    pub fn with_attributes_where(mut self, source: &Value, wanted: impl Fn(&str) -> bool) -> Value {
        for (name, value) in source.attrs().filter(|(name, _)| wanted(name)) {
            self.set_attr(name, value.clone());
        }
        self
    }

    pub fn with_attributes_of(self, source: &Value) -> Value {
        self.with_attributes_where(source, |_| true)
    }

    /// Copies `names`, `dim` and `dimnames`.
    pub fn with_shape_of(self, source: &Value) -> Value {
        self.with_attributes_where(source, is_shape)
    }

    /// Copies all but the shape: a factor's levels, a date's class, a time's zone.
    pub fn with_meaning_of(self, source: &Value) -> Value {
        self.with_attributes_where(source, |name| !is_shape(name) && name != "tsp")
    }

    /// Replaces all the attributes.
    pub fn with_attributes(mut self, attributes: Attributes) -> Value {
        if !attributes.is_empty() || self.attributes().is_some() {
            self.edit_attributes(|own| *own = attributes);
        }
        self
    }

    pub fn without_attributes(self) -> Value {
        self.with_attributes(Attributes::default())
    }

    pub fn unclass(self) -> Value {
        self.with("class", ())
    }

    /// The `names` attribute as a value, or the labels of a one-way table.
    pub fn names_value(&self) -> Option<&Value> {
        self.attr("names").or_else(|| match self.dimnames()? {
            [labels] if !labels.is_null() => Some(labels),
            _ => None,
        })
    }

    pub fn names(&self) -> Option<&[Str]> {
        self.names_value()?.slice()
    }

    pub fn dim(&self) -> Option<&[i32]> {
        self.attr("dim")?.slice()
    }

    /// The dimensions, or the length if there are none.
    pub fn extents(&self) -> Vec<usize> {
        self.dim().map_or_else(|| vec![self.len()], |dim| dim.iter().map(|&extent| extent as usize).collect())
    }

    /// The numbers of rows and of columns, if this is a matrix.
    pub fn matrix_shape(&self) -> Option<(usize, usize)> {
        if let &[rows, columns] = self.dim()? { Some((rows as usize, columns as usize)) } else { None }
    }

    /// The length of a vector, or the first dimension of an array or a data frame.
    pub fn row_count(&self) -> usize {
        match (self.dim(), super::Frame::view(self)) {
            (Some(&[rows, ..]), _) => rows as usize,
            (_, Some(frame)) => frame.row_count(),
            _ => self.len(),
        }
    }

    /// One entry for each dimension: its labels, or `NULL`.
    pub fn dimnames(&self) -> Option<&[Value]> {
        self.attr("dimnames")?.slice()
    }

    /// The labels along one dimension, counted from 0.
    pub fn labels(&self, axis: usize) -> Option<&[Str]> {
        self.dimnames()?.get(axis)?.slice()
    }

    /// The names of the dimensions themselves, as in `table(sex, island)`.
    pub fn axis_titles(&self) -> Option<&[Str]> {
        self.attr("dimnames")?.names()
    }

    /// Whether the value has a class attribute, and so may have S3 methods.
    #[inline]
    pub fn is_object(&self) -> bool {
        self.attr("class").is_some()
    }

    /// The class attribute, which may be empty.
    pub fn explicit_class(&self) -> &[Str] {
        self.attr("class").and_then(Value::slice).unwrap_or_default()
    }

    pub fn inherits(&self, class: &str) -> bool {
        self.explicit_class().iter().any(|candidate| candidate == class)
    }

    pub fn is_factor(&self) -> bool {
        self.inherits("factor")
    }

    pub fn is_frame(&self) -> bool {
        self.inherits("data.frame")
    }

    /// What `class` tells.
    pub fn class(&self) -> Vec<Str> {
        let mut classes = self.dispatch_class();
        if !self.is_object() {
            match self.dim() {
                Some(dim) => classes.truncate(if dim.len() == 2 { 2 } else { 1 }),
                None if self.kind() == Kind::Double => drop(classes.remove(0)),
                None => classes.truncate(1),
            }
        }
        classes
    }

    /// The classes on which S3 methods are sought, such as `matrix`, `array`, `double`, `numeric`.
    pub fn dispatch_class(&self) -> Vec<Str> {
        if self.is_object() {
            return self.explicit_class().to_vec();
        }
        let shape: &[&str] = match self.dim() {
            Some([_, _]) => &["matrix", "array"],
            Some(_) => &["array"],
            None => &[],
        };
        let mode = match self.as_call().and_then(super::Call::name) {
            Some(name @ ("if" | "for" | "while" | "(" | "{" | "<-" | "=")) => name,
            _ => self.kind().mode(),
        };
        let storage = (mode == "numeric").then(|| self.kind().name());
        shape.iter().copied().chain(storage).chain([mode]).map(Str::literal).collect()
    }

    /// What `attr<-` does: coerces the attributes that have a meaning, and checks that they fit.
    pub fn assign_attr(&mut self, name: &str, value: Value) -> Result<()> {
        if self.is_null() && !value.is_null() {
            bail!("attempt to set an attribute on NULL");
        }
        let value = match name {
            "names" if self.dim().is_some_and(|dim| dim.len() == 1) => {
                let labels = self.checked_names(value)?;
                self.set_attr("dimnames", labels.non_null().map(|labels| vec![labels]));
                return Ok(());
            }
            "names" => self.checked_names(value)?,
            "dim" => {
                let dim = self.checked_dim(value)?;
                self.set_attr("dimnames", ());
                dim
            }
            "dimnames" => self.checked_dimnames(value)?,
            "class" if value.is_empty() => Value::Null,
            "class" if !value.is_character() => bail!("attempt to set invalid 'class' attribute"),
            "class" if self.kind() != Kind::Integer && value.strings()?.iter().any(|class| class == "factor") => {
                bail!("adding class \"factor\" to an invalid object")
            }
            "row.names" => super::frame::stored_row_names(value)?,
            _ => value,
        };
        self.set_attr(name, value);
        Ok(())
    }

    fn checked_names(&self, names: Value) -> Result<Value> {
        let (given, len) = (names.len(), self.len());
        if names.is_null() || (given == len && names.is_character() && names.attributes().is_none()) {
            return Ok(names);
        }
        ensure!(self.is_vector(), "names() applied to a non-vector");
        ensure!(given <= len, "'names' attribute [{given}] must be the same length as the vector [{len}]");
        let mut names = names.strings()?.into_owned();
        names.resize(len, Str::NA);
        Ok(names.into())
    }

    fn checked_dim(&self, dim: Value) -> Result<Value> {
        if dim.is_null() {
            return Ok(dim);
        }
        ensure!(self.is_vector(), "invalid first argument, must be vector (list or atomic)");
        let extents = dim.integers()?;
        ensure!(!extents.is_empty(), "length-0 dimension vector is invalid");
        ensure!(!extents.contains(&super::NA_INTEGER), "the dims contain missing values");
        ensure!(extents.iter().all(|&extent| extent >= 0), "the dims contain negative values");
        let product: f64 = extents.iter().map(|&extent| f64::from(extent)).product();
        ensure!(
            product == self.len() as f64,
            "dims [product {product}] do not match the length of object [{}]",
            self.len()
        );
        Ok(Value::from(&*extents).with("names", dim.attr("names").cloned()))
    }

    fn checked_dimnames(&self, dimnames: Value) -> Result<Value> {
        if dimnames.is_empty() {
            return Ok(Value::Null);
        }
        let Some(dim) = self.dim() else { bail!("'dimnames' applied to non-array") };
        let Some(entries) = dimnames.slice::<Value>() else { bail!("'dimnames' must be a list") };
        ensure!(
            entries.len() <= dim.len(),
            "length of 'dimnames' [{}] must match that of 'dims' [{}]",
            entries.len(),
            dim.len()
        );
        let mut checked = vec![Value::Null; dim.len()];
        for (axis, labels) in entries.iter().enumerate().filter(|(_, labels)| !labels.is_empty()) {
            if labels.len() != dim[axis] as usize {
                let places = ["rows", "columns"].get(axis).unwrap_or(&"places along that dimension");
                return Err(error!("length of 'dimnames' [{}] not equal to array extent", axis + 1).help(format!(
                    "there are {} names for {} {places}",
                    labels.len(),
                    dim[axis]
                )));
            }
            checked[axis] = if labels.is_character() {
                labels.clone().without_attributes()
            } else {
                Value::from(&*labels.strings()?)
            };
        }
        let titles = dimnames
            .names()
            .map(|titles| (0..dim.len()).map(|i| titles.get(i).cloned().unwrap_or_default()).collect::<Value>());
        Ok(Value::from(checked).with("names", titles))
    }
}
