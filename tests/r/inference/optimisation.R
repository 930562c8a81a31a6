square <- function(x) x^2 - 2
unlist(uniroot(square, c(0, 2)))
unlist(uniroot(square, c(3, 4), extendInt = "upX"))
unlist(uniroot(square, c(3, 4), extendInt = "yes"))
unlist(uniroot(function(x, level) exp(x) - level, c(0, 10), level = 50))
unlist(uniroot(log, c(0, 2)))
tryCatch(uniroot(square, c(2, 3)), error = conditionMessage)
optimize(function(x) (x - 1 / 3)^2 + sin(5 * x), c(0, 2))
optimize(dgamma, c(0, 10), shape = 3, maximum = TRUE)

integrate(dnorm, -1.96, 1.96)
integrate(dnorm, -Inf, Inf)
integrate(dexp, 2, Inf, rate = 0.5)
integrate(function(x) x^2 * dnorm(x), -Inf, 1)
integrate(function(x) 1 / sqrt(x), 0, 1)
integrate(function(x) 1 / ((x + 1) * sqrt(x)), 0, Inf)
integrate(function(x) abs(x - 0.3), 0, 1)
integrate(function(x) as.numeric(x > 0.3), 0, 1)
integrate(function(x) sin(20 * x), 0, 5)
integrate(sqrt, 0, 1, rel.tol = 1e-10)$subdivisions
integrate(dnorm, 0, 2000)
integrate(dcauchy, 0, Inf)
tryCatch(integrate(function(x) 1 / x, 0, 1), error = conditionMessage)
tryCatch(integrate(function(x) x, 0, Inf), error = conditionMessage)
tryCatch(integrate(function(x) 1, 0, 1), error = conditionMessage)

valley <- function(p) 100 * (p[2] - p[1]^2)^2 + (1 - p[1])^2
slope <- function(p) c(-400 * p[1] * (p[2] - p[1]^2) - 2 * (1 - p[1]), 200 * (p[2] - p[1]^2))
optim(c(-1, 1.5), valley)
optim(c(-1, 1.5), valley, method = "BFGS")$par
optim(c(-1, 1.5), valley, slope, method = "BFGS")[c("par", "counts")]
optim(c(-1, 1.5), valley, method = "L-BFGS-B")[-2]
optim(c(-1, 1.5), valley, slope, method = "L-BFGS-B", lower = -2, upper = c(0.5, 2))
optim(c(-1, 1.5), valley, control = list(maxit = 20))
loglik <- function(p, x) sum(dgamma(x, p[1], p[2], log = TRUE))
optim(c(shape = 1, rate = 1), loglik, x = precip, control = list(fnscale = -1), hessian = TRUE)
optim(c(1, 1), loglik, x = precip, method = "L-BFGS-B", lower = 0.001, control = list(fnscale = -1))
optim(c(1, 1), loglik, x = precip, method = "BFGS", control = list(fnscale = -1, parscale = c(1, 0.1)))
squares <- function(b) sum((cars$dist - b[1] - b[2] * cars$speed)^2)
optim(c(0, 0), squares)
optim(1, function(x) cos(x), method = "Brent", lower = 0, upper = 5)
nlm(function(p) sum((p - c(3, 5))^2), c(10, 10))[c("estimate", "code", "iterations")]
nlm(valley, c(-1, 1.5))[c("estimate", "code", "iterations")]
round(nlm(squares, c(0, 0))$estimate, 2)
lapply(nlm(function(p) -loglik(exp(p), precip), c(1, -2), hessian = TRUE)[c("estimate", "hessian")], signif, 4)
optim(list(a = 1, b = 2), function(p) sum((p - 3)^2))$par
