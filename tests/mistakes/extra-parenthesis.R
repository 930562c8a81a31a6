# one closing parenthesis too many
x <- c(4, 8, 6, 5)
se <- sd(x) / sqrt(length(x)))
