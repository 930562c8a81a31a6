//! Number formatting against simple models, and tables against their window.

use rstat::display::marks::{Grouping, KeptWidth, Marks};
use rstat::display::printf::Conversion;
use rstat::display::text::width;
use rstat::display::{Column, Grid, Report, Style, format_number, format_numbers};

/// Numbers of every size, with many that lie at or near a tie in rounding.
fn numbers(seed: u64) -> impl Iterator<Item = f64> {
    let mut random = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let size = match random.u8(..4) {
            0 => random.f64() * 10f64.powi(random.i32(-12..18)),
            1 => (f64::from(random.u32(..20_000)) + 0.5) / 10f64.powi(random.i32(0..7)),
            2 => 10f64.powi(random.i32(-6..16)) * (1.0 - 10f64.powi(-random.i32(1..16))),
            _ => f64::from_bits(random.u64(1..f64::MAX.to_bits())),
        };
        if random.bool() { size } else { -size }
    })
    .take(3000)
}

fn printf(letter: char, precision: usize, x: f64) -> String {
    let mut conversion = Conversion::default();
    (conversion.letter, conversion.precision) = (letter, Some(precision));
    let mut text = String::new();
    conversion.write_double(&mut text, x);
    text
}

fn read(text: &str) -> f64 {
    text.trim().parse().unwrap()
}

fn rounded(x: f64, digits: usize) -> f64 {
    read(&format!("{x:.*e}", digits - 1))
}

#[test]
fn fixed_notation_is_exactly_rounded() {
    for (x, decimals) in numbers(1).zip((0..19).cycle()) {
        assert_eq!(printf('f', decimals, x), format!("{x:.decimals$}"));
    }
}

#[test]
fn scientific_notation_is_exactly_rounded() {
    for (x, decimals) in numbers(8).zip((0..19).cycle()) {
        let (ours, model) = (printf('e', decimals, x), format!("{x:.decimals$e}"));
        assert_eq!((ours.split('e').next(), read(&ours)), (model.split('e').next(), read(&model)));
    }
}

#[test]
fn any_precision_can_be_written() {
    assert_eq!(printf('f', 70_000, 0.5), format!("0.5{}", "0".repeat(69_999)));
    assert_eq!(printf('e', 70_000, 5.0), format!("5.{}e+00", "0".repeat(70_000)));
}

#[test]
fn general_notation_has_the_digits_asked_for() {
    for (x, digits) in numbers(2).zip((1..18).cycle()) {
        assert_eq!(read(&printf('g', digits, x)), rounded(x, digits), "{x:e} to {digits} digits");
    }
}

#[test]
fn a_number_is_shown_at_least_as_precisely_as_asked() {
    for (x, digits) in numbers(3).zip((1..18).cycle()) {
        let shown = read(&format_number(x, digits));
        assert!((shown - x).abs() <= (rounded(x, digits) - x).abs(), "{x:e} to {digits} digits gave {shown:e}");
    }
}

#[test]
fn a_number_looks_the_same_alone_as_in_a_vector_of_one() {
    for (x, digits) in numbers(4).zip((1..16).cycle()) {
        assert_eq!([format_number(x, digits)], *format_numbers(&[x], digits), "{x:e} to {digits} digits");
    }
}

#[test]
fn a_vector_shares_one_width_and_loses_no_digits() {
    for (xs, digits) in numbers(5).collect::<Vec<_>>().chunks(3).zip((1..16).cycle()) {
        let texts = format_numbers(xs, digits);
        for (&x, text) in xs.iter().zip(&texts) {
            assert_eq!(text.len(), texts[0].len(), "{texts:?}");
            assert!((read(text) - x).abs() <= (rounded(x, digits) - x).abs(), "{x:e} in {texts:?}");
        }
    }
}

#[test]
fn thousands_are_marked_in_threes() {
    let marks = Marks { big: Grouping { mark: ",".into(), interval: 3 }, ..Marks::default() };
    for x in numbers(6) {
        let plain = printf('f', 1, x);
        let marked = marks.apply(vec![plain.clone()], KeptWidth::None).concat();
        let groups: Vec<&str> = marked.trim_start_matches('-').split('.').next().unwrap().split(',').collect();
        assert_eq!(marked.replace(',', ""), plain);
        assert!((1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3), "{marked}");
    }
}

#[test]
fn a_table_fits_its_window_and_breaks_no_number() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..100 {
        let labels = ["日本語 ".repeat(random.usize(1..9)), "b".into()];
        let numbers: Vec<String> = (0..random.usize(1..9)).map(|_| (random.f32() * 1e4).to_string()).collect();
        let column = |number: &String| Column::new("long name ".repeat(random.usize(1..5)), vec![number.clone(); 2]);
        let grid = Grid::new(&labels, numbers.iter().map(column).collect());
        let window = random.usize(24..90);
        let table = Report::default().grid(grid).render(Style::Table, window);
        assert!(table.lines().all(|line| width(line) <= window), "wider than {window}:\n{table}");
        assert!(numbers.iter().all(|number| table.contains(number)), "{table}");
    }
}

#[test]
fn data_in_a_table_cannot_steer_the_terminal() {
    let escape = "\x1b[2J".to_owned();
    let grid = Grid::new(&[&escape], vec![Column::new(&escape, vec![escape.clone()])]);
    let grid = Grid { titles: Some((escape.clone(), escape)), ..grid };
    assert!(!Report::default().grid(grid).render(Style::Table, 80).contains('\x1b'));
}
