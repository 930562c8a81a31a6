# swapped successes and trials
binom.test(50, 18, p = 0.5)
