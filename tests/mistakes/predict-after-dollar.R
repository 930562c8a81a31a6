# fitted with dollar signs in the formula, so the new values are ignored
fit <- lm(cars$dist ~ cars$speed)
predict(fit, newdata = data.frame(speed = c(10, 20)))
