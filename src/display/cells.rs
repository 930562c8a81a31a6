//! The elements of a vector as the text that `print` shows.

use super::NumberFormat;
use super::text::{cut, width};
use crate::syntax::quote;
use crate::value::{Element, Kind, Logical, Str, Value, View, is_na_real};

/// The arguments of `print.default`.
#[derive(Clone, Debug)]
pub struct PrintOptions {
    pub digits: usize,
    /// The length of a line.
    pub width: usize,
    pub quote: bool,
    /// Whether text is aligned to the right.
    pub right: bool,
    pub na_print: Option<String>,
    /// The spaces between columns.
    pub gap: usize,
    /// The most entries to show.
    pub max: usize,
}

impl Default for PrintOptions {
    fn default() -> PrintOptions {
        PrintOptions { digits: 7, width: 80, quote: true, right: false, na_print: None, gap: 1, max: 99_999 }
    }
}

/// Each element's text, unpadded. Doubles share one format.
pub fn format_cells(elements: View, options: &PrintOptions) -> Vec<String> {
    let na = |default: &str| options.na_print.as_deref().unwrap_or(default).to_owned();
    match elements {
        View::Logical(xs) => xs.iter().map(|&x| if x.is_na() { na("NA") } else { logical_text(x).into() }).collect(),
        View::Integer(xs) => xs.iter().map(|x| if x.is_na() { na("NA") } else { x.to_string() }).collect(),
        View::Double(xs) => {
            let format = NumberFormat::common(xs, options.digits);
            let mut cells: Vec<_> = xs.iter().map(|&x| if is_na_real(x) { na("NA") } else { format.text(x) }).collect();
            format.fill_width(&mut cells);
            cells
        }
        View::Character(xs) => {
            let (mark, missing) = if options.quote { (Some('"'), "NA") } else { (None, "<NA>") };
            xs.iter().map(|x| x.get().map_or_else(|| na(missing), |text| quote(text, mark).into())).collect()
        }
        View::List(items) => items.iter().map(|item| summarise_item(item, options)).collect(),
    }
}

pub fn logical_text(x: Logical) -> &'static str {
    x.get().map_or("NA", |flag| if flag { "TRUE" } else { "FALSE" })
}

/// A name or a label as `print` shows it.
pub(super) fn label(name: &Str) -> String {
    name.get().map_or("<NA>".into(), |name| quote(name, None).into())
}

/// An item of a list, in the one cell that it gets when the list is a matrix.
fn summarise_item(item: &Value, options: &PrintOptions) -> String {
    const WIDEST_ITEM: usize = 100;
    match item.kind() {
        Kind::Null => "NULL".into(),
        _ if item.is_factor() && item.len() == 1 => item.defactored().as_str().unwrap_or("NA").into(),
        _ if item.is_factor() => format!("factor,{}", item.len()),
        _ if item.is_frame() => format!("data.frame,{}", item.len()),
        _ if item.as_str().is_some_and(|text| width(text) >= WIDEST_ITEM) => {
            format!("{} [truncated]", quote(cut(item.as_str().unwrap_or_default(), WIDEST_ITEM - 1), Some('"')))
        }
        _ if item.is_atomic() && item.len() == 1 => {
            format_cells(item.view(), &PrintOptions { quote: true, ..options.clone() }).concat()
        }
        Kind::Double => format!("numeric,{}", item.len()),
        kind if item.is_vector() => format!("{},{}", kind.name(), item.len()),
        Kind::Language => "expression".into(),
        Kind::Environment => "<environment>".into(),
        _ => "?".into(),
    }
}
