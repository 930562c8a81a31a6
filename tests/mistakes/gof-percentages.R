# gave expected percentages for probabilities
chisq.test(c(45, 35, 20), p = c(50, 30, 20))
