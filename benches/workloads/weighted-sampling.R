set.seed(6)
weights <- runif(20000)
# timed
sum(sample(20000, 10000, prob = weights))
table(sample(4, 2e6, replace = TRUE, prob = 1:4))
mean(replicate(30000, sum(sample(52, 5) <= 4)))
