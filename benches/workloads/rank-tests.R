set.seed(6)
x <- rnorm(1e5)
y <- rnorm(1e5, 0.01)
group <- sample(5, 1e5, replace = TRUE)
# timed
c(wilcox.test(x, y)$p.value, kruskal.test(x, group)$p.value, ks.test(x, y)$p.value,
  cor.test(x, y, method = "spearman")$p.value)
