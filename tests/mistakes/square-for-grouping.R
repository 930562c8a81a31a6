# grouped a formula with square brackets as in the textbook
s <- 4; n <- 25
z <- [52 - 50] / (s / sqrt(n))
