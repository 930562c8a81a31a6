set.seed(21)
x <- rnorm(2e5) * 1000
# timed
sum(nchar(format(x, nsmall = 2)))
sum(nchar(sprintf("%.2f (%.1e)", x, x)))
sum(nchar(formatC(x, format = "f", digits = 1)))
sum(nchar(paste(round(x, 3))))
sum(nchar(format(x[1:5000], big.mark = ",")))
