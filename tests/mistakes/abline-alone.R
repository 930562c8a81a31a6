# asked for the fitted line without drawing the scatterplot first
fit <- lm(eruptions ~ waiting, data = faithful)
abline(fit)
