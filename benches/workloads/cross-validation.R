set.seed(22)
d <- data.frame(x = runif(400), z = rnorm(400))
d$y <- sin(3 * d$x) + d$z + rnorm(400)
# timed
errors <- sapply(seq_len(nrow(d)), function(i) d$y[i] - predict(lm(y ~ poly(x, 3) + z, d[-i, ]), d[i, ]))
round(mean(errors^2), 6)
