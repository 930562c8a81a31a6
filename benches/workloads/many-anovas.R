set.seed(21)
group <- gl(4, 10)
# timed
p <- replicate(500, anova(lm(rnorm(40) ~ group))[1, "Pr(>F)"])
mean(p < 0.05)
