//! What plots draw. Each script in `tests/pictures` is pinned by the SVG of its display list.
//! Set `REDRAW` to accept a change.

use crate::support::{files, first_difference, rstat_in, run};
use rstat::graphics::geometry::{convex_hull, edges_of, point};
use rstat::graphics::pretty::Pretty;
use rstat::graphics::{Point, Rect};
use std::fs;

/// The file that the code leaves behind.
fn drawn(code: &str, file: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let run = rstat_in(folder.path(), &["-e", code]);
    assert_eq!(run.stderr, "");
    fs::read(folder.path().join(file)).unwrap()
}

fn svg_without_fonts(code: &str) -> String {
    let svg = String::from_utf8(drawn(&format!("svg('p.svg', 6, 5)\n{code}\ndev.off()"), "p.svg")).unwrap();
    svg.split_inclusive('\n').filter(|line| !line.starts_with("<style>")).collect()
}

#[test]
fn pictures_stay_as_they_were() {
    for script in files("tests/pictures", "R") {
        let (actual, pinned) = (svg_without_fonts(&fs::read_to_string(&script).unwrap()), script.with_extension("svg"));
        if std::env::var_os("REDRAW").is_some() {
            fs::write(&pinned, &actual).unwrap();
        }
        assert_eq!(first_difference(&fs::read_to_string(&pinned).unwrap(), &actual), None, "{}", script.display());
    }
}

#[test]
fn markup_in_a_label_stays_text() {
    assert!(svg_without_fonts("plot(1, main = '<script>&')").contains(">&lt;script&gt;&amp;</text>"));
}

#[test]
fn a_pdf_has_a_page_for_each_plot() {
    let pdf = drawn("pdf('p.pdf'); plot(1); par(mfrow = c(1, 2)); plot(2); plot(3); plot(4); dev.off()", "p.pdf");
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 3"));
}

#[test]
fn repeated_markers_land_where_single_ones_do() {
    // The points beyond `xlim` do not show, but make enough for the marker to be stamped.
    let pixels = |hidden: usize| {
        let points =
            format!("c(1, rep(2.2, {hidden})), rep(1, {hidden} + 1), xlim = c(0, 2), pch = 15, cex = 3, col = 4");
        let code = format!("png('p.png'); plot({points}, ann = FALSE); dev.off()");
        tiny_skia::Pixmap::decode_png(&drawn(&code, "p.png")).unwrap().take()
    };
    // Stamps are placed to a quarter of a pixel, so an edge may be lighter or darker, but not by half.
    let differing = pixels(0).iter().zip(pixels(100)).filter(|&(a, b)| a.abs_diff(b) > 128).count();
    assert_eq!(differing, 0);
}

#[test]
fn mistakes_are_explained() {
    for (code, mention) in [
        ("abline(h = 1)", "draw one first"),
        ("plot(1:6, 1:5)", "x has 6 values and y has 5"),
        ("plot(1, col = 'stealblue')", "\"steelblue\""),
        ("hist(cars)", "cars$speed"),
        ("barplot(iris$Species)", "table(iris$Species)"),
        ("png('nowhere/p.png')", "could not open file"),
        ("plot(mtcars$wt, mtcars$mpg); abline(lm(wt ~ mpg, mtcars))", "mpg ~ wt"),
    ] {
        assert!(run(code).stderr.contains(mention), "{code}");
    }
    assert_eq!(run("plot(mpg ~ wt, mtcars); abline(lm(mpg ~ wt, mtcars))").stderr, "");
}

#[test]
fn round_numbers_cover_their_range() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..2000 {
        let scale = 10_f64.powi(random.i32(-12..12));
        let low = (random.f64() - 0.5) * scale * 100.0;
        let high = low + random.f64() * scale;
        let values = Pretty::new(5).values(low, high);
        assert!(values[0] <= low && high <= values[values.len() - 1] && (2..=12).contains(&values.len()));
    }
}

#[test]
fn clipped_shapes_lie_inside_and_hulls_hold_every_point() {
    let (mut random, unit) = (fastrand::Rng::with_seed(7), Rect::sized(point(1.0, 1.0)));
    for _ in 0..300 {
        let points: Vec<Point> = (0..8).map(|_| point(random.f64() * 3.0 - 1.0, random.f64() * 3.0 - 1.0)).collect();
        assert!(unit.clip_polygon(points.clone()).into_iter().all(|corner| unit.contains(corner)));
        let hull: Vec<Point> = convex_hull(&points).into_iter().map(|i| points[i]).collect();
        assert!(edges_of(&hull).all(|[a, b]| points.iter().all(|&p| (b - a).cross(p - a) <= 0.0)));
    }
}
