set.seed(5)
x <- rgamma(1e6, 3)
# timed
max(density(x)$y)
ecdf(x)(1:5)
mean(replicate(500, max(density(sample(x, 100))$y)))
