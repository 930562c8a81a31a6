//! Data frames, factors and tables: agreement with simple models on random data, and their hints.

use crate::support::run;

/// R code for `len` random values, a few of which are `NA`.
fn random_vector(rng: &mut fastrand::Rng, len: usize, choices: &[&str]) -> String {
    let value = |_| if rng.u8(..12) == 0 { "NA" } else { choices[rng.usize(..choices.len())] };
    format!("c({})", (0..len).map(value).collect::<Vec<_>>().join(", "))
}

/// Checks R expressions about `d` and `e`, which are random data frames.
fn check_properties(properties: &[&str]) {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut code = String::new();
    for _ in 0..25 {
        for name in ["d", "e"] {
            let rows = rng.usize(12..40);
            let g = random_vector(&mut rng, rows, &["'a'", "'B'", "'c'"]);
            let k = random_vector(&mut rng, rows, &["1", "2", "10", "-3"]);
            code += &format!("{name} <- data.frame(id = 1:{rows}, g = {g}, k = {k})\n");
        }
        code.extend(properties.iter().map(|property| format!("stopifnot({property})\n")));
    }
    let result = run(&code);
    assert_eq!(result.status, Some(0), "{}", result.stderr);
}

#[test]
fn tables_and_group_summaries_agree_with_filtering() {
    check_properties(&[
        "{ t <- table(d$g, d$k); t == outer(rownames(t), colnames(t), Vectorize(\\(g, k) sum(d$g == g & d$k == k, na.rm = TRUE))) }",
        "{ s <- tapply(d$id, d$g, sum); s == sapply(names(s), \\(g) sum(d$id[d$g %in% g])) }",
        "{ a <- aggregate(id ~ g + k, d, sum); a$id == mapply(\\(g, k) sum(d$id[d$g %in% g & d$k %in% k]), a$g, a$k) }",
        "sum(table(d[-1], useNA = 'ifany')) == nrow(d)",
        "xtabs(Freq ~ ., as.data.frame(table(d[-1]))) == table(d[-1])",
    ]);
}

#[test]
fn merge_pairs_every_two_rows_with_equal_keys() {
    check_properties(&[
        "{ m <- merge(d, e, by = 'k'); !anyDuplicated(m) && identical(d$k[m$id.x], e$k[m$id.y]) }",
        "nrow(m) == sum(sapply(d$k, \\(k) sum(e$k %in% k)))",
        "{ m <- merge(d, e, by = c('g', 'k'), all = TRUE); all(d$id %in% m$id.x, e$id %in% m$id.y) }",
    ]);
}

#[test]
fn taking_apart_and_putting_together_changes_nothing() {
    check_properties(&[
        "identical(as.list(unsplit(split(d, d$id %% 3), d$id %% 3)), as.list(d))",
        "identical(as.list(rbind(d, e)[-d$id, ]), as.list(e))",
        "identical(as.character(factor(d$g)), d$g)",
        "identical(row.names(d[e$id %% 5 + 1, ]), make.unique(as.character(e$id %% 5 + 1)))",
        "identical(cut(d$k, c(-5, 1, 2, 10), labels = FALSE), 1L + (d$k > 1) + (d$k > 2))",
    ]);
}

#[test]
fn mistakes_get_a_hint() {
    let cases = [
        ("mtcars[mtcars$wt > 3.5]", "add a comma"),
        ("women[, 'age']", "the columns are height, weight"),
        ("data.frame(a = 1:3, b = 1:2)", "`a` has 3 and `b` has 2"),
        ("women$age <- women$hieght * 2", "misspelt column name"),
        ("airquality[airquality$Ozone > 100, 'Temp'] <- 0", "which()"),
        ("subset(mtcars, am = 1)", "`am == 1`"),
        ("factor(c(0, 1), levels = c('no', 'yes'))", "`labels` gives them new names"),
        ("relevel(iris$Species, 'Setosa')", "\"setosa\", \"versicolor\""),
        ("cut(1:9, c(0, 5, 9), labels = 1:3)", "3 breaks make 2 intervals"),
        ("aggregate(iris[1], iris$Species, mean)", "by = list(group)"),
        ("prop.table(iris$Species)", "`table()`"),
        ("rbind(women, cars)", "has a column `height`"),
    ];
    for (code, hint) in cases {
        let stderr = run(code).stderr;
        assert!(stderr.contains(hint), "{code}\n{stderr}");
    }
}

#[test]
fn reshape_keeps_each_measurement_under_its_own_name() {
    let code = "wide <- data.frame(y1 = 1, x1 = 2, y2 = 3, x2 = 4)
        cat(reshape(wide, direction = 'long', varying = 1:4, v.names = c('y', 'x'))$y)";
    assert_eq!(run(code).stdout, "1 3");
}
