set.seed(24)
d <- data.frame(a = rnorm(3e5), b = runif(3e5), g = gl(5, 6e4))
d$y <- d$a + as.integer(d$g) + rnorm(3e5)
fit <- lm(y ~ a + b + g, d)
# timed
signif(c(max(cooks.distance(fit)), max(rstudent(fit)), summary(fit)$r.squared, mean(predict(fit, d, interval = "confidence"))), 6)
