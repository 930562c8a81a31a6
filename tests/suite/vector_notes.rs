//! The traps that R's functions on vectors run silently.

use crate::support::run;

#[test]
fn traps_get_a_note_that_names_the_remedy() {
    for (code, remedy) in [
        ("mean(c(1, NA, 3))", "na.rm = TRUE"),
        ("mean(12, 15, 21)", "mean(c(12, 15, 21))"),
        ("dose <- factor(c(10, 50)); as.numeric(dose)", "as.numeric(as.character(dose))"),
        ("c(42,000, 38,500)", "write 42000"),
        ("sum(c(12, 15), rm.na = TRUE)", "`na.rm`"),
        ("colMeans(airquality)", "na.rm = TRUE"),
        ("tapply(airquality$Ozone, airquality$Month, mean)", "na.rm = TRUE"),
    ] {
        let stderr = run(code).stderr;
        assert!(stderr.starts_with("Note:") && stderr.contains(remedy), "{code}: {stderr}");
    }
}

#[test]
fn sound_code_gets_no_note() {
    let sound = "mean(c(1, NA), na.rm = TRUE); mean(5, trim = 0.1); as.numeric(factor(1:3)); as.numeric(factor('a'))";
    assert_eq!(run(sound).stderr, "");
    assert_eq!(run("c(100, 000, 1,0); range(1:3, finite = TRUE); sum(a = 1, b = 2)").stderr, "");
}
