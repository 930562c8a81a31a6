# gave the hypothesised mean as the second argument, which is the second sample
fill <- c(498.2, 501.1, 497.6, 499.0, 496.8, 500.3)
t.test(fill, 500)
