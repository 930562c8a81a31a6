//! Names that come from somewhere else: the rest of R, a package, or another language.

/// The functions that R has attached at start-up.
const R_FUNCTIONS: &str = include_str!("r-functions.txt");
/// Functions and data sets that courses take from packages, as `package: name name ...`.
const PACKAGES: &str = include_str!("packages.txt");

/// What people call a function elsewhere, and what R has for it.
const EQUIVALENTS: &[(&str, &str)] = &[
    ("ln", "log()"),
    ("avg average", "mean()"),
    ("stdev std stddev stdv sdev", "sd()"),
    ("variance", "var()"),
    ("len size", "length()"),
    ("corr correl correlation", "cor()"),
    ("histogram", "hist()"),
    ("scatter scatterplot qplot ggplot geom_point", "plot(x, y)"),
    ("barchart bar", "barplot()"),
    ("regress regression linreg ols", "lm(y ~ x, data)"),
    ("percentile quartile", "quantile()"),
    ("minimum", "min()"),
    ("maximum", "max()"),
    ("total", "sum()"),
    ("pow", "the operator ^"),
    ("type", "class()"),
    ("input", "readline()"),
    ("println printf", "print() or cat()"),
    ("concat concatenate", "c() or paste()"),
    ("count tally freq frequency tabyl", "table()"),
    ("n", "length() or nrow()"),
    ("%>%", "the pipe |>"),
    ("filter", "subset(data, condition)"),
    ("select", "data[c(\"a\", \"b\")]"),
    ("mutate", "transform(data, new = ...)"),
    ("arrange", "sort_by(data, ~ column)"),
    ("group_by summarise summarize favstats", "aggregate(y ~ group, data, mean)"),
    ("glimpse", "str()"),
    ("describe skim", "summary()"),
    ("tibble", "data.frame()"),
    ("read_csv fread", "read.csv()"),
    ("write_csv", "write.csv()"),
    ("if_else", "ifelse()"),
    ("left_join inner_join full_join", "merge()"),
    ("bind_rows", "rbind()"),
    ("drop_na", "na.omit()"),
    ("stepAIC", "step()"),
    ("leveneTest", "bartlett.test() or fligner.test()"),
    ("tidy", "coef(summary(fit))"),
];

fn lists(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|candidate| candidate == name)
}

pub fn is_in_r(name: &str) -> bool {
    lists(R_FUNCTIONS, name)
}

pub fn package_of(name: &str) -> Option<&'static str> {
    PACKAGES
        .lines()
        .filter_map(|line| line.split_once(':'))
        .find(|(_, names)| lists(names, name))
        .map(|(package, _)| package)
}

pub fn equivalent_of(name: &str) -> Option<&'static str> {
    EQUIVALENTS
        .iter()
        .find(|(names, _)| lists(names, name) || lists(names, &name.to_lowercase()))
        .map(|(_, equivalent)| *equivalent)
}
