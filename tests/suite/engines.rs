//! Indexing, ordering and grouping, held to models too simple to be wrong.

use fastrand::Rng;
use rstat::value::arithmetic::Arithmetic;
use rstat::value::group::{Groups, match_positions};
use rstat::value::order::{self, Direction};
use rstat::value::{Logical, NA_INTEGER, NA_REAL, Str, Value, extract, replace};
use std::cmp::Ordering;

fn for_many_seeds(check: impl Fn(&mut Rng)) {
    (0..300).for_each(|seed| check(&mut Rng::with_seed(seed)));
}

/// Integers from a narrow or a wide range, of which a few are `NA`.
fn integers(rng: &mut Rng, len: usize) -> Vec<i32> {
    let bound = rng.choice([3, 50, i32::MAX]).unwrap();
    (0..len).map(|_| if rng.u8(..8) == 0 { NA_INTEGER } else { rng.i32(-bound..bound) }).collect()
}

/// Doubles with ties, with neighbours that differ only in their last bits, and with every special value.
fn doubles(rng: &mut Rng, len: usize) -> Vec<f64> {
    let specials = [NA_REAL, f64::INFINITY, f64::NEG_INFINITY, 0.0, -0.0, f64::MIN_POSITIVE];
    let draw = |_| match rng.u8(..4) {
        0 => rng.choice(specials).unwrap(),
        1 => 1.0 + f64::from(rng.u8(..8)) * f64::EPSILON,
        _ => (rng.f64() - 0.5) * 10f64.powi(rng.i32(-5..5)),
    };
    (0..len).map(draw).collect()
}

fn part(x: &[i32], subscript: impl Into<Value>) -> Vec<i32> {
    extract::subset(&x.into(), &[subscript.into()], true).unwrap().integers().unwrap().into_owned()
}

#[test]
fn positive_subscripts_pick_in_order_and_give_na_past_the_end() {
    for_many_seeds(|rng| {
        let (x, start, len) = (integers(rng, 12), rng.i32(0..14), rng.usize(..8));
        let model = |wanted: &[i32]| -> Vec<i32> {
            wanted.iter().filter(|&&i| i != 0).map(|&i| x.get(i as usize - 1).copied().unwrap_or(NA_INTEGER)).collect()
        };
        let wanted: Vec<i32> = (0..len).map(|_| rng.i32(0..16)).collect();
        assert_eq!(part(&x, &wanted[..]), model(&wanted));
        assert_eq!(part(&x, Value::range(start, len)), model(&Vec::from_iter(start..start + len as i32)));
    });
}

#[test]
fn negative_subscripts_leave_out() {
    for_many_seeds(|rng| {
        let (x, omitted) = (integers(rng, 12), Vec::from_iter((0..rng.usize(1..6)).map(|_| rng.i32(-15..0))));
        let kept = (1..).zip(&x).filter(|(i, _)| !omitted.contains(&-i)).map(|(_, &x)| x);
        assert_eq!(part(&x, &omitted[..]), Vec::from_iter(kept));
    });
}

#[test]
fn masks_recycle_and_carry_na() {
    for_many_seeds(|rng| {
        let (x, len) = (integers(rng, 6), rng.usize(1..9));
        let mask = Vec::from_iter((0..len).map(|_| rng.choice([Logical::True, Logical::False, Logical::Na]).unwrap()));
        let model = (0..len.max(x.len())).filter_map(|i| match mask[i % len] {
            Logical::False => None,
            truth => Some(x.get(i).copied().filter(|_| truth.is_true()).unwrap_or(NA_INTEGER)),
        });
        assert_eq!(part(&x, &mask[..]), Vec::from_iter(model));
    });
}

#[test]
fn rows_and_columns_come_from_column_major_storage() {
    for_many_seeds(|rng| {
        let (rows, columns) = (rng.usize(1..5), rng.usize(1..5));
        let (x, i, j) = (integers(rng, rows * columns), rng.usize(..rows), rng.usize(..columns));
        for drop in [true, false] {
            let matrix = Value::matrix(&x[..], rows, columns);
            let part =
                |subscripts| extract::subset(&matrix, subscripts, drop).unwrap().integers().unwrap().into_owned();
            let (row, column) = ([(i + 1).into(), Value::Missing], [Value::Missing, (j + 1).into()]);
            assert_eq!(part(&row), Vec::from_iter((0..columns).map(|j| x[j * rows + i])));
            assert_eq!(part(&column), x[j * rows..][..rows]);
        }
    });
}

#[test]
fn assignment_recycles_and_grows_and_leaves_copies_alone() {
    for_many_seeds(|rng| {
        let (x, values) = (integers(rng, 6), integers(rng, 2));
        let (places, mut model) = (Vec::from_iter((0..4).map(|_| rng.i32(1..10))), x.clone());
        for (&place, &value) in places.iter().zip(values.iter().cycle()) {
            model.resize(model.len().max(place as usize), NA_INTEGER);
            model[place as usize - 1] = value;
        }
        let original = Value::from(&x[..]);
        let mut changed = original.clone();
        replace::subset(&mut changed, &[places.into()], &values.into()).unwrap();
        assert_eq!((changed.slice(), original.slice()), (Some(&model[..]), Some(&x[..])));
    });
}

#[test]
fn integer_arithmetic_gives_na_on_overflow() {
    for_many_seeds(|rng| {
        let (left, right) = (integers(rng, 6), integers(rng, 3));
        let model = left.iter().zip(right.iter().cycle()).map(|(&a, &b)| {
            let product = i32::try_from(i64::from(a) * i64::from(b)).ok();
            product.filter(|_| a != NA_INTEGER && b != NA_INTEGER).unwrap_or(NA_INTEGER)
        });
        let product = Arithmetic::Multiply.apply(left[..].into(), right[..].into()).unwrap();
        assert_eq!(product.slice(), Some(&Vec::from_iter(model)[..]));
    });
}

fn compare(a: f64, b: f64, direction: Direction) -> Ordering {
    let reversed_if = |is_reversed: bool, order: Ordering| if is_reversed { order.reverse() } else { order };
    match a.partial_cmp(&b) {
        Some(order) => reversed_if(direction.is_decreasing, order),
        None => reversed_if(direction.puts_na_first, a.is_nan().cmp(&b.is_nan())),
    }
}

fn check_ordering(rng: &mut Rng, len: usize) {
    let (first, second) = (Value::from(integers(rng, len)), Value::from(doubles(rng, len)));
    let directions =
        [0; 2].map(|_| Direction { is_decreasing: rng.bool(), puts_na_first: rng.bool(), ..Default::default() });
    let (xs, ys) = (first.doubles().unwrap(), second.doubles().unwrap());
    let mut model: Vec<usize> = (0..len).collect();
    model.sort_by(|&i, &j| compare(xs[i], xs[j], directions[0]).then(compare(ys[i], ys[j], directions[1])));
    assert_eq!(order::order(&[(&first, directions[0]), (&second, directions[1])]).unwrap(), model);
    for (x, direction) in [&first, &second].into_iter().zip(directions) {
        let mut model = Vec::from_iter(x.doubles().unwrap().iter().copied().filter(|x| !x.is_nan()));
        model.sort_by(|&a, &b| compare(a, b, direction));
        assert_eq!(*order::sorted_numbers(x, direction.is_decreasing).unwrap().doubles().unwrap(), model);
    }
}

#[test]
fn ordering_is_a_stable_sort() {
    for_many_seeds(|rng| {
        let len = rng.usize(..60);
        check_ordering(rng, len);
    });
}

#[test]
fn ordering_is_the_same_when_threads_share_it() {
    check_ordering(&mut Rng::with_seed(1), 140_000);
}

#[test]
fn text_is_ordered_as_it_compares() {
    for_many_seeds(|rng| {
        let mut word = |_| {
            String::from_iter((0..rng.usize(..4)).map(|_| rng.choice("aAbBé1_ ".chars().collect::<Vec<_>>()).unwrap()))
        };
        let words: Vec<Str> = (0..20).map(|i| word(i).into()).collect();
        let mut model: Vec<usize> = (0..words.len()).collect();
        model.sort_by(|&i, &j| order::collate(&words[i], &words[j]));
        assert_eq!(order::ascending(&words.into()).unwrap(), model);
    });
}

#[test]
fn groups_and_matches_find_the_first_equal_element() {
    for_many_seeds(|rng| {
        let len = rng.usize(..30);
        let mut word = |_| format!("{}b{}", "a".repeat(rng.usize(..11)), "a".repeat(rng.usize(..11)));
        let words = Value::texts((0..len).map(&mut word));
        for x in [words, integers(rng, len).into(), doubles(rng, len).into()] {
            let first_in = |table: &Value, i| (0..table.len()).find(|&j| table.item(j).identical(&x.item(i)));
            let (groups, table) = (Groups::of(&x), x.gather(&Vec::from_iter(rng.usize(..=len)..len)));
            let found = match_positions(&x, &table).unwrap();
            assert!(groups.firsts.is_sorted());
            for (i, found) in found.into_iter().enumerate() {
                assert_eq!(Some(groups.firsts[groups.codes[i] as usize]), first_in(&x, i));
                assert_eq!(found.map(|j| j as usize), first_in(&table, i));
            }
        }
    });
}
