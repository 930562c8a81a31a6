set.seed(24)
group <- rep(c("treated", "control"), 25)
outcome <- sample(c("better", "same", "worse"), 50, TRUE)
# timed
gaps <- replicate(5000, {
  shares <- prop.table(table(sample(group), outcome), 1)
  shares["treated", "better"] - shares["control", "better"]
})
sd(gaps)
