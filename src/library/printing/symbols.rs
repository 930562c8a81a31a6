//! `symnum`: numbers coded as symbols.

use super::print::noquote;
use crate::display::format_number;
use crate::library::prelude::*;
use crate::library::text::names::abbreviations;

builtins! {
    /// Codes each number by a symbol for the interval that it lies in, so that the pattern in a
    /// matrix of correlations can be seen at a glance.
    ///
    /// > symnum(cor(mtcars[1:4]))
    "symnum(x, cutpoints = c(0.3, 0.6, 0.8, 0.9, 0.95), symbols, legend = length(symbols) >= 3, na = \"?\", eps = 1e-05, numeric.x = is.numeric(x), corr = missing(cutpoints), show.max = if (corr) \"1\", show.min = NULL, abbr.colnames = has.colnames, lower.triangular = corr, diag.lower.tri = corr)"
        => symnum, refuses("numeric.x");
}

/// The symbol for each interval `(a, b]` between the cuts, and those for the two ends themselves.
struct Code {
    cuts: Vec<f64>,
    symbols: Vec<Str>,
    at_least: Option<Str>,
    at_greatest: Option<Str>,
    tolerance: f64,
}

impl Code {
    fn symbol(&self, x: f64) -> Option<Str> {
        let (&least, &greatest) = (self.cuts.first()?, self.cuts.last()?);
        let interval = self.cuts.partition_point(|&cut| cut < x).min(self.symbols.len()).saturating_sub(1);
        match (&self.at_least, &self.at_greatest) {
            _ if x < least - self.tolerance || x > greatest + self.tolerance => None,
            (Some(symbol), _) if x <= least + self.tolerance => Some(symbol.clone()),
            (_, Some(symbol)) if x >= greatest - self.tolerance => Some(symbol.clone()),
            _ => self.symbols.get(interval).cloned(),
        }
    }

    fn legend(&self) -> String {
        let symbols = self.symbols.iter().map(|symbol| format!(" ‘{symbol}’ ")).chain([String::new()]);
        self.cuts.iter().zip(symbols).map(|(&cut, symbol)| format_number(cut, 7) + &symbol).collect()
    }
}

fn symnum(
    x: Value,
    Explicit(cuts): Explicit<Numbers>,
    symbols: Option<Texts>,
    has_legend: Option<bool>,
    na: Value,
    tolerance: f64,
    are_correlations: Option<bool>,
    Explicit(at_greatest): Explicit<Value>,
    at_least: Value,
    Explicit(abbreviation): Explicit<Value>,
    is_triangular: Option<bool>,
    shows_diagonal: Option<bool>,
) -> Result<Value> {
    let are_correlations = are_correlations.unwrap_or(cuts.is_none() && x.is_numeric());
    let cuts = match cuts {
        _ if !x.is_numeric() => vec![0.0, 0.5, 1.0],
        cuts => sorted_cuts(cuts.as_deref().unwrap_or(&[0.3, 0.6, 0.8, 0.9, 0.95]), are_correlations),
    };
    let usual: &[&str] = if x.is_numeric() { &[" ", ".", ",", "+", "*", "B"] } else { &[".", "|"] };
    let symbols =
        symbols.map_or_else(|| usual.iter().map(|&symbol| symbol.into()).collect(), |symbols| symbols.to_vec());
    ensure!(cuts.len() == symbols.len() + 1, "number of 'cutpoints' must be one more than number of symbols");
    let end_symbol = |choice: Value, cut: f64| match choice.as_str() {
        Some(symbol) => Some(symbol.into()),
        None => choice.is_true().then(|| format_number(cut, 1).into()),
    };
    let at_greatest = end_symbol(at_greatest.unwrap_or(are_correlations.into()), cuts[symbols.len()]);
    let code = Code { at_least: end_symbol(at_least, cuts[0]), at_greatest, cuts, symbols, tolerance };
    let na = Str::from(na.as_str().unwrap_or(if na.is_true() { "?" } else { "" }));
    let coded =
        |&x: &f64| if x.is_nan() { Some(na.clone()) } else { code.symbol(if are_correlations { x.abs() } else { x }) };
    let Some(mut cells) = x.doubles()?.iter().map(coded).collect::<Option<Vec<Str>>>() else {
        let least = if are_correlations { -1.0 } else { code.cuts[0] };
        bail!("'x' must be between {least} and {}", code.cuts[code.symbols.len()])
    };
    if let Some((rows, _)) = x.matrix_shape().filter(|_| is_triangular.unwrap_or(are_correlations)) {
        let first_blank = usize::from(shows_diagonal.unwrap_or(are_correlations && code.at_greatest.is_some()));
        (0..cells.len()).filter(|i| i / rows >= i % rows + first_blank).for_each(|i| cells[i] = Str::EMPTY);
    }
    let missing = if x.has_na() && !na.is_empty() { format!(" \t    ## NA: ‘{na}’") } else { String::new() };
    let legend = has_legend.unwrap_or(code.symbols.len() >= 3).then(|| code.legend() + &missing);
    noquote(with_short_headers(Value::from(cells).with_shape_of(&x), abbreviation).with("legend", legend), false)
}

fn sorted_cuts(given: &[f64], are_correlations: bool) -> Vec<f64> {
    let mut cuts = [given, if are_correlations { &[0.0, 1.0] } else { &[] }].concat();
    cuts.sort_by(f64::total_cmp);
    cuts
}

fn with_short_headers(coded: Value, length: Option<Value>) -> Value {
    let Some([_, columns, ..]) = coded.dim() else { return coded };
    let headers = match (coded.labels(1), length.map_or(Some(1.0), |length| length.as_f64())) {
        (Some(names), Some(0.0)) => names.to_vec(),
        (Some(names), Some(length)) => abbreviations(names, length as usize, true, false),
        _ => vec![Str::EMPTY; *columns as usize],
    };
    let mut labels = coded.dimnames().map_or_else(|| vec![Value::Null; coded.extents().len()], <[Value]>::to_vec);
    labels[1] = headers.into();
    let titles = coded.axis_titles().map(Value::from);
    coded.with("dimnames", Value::from(labels).with("names", titles))
}
