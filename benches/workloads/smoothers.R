set.seed(7)
x <- runif(1e5)
y <- sin(8 * x) + rnorm(1e5)
# timed
round(c(max(lowess(x, y, f = 0.3)$y), loess(y[1:10000] ~ x[1:10000])$s, smooth.spline(x[1:20000], y[1:20000])$df), 2)
