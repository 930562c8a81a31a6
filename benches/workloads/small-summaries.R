set.seed(4)
# timed
summaries <- replicate(2000, {
  x <- rexp(40)
  c(sd(x), median(x), IQR(x), mad(x), quantile(x, 0.9), cor(x, rev(x)))
})
rowMeans(summaries)
