//! Decoding the data sets on first use, and `data`.

use super::{DATASETS, Dataset, Package};
use crate::display::text::justify;
use crate::library::files::{rds, written_names};
use crate::library::prelude::*;
use rustc_hash::FxHashMap;

builtins! {
    /// Copies built-in data sets into your workspace or, given no name, lists them all.
    /// A data set can also be used without this, just by its name.
    ///
    /// > data(faithful)
    /// > head(faithful)
    "data(..., list, package = NULL, lib.loc = NULL, verbose = FALSE, envir = .GlobalEnv, overwrite = TRUE)"
        => data, keeps_visibility, refuses("lib.loc verbose");

    /// Prints the list of data sets that `data()` gives.
    ///
    /// > print(data(package = "palmerpenguins"))
    "print.packageIQR(x, ...)" => print_index, invisible, ignores_dots;
}

/// The names under which `data` finds several data sets at once, and the pattern that each member's name has.
const FAMILIES: [(&str, &str); 9] = [
    ("beavers", "beaver"),
    ("BJsales", "BJsales"),
    ("euro", "euro."),
    ("freeny", "freeny"),
    ("penguins", "penguins"),
    ("stackloss", "stack"),
    ("state", "state."),
    ("sunspot.month", "sunspot.m"),
    ("UKLungDeaths", "deaths"),
];

/// The names that the palmerpenguins package gives to the columns of `penguins`.
const PALMER_COLUMNS: [&str; 8] =
    ["species", "island", "bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g", "sex", "year"];

const INDEX_COLUMNS: [&str; 4] = ["Package", "LibPath", "Item", "Title"];

#[derive(Default)]
struct Decoded(FxHashMap<&'static str, Value>);

impl Dataset {
    pub fn named(name: &str) -> Option<&'static Dataset> {
        DATASETS.iter().find(|dataset| dataset.name == name)
    }

    /// The data as `package` gives them.
    pub fn value(&self, r: &mut Interpreter, package: Package) -> Result<Value> {
        let value = match r.state::<Decoded>().0.get(self.name) {
            Some(value) => value.clone(),
            None => rds::read(r, self.saved, rds::Contents::Object)?,
        };
        r.state::<Decoded>().0.insert(self.name, value.clone());
        let is_renamed = package == Package::Penguins && self.name == "penguins";
        Ok(if is_renamed { value.with("names", Value::texts(PALMER_COLUMNS)) } else { value })
    }

    fn family(&self) -> &'static str {
        FAMILIES.iter().find(|(_, pattern)| self.name.contains(pattern)).map_or(self.name, |(family, _)| family)
    }

    fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.family() == name
    }

    fn item(&self) -> Str {
        if self.family() == self.name { self.name.into() } else { format!("{} ({})", self.name, self.family()).into() }
    }
}

fn data(
    r: &mut Interpreter,
    names: LazyDots,
    list: Option<Texts>,
    package: Option<Str>,
    envir: Option<Env>,
    overwrites: bool,
) -> Result<Value> {
    let packages = match package {
        Some(name) => vec![Package::named(&name)?],
        None => Package::attached(r),
    };
    let names = written_names(&names, list);
    r.is_visible = names.is_empty();
    if names.is_empty() {
        return Ok(index(&packages));
    }
    let envir = envir.unwrap_or_else(|| r.global.clone());
    for name in &names {
        let members = |package: Package| package.datasets().filter(|dataset| dataset.answers_to(name));
        let Some(&package) = packages.iter().find(|&&package| members(package).next().is_some()) else {
            warn(format!("data set ‘{name}’ not found"));
            continue;
        };
        for dataset in members(package) {
            let variable = Symbol::new(dataset.name);
            if overwrites || !envir.has(variable) {
                envir.assign(variable, dataset.value(r, package)?)?;
            } else {
                warn(format!("an object named ‘{variable}’ already exists and will not be overwritten"));
            }
        }
    }
    Ok(names.into())
}

/// What `data()` gives: a row for each data set.
fn index(packages: &[Package]) -> Value {
    let mut rows = Vec::new();
    for package in packages {
        let mut datasets: Vec<_> = package.datasets().collect();
        datasets.sort_by_key(|dataset| dataset.name);
        rows.extend(
            datasets
                .iter()
                .map(|dataset| [package.name().into(), Str::EMPTY, dataset.item(), dataset.description.into()]),
        );
    }
    let cells: Vec<Str> = (0..INDEX_COLUMNS.len()).flat_map(|j| rows.iter().map(move |row| row[j].clone())).collect();
    let results =
        Value::matrix(cells, rows.len(), INDEX_COLUMNS.len()).with_dimnames([Value::Null, Value::texts(INDEX_COLUMNS)]);
    Value::record([("title", "Data sets".into()), ("results", results)]).with_class(&["packageIQR"])
}

fn print_index(r: &mut Interpreter, index: Value) -> Result<Value> {
    let results = index.field("results").ok_or_else(|| error!("invalid 'x' argument"))?;
    let cells = results.strings()?;
    let columns: Vec<&[Str]> = cells.chunks(results.row_count().max(1)).collect();
    let mut report = Report::default();
    if let [packages, _, items, titles] = columns[..] {
        for (i, (item, title)) in justify(items, Align::Left).iter().zip(titles).enumerate() {
            if i == 0 || packages[i] != packages[i - 1] {
                report.text(if i == 0 { "" } else { "\n" }).line(format!("Data sets in package ‘{}’:\n", packages[i]));
            }
            report.line(format!("{item} {title}"));
        }
    }
    r.show(&report)?;
    Ok(index)
}
