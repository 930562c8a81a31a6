//! The arguments of `read.table`, and which of them the caller left open.

use super::cells::{Spelling, Type};
use super::fields::{Dialect, single_byte};
use crate::library::files::encoding::Charset;
use crate::library::prelude::*;
use crate::value::subscript::match_partially;

/// The arguments that reach every table reader through `...`.
const FURTHER_ARGUMENTS: &str = "numerals row.names col.names as.is tryLogical na.strings colClasses nrows skip \
    check.names fill strip.white blank.lines.skip comment.char allowEscapes flush stringsAsFactors fileEncoding \
    encoding text skipNul";

/// What tells `read.csv` and its relatives apart.
#[derive(Clone, Copy)]
pub struct Defaults {
    pub separator: &'static str,
    pub decimal: &'static str,
}

impl Defaults {
    /// Whether it is one of the readers of spreadsheets' files, and not `read.table` itself.
    fn is_delimited(self) -> bool {
        !self.separator.is_empty()
    }
}

/// The arguments that each reader names itself, where the caller gave them.
pub struct Leading {
    pub header: Option<bool>,
    pub separator: Option<Str>,
    pub quotes: Option<Option<Str>>,
    pub decimal: Option<Str>,
    pub fill: Option<bool>,
    pub comment: Option<Str>,
}

/// What may be adapted to the file, because the caller said nothing about it.
#[derive(Clone, Copy, Default)]
pub struct Freedom {
    pub separator: bool,
    pub decimal: bool,
    pub start: bool,
    pub padding: bool,
    pub empty_rows: bool,
    pub missing_words: bool,
    pub row_length: bool,
}

pub enum RowNames {
    /// The first column, if the header has no name for it.
    Implied,
    Numbered,
    Given(Value),
}

pub struct Request {
    pub dialect: Dialect,
    pub spelling: Spelling,
    pub charset: Option<Charset>,
    pub text: Option<Texts>,
    /// `None` if it depends on whether the first line is one field short.
    pub has_header: Option<bool>,
    pub skip: usize,
    pub row_limit: usize,
    pub fills: bool,
    pub flushes: bool,
    pub skips_blank_lines: bool,
    pub checks_names: bool,
    pub row_names: RowNames,
    pub column_names: Option<Texts>,
    pub classes: Option<Value>,
    pub as_is: Value,
    /// Whether the file is to be tidied at all.
    pub is_tidying: bool,
    pub freedom: Freedom,
    pub evident_decimal: Option<char>,
}

impl Request {
    pub fn new(defaults: Defaults, leading: Leading, dots: Dots) -> Result<Request> {
        let mut dots = with_full_names(dots, FURTHER_ARGUMENTS)?;
        refuse_unusual(&mut dots)?;
        let is_delimited = defaults.is_delimited();
        let (fill, comment) = (leading.fill.or(dots.remove("fill")?), leading.comment.or(dots.remove("comment.char")?));
        let freedom = Freedom {
            separator: leading.separator.is_none(),
            decimal: leading.decimal.is_none(),
            start: dots.get("skip").is_none(),
            padding: dots.get("strip.white").is_none(),
            empty_rows: dots.get("blank.lines.skip").is_none(),
            missing_words: dots.get("na.strings").is_none(),
            row_length: fill.is_none() && dots.get("col.names").is_none(),
        };
        let dialect = Dialect {
            separator: single_byte(leading.separator.as_deref().unwrap_or(defaults.separator), "sep")?,
            quotes: leading
                .quotes
                .map_or_else(|| if is_delimited { "\"" } else { "\"'" }.into(), Option::unwrap_or_default),
            comment: single_byte(comment.as_deref().unwrap_or(if is_delimited { "" } else { "#" }), "comment.char")?,
            strips_white: dots.remove("strip.white")?.unwrap_or(false),
            is_wary: false,
        };
        let spelling =
            Spelling::new(dots.remove("na.strings")?, leading.decimal.as_deref().unwrap_or(defaults.decimal))?;
        let skips_blank_lines = dots.remove("blank.lines.skip")?.unwrap_or(true);
        let makes_factors = dots.remove("stringsAsFactors")?.unwrap_or(false);
        Ok(Request {
            dialect,
            spelling: Spelling { has_logicals: dots.remove("tryLogical")?.unwrap_or(true), ..spelling },
            charset: charset(&mut dots)?,
            text: dots.remove("text")?,
            has_header: leading.header.or(is_delimited.then_some(true)),
            skip: dots.remove::<f64>("skip")?.unwrap_or(0.0) as usize,
            row_limit: limit(dots.remove("nrows")?),
            fills: fill.unwrap_or(is_delimited || !skips_blank_lines),
            flushes: dots.remove("flush")?.unwrap_or(false),
            skips_blank_lines,
            checks_names: dots.remove("check.names")?.unwrap_or(true),
            row_names: match dots.get("row.names") {
                None => RowNames::Implied,
                Some(Value::Null) => RowNames::Numbered,
                Some(given) => RowNames::Given(given.clone()),
            },
            column_names: dots.remove("col.names")?,
            classes: dots.remove("colClasses")?,
            as_is: dots.remove("as.is")?.unwrap_or((!makes_factors).into()),
            is_tidying: is_delimited,
            freedom,
            evident_decimal: None,
        })
    }

    /// Only files are checked and tidied. Text in a script reads exactly as in R.
    pub fn settle(&mut self, is_file: bool) {
        self.dialect.is_wary = is_file;
        self.is_tidying &= is_file;
        if !self.is_tidying {
            self.freedom = Freedom { row_length: self.freedom.row_length && is_file, ..Freedom::default() };
        }
        self.dialect.strips_white |= self.freedom.padding;
    }

    /// The class that `colClasses` gives to each column.
    pub fn column_classes(&self, names: &[Str]) -> Result<Vec<Class>> {
        let Some(classes) = self.classes.as_ref().filter(|classes| !classes.is_empty()) else {
            return Ok(vec![Class::Guessed; names.len()]);
        };
        let given = classes.strings()?.iter().map(Class::named).collect::<Result<Vec<_>>>()?;
        let Some(labels) = classes.names() else { return Ok(given.into_iter().cycle().take(names.len()).collect()) };
        if !labels.iter().all(|label| names.contains(label)) {
            warn("not all columns named in 'colClasses' exist");
        }
        let class = |name| labels.iter().position(|label| label == name).map_or(Class::Guessed, |i| given[i]);
        Ok(names.iter().map(class).collect())
    }

    /// Whether each column is to stay text, and not become a factor.
    pub fn kept_as_text(&self, names: &[Str]) -> Result<Vec<bool>> {
        let columns = 0..names.len();
        Ok(match self.as_is.view() {
            View::Logical(flags @ [_, ..]) => columns.map(|j| flags[j % flags.len()].is_true()).collect(),
            View::Character(kept) => names.iter().map(|name| kept.contains(name)).collect(),
            _ => {
                let kept = self.as_is.integers()?;
                ensure!(
                    kept.iter().all(|&j| (1..=names.len() as i32).contains(&j)),
                    "invalid numeric 'as.is' expression"
                );
                columns.map(|j| kept.contains(&(j as i32 + 1))).collect()
            }
        })
    }
}

/// What `colClasses` can ask for.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Guessed,
    Plain(Type),
    /// Read as text, and then passed to the function of this name.
    Converted(&'static str),
}

impl Class {
    fn named(name: &Str) -> Result<Class> {
        Ok(match name.get() {
            None => Class::Guessed,
            Some("NULL") => Class::Plain(Type::Skipped),
            Some("logical") => Class::Plain(Type::Logical),
            Some("integer") => Class::Plain(Type::Integer),
            Some("numeric" | "double" | "real") => Class::Plain(Type::Double),
            Some("character") => Class::Plain(Type::Text),
            Some("factor") => Class::Converted("as.factor"),
            Some("Date") => Class::Converted("as.Date"),
            Some("POSIXct") => Class::Converted("as.POSIXct"),
            Some(other) => bail!("no method or default for coercing “character” to “{other}”"),
        })
    }

    pub fn declared_type(self) -> Option<Type> {
        match self {
            Class::Guessed => None,
            Class::Plain(kind) => Some(kind),
            Class::Converted(_) => Some(Type::Text),
        }
    }
}

/// Completes the abbreviated names of arguments in `...`, each of which must be one of the words of `names`.
pub fn with_full_names(Dots(mut args): Dots, names: &str) -> Result<Dots> {
    let names: Vec<&str> = names.split_ascii_whitespace().collect();
    for arg in &mut args {
        let Some(name) = arg.name else { bail!("unused argument ({})", arg.value.deparsed()) };
        let Some(position) = match_partially(name.as_str(), &names) else {
            let nearest =
                names.iter().find(|own| strsim::levenshtein(&own.to_lowercase(), &name.as_str().to_lowercase()) <= 2);
            let error = error!("unused argument ({name} = {})", arg.value.deparsed());
            return Err(nearest
                .into_iter()
                .fold(error, |error, own| error.help(format!("there is an argument `{own}`"))));
        };
        arg.name = Some(Symbol::new(names[position]));
    }
    Ok(Dots(args))
}

pub fn refuse_unusual(dots: &mut Dots) -> Result<()> {
    for name in ["allowEscapes", "skipNul"] {
        if dots.remove(name)? == Some(true) {
            return Err(Error::unsupported(format!("`{name} = TRUE`")));
        }
    }
    match dots.remove::<Value>("numerals")?.map(|numerals| crate::eval::choose(&numerals, &["allow.loss"])) {
        Some(Err(_)) => Err(Error::unsupported("`numerals`").help("`colClasses = \"character\"` keeps every digit")),
        _ => Ok(()),
    }
}

pub fn charset(dots: &mut Dots) -> Result<Option<Charset>> {
    let mut named = |argument| Charset::named(&dots.remove::<Str>(argument)?.unwrap_or_default());
    Ok(named("fileEncoding")?.or(named("encoding")?))
}

/// A greatest number of rows or items, where zero or less means any.
pub fn limit(count: Option<f64>) -> usize {
    count.filter(|&count| count >= 1.0).map_or(usize::MAX, |count| count as usize)
}
