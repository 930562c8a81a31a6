set.seed(8)
misfit <- function(p, x) -sum(dnorm(x, p[1], exp(p[2]), log = TRUE))
# timed
results <- replicate(1000, {
  best <- optim(c(0, 0), misfit, x = rnorm(25, 1))$par
  integrate(dnorm, 0, Inf, mean = best[1], sd = exp(best[2]))$value
})
round(mean(results), 4)
