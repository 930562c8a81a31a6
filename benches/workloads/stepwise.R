set.seed(23)
d <- data.frame(matrix(rnorm(3000 * 25), ncol = 25))
d$y <- d$X1 + d$X2 - d$X3 + rnorm(3000)
# timed
formula(step(lm(y ~ ., d), trace = 0))
