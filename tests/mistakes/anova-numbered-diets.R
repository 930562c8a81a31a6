# group numbers fitted as a slope
d <- data.frame(loss = c(3, 4, 5, 7, 8, 6, 2, 3, 1), diet = rep(1:3, each = 3))
anova(aov(loss ~ diet, data = d))
