# gave expected shares as percentages
chisq.test(c(28, 52, 20), p = c(25, 50, 25))
