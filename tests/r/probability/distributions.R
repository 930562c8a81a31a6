# Twelve digits, in the centre and far into both tails
twelve <- function(x) writeLines(sprintf("%.11e", x))
twelve(c(pt(c(-2.2, 0.3, 40), 7), pt(-3, 12), pt(-1e5, 100, log.p = TRUE), pt(-50, 2000, log.p = TRUE), dt(3, 2.5)))
twelve(c(qt(c(1e-12, 0.2, 0.975), 7), qt(0.01, 33.3), qt(-800, 50, log.p = TRUE)))
twelve(c(pchisq(c(0.01, 3, 80), 5), pchisq(c(3, 900), 8, lower.tail = FALSE), pchisq(4000, 3, lower.tail = FALSE, log.p = TRUE)))
twelve(c(qchisq(c(0.001, 0.4, 0.99), 4), qchisq(0.05, 17, lower.tail = FALSE), qgamma(0.3, 2.7, 4)))
twelve(c(pf(c(0.01, 2), 3, 20), pf(c(2, 400), 4, 21, lower.tail = FALSE), pf(1e4, 50, 300, lower.tail = FALSE, log.p = TRUE)))
twelve(c(df(2, 3, 9), df(0.9, 300, 900), pf(2, 3, Inf), qf(0.95, Inf, 8), dbeta(0.3, 40, 90)))
twelve(c(pbinom(c(0, 3, 19), 20, 0.4), pbinom(10, 1e4, 0.5, log.p = TRUE), ppois(c(0, 4, 30), 6.5, lower.tail = FALSE)))
twelve(c(phyper(c(3, 30), 60, 140, 50), phyper(45, 60, 140, 50, lower.tail = FALSE), dnbinom(7, 2.5, mu = 4)))
twelve(c(pwilcox(c(3000, 4800), 100, 100), psignrank(9000, 200)))
c(dt(c(-1, 0, 3), 7, 2), df(2, 3, 9, 4), dchisq(3, 2, 5), qchisq(0.3, 2, 500), pbeta(0.4, 2, 3, 7), qf(0.9, 3, 9, 4))
round(outer(c(5, 12, 66, 1000), c(2, 3, 6, 10), function(df, k) qtukey(0.95, k, df)), 4)
ptukey(c(0.5, 3.9, 7), 4, 27, lower.tail = FALSE)

# Rounding a tie depends on the last bit
round(dbinom(0:5, 5, 0.5), 4)
round(dbinom(0:4, 4, 0.5), 3)

# The ends of the support
c(dgamma(0, c(0.5, 1, 2)), dbeta(0:1, 1, 3), df(0, 1:3, 3), dexp(-1:0), dlnorm(0), dweibull(0, 1))
c(pchisq(0:1, 0), pnorm(c(-Inf, 0, Inf), sd = 0), pbinom(c(-1, 2.9999999999, 10), 10, 0.5), qpois(0:1, 2))
qbinom(pbinom(0:10, 10, 0.3), 10, 0.3)

# Recycling, attributes and missing values
pnorm(matrix(1:4, 2, dimnames = list(c("a", "b"), NULL)), 1:2)
dbinom(1, 5, c(low = 0.1, high = 0.9))
c(pt(c(NA, NaN, 1), 3), dnorm(1, NA), qt(0.5, numeric()))
tryCatch(qnorm(2), warning = conditionMessage)
tryCatch(dpois(0.5, 1), warning = conditionMessage)
tryCatch(rnorm(1, sd = -1), warning = conditionMessage)
tryCatch(pnorm("1"), error = conditionMessage)
tryCatch(sample(3, 5), error = conditionMessage)
c(length(rnorm(c(5, 5, 5))), length(runif(0)), is.integer(rpois(1, 3)))
c(pbirthday(23), pbirthday(100, coincident = 3), qbirthday(), qbirthday(coincident = 4), qbirthday(0.99, 1000, 3))

# One minus a probability near 1 shows its last bits
for (p in list(pt(9, 30), pt(10.5, 48), pf(45, 2, 60), pchisq(55, 2), ppois(25, 4), pbinom(44, 50, 0.4))) print(1 - p)
round(dnbinom(0:6, 3, 0.5), 4)
