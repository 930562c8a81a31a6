//! Using rstat from Rust: the statistics core on its own, and then the interpreter.

use rstat::stats::{correlation, describe, sum};
use rstat::{NativeHost, Outcome, RunOptions};

fn main() {
    let (hours, marks) = ([2.0, 4.0, 7.0, 8.0, 10.0], [48.0, 55.0, 70.0, 81.0, 90.0]);
    let r = correlation::pearson(&hours, &marks);
    let slope = r * describe::sd(&marks) / describe::sd(&hours);
    println!("r = {r:.4}; mark = {:.2} + {slope:.2} × hours", sum::mean(&marks) - slope * sum::mean(&hours));

    let mut interpreter = rstat::interpreter(NativeHost::default());
    let outcome = interpreter.run_source("example", "summary(lm(dist ~ speed, cars))", RunOptions::default());
    assert_eq!(outcome, Outcome::Finished);
}
