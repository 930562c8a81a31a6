# line from the swapped regression
fit <- lm(eruptions ~ waiting, data = faithful)
plot(faithful$eruptions, faithful$waiting)
abline(fit)
