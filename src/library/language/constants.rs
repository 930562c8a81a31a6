//! The built-in constants.

use crate::library::prelude::*;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

pub fn install_constants(r: &mut Interpreter) {
    let alphabet = |first: u8| {
        Value::texts((first..first + 26).map(|letter| Str::from(&*char::from(letter).encode_utf8(&mut [0; 4]))))
    };
    let machine = Value::record([
        ("double.eps", f64::EPSILON.into()),
        ("double.neg.eps", (f64::EPSILON / 2.0).into()),
        ("double.xmin", f64::MIN_POSITIVE.into()),
        ("double.xmax", f64::MAX.into()),
        ("double.base", 2.into()),
        ("double.digits", 53.into()),
        ("double.min.exp", (f64::MIN_EXP - 1).into()),
        ("double.max.exp", f64::MAX_EXP.into()),
        ("integer.max", i32::MAX.into()),
    ]);
    let platform =
        Value::record([("OS.type", if cfg!(windows) { "windows" } else { "unix" }.into()), ("file.sep", "/".into())]);
    let constants = [
        ("T", true.into()),
        ("F", false.into()),
        ("pi", std::f64::consts::PI.into()),
        ("letters", alphabet(b'a')),
        ("LETTERS", alphabet(b'A')),
        ("month.name", Value::texts(MONTHS)),
        ("month.abb", Value::texts(MONTHS.map(|month| &month[..3]))),
        (".Machine", machine),
        (".Platform", platform),
        (".GlobalEnv", r.global.clone().into()),
        ("R.version.string", concat!("rstat ", env!("CARGO_PKG_VERSION"), ", which follows R version 4.5.3").into()),
    ];
    for (name, value) in constants {
        r.base.set(Symbol::new(name), value);
    }
}
