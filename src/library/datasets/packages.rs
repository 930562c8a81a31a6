//! The packages that are built in. Their functions are always there; their data sets join the search path.

use super::{DATASETS, Dataset};
use crate::library::prelude::*;
use crate::syntax::Span;
use crate::value::{Promise, Thunk};
use std::rc::Rc;

builtins! {
    /// Makes a package's functions and data available. rstat has R's standard packages built in,
    /// and the main parts of palmerpenguins, readxl and knitr.
    ///
    /// > library(palmerpenguins)
    /// > mean(penguins$body_mass_g, na.rm = TRUE)
    "library(package, help, pos = 2, lib.loc = NULL, character.only = FALSE, logical.return = FALSE, \
     warn.conflicts, quietly = FALSE, verbose = FALSE)" => library, keeps_visibility, refuses("help pos lib.loc verbose");

    /// Like `library`, but gives `FALSE` and a warning, not an error, if there is no such package.
    ///
    /// > if (require(readxl)) "ready"
    "require(package, lib.loc = NULL, quietly = FALSE, warn.conflicts, character.only = FALSE)"
        => require, invisible, refuses("lib.loc");

    /// Tells whether a package is built in.
    ///
    /// > print(requireNamespace("ggplot2", quietly = TRUE))
    "requireNamespace(package, ..., quietly = FALSE)"
        => |package: Str, _is_quiet: bool| Ok(Package::named(&package).is_ok()), invisible, ignores_dots;

    /// Has nothing to do for a package that is built in, and cannot install any other.
    ///
    /// > install.packages("readxl")
    "install.packages(pkgs, ...)" => install_packages, invisible, ignores_dots;

    /// The packages that are built in, one to a row.
    ///
    /// > "readxl" %in% rownames(installed.packages())
    "installed.packages()" => installed_packages;

    /// The names of the packages that are attached.
    ///
    /// > print(.packages())
    ".packages()" => |r: &mut Interpreter| Ok(attached_names(r)), invisible;

    /// The names of the packages that are ready for use, which is all that are built in.
    ///
    /// > "stats" %in% loadedNamespaces()
    "loadedNamespaces()" => || Ok(Value::texts(Package::NAMES.iter().copied()));

    /// Tells whether a package is ready for use, as all that are built in are.
    ///
    /// > isNamespaceLoaded("stats")
    "isNamespaceLoaded(name)" => |name: Str| Ok(Package::named(&name).is_ok());

    /// `package::name` is that package's function or data set, even if you have used the name for something else.
    ///
    /// > head(datasets::cars)
    "`::`(pkg, name)" => exported, alias(":::");
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Package {
    Base,
    Stats,
    Utils,
    Graphics,
    Devices,
    Datasets,
    Methods,
    Tools,
    Penguins,
    Readxl,
    Knitr,
}

choices!(Package {
    "stats" => Stats, "graphics" => Graphics, "grDevices" => Devices, "utils" => Utils, "datasets" => Datasets,
    "methods" => Methods, "base" => Base, "tools" => Tools, "palmerpenguins" => Penguins, "readxl" => Readxl,
    "knitr" => Knitr,
});

impl Package {
    pub fn named(name: &str) -> Result<Package> {
        let position = Package::NAMES.iter().position(|&own| own == name);
        position.map(|i| Package::VALUES[i]).ok_or_else(|| {
            error!("there is no package called ‘{name}’")
                .help(format!("rstat cannot install packages; it has these built in: {}", Package::NAMES.join(", ")))
        })
    }

    /// The packages in use, in the order in which they are searched.
    pub fn attached(r: &Interpreter) -> Vec<Package> {
        let titles = r.global.ancestry().filter_map(|env| env.title());
        let added = titles.filter_map(|title| Package::named(title.strip_prefix("package:")?).ok());
        let standard = Package::VALUES.iter().copied().filter(|package| package.is_standard());
        added.filter(|package| !package.is_standard()).chain(standard).collect()
    }

    /// Whether R starts with it.
    pub(super) fn is_standard(self) -> bool {
        !matches!(self, Package::Tools | Package::Penguins | Package::Readxl | Package::Knitr)
    }

    pub fn datasets(self) -> impl Iterator<Item = &'static Dataset> {
        DATASETS.iter().filter(move |dataset| match self {
            Package::Penguins => dataset.name.starts_with("penguins"),
            _ => self == Package::Datasets,
        })
    }

    /// Puts the package just behind the global environment, with a promise of each of its data sets.
    fn attach(self, r: &mut Interpreter) {
        let env = Env::new(r.global.parent()).titled(&format!("package:{}", self.name()));
        for dataset in self.datasets() {
            let name = Symbol::new(dataset.name);
            let lookup = Call::to("::", [Value::symbol(self.name()), name.into()]);
            env.set(name, Promise::pending(Rc::new(Thunk::new(lookup.into(), Span::default())), r.base.clone()));
        }
        r.global.bindings_mut().parent = Some(env);
    }
}

pub fn install(r: &mut Interpreter) {
    Package::Datasets.attach(r);
}

/// A name that may be written with or without quotes.
fn written_name(name: &Lazy) -> Result<Str> {
    match name.expr() {
        Value::Symbol(name) => Ok((*name).into()),
        other => other.as_str().map(Str::from).ok_or_else(|| error!("invalid package name")),
    }
}

fn package_name(r: &mut Interpreter, package: &Lazy, is_evaluated: bool) -> Result<Str> {
    if is_evaluated { Str::from_value(package.force(r)?, "package") } else { written_name(package) }
}

fn use_package(r: &mut Interpreter, name: &str) -> Result<()> {
    let package = Package::named(name)?;
    if !Package::attached(r).contains(&package) {
        package.attach(r);
    }
    Ok(())
}

/// Attaching prints nothing, so there is nothing for `warn.conflicts` and `quietly` to silence.
fn library(
    r: &mut Interpreter,
    package: Lazy,
    is_evaluated: bool,
    gives_logical: bool,
    _warns_of_conflicts: Option<bool>,
    is_quiet: bool,
) -> Result<Value> {
    if package.is_missing() {
        return Ok(Value::texts(Package::NAMES.iter().copied()));
    }
    if gives_logical {
        return require(r, package, is_quiet, None, is_evaluated).map(Value::from);
    }
    let name = package_name(r, &package, is_evaluated)?;
    use_package(r, &name)?;
    r.is_visible = false;
    Ok(attached_names(r))
}

fn attached_names(r: &Interpreter) -> Value {
    Value::texts(Package::attached(r).into_iter().map(Package::name))
}

fn require(
    r: &mut Interpreter,
    package: Lazy,
    is_quiet: bool,
    _warns_of_conflicts: Option<bool>,
    is_evaluated: bool,
) -> Result<bool> {
    let name = package_name(r, &package, is_evaluated)?;
    let is_built_in = use_package(r, &name).is_ok();
    if !is_built_in && !is_quiet {
        warn(format!("there is no package called ‘{name}’"));
    }
    Ok(is_built_in)
}

fn install_packages(r: &mut Interpreter, names: Texts) -> Result<()> {
    for name in names.iter() {
        Package::named(name)?;
        r.note(&format!("{name} is built into rstat, so there is nothing to install"), &[]);
    }
    Ok(())
}

fn installed_packages() -> Result<Value> {
    let names = Value::texts(Package::NAMES.iter().copied());
    Ok(Value::matrix(names.clone(), names.len(), 1).with_dimnames([names, "Package".into()]))
}

fn exported(r: &mut Interpreter, package: Lazy, name: Lazy) -> Result<Value> {
    let (package, name) = (Package::named(&written_name(&package)?)?, written_name(&name)?);
    if let Some(dataset) = package.datasets().find(|dataset| name == dataset.name) {
        return dataset.value(r, package);
    }
    let builtin = Symbol::existing(&name).and_then(|name| r.base.get(name));
    builtin.ok_or_else(|| error!("'{name}' is not an exported object from 'namespace:{}'", package.name()))
}
