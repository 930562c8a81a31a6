# passed the new values as data, which predict ignores, and got the fitted values
fit <- lm(weight ~ height, data = women)
predict(fit, data = data.frame(height = 66.5))
