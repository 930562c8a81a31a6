# gave predict the new x value as a plain number
fit <- lm(dist ~ speed, data = cars)
predict(fit, 21)
