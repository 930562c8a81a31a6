set.seed(24)
n <- 3e5
d <- data.frame(x = rnorm(n), y = rexp(n), g = factor(sample(letters, n, replace = TRUE)), ok = runif(n) > 0.5)
# timed
summary(d)
round(rowMeans(replicate(3000, summary(rnorm(20)))), 3)
sum(nchar(capture.output(for (i in 1:40) { print(summary(iris)); str(iris) })))
