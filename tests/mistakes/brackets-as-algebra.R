# multiplied by putting a bracket after a variable
p <- 0.4; n <- 120
se <- sqrt(p(1 - p) / n)
