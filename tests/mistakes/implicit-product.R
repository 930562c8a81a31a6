# multiplied by writing side by side
p <- 0.4; n <- 50
sqrt(p(1 - p) / n)
