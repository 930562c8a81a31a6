# wrote two-tailed for two.sided
binom.test(14, 20, p = 0.5, alternative = "two-tailed")
