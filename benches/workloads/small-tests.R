set.seed(5)
trial <- data.frame(group = rep(c("a", "b"), 15))
# timed
p <- replicate(500, {
  trial$score <- rexp(30)
  counts <- table(trial$group, trial$score > median(trial$score))
  c(t.test(score ~ group, trial)$p.value, wilcox.test(score ~ group, trial)$p.value,
    chisq.test(counts)$p.value, fisher.test(counts)$p.value, shapiro.test(trial$score)$p.value)
})
rowMeans(p < 0.05)
